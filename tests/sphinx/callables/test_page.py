"""What the page shows."""

import re

import pytest

from support import ROOT, sites

FIRE = [
    "kiln.fire(load: Load) -> None",
    "kiln.fire(load: Load, hours: float, *, gentle: bool = True) -> float",
    "kiln.fire() -> None",
]
NOISE = ("Overloaded function", "*args", "self", "overloads-marker")
NAPOLEON = "sphinx.ext.napoleon"


def in_order(text, *parts):
    positions = [text.index(part) for part in parts]
    return positions == sorted(positions) and all(text.count(part) == 1 for part in parts)


@pytest.mark.parametrize(
    "extensions", [[NAPOLEON, "sphinxext_overloads"], ["sphinxext_overloads", NAPOLEON]]
)
def test_each_form_is_a_block_with_its_own_prose(project, kiln, extensions):
    built = project.build(".. autofunction:: kiln.fire", extensions=extensions, nitpicky=True)
    assert (built.boxes, built.warnings) == (FIRE, [])
    assert in_order(
        built.text,
        "Fire a whole load.",
        "load – What to fire.",
        "gentle",
        "Fire for some",
        "hours – How long.",
        "Fire it empty.",
    )
    assert not [noise for noise in (*NOISE, "Args:") if noise in built.text]


def test_shared_prose_stands_once_and_the_difference_is_marked(project, kiln):
    built = project.build(".. autofunction:: kiln.weigh")
    assert built.boxes == ["kiln.weigh(what: Load) -> float", "kiln.weigh(what: str) -> float"]
    assert built.text.count("The weight in grams.") == 1
    assert re.findall(r'overloads-differs[^>]*><span class="pre">(\w+)', built.html) == [
        "Load",
        "str",
    ]


def test_a_class_has_its_constructors_and_lists_its_members_once(project, kiln):
    built = project.build(".. autoclass:: kiln.Load\n   :members:")
    assert built.boxes == [
        "class kiln.Load()",
        "class kiln.Load(count: int)",
        "add(name: str) -> None",
        "add(other: Load) -> None",
    ]
    assert in_order(
        built.text,
        "Pots that are",
        "An empty load.",
        "count: int",
        "A load of plain pots.",
        "Add by name.",
    )


def test_the_plain_name_keeps_its_anchor_and_its_one_entry_in_the_index_and_contents(project, kiln):
    project.write("api.rst", "API\n===\n\n.. automodule:: kiln\n   :members:")
    built = project.build(".. toctree::\n\n   api")
    assert built.inventory["kiln.fire"] == ("1", "api.html#$")
    assert '<dt class="sig sig-object py" id="kiln.fire">' in built.file("api.html")
    assert re.findall(r'"api.html#(kiln.fire[^"]*)"', built.file("genindex.html")) == ["kiln.fire"]
    assert re.findall(r'"api.html#(kiln.(?:fire|Load.add)[^"]*)"', built.html) == [
        "kiln.Load.add",
        "kiln.fire",
    ]
    assert "fire(" not in built.file("searchindex.js").replace("fire()", "")


def test_a_typed_signature_wins(project, kiln):
    built = project.build(
        ".. autofunction:: kiln.fire(anything)\n.. autoclass:: kiln.Load(n)\n   :members:"
    )
    assert built.boxes[:3] == [
        "kiln.fire(anything)",
        "class kiln.Load(n)",
        "add(name: str) -> None",
    ]


def test_directive_content_follows_all_forms(project, kiln):
    built = project.build(
        ".. autofunction:: kiln.fire\n\n   Wear gloves.\n\n.. autofunction:: kiln.weigh\n\n   Use scales."
    )
    assert in_order(built.text, "Fire it empty.", "Wear gloves.", "in grams.", "Use scales.")
    assert re.search(r"overloads-notes[^>]*>\s*<p>Wear gloves", built.html)


def test_a_page_of_python_is_byte_for_byte_what_it_was(project, kiln):
    project.write(
        "plain.py",
        """
        import enum, typing
        from math import sqrt
        class Oops(Exception):
            "Raised."
        class Table(dict):
            largest = staticmethod(max)
        class Colour(enum.IntEnum):
            red = 1
        @typing.overload
        def pick(x: int) -> int: ...
        @typing.overload
        def pick(x: str) -> str: ...
        def pick(x):
            "pick(y)\\n\\nSee :func:`pick(x)`."
        """,
    )
    project.write(
        "plain.rst",
        "P\n=\n\n.. automodule:: plain\n   :members:\n   :undoc-members:\n   :inherited-members:\n   :imported-members:\n   :special-members: __init__, __getitem__",
    )
    page = ".. autofunction:: kiln.fire\n\n.. toctree::\n\n   plain"
    stock = project.build(page, extensions=["sphinx.ext.autodoc"], out="stock")
    ours = project.build(page)
    assert ours.file("plain.html") == stock.file("plain.html")
    assert "overloads.css" in ours.html
    assert (ours.out / "_static" / "overloads.css").read_text().startswith("/*")


def test_a_native_with_nothing_to_add_is_left_alone(project):
    project.module(
        "old",
        "one = function('one', 'one(a[, b]) -> int\\n\\nText.')\nnone = function('none', 'Text.')",
    )
    page = ".. automodule:: old\n   :members:\n\n.. autofunction:: math.sqrt"
    ours = project.build(page)
    assert ours.html == project.build(page, extensions=["sphinx.ext.autodoc"], out="stock").html
    assert not (ours.out / "_static" / "overloads.css").exists()


SCHEMA = """
overloads:
  kiln.bare:
    - signature: "(old: int) -> None"
      deprecated: Pass <b>*a*</b> list.
    - signature: "(size: Sequence[int]) -> tuple[int, (int)]"
      spread: true
      doc: From the schema.
"""


def test_a_schema_with_a_spread_and_a_deprecated_form(project, kiln):
    project.write("forms/a.yaml", SCHEMA)
    built = project.build(
        ".. automodule:: kiln\n   :members: bare", overloads_schemas=["forms/*.yaml"]
    )
    assert built.boxes == [
        "kiln.bare(size: Sequence[int]) -> tuple[int, (int)]",
        "kiln.bare(*size: int) -> tuple[int, (int)]",
        "kiln.bare(old: int) -> None",
    ]
    assert "Deprecated: Pass &lt;b&gt;*a*&lt;/b&gt; list." in built.text
    assert built.text.count("From the schema.") == 1
    assert (
        len(
            project.build(
                overloads_schemas=["forms/a.yaml"], overloads_deprecated="hide", out="hidden"
            ).boxes
        )
        == 2
    )


def test_markup_in_types_and_defaults_stays_text(project, kiln):
    signature = "(a: Literal['<script>', '*x*'] = '`y`_ |z| --\\\\n.. raw:: html',\\n b=':func:`c`') -> '<b>'"
    project.write("s.yaml", f'overloads:\n  kiln.bare: "{signature}"')
    built = project.build(
        ".. autofunction:: kiln.bare", overloads_schemas=["s.yaml"], nitpicky=True
    )
    assert built.boxes == [
        "kiln.bare(a: Literal['<script>', '*x*'] = '`y`_ |z| --\\n.. raw:: html', b=':func:`c`') -> '<b>'"
    ]
    assert ("<b>" in built.html, built.warnings) == (False, [])


def test_long_signatures_break_unless_the_site_has_its_own_rule(project, kiln):
    project.write(
        "s.yaml",
        f"overloads:\n  kiln.bare: [{{signature: '(a, b)', doc: Two.}}, {{signature: '({', '.join(f'name{n}: int' for n in range(9))})', doc: Nine.}}]",
    )
    counts = [
        project.build(
            ".. autofunction:: kiln.bare",
            overloads_schemas=["s.yaml"],
            out=f"out{rule}",
            maximum_signature_line_length=rule,
        ).html.count("<dd><em")
        for rule in (None, 500, 5)
    ]
    assert counts == [9, 0, 11]


def test_static_and_instance_forms_each_say_which_they_are(project):
    project.module(
        "qt",
        "File = compiled_class('File', exists='exists(name: str) -> bool\\nexists(self) -> bool')",
    )
    assert project.build(".. automethod:: qt.File.exists").boxes == [
        "static File.exists(name: str) -> bool",
        "File.exists() -> bool",
    ]


def test_the_compact_layout_folds_every_form_but_the_first(project, kiln):
    built = project.build(
        ".. automodule:: kiln\n   :members: fire, weigh", overloads_layout="compact"
    )
    assert re.findall("<summary>(.*?)</summary>", built.html) == ["2 more forms", "1 more form"]
    assert sites.boxes_in(re.sub("<details.*?</details>", "", built.html, flags=re.S)) == [
        FIRE[0],
        "kiln.weigh(what: Load) -> float",
    ]
    assert len(built.boxes) == 5


def test_a_fault_of_ours_costs_one_warning_and_autodoc_renders_the_object(
    project, kiln, monkeypatch
):
    from sphinxext_overloads._sphinx.callables import plan

    original = plan.signature_nodes
    monkeypatch.setattr(
        plan,
        "signature_nodes",
        lambda env, name, *rest: 1 / 0 if name == "kiln.weigh" else original(env, name, *rest),
    )
    built = project.build(".. autofunction:: kiln.weigh\n.. autofunction:: kiln.fire")
    assert built.boxes == ["kiln.weigh(*args, **kwargs)", *FIRE]
    assert "Overloaded function." in built.text
    assert [
        "kiln.weigh is left as autodoc shows it: ZeroDivisionError" in w for w in built.warnings
    ] == [True]


def test_a_stub_beside_the_binary_does_not_replace_it(project):
    import shutil

    import planegeom.shapes

    project.write("copied/__init__.py")
    shutil.copy(planegeom._points.__file__, project.root / "copied")
    project.write(
        "copied/_points.pyi",
        "from typing import overload\n@overload\ndef distance(a): 'Near.'\n@overload\ndef distance(a, b): 'Far.'\n",
    )
    built = project.build(".. autofunction:: copied._points.distance")
    assert built.boxes == ["copied._points.distance(a, /)", "copied._points.distance(a, b, /)"]
    assert in_order(built.text, "Near.", "Far.")


def test_a_member_whose_prose_is_in_a_stub_counts_as_documented(project):
    project.module(
        "lib", "told, untold = function('told'), function('untold')\nBox = compiled_class('Box')"
    )
    project.write(
        "lib.pyi",
        "def told(a):\n    'Prose.'\ndef untold(b): ...\nclass Box:\n    'A box.'\n    def __init__(self, size): ...",
    )
    built = project.build(".. automodule:: lib\n   :members:")
    assert built.boxes == ["class lib.Box(size)", "lib.told(a)"]
    assert in_order(built.text, "A box.", "Prose.")
    project.write("lib.pyi", "class Box:\n    'A box without a constructor.'")
    assert "without a constructor" in project.build().text


def test_the_example_builds_without_a_warning(tmp_path):
    built = sites.build(
        ROOT / "example_project" / "docs", tmp_path / "out", confoverrides={"nitpicky": True}
    )
    assert built.warnings == []
    assert "class planegeom.shapes.Circle(a: Point, b: Point, c: Point)" in built.boxes
    assert (
        "planegeom.shapes.bounds(points: Sequence[Point], *, margin: float = 0.0) -> Rect"
        in built.boxes
    )
    assert "planegeom.distance(a: Point, b: Point, /) -> float" in built.boxes


def test_nanobind_functions_are_members_like_any_other(project):
    project.module(
        "lib",
        """
        f = nanobind_function("f", ("def f(a: int) -> int", "A function.", None))
        class Box:
            "A box."
            fill = nanobind_function("fill", ("def fill(self, n: int) -> None", "A method.", None), kind="nb_method")
            make = nanobind_function("make", ("def make(n: int) -> int", "A static one.", None))
        """,
    )
    assert project.build(".. automodule:: lib\n   :members:").boxes == [
        "class lib.Box",
        "fill(n: int) -> None",
        "static make(n: int) -> int",
        "lib.f(a: int) -> int",
    ]


def test_the_separators_have_the_tooltips_that_sphinx_gives_them(project):
    project.module("lib", "f = function('f', 'f(a, /, *, b)\\nf(a, b, c)')")
    ours = project.build(".. autofunction:: lib.f").html
    stock = project.build(".. py:function:: f(a, /, *, b)", out="stock").html
    separators = r'<em class="sig-param"><span class="[^"]*\bo">.*?</em>'
    assert len(re.findall(separators, stock)) == 2
    assert re.findall(separators, ours) == re.findall(separators, stock)


def test_types_that_differ_by_position_stay_in_the_signature(project):
    project.write("s.yaml", "overloads: {lib.f: ['(a: int, many: list)', '(a: int, one: float)']}")
    project.module("lib", "f = function('f')")
    built = project.build(
        ".. autofunction:: lib.f", overloads_schemas=["s.yaml"], autodoc_typehints="description"
    )
    assert built.boxes == ["lib.f(a, many: list)", "lib.f(a, one: float)"]


def test_napoleon_leaves_a_bullet_list_of_arguments_a_list(project):
    doc = (
        "\ncut( (int)size) -> int :\n    Cut it.\n\n    ARGUMENTS:\n     - size - how much\n\n"
        "cut( (str)name) -> int :\n    Cut by name.\n\n    Args:\n        name: Which one.\n"
    )
    project.module("lib", f"cut = function('cut', {doc!r})")
    built = project.build(
        ".. autofunction:: lib.cut", extensions=["sphinx.ext.napoleon", "sphinxext_overloads"]
    )
    assert "ARGUMENTS:" in built.text
    assert "<li><p>size - how much</p></li>" in built.html
    assert "Parameters: name – Which one." in built.text
    assert built.warnings == []
