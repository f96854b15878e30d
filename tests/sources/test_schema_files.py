"""Schema files as people save them, and the message for each slip."""

import pytest

from sphinxext_overloads._registry.registry import Registry
from sphinxext_overloads._registry.unimported import make_unimported_subject

CLEAN = """\
format: 1
overloads:
  geo.größe:
    - signature: "(a: Point, b: Point) -> float"
      doc: Размер 尺寸.
    - "(x: float) -> float"
  geo.Path.append:
    - signature: "(x: float) -> None"
      deprecated: Pass a Point.
"""
EXPECTED = {
    "geo.größe": [
        ("(a: Point, b: Point) -> float", "Размер 尺寸.", None),
        ("(x: float) -> float", "", None),
    ],
    "geo.Path.append": [("(x: float) -> None", "", "Pass a Point.")],
}


def read(project, content):
    registry = Registry([str(project.write("s.yaml", content))])
    entries = {
        name: registry.callable(make_unimported_subject(registry, name)).entry.forms
        for name in registry.user_schema
    }
    forms = {
        name: [(str(f), f.doc, f.deprecated) for f in each]
        for name, each in entries.items()
        if each
    }
    return forms, [(problem.line, problem.message) for problem in registry.user_schema.problems]


SAVED = {
    "clean": CLEAN.encode(),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16 without a mark": CLEAN.encode("utf-16-be"),
    "UTF-32": CLEAN.encode("utf-32"),
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "CR": CLEAN.replace("\n", "\r").encode(),
    "comments and markers": f"# head\n---\n{CLEAN.replace('1', '1  # one')}...\n",
    "no format": CLEAN.partition("\n")[2],
    "quoted format": CLEAN.replace("1", '"1"'),
    "blank entries": CLEAN + "    -\n  geo.todo:\n\n",
    "one form without its list": CLEAN.replace(
        '    - signature: "(x: float) -> None"\n  ', '    signature: "(x: float) -> None"\n'
    ),
    "anchors": "x-old: &old {deprecated: Pass a Point.}\n"
    + CLEAN.replace("deprecated: Pass a Point.", "<<: *old"),
    "self in a method": CLEAN.replace('"(x: float) -> None', '"(self, x: float) -> None'),
    "named signatures": CLEAN.replace('"(x: float) -> None', '"append(x: float) -> None'),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_file_as_people_save_it_reads_like_the_clean_one(project, how):
    assert read(project, SAVED[how]) == (EXPECTED, [])


FAULTS = {
    "unquoted": ("  geo.bad:\n    - (a: int) -> int\n", 11, "needs quotes"),
    "unquoted, two parameters": ("  geo.bad:\n    - (a: int, b: int) -> int\n", 11, "needs quotes"),
    "unquoted value": ("  geo.bad: (a: int) -> int\n", 10, "needs quotes"),
    "tab": ('  geo.bad:\n\t- "(a)"\n', 11, "tab"),
    "open quote": ('  geo.bad:\n    - "(a)\n  geo.blank:\n', 11, "quoted scalar"),
    "twice": ('  geo.bad: "(a)"\n  geo.bad: "(b)"\n', 11, "listed twice; first on line 10"),
    "misspelt key": ('  geo.bad:\n    - signatur: "(a)"\n', 11, "did you mean 'signature'"),
    "misspelt kind": (
        '  geo.bad:\n    kind: statik\n    forms: "(a)"\n',
        11,
        "did you mean 'static'",
    ),
    "no signature": ("  geo.bad:\n    - doc: Text.\n", 11, "no 'signature'"),
    "bad signature": ('  geo.bad:\n    - "(a)"\n    - "(a: [int)"\n', 12, "bad signature"),
    "parameter twice": ('  geo.bad: "(a, a)"\n', 10, "'a' is named twice"),
    "bad spread": ('  geo.bad: {signature: "(a, b)", spread: true}\n', 10, "one positional"),
    "not dotted": ('  bad: "(a)"\n', 10, "not a dotted name"),
    "tag": ("  geo.bad: !!python/object/apply:os.getcwd []\n", 10, "tag"),
    "unknown alias": ("  geo.bad: *nothing\n", 10, "no anchor"),
    "control character": ('  geo.bad: "(a=\x07)"\n', 10, "control character"),
    "too many forms": ("  geo.bad:\n" + '    - "(a)"\n' * 501, 11, "limit of 500"),
    "misspelt top key": ("overlods: {}\n", 10, "did you mean 'overloads'"),
    "entry at the top": ('geo.bad: "(a)"\n', 10, "put it under 'overloads'"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_names_its_line_and_cause_and_costs_only_its_entry(project, fault):
    addition, line, cause = FAULTS[fault]
    forms, [(found_line, message)] = read(project, (CLEAN + addition).encode())
    assert (forms, found_line) == (EXPECTED, line)
    assert cause in message


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        (CLEAN.replace("format: 1", "format: 5"), 1, "upgrade sphinxext-overloads"),
        (CLEAN.replace("format: 1", "format: one"), 1, "whole number"),
        ("just text", 1, "expected the keys"),
        ("overloads: [a]", 1, "must map dotted names"),
        (CLEAN.encode("latin-1", "replace"), 3, "save the file as UTF-8"),
    ],
)
def test_a_file_that_cannot_be_trusted_is_refused_whole(project, content, line, cause):
    forms, [(found_line, message)] = read(project, content)
    assert (forms, found_line) == ({}, line)
    assert cause in message


def test_the_first_file_wins_a_name_and_the_second_is_reported(project):
    first, second = (str(project.write(f"{n}.yaml", f"overloads: {{a.f: '({n})'}}")) for n in "xy")
    registry = Registry([first, second])
    assert [
        str(form)
        for form in registry.callable(make_unimported_subject(registry, "a.f")).entry.forms
    ] == ["(x)"]
    assert [(p.file, first in p.message) for p in registry.user_schema.problems] == [(second, True)]


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        ("(a) -> int (b) -> str", "runs on into another"),
        ("(a) -> int\n      (b)", "runs on into another"),
        ("(a: int b: str)", "a comma is missing"),
        ("(a: list[int] b)", "a comma is missing"),
        ("(a=1 b=2)", "a comma is missing"),
        ("(a='x' *rest)", "a comma is missing"),
        ("(a b)", "a comma is missing"),
    ],
)
def test_a_slip_gives_a_located_message_and_no_form(project, slip, cause):
    forms, ((line, message),) = read(project, f'overloads:\n  geo.f:\n    - "{slip}"')
    assert (forms, line, cause in message) == ({}, 3, True)


@pytest.mark.parametrize(
    ("written", "form"),
    [
        ("def f(a) -> int: ...", "(a) -> int"),
        ("def f(a):", "(a)"),
        ("(नाम: int)", "(नाम: int)"),
        ("(a: unsigned int, key=lambda x: x)", "(a: unsigned int, key=lambda x: x)"),
        ("() -> (Tensor a, Tensor b)", "() -> (Tensor a, Tensor b)"),
    ],
)
def test_what_only_looks_like_a_slip(project, written, form):
    content = f'overloads:\n  geo.नाम: "{written}"'
    assert read(project, content) == ({"geo.नाम": [(form, "", None)]}, [])
