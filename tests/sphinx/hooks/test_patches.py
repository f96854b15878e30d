"""A release of Sphinx that moves a target of ours gives one warning and the stock page."""

import contextlib
import functools
import pkgutil
import sys
import types

import pytest
import sphinx
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.domains.python import PyObject
from sphinx.environment import BuildEnvironment
from sphinx.events import EventManager

from sphinxext_overloads._sphinx.hooks import patches, sphinx_release

PAGE = """
.. automodule:: kiln
   :members:

.. autosummary::

   kiln.fire
"""
STOCK = ["sphinx.ext.autodoc", "sphinx.ext.autosummary"]
#: The stock page, which the first test that needs it builds.
STOCK_TEXT = []


@pytest.fixture
def is_stock_with_one_warning(project, kiln):
    def check(target):
        ours = project.build(PAGE, extensions=[*STOCK, "sphinxext_overloads"], builder="text")
        if not STOCK_TEXT:
            built = project.build(PAGE, extensions=STOCK, builder="text", out="stock")
            STOCK_TEXT.append(built.file("index.txt"))
        (warning,) = [line for line in ours.warnings if "overloads" in line]
        assert f"Sphinx {sphinx.__version__} has moved or changed" in warning
        assert target in warning
        assert [ours.file("index.txt")] == STOCK_TEXT
        assert "duplicate" not in "".join(ours.warnings)
        return True

    return check


@contextlib.contextmanager
def hidden(holder, name):
    """Take a name away from the class or module that has it."""
    owners = [each for each in getattr(holder, "__mro__", [holder]) if name in vars(each)]
    with pytest.MonkeyPatch.context() as monkeypatch:
        for each in owners:
            monkeypatch.delattr(each, name)
        yield


def while_we_look(monkeypatch, module, function, mutation):
    """Keep a mutation to our own check, because the rest of Sphinx still needs the old name."""
    original = getattr(module, function)

    def mutated(app):
        with mutation(app):
            return original(app)

    monkeypatch.setattr(module, function, mutated)


@pytest.mark.parametrize(
    "target", [*sphinx_release.REQUIRED_NAMES, *sphinx_release.AUTOSUMMARY_NAMES]
)
def test_a_name_that_is_gone(target, monkeypatch, is_stock_with_one_warning):
    module, _, path = target.partition(":")
    owner, _, name = path.rpartition(".")
    holder = pkgutil.resolve_name(f"{module}:{owner}")
    check = (
        (sphinx_release, "find_missing_name")
        if target in sphinx_release.REQUIRED_NAMES
        else (patches, "find_function_patches")
    )
    while_we_look(monkeypatch, *check, lambda app: hidden(holder, name))
    assert is_stock_with_one_warning(path)


@pytest.mark.parametrize("attribute", sphinx_release.APP_ATTRIBUTES)
def test_an_attribute_of_the_application_that_is_gone(
    attribute, monkeypatch, is_stock_with_one_warning
):
    holder, name = attribute.split(".")

    @contextlib.contextmanager
    def mutation(app):
        with pytest.MonkeyPatch.context() as patch:
            real = getattr(app, holder)
            others = {each.partition(".")[2] for each in sphinx_release.APP_ATTRIBUTES} - {name}
            kept = {each: getattr(real, each, None) for each in others}
            patch.setattr(app, holder, types.SimpleNamespace(**kept))
            yield

    while_we_look(monkeypatch, sphinx_release, "find_missing_name", mutation)
    assert is_stock_with_one_warning(f"app.{attribute}")


@pytest.mark.parametrize(
    ("directive", "name"), [("automodule", "AutodocDirective"), ("autosummary", "Autosummary")]
)
def test_a_directive_that_is_renamed(directive, name, monkeypatch, is_stock_with_one_warning):
    @contextlib.contextmanager
    def mutation(app):
        classes = [cls for cls in directives._directives[directive].__mro__ if cls.__name__ == name]
        for cls in classes:
            cls.__name__ = "Renamed"
        try:
            yield
        finally:
            for cls in classes:
                cls.__name__ = name

    while_we_look(monkeypatch, patches, "find_function_patches", mutation)
    assert is_stock_with_one_warning(name)


@pytest.mark.parametrize("name", ["getdoc", "_find_type_stub_spec"])
def test_a_function_that_autodoc_no_longer_imports(name, monkeypatch, is_stock_with_one_warning):
    if name != "getdoc" and sphinx.version_info < (8, 2):
        pytest.skip("this release does not import stubs")

    @contextlib.contextmanager
    def mutation(app):
        with pytest.MonkeyPatch.context() as patch:
            for module_name, module in list(sys.modules.items()):
                if module_name.startswith("sphinx.ext.autodoc") and name in vars(module):
                    patch.delitem(vars(module), name)
            yield

    while_we_look(monkeypatch, patches, "find_function_patches", mutation)
    assert is_stock_with_one_warning(name)


def test_a_record_of_annotations_that_has_moved(monkeypatch, is_stock_with_one_warning):
    @contextlib.contextmanager
    def mutation(app):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(app, "env", object())
            yield

    while_we_look(monkeypatch, patches, "find_function_patches", mutation)
    assert is_stock_with_one_warning("annotations")


def test_descriptions_that_bypass_our_directives(monkeypatch, is_stock_with_one_warning):
    monkeypatch.setattr(Sphinx, "add_directive_to_domain", lambda *arguments, **options: None)
    assert is_stock_with_one_warning("finds its directives")


def test_events_that_bypass_the_managers_attribute(monkeypatch, is_stock_with_one_warning):
    def fixed(self, name):
        if name == "emit":
            return functools.partial(EventManager.emit, self)
        return object.__getattribute__(self, name)

    monkeypatch.setattr(EventManager, "__getattribute__", fixed, raising=False)
    assert is_stock_with_one_warning("emits its events")


@pytest.mark.skipif(sphinx.version_info < (9,), reason="Sphinx itself still needs it")
def test_the_build_goes_on_without_temp_data(project, kiln, monkeypatch):
    monkeypatch.delattr(BuildEnvironment, "temp_data")
    built = project.build(".. autofunction:: kiln.fire")
    assert (len(built.boxes), built.warnings) == (3, [])


def test_the_warning_can_be_suppressed(project, kiln, monkeypatch):
    monkeypatch.setattr(sphinx_release, "REQUIRED_NAMES", ["sphinx:gone"])
    page = ".. autofunction:: kiln.weigh"
    assert project.build(page, suppress_warnings=["overloads.internal"]).warnings == []


def test_every_patch_is_undone(project, kiln):
    conf = """
    def look(app, error):
        assert "emit" not in vars(app.events)
        assert not {"note_object", "find_obj"} & set(vars(app.env.get_domain("py")))
    def described(app, domain, objtype, content):
        if content.parent[0]["fullname"] == "helper":
            assert content.parent[0]["_toc_name"] == "helper()"
    def setup(app):
        app.connect("build-finished", look, priority=999)
        app.connect("object-description-transform", described)
    """
    before = dict(vars(PyObject)), dict(vars(sphinx.util.inspect))
    built = project.build(".. automodule:: kiln\n   :members: fire, helper", conf=conf)
    assert ((vars(PyObject), vars(sphinx.util.inspect)), len(built.boxes)) == (before, 4)


@pytest.mark.parametrize("content", ["autofunction:: helper", "py:function:: helper()"])
@pytest.mark.parametrize("docstring", ["", "'A library.'\n"])
def test_a_description_in_the_first_directives_content_is_no_sign_of_a_change(
    project, content, docstring
):
    project.write("tools.py", f"{docstring}def helper(): 'Helps.'")
    project.module("lib", "f = function('f', 'f(a: int) -> int\\nf() -> int\\n\\nCounts.')")
    built = project.build(f".. automodule:: tools\n\n   .. {content}\n\n.. autofunction:: lib.f")
    assert built.warnings == []
    assert "lib.f(a)" in built.inventory
