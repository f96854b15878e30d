"""Each name of Sphinx's that we patch or read is still there."""

import contextlib
import importlib.util

import pytest
import sphinx
from sphinx.domains.python import PyObject

from sphinxext_overloads._sphinx import patches


@pytest.mark.parametrize(("modules", "name"), [row[:2] for row in patches.FUNCTIONS])
def test_a_patched_function_exists(modules, name):
    present = []
    for module in modules:
        with contextlib.suppress(ImportError):
            present.append(name in vars(importlib.import_module(module)))
    assert any(present) == (name != "_find_type_stub_spec" or sphinx.version_info >= (8, 2))


def test_the_private_names_exist_and_every_patch_is_undone(project, kiln):
    conf = """
    def look(app, error):
        assert "emit" not in vars(app.events)
        assert not {"note_object", "find_obj"} & set(vars(app.env.get_domain("py")))
        assert app.config._raw_config["project"] == "test"
    def described(app, domain, objtype, content):
        if content.parent[0]["fullname"] == "helper":
            assert "kiln.helper" in app.env.temp_data["annotations"]
            assert content.parent[0]["_toc_name"] == "helper()"
    def setup(app):
        app.connect("build-finished", look, priority=999)
        app.connect("object-description-transform", described)
    """
    before = dict(vars(PyObject)), dict(vars(sphinx.util.inspect))
    built = project.build(".. automodule:: kiln\n   :members: fire, helper", conf=conf)
    assert ((vars(PyObject), vars(sphinx.util.inspect)), len(built.boxes)) == (before, 4)
