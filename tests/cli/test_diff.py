import itertools
import json
from dataclasses import replace

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from sphinxext_overloads._diff.changes import BREAKING, NOT_BREAKING
from sphinxext_overloads._diff.comparison import changes_between
from sphinxext_overloads._model import Api, Entry
from support import ROOT, strategies

CLASS = {"kind": "class"}
PYTHON = {"kind": "python"}


def snapshot(entries, version=2):
    entries = entries if isinstance(entries, dict) else {"f": entries}
    listed = {f"lib.{name}": entry for name, entry in {"kept": "()", **entries}.items()}
    return yaml.safe_dump({"format": version, "snapshot": True, "overloads": listed})


@pytest.fixture
def diff(command, project):
    def run(old, new, *options, formats=(2, 2)):
        project.write("old.yaml", snapshot(old, formats[0]))
        project.write("new.yaml", snapshot(new, formats[1]))
        return command("diff", "old.yaml", "new.yaml", *options)

    return run


def codes(result):
    status, output, errors = result
    changes = json.loads(output)["changes"]
    assert (status, errors) == (any(change["breaking"] for change in changes), "")
    return [f"{change['name'].removeprefix('lib.')} {change['code']}" for change in changes]


def field(type="int", **more):
    return {"C": CLASS, "C.p": {"kind": "property", "type": type, "access": "read-write", **more}}


def member(value):
    return {"E": CLASS, "E.a": {"kind": "enum-member", "value": value}}


def method(kind):
    return {"C": CLASS, "C.m": {"kind": kind, "forms": "(a)"}}


def constant(value):
    return {"N": {"kind": "constant", "type": "int", "value": value}}


CHANGES = [
    ("(a)", {}, "f name-removed"),
    (field(), {"C": CLASS}, "C.p name-removed"),
    (field(), {}, "C name-removed"),
    ({**member("1"), "E.b": member("2")["E.a"]}, member("1"), "E.b name-removed"),
    (["(a: int)", "(x, y, z)"], "(a: int)", "f form-removed"),
    ("(a, b=1)", "(a)", "f parameter-removed"),
    ("(a, **more)", "(a)", "f parameter-removed"),
    ("(a, b)", "(a, c)", "f parameter-renamed"),
    ("(a, b=1, c=2)", "(a, c=2, b=1)", "f parameter-moved"),
    ("(a, c=2)", "(a, b=1, c=2)", "f parameter-moved"),
    ("(a, b=1)", "(a, b)", "f parameter-required"),
    ("(a)", "(a, b)", "f parameter-required"),
    ("(a, b=1)", "(a, *, b=1)", "f parameter-keyword-only"),
    ("(a)", "(a, /)", "f parameter-positional-only"),
    ("(a: int | str)", "(a: int)", "f type-narrowed"),
    ("(a: str | None)", "(a: str)", "f type-narrowed"),
    ("(a: float)", "(a: int)", "f type-narrowed"),
    ("(a: Literal['x', 'y'])", "(a: Literal['x'])", "f type-narrowed"),
    ("(a: dict[str, int | None])", "(a: dict[str, int])", "f type-narrowed"),
    ("(a: tuple[str | None, int])", "(a: tuple[str, int])", "f type-narrowed"),
    (field(setter="int | str"), field(), "C.p type-narrowed"),
    (field(static=True), field(), "C.p kind-changed"),
    ({**method("method"), "C.__len__": "()"}, method("method"), "C.__len__ name-removed"),
    ({**field(), "C.name": field()["C.p"]}, field(), "C.name name-removed"),
    ({"C": CLASS, "f": "(a: C)"}, {"C": CLASS, "f": "(a: str)"}, "f type-narrowed"),
    ({"C": CLASS, "f": "(a: C)"}, {"C": CLASS, "f": "(a: Iterable)"}, "f type-changed"),
    (field("int | Door"), field("int | Door", setter="Door"), "C.p type-narrowed"),
    (field(), field(access="read-only"), "C.p setter-removed"),
    (field(), field(access="write-only"), "C.p getter-removed"),
    (member("1"), member("2"), "E.a value-changed"),
    (field(), {"C": CLASS, "C.p": {"kind": "method", "forms": "()"}}, "C.p kind-changed"),
    (method("static"), method("method"), "C.m kind-changed"),
    ({"C": {**CLASS, "forms": "(a)"}}, {"C": CLASS}, "C form-removed"),
    ({}, "(a)", "f name-added"),
    ("(a: int)", ["(a: int)", "(x, y)"], "f form-added"),
    ("(a)", "(a, b=1)", "f parameter-added"),
    ("(a, b)", "(a, b=1)", "f parameter-relaxed"),
    ("(arg0, /)", "(text)", "f parameter-relaxed"),
    ("(a: int)", "(a: int | str)", "f type-changed"),
    ("(a: int)", "(a: float)", "f type-changed"),
    (field(access="read-only"), field(), "C.p setter-added"),
    ("(a=1)", "(a=2)", "f default-changed"),
    ("() -> int", "() -> str", "f return-changed"),
    (constant("1"), constant("2"), "N constant-changed"),
    ("(a)", [{"signature": "(a)", "deprecated": True}], "f deprecated"),
]


@pytest.mark.parametrize(("old", "new", "expected"), CHANGES)
def test_a_change(diff, old, new, expected):
    assert codes(diff(old, new, "--json")) == [expected]


def test_every_code_is_tested_and_in_the_manual():
    assert {expected.split()[1] for _, _, expected in CHANGES} == {*BREAKING, *NOT_BREAKING}
    breaking, others = (ROOT / "docs" / "releases.rst").read_text().split("These do not break")
    assert [code for code in BREAKING if f"``{code}``" not in breaking] == []
    assert [code for code in NOT_BREAKING if f"``{code}``" not in others] == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (["(a: int)", "(x, y)"], ["(x, y)", "(a: int)"]),
        ([{"signature": "(a)", "doc": "Old."}], [{"signature": "(a)", "doc": "New."}]),
        (["(a: int)", "(a: str)"], "(a: int | str)"),
        ("(a: int | str)", ["(a: int)", "(a: str)"]),
        (["(a)", "(a, b)"], "(a, b=1)"),
        ("(a: List[int], b: Optional[str])", "(a: collections.abc.Sequence[int], b: str | None)"),
        ("(a: int, b: float)", "(a: typing.SupportsInt, b: typing.SupportsFloat)"),
        ("(a: numpy.ndarray[numpy.float64])", "(a: numpy.typing.NDArray[numpy.float64])"),
        ("(arg0, /)", "(arg, /)"),
        ("(a: iterable) -> sequence", "(a: Iterable) -> Sequence"),
        ("(a=1.0, b=Mode.x)", "(a=1, b=lib.Mode.x)"),
        ("(a: geo::Door)", "(a: Door)"),
        (field(static=True), field(static=True)),
        (field(), field(static=True)),
    ],
)
def test_no_change(diff, old, new):
    assert codes(diff(old, new, "--json")) == []


@pytest.mark.parametrize(
    ("new", "added"),
    [
        ({"C": {**CLASS, "bases": ["lib.B"]}, "B": CLASS, "B.m": "(a)"}, ["B name-added"]),
        ({"D": {**CLASS, "aliases": ["lib.C"]}, "D.m": "(a)"}, ["D name-added"]),
        ({"C": CLASS, "C.m": PYTHON}, []),
        ({"C": {**CLASS, "bases": ["other.Base"]}}, []),
    ],
)
def test_a_member_that_moved_is_not_gone(diff, new, added):
    assert codes(diff({"C": CLASS, "C.m": "(a)"}, new, "--json")) == added


def test_a_member_that_moved_is_still_compared(diff):
    new = {"C": {**CLASS, "bases": ["lib.B"]}, "B": CLASS, "B.m": "(a, b)"}
    found = codes(diff({"C": CLASS, "C.m": "(a)"}, new, "--json"))
    assert found == ["C.m parameter-required", "B name-added"]


def test_a_base_class_takes_what_its_subclass_took(diff):
    classes = {"B": CLASS, "C": {**CLASS, "bases": ["lib.B"]}}
    wide, narrow = ({**classes, "f": f"(a: {name})"} for name in "BC")
    assert codes(diff(narrow, wide, "--json")) == ["f type-changed"]
    assert codes(diff(wide, narrow, "--json")) == ["f type-narrowed"]


@pytest.mark.parametrize("formats", [(1, 2), (2, 1)])
def test_what_format_1_could_not_hold_is_no_change(diff, formats):
    by_format = {1: {"C.m": "(a)"}, 2: {**field(), **member("1"), "C.m": "(a)", "g": PYTHON}}
    assert codes(diff(*map(by_format.get, formats), "--json", formats=formats)) == []
    by_format[formats[0]]["C.gone"] = "()"
    assert codes(diff(*map(by_format.get, formats), "--json", formats=formats)) == [
        "C.gone name-removed"
    ]


def test_it_imports_nothing(diff, project):
    project.write("lib.py", "raise SystemExit('imported')")
    project.write("lib.pyi", "def f(a): ...")
    assert codes(diff("(a)", {}, "--json")) == ["f name-removed"]


OLD, NEW = {"f": "(a, b=1)", "_g_": "(x='`')"}, {"f": "(b, a=1)", "_g_": "(x='`', y=2)"}


def test_the_text(diff):
    assert diff(OLD, NEW)[1].split("\n") == [
        "Breaking changes",
        "================",
        "",
        "lib.f: 'a' moved from place 1 to 2; 'b' moved from place 2 to 1; 'b' is now required [parameter-moved]",
        "    old:   (a, b=1)",
        "    new:   (b, a=1)",
        "    broke: lib.f(a=<a>)",
        "",
        "Other changes",
        "=============",
        "",
        "lib._g_: 'y' is new [parameter-added]",
        "    old:   (x='`')",
        "    new:   (x='`', y=2)",
        "",
        "1 breaking change, 1 other",
        "",
    ]


@pytest.mark.parametrize(
    ("old", "new", "call"),
    [
        ("(a: object = None)", "(b: str | None = None, a: object = None)", "(<a>)"),
        ("(a: float, /)", "(a: int, /)", "(<a: float>)"),
        ("(a: str | None, /)", "(a: str, /)", "(None)"),
    ],
)
def test_the_example_is_a_call_that_broke(diff, old, new, call):
    assert f"broke: lib.f{call}\n" in diff(old, new)[1]


def test_a_property_is_spelt_with_its_access_and_its_setter(diff):
    assert (
        "old:   int, read-write, the setter takes int | str\n"
        in diff(field(setter="int | str"), field())[1]
    )


def test_markdown_and_json(diff):
    status, text, _ = diff(OLD, NEW, "--format", "markdown")
    assert (status, text.index("## Breaking changes"), text.count("## Other changes")) == (1, 0, 1)
    assert "- `lib._g_`: 'y' is new (parameter-added)\n  - old: `` (x='`') ``\n" in text
    assert json.loads(diff(OLD, NEW, "--json")[1])["changes"][0] == {
        "name": "lib.f",
        "code": "parameter-moved",
        "breaking": True,
        "old": "(a, b=1)",
        "new": "(b, a=1)",
    }


def test_control_characters_do_not_reach_the_terminal(diff):
    assert "\x1b" not in diff("(a='\x1b[2J')", "(a='\x1b[1m')")[1]


def test_select_ignore_and_baseline(diff):
    assert codes(diff(OLD, NEW, "--json", "--select", "parameter-added")) == ["_g_ parameter-added"]
    assert codes(diff(OLD, NEW, "--json", "--ignore", "parameter-added")) == ["f parameter-moved"]
    assert "did you mean 'parameter-moved'" in diff(OLD, NEW, "--select", "parameter-movd")[2]
    assert diff(OLD, NEW, "--baseline", "accepted.txt")[0] == 0
    later = {**NEW, "f": "(b)"}
    status, text, _ = diff(OLD, later, "--baseline", "accepted.txt")
    assert (status, text.splitlines()[-1]) == (
        1,
        "1 breaking change, 0 others, and 1 in the baseline",
    )


@pytest.mark.parametrize("side", [0, 1])
@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "bad.yaml"),
        ("", "bad.yaml:1: it has no entries"),
        ("overloads:\n  lib.kept: ()\n  lib.f: '(a'", "bad.yaml:3"),
        ("format: 3", "bad.yaml:1"),
    ],
)
def test_bad_input(command, project, side, content, message):
    project.write("good.yaml", snapshot("(a)"))
    if content is not None:
        project.write("bad.yaml", content)
    status, output, errors = command("diff", *["bad.yaml", "good.yaml"][:: 1 - 2 * side])
    assert (status, output, message in errors) == (2, "", True), errors


def test_a_snapshot_of_format_1_opens_with_a_docstrings_slip(diff):
    slip = "(source, target=None weight_fn=None)"
    assert codes(diff(slip, slip, "--json", formats=(1, 1))) == []


NAMES = ["a", "b", "c"]
untyped = strategies.forms(valid=True).map(
    lambda form: replace(
        form,
        returns=None,
        parameters=tuple(
            replace(p, annotation=None, default=p.default and "1")
            for p in form.parameters
            if p.stars or p.name in NAMES
        ),
    )
)


def bound(form, count, keywords):
    """The named parameter that each positional argument goes to, or ``None`` for a refusal."""
    by_position = [p.name for p in form.positional]
    # Before Python 3.13, bind refuses a keyword for **more that a positional-only parameter has.
    reserved = {p.name for p in form.positional if not p.by_keyword}
    try:
        form.signature.bind(*range(count), **{k + "_" * (k in reserved): 0 for k in keywords})
    except TypeError:
        return None
    return by_position[:count]


def is_kept(old, new, count, keywords):
    """A call also breaks if it binds, but hands an argument to another parameter than before."""
    ours, theirs = bound(old, count, keywords), bound(new, count, keywords)
    names = {p.name for p in new.parameters}
    return theirs is not None and all(
        name not in names or theirs[i : i + 1] == [name] for i, name in enumerate(ours)
    )


@given(*[st.lists(untyped, min_size=1, max_size=3)] * 2)
def test_breaking_is_what_signature_bind_says(old, new):
    keywords = [c for n in range(5) for c in itertools.combinations([*NAMES, "z"], n)]
    broken = any(
        bound(form, *call) is not None and not any(is_kept(form, each, *call) for each in new)
        for form in old
        for call in itertools.product(range(5), keywords)
    )
    apis = (Api([Entry("lib.f", forms=tuple(forms))]) for forms in (old, new))
    assert any(change.breaking for change in changes_between(*apis)) == broken


def test_two_classes_of_one_name_are_two_types(diff):
    classes = {"a.Point": CLASS, "b.Point": CLASS}
    old = {**classes, "f": ["(p: lib.a.Point)", "(p: lib.b.Point)"]}
    new = {**classes, "f": ["(p: lib.a.Point)"]}
    assert codes(diff(old, new, "--json")) == ["f form-removed"]
