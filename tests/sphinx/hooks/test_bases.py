"""A binder's own base classes are left out of ``:show-inheritance:``."""

import re

LIBRARY = """
Root = type("pybind11_object", (), {"__module__": "pybind11_builtins"})
Pot = compiled_class("Pot", bases=(Root,))
Jar = compiled_class("Jar", bases=(Pot,))
Odd = compiled_class("Odd", bases=(Root, dict))
Pt = compiled_class("Pt", bases=(type("SwigPyObject", (), {"__module__": "swig_runtime_data5"}),))
Bond = boost_enum("Bond", SINGLE=1)
"""
PAGE = "".join(
    f".. autoclass:: lib.{name}\n   :show-inheritance:\n\n"
    for name in "Pot Jar Odd Pt Bond".split()
)


def test_a_binders_base_gives_way_to_an_ordinary_class(project):
    project.module("lib", LIBRARY)
    bases = re.findall(r"Bases: (\w+(?:, \w+)*)", project.build(PAGE).text)
    assert bases == ["object", "Pot", "dict", "object", "int"]


def test_the_sites_listener_still_sees_the_binders_base(project):
    project.module("lib", LIBRARY)
    conf = """
        def rename(app, name, obj, options, bases):
            bases[:] = [f"``{base.__name__}``" for base in bases]

        def setup(app):
            app.connect("autodoc-process-bases", rename)
    """
    assert "Bases: pybind11_object" in project.build(PAGE, conf=conf).text
