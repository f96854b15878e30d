"""The pages of real packages are no worse with the extension than without it."""

import pytest
from mkdocs_harm import descriptions, find_harms
from mkdocs_site import build_site

#: griffe keeps the last of a module's files, and this puts ``a.py`` after ``a.cpython-311.so``.
SORT_FILES = """
import os
walk = os.walk
os.walk = lambda *a, **k: ((root, dirs, sorted(files)) for root, dirs, files in walk(*a, **k))
"""
TYPED = {"show_signature_annotations": True, "show_source": False}
#: What each site documents, and with which options.
SITES = {
    "obstore": (
        ["obstore", "obstore.store"],
        {"allow_inspection": False, "inherited_members": True, "merge_init_into_class": True},
    ),
    "pydantic-core": (["pydantic_core"], {"merge_init_into_class": True}),
    "tomli": (["tomli._parser", "tomli._re"], {"show_if_no_docstring": True, "hook": SORT_FILES}),
    "opentimelineio": (["opentimelineio._opentime", "opentimelineio._otio.Track"], {}),
    "planegeom": (["planegeom", "planegeom.shapes"], {"docstring_style": "sphinx"}),
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """Return a function that gives a site without and with the extension."""
    known = {}

    def build_both(package):
        if package not in known:
            names, options = SITES[package]
            folder = tmp_path_factory.mktemp(package) / "project"
            stock = build_site(folder, *names, extension=None, **TYPED, **options)
            known[package] = stock, build_site(folder, *names, **TYPED, **options)
        return known[package]

    return build_both


@pytest.mark.parametrize("package", SITES)
def test_nothing_is_worse(built, package):
    assert find_harms(*built(package)) == {}


def test_a_package_that_mypyc_has_compiled_keeps_its_page(built):
    stock, ours = built("tomli")
    assert "loads(" in stock.text
    assert str(ours.page) == str(stock.page)


def test_a_package_that_its_stubs_describe_keeps_its_page(built):
    stock, ours = built("obstore")
    assert "obstore.store.S3Store.get" in descriptions(stock)
    assert str(ours.page) == str(stock.page)


def test_only_the_classes_whose_constructor_a_stub_lacks_are_changed(built):
    stock, ours = map(descriptions, built("pydantic-core"))
    assert stock["pydantic_core.Url"].boxes[0].text == "Url(url: str)"
    # A ``__new__`` that has only CPython's docstring is left out.
    before = {
        name: [box for box in each.boxes if box.name != "__new__"] for name, each in stock.items()
    }
    changed = [name for name in before if name in ours and ours[name].boxes != before[name]]
    assert changed
    assert not any(before[name] for name in changed)
