"""The message catalog: it is complete, it is compiled, and a German site uses it."""

import gettext
import re

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po
from sphinx import locale

from support import ROOT

PACKAGE = ROOT / "sphinxext_overloads"
#: Sphinx's own catalog has these.
BORROWED = {"Deprecated", "[source]"}


def read_catalog(path):
    with path.open("rb") as file:
        return {message.id: message.string for message in read_po(file) if message.id}


TEMPLATE = read_catalog(PACKAGE / "locale" / "sphinxext_overloads.pot")


@pytest.fixture
def german(project):
    """Sphinx keeps its catalogs for the whole process, so each German build starts without any."""

    def run(page, **values):
        locale.translators.clear()
        built = project.build(page, language="de", smartquotes=False, **values)
        assert built.warnings == []
        return built

    yield run
    locale.translators.clear()


def test_the_template_has_every_message_of_the_code():
    keywords = dict.fromkeys(["_", "phrase", "translate"])
    found = extract_from_dir(PACKAGE, keywords=keywords, directory_filter=lambda folder: True)
    messages = {each[2] for each in found}
    assert messages - BORROWED == set(TEMPLATE)


@pytest.mark.parametrize("path", sorted(PACKAGE.glob("locale/*/LC_MESSAGES/*.po")))
def test_a_translation_is_complete_and_compiled(path):
    translations = read_catalog(path)
    assert set(translations) == set(TEMPLATE)
    with path.with_suffix(".mo").open("rb") as file:
        compiled = gettext.GNUTranslations(file)
    for message, translation in translations.items():
        assert compiled.gettext(message) == translation
        assert sorted(re.findall("{.*?}", translation)) == sorted(re.findall("{.*?}", message))


def test_forms_and_properties(german, kiln):
    page = ".. autofunction:: kiln.fire\n.. automodule:: planegeom.shapes\n   :members:"
    text = german(page, overloads_layout="compact").text
    assert "Andere Varianten: (load, hours) · ()" in text
    assert "2 weitere Varianten" in text
    assert "Its middle. nur lesbar" in text
    assert "der Setter akzeptiert Edge | bool" in text


def test_only_the_extensions_own_advice_is_translated(german, project):
    project.write("native_functions.yaml", "- func: add(Tensor self, Tensor other) -> Tensor")
    project.write(
        "deprecated.yaml",
        "- name: add(Tensor other, Tensor self) -> Tensor\n  aten: add(self, other)",
    )
    project.write(
        "s.yaml", "overloads: {absent.f: [{signature: '(a)', deprecated: Call g() instead.}]}"
    )
    page = ".. overloads:: torch.add\n.. overloads:: absent.f"
    text = german(page, overloads_schemas=["native_functions.yaml", "s.yaml"]).text
    assert "Veraltet: Stattdessen add(input, other) aufrufen." in text
    assert "Veraltet: Call g() instead." in text


CHANGES = {
    ("(a, b)", "(a)"): "'b' entfällt",
    ("(a)", "(a, b=1)"): "'b' ist neu",
    ("(a)", "(a, b)"): "'b' ist neu und erforderlich",
    ("(a=1)", "(a)"): "'a' ist jetzt erforderlich",
    ("(a)", "(a, /)"): "'a' kann nur noch per Position übergeben werden",
    ("(a)", "(*, a)"): "'a' kann nur noch per Schlüsselwort übergeben werden",
    ("(a, b)", "(a, c)"): "'b' heißt jetzt 'c'",
    ("(a: int, b: str)", "(b: str, a: int)"): "'a' steht jetzt an Position 2 statt 1; 'b' steht",
    ("(a: int)", "(a: int | str)"): "'a' akzeptiert jetzt int | str",
    ("(a: int | str)", "(a: int)"): "'a' akzeptiert str nicht mehr",
    ("(a)", "(a=1)"): "'a' kann jetzt weggelassen werden",
    ("(a, /)", "(a)"): "'a' kann jetzt per Schlüsselwort übergeben werden",
    ("(*, a)", "(a)"): "'a' kann jetzt per Position übergeben werden",
    ("(a, /)", "(a=1)"): "'a' kann jetzt weggelassen oder per Schlüsselwort",
    ("(*, a)", "(a=1)"): "'a' kann jetzt weggelassen oder per Position",
    ("(a=1)", "(a='{b} is new')"): "Der Standardwert von 'a' ist jetzt '{b} is new'",
    ("() -> int", "() -> str"): "Der Rückgabetyp ist jetzt str",
}


def test_each_kind_of_change_in_a_version_note(german, project):
    for side, name in enumerate(["old.yaml", "new.yaml"]):
        rows = "".join(f'  absent.f{n}: "{pair[side]}"\n' for n, pair in enumerate(CHANGES))
        header = "format: 2\nsnapshot: true\n" if name == "old.yaml" else ""
        project.write(name, f"{header}overloads:\n  absent: {{kind: module}}\n{rows}")
    page = "".join(f".. overloads:: absent.f{n}\n" for n in range(len(CHANGES)))
    built = german(
        page, overloads_schemas=["new.yaml"], overloads_history={"1": "old.yaml"}, release="2"
    )
    notes = re.split("[Vv]ersion 2: ", built.text)[1:]
    for note, start in zip(notes, CHANGES.values(), strict=True):
        assert note.startswith(start)
