"""What a stock page shows is still right with the extension, under a site's own hooks too."""

import inspect
import shutil

import pytest
import sphinx

from sphinxext_overloads import overloads, signatures
from sphinxext_overloads._display.benefit import adds_to_page
from sphinxext_overloads._display.safety import Description, find_harm
from sphinxext_overloads._model import Entry
from sphinxext_overloads._objects.subject import Subject
from sphinxext_overloads._runtime.helptext import find_help_entry
from sphinxext_overloads._signatures.parse import parse_signature
from sphinxext_overloads._signatures.tidy import tidy_type
from support.natives import function

PAGE = ".. autofunction:: lib.f"


def numbered(name, *items):
    lines = (f"{number}. {name}{item}" for number, item in enumerate(items, start=1))
    return "\n\n".join([f"{name}(*args, **kwargs)\nOverloaded function.", *lines])


def test_text_stays_under_its_form_and_the_forms_in_their_order(project):
    items = ["(a: int) -> int", "(path: str) -> int\n\nA dry run.", "(a: int, b: int) -> int"]
    items.append("(paths: list) -> int\n\nA dry run.")
    project.module("lib", f"f = function('f', {numbered('f', *items)!r})")
    blocks = project.build(PAGE).html.split('<dl class="py function')[1:]
    assert [("path" in block.partition("</dt>")[0], "dry run" in block) for block in blocks] == [
        (False, False),
        (True, True),
    ] * 2


def test_nanobind_2_records_a_shared_text_only_once(project):
    records = [("def f(a: int)", "Of both.", None), ("def f(b: str)", None, None)]
    native = project.module("lib", f"f = nanobind_function('f', *{records})").f
    assert [form.doc for form in overloads(native)] == ["Of both.", ""]
    native.__doc__ = "f(a: int)\nf(b: str)\n\nOf both."
    assert [form.doc for form in overloads(native)] == ["Of both."] * 2


@pytest.mark.parametrize(
    ("line", "stays"),
    [
        ("f(a, b=1)", False),
        ("f(a: int, b=1) -> int", False),
        ("f(a, b=2)", True),
        ("f(x, y)", True),
    ],
)
def test_a_line_that_only_repeats_the_binders_is_removed(line, stays):
    text = f"(a: int, b: int = 1) -> int\n\n{line}\n\nIt."
    (first, _) = overloads(function("f", numbered("f", text, "() -> int")))
    assert first.doc == f"{line}\n\n" * stays + "It."


@pytest.mark.parametrize("line", ["Pair((x, y)) -> Pair", "Pair (x, y)"])
def test_a_signature_line_that_cannot_be_read_leaves_the_callable_as_it_is(project, line):
    doc = f"Pair() -> Pair(0, 0)\nPair(int) -> Pair\n{line}\n\nA pair."
    library = project.module("lib", f"Pair = compiled_class('Pair', {doc!r})")
    project.write("lib.pyi", "class Pair:\n def __init__(self, x: int, y: int = 0): ...")
    stock = project.build(".. autoclass:: lib.Pair", extensions=["sphinx.ext.autodoc"], out="stock")
    built = project.build(".. autoclass:: lib.Pair")
    assert (built.boxes, built.text) == (stock.boxes, stock.text)
    assert len(built.boxes) == 3
    assert find_help_entry(library.Pair) is None


def test_a_line_that_the_text_signature_contradicts_stays_on_the_page(project):
    project.module(
        "lib", r"f = function('f', 'f(start_or_stop, /, stop=0)\n--\n\nf([start, ]stop)')"
    )
    project.write("lib.pyi", "def f(start_or_stop: int, /, stop: int = 0): ...")
    assert project.build(PAGE).boxes == ["lib.f([start, ]stop)"]


@pytest.mark.parametrize(
    ("stock", "form", "reason"),
    [
        ("close() must be called first.", "(a)", "the text 'close must be called first'"),
        ("f(a) -- It is quick.", "(a)", "the text 'It is quick'"),
        ("f(a, b)", "(a)", "the signature f(a, b) would be lost"),
        ("2. f(a: int,\n  b: str = 'x') -> int", "(a)", "the signature 2. f(a: int"),
        ("f(a[, b])", "(a)", "the signature"),
        ("f(a: dict[str, int], b=(c, d), arg0=1)", "(a, b, x)", None),
        ("f(a: Callable[[int, str], dict[str, [int]]] = None, *, b)", "(a, b)", None),
        ("f( (int)a [, (Pot)b=<Pot, c>]) -> int :", "(a, b)", None),
    ],
)
def test_the_last_check_covers_signatures(stock, form, reason):
    found = find_harm(Description(stock), Description("", forms=[parse_signature(form)]))
    assert found is None if reason is None else reason in found


@pytest.mark.parametrize(
    ("source", "values", "shown"),
    [
        ("nanobind_function('f', ('def f(a: array)', None, None))", {}, "array"),
        (r"function('f', 'f(a: array)\nf()')", {}, "array"),
        (r"function('f', 'f(a: lib.Pot)\nf()')", {}, "lib.Pot"),
        ("nanobind_function('f', ('def f(a: lib.array)', None, None))", {}, "lib.array"),
        (
            "nanobind_function('f', ('def f(a: lib.array)', None, None))",
            {"python_use_unqualified_type_names": True},
            "array",
        ),
        (
            "nanobind_function('f', ('def f(a: array)', None, None))",
            {"autodoc_typehints_format": "fully-qualified"},
            "array",
        ),
    ],
)
def test_a_type_is_no_longer_than_in_stock_and_is_linked(project, source, values, shown):
    project.module("lib", f"class array: ...\nclass Pot: ...\nf = {source}")
    built = project.build(f"{PAGE}\n.. autoclass:: lib.array\n.. autoclass:: lib.Pot", **values)
    assert built.boxes[0] == f"lib.f(a: {shown})"
    assert '<a class="reference internal" href="#lib.' in built.html.partition("</dt>")[0]


@pytest.mark.parametrize(("others", "is_linked"), [("other.Pot", True), ("lib.b.Pot", False)])
def test_a_bare_name_leads_to_the_only_such_class_of_the_package(project, others, is_linked):
    project.module("lib", r"f = function('f', 'f(a: Pot)\nf()')")
    built = project.build(f"{PAGE}\n.. py:class:: lib.a.Pot\n.. py:class:: {others}")
    assert ('href="#lib.a.Pot"' in built.html.partition("</dt>")[0]) == is_linked


@pytest.mark.parametrize("style", ["short", "fully-qualified"])
def test_a_private_module_is_never_shown(project, style):
    doc = numbered("f", "(a: _core.point) -> None", "() -> None")
    project.module("_core", f"class point: ...\nf = function('f', {doc!r})")
    built = project.build(".. autofunction:: _core.f", autodoc_typehints_format=style)
    assert built.boxes[0] == "_core.f(a: point) -> None"


@pytest.mark.parametrize(
    "recorded",
    [
        "ndarray[dtype=float64, shape=(*)]",
        "Annotated[ndarray[float64], dict(shape=(None,), order='C')]",
        "Annotated[ndarray[float64], {'shape': (None,), 'writable': False}]",
    ],
)
def test_a_shape_has_one_spelling(recorded):
    assert tidy_type(recorded) == "ndarray[float64, (*,)]"


@pytest.mark.parametrize(
    ("getter", "stub", "shown"),
    [
        ("(self: lib.Pot) -> list[geo::Vertex]", "...", "property Pot.rim¶"),
        ("(self: lib.Pot) -> int", "'(arg0: lib.Pot) -> int'", "property Pot.rim: int¶"),
        (
            "\nNone( (Pot)arg1) -> int :\n\n    C++ signature :\n        int None(Pot)",
            "...",
            "property Pot.rim: int¶",
        ),
    ],
)
def test_a_property_gains_no_cxx_name_and_no_signature_as_its_text(project, getter, stub, shown):
    project.module(
        "lib", f"Pot = compiled_class('Pot')\nPot.rim = property(function('', {getter!r}))"
    )
    project.write("lib.pyi", f"class Pot:\n @property\n def rim(self): {stub}")
    assert f"{shown} read-only test" in project.build(".. autoproperty:: lib.Pot.rim").text


def test_new_decides_if_it_refuses_the_form_of_init(project):
    new = numbered(
        "__new__", "(cls: object, path: str) -> object", "(cls: object, a: int, b: int) -> object"
    )
    source = f"""
        File = compiled_class('File', __init__='__init__(self: lib.File) -> None')
        File.__new__ = staticmethod(function('__new__', {new!r}))
    """
    assert list(map(str, overloads(project.module("lib", source).File))) == [
        "(path: str)",
        "(a: int, b: int)",
    ]


def test_a_class_with_brackets_in_its_name(project):
    source = """
        fill = nanobind_function('fill', ('def fill(self, a: int)', None, None), kind='nb_method')
        fill.__qualname__ = 'Tank_[float].fill'
        globals()['Tank_[float]'] = type('Tank_[float]', (), {'fill': fill})
        del fill
    """
    method = vars(project.module("lib", source))["Tank_[float]"].fill
    assert list(map(str, signatures(method))) == ["(self, /, a: int)"]


@pytest.mark.parametrize("parameters", ["*args, **kwargs", "self, *args, **kwargs"])
def test_a_method_under_wraps(project, parameters):
    source = f"""
        import functools
        records = ('def fill(self, a: int)', 'By one.', None), ('def fill(self)', 'By none.', None)
        class Pot:
            @functools.wraps(nanobind_function('fill', *records, kind='nb_method'))
            def fill({parameters}): ...
    """
    project.module("lib", source)
    built = project.build(".. automethod:: lib.Pot.fill")
    assert (built.boxes, built.text.count("By one.")) == (["Pot.fill(a: int)", "Pot.fill()"], 1)


def test_a_wrapper_that_has_added_to_the_docstring_is_left_alone(project):
    source = r"""
        import functools
        @functools.wraps(function('f', 'f(a)\nf(a, b)\n\nIt.'))
        def f(*args, **kwargs): ...
        f.__doc__ += '\n\nIt is deprecated.'
    """
    project.module("lib", source)
    assert "It is deprecated." in project.build(PAGE).text


def test_a_static_method_whose_author_typed_self(project):
    source = "Pot = compiled_class('Pot')\nPot.f = staticmethod(function('f', 'f(self) -> str'))"
    (form,) = overloads(project.module("lib", source).Pot.f)
    assert (str(form), form.kind) == ("() -> str", "static")


@pytest.mark.parametrize(
    ("inherited", "own", "shown"),
    [("", "*args", "(*args)"), (", a: int", "*args", "(a: int)"), (", a: int", "b", "(b)")],
)
def test_a_python_subclass_does_not_show_the_self_of_its_base(project, inherited, own, shown):
    source = f"""
        Base = compiled_class('Base', __init__='__init__(self: lib.Base{inherited}) -> None')
        class Pot(Base):
            def __init__(self, {own}): ...
    """
    project.module("lib", source)
    built = project.build(".. autoclass:: lib.Pot", autoclass_content="both")
    assert built.boxes == [f"class lib.Pot{shown}"]


LETS_INIT_IN = """
def setup(app):
    app.connect("autodoc-skip-member", lambda app, what, name, *rest: name != "__init__")
"""


@pytest.mark.parametrize(
    ("content", "conf"),
    [
        (":members:", LETS_INIT_IN),
        (":special-members: __init__", ""),
        ("\n   .. automethod:: __init__", ""),
    ],
)
@pytest.mark.parametrize("count", [1, 2])
def test_a_constructor_that_is_listed_is_shown_once(project, content, conf, count):
    items = ["(self: lib.Pot, a: int) -> None\n\nBy a number.", "(self: lib.Pot) -> None"]
    doc = numbered("__init__", *items) if count == 2 else f"__init__{items[0]}"
    project.module("lib", f"Pot = compiled_class('Pot', 'A pot.', __init__={doc!r})")
    page = f":py:class:`lib.Pot(a)`\n\n.. autoclass:: lib.Pot\n   {content}"
    built = project.build(page, conf=conf)
    # One signature stays in the heading, as that of a Python class does.
    assert built.boxes[:2] == [
        "class lib.Pot" + "(a: int)" * (count == 1),
        "__init__(a: int) -> None",
    ]
    assert (built.text.count("By a number."), built.warnings) == (1, [])
    assert built.links() == [("lib.Pot(a)", "#lib.Pot-a")]
    assert 'id="lib.Pot-a"' in built.html


def test_a_class_without_a_docstring_does_not_take_the_text_of_one_constructor(project):
    items = ["(self: lib.Pot) -> None", "(self: lib.Pot, a: lib.Pot) -> None\n\nCopy constructor"]
    project.module("lib", f"Pot = compiled_class('Pot', __init__={numbered('__init__', *items)!r})")
    text = project.build(".. autoclass:: lib.Pot\n   :special-members: __init__").text
    assert text.count("Copy constructor") == 1


@pytest.mark.parametrize(
    ("default", "shown"),
    [
        ("<win=5,threads=4>", "<win=5,threads=4>"),
        ("<Pot object>", "..."),
        ("<Pot 0x7f3c11112220>", "..."),
    ],
)
def test_a_default_stays_if_its_repr_says_something(default, shown):
    (form,) = overloads(function("f", f"f(a: Pot = {default}) -> None"))
    assert form.parameters[0].default == shown


@pytest.mark.parametrize(
    ("old", "new", "is_left"),
    [
        ("arg0: int", "steps: int", True),
        ("geo::Door", "Door", True),
        ("arg0: int", "arg0: list[int]", True),
        ("2. f(door: geo::Door) -> None", "", True),
        ("1. ", "* ", False),
        ("lib.", "", False),
    ],
)
def test_a_site_that_corrects_the_list_of_overloads_keeps_its_corrections(
    project, old, new, is_left
):
    doc = numbered("f", "(arg0: int) -> lib.Pot", "(door: geo::Door) -> None")
    project.module("lib", f"f = function('f', {doc!r})")
    conf = f"""
    def correct(app, what, name, obj, options, lines):
        lines[:] = [line.replace({old!r}, {new!r}) for line in lines]
    def setup(app):
        app.connect("autodoc-process-docstring", correct)
    """
    built = project.build(PAGE, conf=conf)
    assert (len(built.boxes) == 1, "Overloaded function." in built.text) == (is_left, is_left)


@pytest.mark.skipif(sphinx.version_info < (8, 2), reason="this release does not import stubs")
def test_the_text_of_a_stub_that_stock_shows_in_place_of_the_binary_stays(project):
    import planegeom

    project.write("copied/__init__.py")
    shutil.copy(planegeom._points.__file__, project.root / "copied")
    stub = """
        'Of the module.'
        class Point:
            'It is moved afterwards.'
            def __init__(self, x: float, y: float): ...
    """
    project.write("copied/_points.pyi", stub)
    page = ".. automodule:: copied._points\n.. autoclass:: copied._points.Point"
    text = project.build(page).text
    own_text = planegeom.Point.__doc__.splitlines()[-1]
    assert [text.count(each) for each in ("Of the module.", "moved afterwards", own_text)] == [
        1
    ] * 3


ADDED = """
f = nanobind_function('f', ('def f(a: int)', 'Of f.', None))
g = nanobind_function('g', ('def g(a: int)', 'Of g.', None))
"""
MEMBERS = ".. automodule:: lib\n   :members: f, g\n\n"


def test_a_member_that_stock_skips_gives_way_to_the_pages_own_description(project):
    project.module("lib", ADDED)
    built = project.build(f"{MEMBERS}.. py:function:: f(x)")
    assert (built.boxes, built.warnings) == (["lib.g(a: int)", "lib.f(x)"], [])
    assert built.inventory["lib.g"] == ("1", "index.html#$")


def test_a_static_property_that_stock_skips_gives_way_to_the_pages_own_description(project):
    source = "Pot = type('Meta', (type,), {})('Pot', (compiled_class('Base'),), {})"
    project.module("lib", f"{source}\nPot.N = static_property('int', 9, 'Of N.')")
    page = ".. autoclass:: lib.Pot\n   :members:\n\n"
    assert "Of N." in project.build(page).text
    built = project.build(f"{page}   .. property:: N")
    assert (built.boxes[1:], built.warnings) == (["property N"], [])


@pytest.mark.parametrize("other", ["a", "z"])
def test_a_member_that_stock_skips_gives_way_to_another_pages_description(project, other):
    project.module("lib", ADDED)
    page = f"{MEMBERS}.. toctree::\n\n   {other}"
    for text in ("", ".. py:function:: lib.f(x)", ".. py:function:: lib.f(y)"):
        project.write(f"{other}.rst", f"Other\n=====\n\n{text}")
        built = project.build(page, out="fresh" if "y" in text else "out")
        assert built.warnings == []
        assert built.inventory["lib.f"] == ("1", f"{other if text else 'index'}.html#$")


@pytest.mark.parametrize(
    ("stock", "text", "is_shown"),
    [("(z)", "Of z.", False), ("(z)", "Of it.", True), ("(self)", "Of self.", True)],
)
def test_a_receiver_that_the_text_speaks_of_stays(stock, text, is_shown):
    entry = Entry("lib.Ball.f", "method", (parse_signature("() -> int").with_doc(text),))
    assert adds_to_page(entry, Subject("lib", "Ball.f"), stock, docstrings=True) == is_shown


def test_a_stubs_type_is_as_short_as_the_docstrings(project):
    project.module("kinds", "class ratio: ...")
    project.module("lib", "def f(a): ...\nf = cython_function(f, 'f(ratio a)')")
    project.write("lib.pyi", "from kinds import ratio\ndef f(a: ratio) -> int: ...")
    assert project.build(PAGE).boxes == ["lib.f(a: ratio) -> int"]


def test_an_operator_gains_no_type_variable_that_only_the_stub_of_its_class_binds(project):
    library = project.module("lib", "Box = compiled_class('Box', bases=(int,))")
    library.Box.__add__ = int.__add__
    variables = "from typing import *\nT = TypeVar('T')\nU = TypeVar('U')"
    method = "def __add__(self, a: T, b: U, /) -> U: ..."
    project.write("lib.pyi", f"{variables}\nclass Box(Generic[T]):\n {method}")
    assert list(map(str, overloads("lib.Box.__add__"))) == ["(a, b: U, /) -> U"]


@pytest.mark.parametrize(
    ("line", "stub", "shown"),
    [
        ("f(Pot a, b=0)", "(a: Any, b: int = 0)", "(a: Pot, b: int = 0)"),
        ("f(list a, b=0)", "(a: Sequence[int], b=0)", "(a: list, b=0)"),
        ("f(list a, b=0)", "(a: list[int], b=0)", "(a: list[int], b=0)"),
        ("f(a, b=io.SEEK_SET)", "(a, b=0)", "(a, b=io.SEEK_SET)"),
        ("f(a, b=1)", "(a, b=0)", "(a, b=0)"),
    ],
)
def test_the_types_and_names_in_cythons_line_stay(project, line, stub, shown):
    library = project.module("lib", f"def f(a, b=0): ...\nf = cython_function(f, {line!r})")
    project.write("lib.pyi", f"from typing import *\ndef f{stub}: ...")
    assert list(map(str, overloads(library.f))) == [shown]


def test_a_singleton_keeps_the_docstring_of_its_class(project):
    project.module("lib", "pose_as_binary()\nUNSET = compiled_class('Unset', 'Not set.')()\nN = 9")
    text = project.build(".. autodata:: lib.UNSET\n.. autodata:: lib.N").text
    assert ("Not set." in text, "integer" in text) == (True, False)


OVERLOADED = """
from typing import overload
@overload
def f(a: int) -> int: ...
@overload
def f(a: str, b: int) -> str: ...
def f(a, b=0):
    'It.'
"""


def test_overloads_of_python_code_are_listed_once_beside_sphinx_autodoc_typehints(project):
    project.module("lib", OVERLOADED)
    extensions = ["sphinxext_overloads", "sphinx_autodoc_typehints"]
    built = project.build(PAGE, extensions=extensions, overloads_python=True, in_subprocess=True)
    assert (len(built.boxes), "Overloads" in built.text) == (2, False)


def test_overloads_of_python_code_are_not_listed_without_their_types(project):
    project.module("lib", OVERLOADED)
    built = project.build(PAGE, overloads_python=True, autodoc_typehints="none")
    assert built.boxes == ["lib.f(a, b=0)"]


def test_a_form_without_text_has_no_fields_that_repeat_its_box(project):
    doc = numbered("f", "(a: int) -> None", "(b: str) -> str\n\nIt.")
    project.module("lib", f"f = function('f', {doc!r})")
    text = project.build(PAGE, autodoc_typehints="both").text
    assert (text.count("Return type"), "Return type: str" in text) == (1, True)


def test_a_result_in_parentheses_keeps_its_spelling():
    assert str(*overloads(function("f", "f(a) -> (count, data)"))) == "(a) -> (count, data)"


def test_a_text_signature_without_the_value_of_a_default_keeps_its_slash():
    assert str(*overloads(function("f", "f(data=, /)\n--\n\n"))) == "(data=..., /)"


def test_a_parameter_does_not_make_the_type_of_the_same_name_short(project):
    project.module("lib", "f = function('f', 'f(dtype=None)\\nf(a, b)')")
    project.write("lib.pyi", "import kinds\ndef f(dtype: kinds.dtype | None = None): ...")
    assert project.build(PAGE).boxes[0] == "lib.f(dtype: kinds.dtype | None = None)"


@pytest.mark.parametrize(
    ("text", "heading"), [("A pot.", []), (":param size: Litres.", ["class lib.Pot"])]
)
def test_a_classs_text_on_a_later_constructor_is_not_under_the_first(project, text, heading):
    doc = numbered(
        "__init__", "(self: lib.Pot) -> None", "(self: lib.Pot, size: int) -> None\n\nBig."
    )
    project.module("lib", f"Pot = compiled_class('Pot', {text!r}, __init__={doc!r})")
    built = project.build(".. autoclass:: lib.Pot")
    assert built.boxes == [*heading, "class lib.Pot()", "class lib.Pot(size: int)"]
    assert {"lib.Pot", "lib.Pot(void)", "lib.Pot(size)"} <= set(built.inventory)


def test_the_one_signature_that_a_site_gives_does_not_look_deprecated(project):
    project.module("lib", "f = function('f', 'f(*args)')")
    forms = "@overload\n@deprecated('No.')\ndef f(a: int): ...\n@overload\ndef f(a: str): ..."
    project.write(
        "lib.pyi", f"from typing import overload\nfrom warnings import deprecated\n{forms}"
    )
    conf = "def setup(app):\n app.connect('autodoc-process-signature', lambda *_: ('(a)', None))"
    built = project.build(PAGE, conf=conf)
    assert (built.boxes, "Deprecated" in built.text) == (["lib.f(a)"], False)


def test_a_constructor_that_the_classs_text_describes_as_a_member_stays(project):
    doc = "A pot.\n\n.. method:: __init__(litres)"
    init = "__init__(self: lib.Pot, size: int) -> None"
    project.module("lib", f"Pot = compiled_class('Pot', {doc!r}, __init__={init!r})")
    assert "lib.Pot.__init__" in project.build(".. autoclass:: lib.Pot").inventory


def test_a_type_variable_of_a_python_module_is_not_copied(project):
    project.module("kinds", "import typing\nItem = typing.TypeVar('Item')")
    library = project.module("lib", "f = function('f', 'f(a, b)')")
    project.write("lib.pyi", "from kinds import Item\ndef f(a: Item, b: int): ...")
    assert str(*overloads(library.f)) == "(a, b: int)"


def test_an_older_link_that_names_the_receiver_gives_no_warning(project):
    project.module("lib", "f = function('f', 'f(a)\\nf(a, b)')")
    assert project.build(f"{PAGE}\n\n:func:`lib.f(self, gone)`").warnings == []


def test_a_constructors_docstring_may_call_it_by_the_name_of_its_class(project):
    library = project.module("lib", "Pot = compiled_class('Pot', __init__='Pot(size)\\n\\nA pot.')")
    (form,) = overloads(library.Pot)
    assert (str(form), form.doc) == ("(size)", "A pot.")


def test_a_stubs_text_is_not_taken_for_the_signature(project):
    project.module("lib", "def f(a, *, b): ...\nf = cython_function(f)")
    project.write("lib.pyi", "def f(a, *, b):\n    '''lib.g.f(a, 2)\n\n    Calls it.'''")
    assert project.build(PAGE).boxes == ["lib.f(a, *, b)"]


@pytest.mark.parametrize(
    "doc", ["g(kind) -> None", "f(a: int) -> None\n\nAt once.\n\nf(a: int) -> None\n\nIn time."]
)
def test_a_line_that_no_box_could_stand_for_keeps_the_stock_page(project, doc):
    project.module("lib", f"f = function('f', {doc!r})")
    project.write("lib.pyi", "def f(name: str = '') -> None: ...")
    stock = project.build(PAGE, extensions=["sphinx.ext.autodoc"], out="stock")
    assert project.build(PAGE).text == stock.text


def test_the_authors_notice_of_deprecation_is_the_only_advice(project):
    project.module("lib", "f = function('f', 'Old.\\n\\n.. deprecated:: 1.0\\n   Use g.')")
    project.write(
        "lib.pyi", "from warnings import deprecated\n@deprecated('Use h.')\ndef f(a): ..."
    )
    text = project.build(PAGE).text
    assert ("Use g." in text, "Use h." in text) == (True, False)


def test_a_default_of_several_lines_has_no_loose_brackets():
    (form,) = overloads(function("f", "f(a: int = Size(\nwidth=[ 2, 3, ] ,\n)) -> None"))
    assert form.parameters[0].default == "Size(width=[2, 3])"


def test_a_listener_that_drops_a_nameless_line_still_finds_it(project):
    project.module("lib", "f = function('f', '(a) -> int\\n\\nCounts it.')")
    conf = """
    def drop_signature(app, what, name, obj, options, lines):
        del lines[0]
    def setup(app):
        app.connect("autodoc-process-docstring", drop_signature)
    """
    assert "Counts it." in project.build(PAGE, conf=conf).text


def test_a_listeners_optional_is_written_as_sphinx_writes_it(project):
    project.module("lib", "f = function('f', 'f(a: int) -> int\\nf(a: int, b: int) -> int')")
    conf = "def setup(app):\n app.connect('autodoc-process-signature', lambda *a: (a[5], 'Optional[int]'))"
    assert project.build(PAGE, conf=conf).boxes[0] == "lib.f(a: int) -> int | None"


def test_another_modules_class_does_not_read_as_the_local_one_of_that_name(project):
    doc = "to_maps(self: lib.Grid) -> maps.core.Grid"
    project.module("lib", f"Grid = compiled_class('Grid', to_maps={doc!r})")
    assert str(*overloads("lib.Grid.to_maps")) == "() -> maps.core.Grid"


def test_constructors_are_listed_once_under_a_heading_that_says_nothing(project):
    doc = "__init__(self, a: int) -> None\n__init__(self, b: str) -> None"
    library = project.module("lib", f"Pot = compiled_class('Pot', 'A pot.', __init__={doc!r})")
    library.Pot.__signature__ = inspect.signature(lambda *args: None)
    built = project.build(".. autoclass:: lib.Pot\n   :special-members: __init__")
    assert [box.partition("(")[0] for box in built.boxes] == ["class lib.Pot", *["__init__"] * 2]


@pytest.mark.parametrize(("written", "count"), [("Buffer", 1), ("collections.abc.Buffer", 0)])
def test_a_librarys_class_is_linked_though_the_standard_library_has_its_name(
    project, written, count
):
    doc = f"f(a: {written}) -> None\nf() -> None"
    project.module("lib", f"Buffer = compiled_class('Buffer')\nf = function('f', {doc!r})")
    built = project.build(f".. py:class:: lib.Buffer\n\n{PAGE}")
    assert built.html.count('href="#lib.Buffer" title="lib.Buffer"') == count


def test_a_class_that_the_site_describes_in_a_private_package_is_linked(project):
    doc = "f(a: lib.Pot) -> None\nf() -> None"
    project.module("lib", f"f = function('f', {doc!r})")
    assert 'title="_lib.Pot"' in project.build(f".. py:class:: _lib.Pot\n\n{PAGE}").html


def test_a_class_that_is_described_twice_is_linked_by_its_shorter_name(project):
    project.module("lib/old", "Pot = compiled_class('Pot')")
    doc = "f(a: lib.Pot) -> None\nf() -> None"
    project.forget()
    project.module("lib/__init__", f"from .old import Pot\nf = function('f', {doc!r})")
    built = project.build(f".. py:class:: lib.old.Pot\n\n.. py:class:: lib.Pot\n\n{PAGE}")
    assert 'title="lib.Pot"' in built.html


@pytest.mark.parametrize(
    ("doc", "boxes"),
    [
        ("__init__(self) -> None", ["class lib.Pot"]),
        (
            "__init__(self) -> None\n__init__(self, a) -> None",
            ["class lib.Pot()", "class lib.Pot(a)"],
        ),
    ],
)
def test_an_only_constructor_that_is_empty_does_not_promise_a_call(project, doc, boxes):
    project.module("lib", f"Pot = compiled_class('Pot', 'A pot.', __init__={doc!r})")
    assert project.build(".. autoclass:: lib.Pot").boxes == boxes


@pytest.mark.parametrize("has_transform", [True, False])
def test_a_sites_transform_still_finds_the_operands_of_a_special_method(project, has_transform):
    docs = {name: f"{name}(self: lib.Pot, key: int) -> bool" for name in ("__contains__", "has")}
    project.module("lib", f"Pot = compiled_class('Pot', **{docs})")
    conf = """
    from docutils import nodes
    from sphinx import addnodes
    from sphinx.transforms import SphinxTransform
    class AsOperator(SphinxTransform):
        default_priority = 800
        def apply(self):
            for box in self.document.findall(addnodes.desc_signature):
                if box["fullname"].endswith("__contains__"):
                    operand = box.next_node(addnodes.desc_parameterlist)[1]
                    box[:] = [nodes.Text(f"{operand.astext()} in self")]
    def setup(app):
        app.add_transform(AsOperator)
    """
    page = ".. automethod:: lib.Pot.__contains__\n.. automethod:: lib.Pot.has"
    operator = "key: int in self" if has_transform else "Pot.__contains__(key: int) -> bool"
    built = project.build(page, conf=conf * has_transform)
    assert built.boxes == [operator, "Pot.has(key: int) -> bool"]


@pytest.mark.parametrize("second", ["b:  list[int] = []", "b=2", "b = 2", "b: 'Pot' = None"])
def test_a_hand_written_line_of_a_pybind11_method_loses_no_parameter(second):
    (form,) = overloads(function("f", f"f(self: lib.Pot, a: float = 1., {second}) -> None"))
    assert [(each.name, each.default_unknown) for each in form.parameters] == [
        ("a", False),
        ("b", False),
    ]


def test_the_last_check_reads_a_signature_that_is_indented_with_tabs():
    ours = Description("Counts it.", forms=[parse_signature("(a)")])
    assert find_harm(Description("\n\tf(a)\n\n\tCounts it."), ours) is None


def test_a_first_line_that_is_only_the_name_does_not_become_text(project):
    project.module("lib", "f = function('f', '\\n\\tf\\n\\n\\tCounts it.')")
    project.write("lib.pyi", "def f(a: int) -> int: ...")
    built = project.build(PAGE)
    assert (built.boxes, built.html.count("<p>")) == (["lib.f(a: int) -> int"], 1)


def test_a_field_that_is_named_after_a_parameter_keeps_its_case(project):
    doc = numbered(
        "f", "(scaleX: int) -> int\n\n  Do.\n\n  :scaleX: It.\n  :remark: More.", "() -> int"
    )
    project.module("lib", f"f = function('f', {doc!r})")
    assert "scaleX: It. Remark: More." in project.build(PAGE).text


@pytest.mark.parametrize("name", ["lib.Pot.__init__", "Pot.__init__"])
def test_a_constructor_that_the_page_describes_further_down_is_shown_once(project, name):
    doc = numbered(
        "__init__", "(self: lib.Pot, a: int) -> None\n\nSized.", "(self: lib.Pot) -> None"
    )
    project.module("lib", f"Pot = compiled_class('Pot', 'A pot.', __init__={doc!r})")
    page = f".. currentmodule:: lib\n\n.. autoclass:: Pot\n\n.. automethod:: {name}"
    built = project.build(page)
    assert (built.text.count("Sized."), built.boxes[0], len(built.boxes)) == (1, "class lib.Pot", 3)


def test_an_example_in_a_classs_text_does_not_stand_under_the_wrong_constructor(project):
    doc = numbered(
        "__init__", "(self: lib.Pot) -> None\n\nEmpty.", "(self: lib.Pot, a: int) -> None"
    )
    project.module("lib", f"Pot = compiled_class('Pot', 'Try Pot(3).', __init__={doc!r})")
    boxes = project.build(".. autoclass:: lib.Pot").boxes
    assert boxes == ["class lib.Pot", "class lib.Pot()", "class lib.Pot(a: int)"]


def test_the_text_of_overloads_that_a_site_cuts_off_gives_no_warning(project):
    doc = "f(a: int) -> int\n    One.\n\n    END\n\nf() -> int\n    See :ref:`nowhere`."
    project.module("lib", f"f = function('f', {doc!r})")
    conf = """
    def cut(app, what, name, obj, options, lines):
        ends = [index for index, line in enumerate(lines) if "END" in line]
        del lines[min(ends, default=len(lines)):]
    def setup(app):
        app.connect("autodoc-process-docstring", cut)
    """
    built = project.build(PAGE, conf=conf)
    assert (built.warnings, "See nowhere." in built.text) == ([], True)


@pytest.mark.parametrize("written", ["list[(int, int)]", "typing.List[int, int]"])
def test_a_stubs_list_of_pairs_does_not_become_a_list_with_two_arguments(project, written):
    project.module("lib", "f = function('f', 'Pairs.')")
    project.write("lib.pyi", f"import typing\ndef f(a: dict[(str, int)]) -> {written}: ...")
    assert str(*overloads("lib.f")) == "(a: dict[str, int]) -> list"


def test_an_exported_alias_of_an_enum_member_keeps_what_it_stands_for(project):
    source = "pose_as_binary()\nJoin = pybind11_enum('Join', 'A join.', bevel=None, last=None)"
    library = project.module("lib", source)
    library.Join.__repr__ = lambda member: "<Join.bevel: 1>"
    library.last = library.Join.last
    assert project.build(".. autodata:: lib.last").boxes == ["lib.last: Join = <Join.bevel: 1>"]


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("(a: list[int], b: int = 9)", "(a: list[int], b: int = 9)"),
        ("(a, b=sys.maxsize)", "(a, b=sys.maxsize)"),
        ("(a, b=9)", "(a: Sequence[int], b: int = 9)"),
        ("(x: list[int])", "(a: Sequence[int], b: int = 9)"),
    ],
)
def test_a_better_signature_in_the_docstring_of_a_class_stays(project, line, shown):
    init = "__init__(self: lib.Pot, a: collections.abc.Sequence[int], b: int = 9) -> None"
    project.module("lib", f"Pot = compiled_class('Pot', 'Pot{line}\\n\\nIt.', __init__={init!r})")
    assert project.build(".. autoclass:: lib.Pot").boxes == [f"class lib.Pot{shown}"]


@pytest.mark.parametrize("margin", ["", " "])
def test_text_directly_below_a_signature_loses_the_margin_of_its_later_lines(margin):
    doc = f"f(int a)\n{margin}Counts it.\n\n        Args:\n            a: It.\n        "
    assert overloads(function("f", doc))[0].doc == "Counts it.\n\nArgs:\n    a: It."


@pytest.mark.parametrize("page", ["autoclass:: lib.Pot", "automethod:: lib.Pot.f\n   :no-index:"])
def test_the_anchor_that_a_directive_in_a_docstring_gives_stays(project, page):
    docs = [f"It.\n\n.. py:function:: {name}([a])\n\n   Does it.\n" for name in ("Pot", "f")]
    project.module("lib", f"Pot = compiled_class('Pot', {docs[0]!r}, f={docs[1]!r})")
    stock = project.build(f".. {page}", extensions=["sphinx.ext.autodoc"], out="stock")
    assert stock.inventory
    assert stock.inventory.keys() <= project.build(f".. {page}").inventory.keys()


def test_a_fault_in_fields_that_stock_only_quotes_gives_no_warning(project):
    text = "    Counts.\n\n    Args:\n        a (Missing): It.\n        [in,out]: *b"
    doc = numbered("f", f"(a: int) -> int\n\n\n{text}", f"() -> int\n\n\n{text}2")
    project.module("lib", f"f = function('f', {doc!r})")
    extensions = ["sphinx.ext.napoleon", "sphinx.ext.autodoc", "sphinxext_overloads"]
    built = project.build(PAGE, extensions=extensions, nitpicky=True)
    assert (built.warnings, built.text.count("a (Missing)")) == ([], 2)


@pytest.mark.parametrize(
    ("new", "shown"), [("numpy.ndarray", "numpy.ndarray"), (r"\g<0>", "ndarray[int8]")]
)
def test_a_site_that_strips_the_details_of_arrays_keeps_its_short_types(project, new, shown):
    record = ("def f(a: numpy.ndarray[dtype=int8]) -> None", "It.", None)
    project.module("lib", f"f = nanobind_function('f', {record})")
    conf = rf"""
    import re
    def strip(app, what, name, obj, options, signature, returns):
        return re.sub(r"numpy\.ndarray\[.*?\]", {new!r}, signature), returns
    def setup(app):
        app.connect("autodoc-process-signature", strip)
    """
    assert project.build(PAGE, conf=conf).boxes == [f"lib.f(a: {shown}) -> None"]


def test_a_value_does_not_give_way_to_a_name_that_only_c_knows(project):
    source = "def first(a, b=0.99): ...\nf = cython_function(first, 'first(int a, double b=DELTA)')"
    project.module("lib", source)
    assert project.build(PAGE).boxes == ["lib.f(a: int, b: float = 0.99)"]


def test_an_enum_member_that_the_page_describes_gains_no_second_text(project):
    project.module("lib", "pose_as_binary()\nJoin = pybind11_enum('Join', 'A join.', bevel='Cut.')")
    text = project.build(".. autoattribute:: lib.Join.bevel\n\n   Cut off.").text
    assert ("Cut off." in text, "Cut." in text) == (True, False)


def test_text_below_a_mistyped_directive_does_not_become_a_comment(project):
    project.module("lib", "f = function('f', '.. function: f(a)\\n\\n  Counts it.')")
    project.write("lib.pyi", "def f(a: int) -> int: ...")
    assert "<p>Counts it.</p>" in project.build(PAGE).html


@pytest.mark.parametrize(
    ("others", "boxes"), [(["a: int"], ["class lib.Pot(a: int)"]), ([], ["class lib.Pot"])]
)
def test_a_class_gains_no_constructor_that_python_cannot_call(project, others, boxes):
    records = [
        (f"def __init__(self, {each}) -> None", "It.", None) for each in ["raw: geo::Raw", *others]
    ]
    source = f"Pot = compiled_class('Pot', 'A pot.')\nPot.__init__ = nanobind_function('__init__', *{records}, kind='nb_method')"
    project.module("lib", source)
    assert project.build(".. autoclass:: lib.Pot").boxes == boxes


def test_a_listener_that_answers_with_the_first_line_loses_no_form(project):
    project.module(
        "lib", f"f = function('f', {numbered('f', '(a: int) -> int', '(b: str) -> int')!r})"
    )
    conf = (
        "def setup(app):\n app.connect('autodoc-process-signature', lambda *a: ('((int)a)', None))"
    )
    assert "f(b: str)" in project.build(PAGE, conf=conf).text


def test_a_default_does_not_show_the_private_module_of_its_type(project):
    doc = "f(self: lib.Pot, a: lib._lib.Edge = _lib.Edge.soft) -> None"
    project.module("lib/__init__", f"Edge = compiled_class('Edge')\nf = function('f', {doc!r})")
    assert str(*overloads("lib.f")) == "(a: Edge = Edge.soft) -> None"


def test_a_class_from_a_private_module_does_not_read_as_the_local_one_of_that_name(project):
    project.module("maps/_core", "Grid = compiled_class('Grid')")
    project.forget()
    project.module("maps/__init__", "from ._core import Grid")
    doc = "f(self: lib.Grid, other: maps._core.Grid) -> None"
    project.module("lib", f"Grid = compiled_class('Grid', f={doc!r})")
    assert str(*overloads("lib.Grid.f")) == "(other: maps.Grid) -> None"


@pytest.mark.parametrize(("text", "shown"), [("<Join 0 'Cut off'>",) * 2, ("<Join.bevel: 0>", "0")])
def test_the_repr_of_an_enum_member_stays_if_it_says_more_than_the_value(project, text, shown):
    source = "pose_as_binary()\nJoin = pybind11_enum('Join', 'A join.', bevel=None)"
    project.module("lib", source).Join.__repr__ = lambda member: text
    assert project.build(".. autoattribute:: lib.Join.bevel").boxes == [f"Join.bevel = {shown}"]


@pytest.mark.parametrize("name", ["", "a-b"])
def test_an_enum_with_a_member_that_has_no_proper_name_keeps_its_list(project, name):
    members = {"bevel": "Cut.", name: "Odd."}
    project.module("lib", f"pose_as_binary()\nJoin = pybind11_enum('Join', 'A join.', **{members})")
    built = project.build(".. autoclass:: lib.Join")
    assert (len(built.boxes), f"{name} : Odd." in built.text) == (1, True)


@pytest.mark.parametrize(("name", "count"), [("CAPE", 1), ("other", 2)])
def test_a_misnamed_parameter_is_not_listed_again_under_its_real_name(project, name, count):
    record = ("def f(cape: float, other: int) -> None", f"It.\n\n:param {name}: Energy.", None)
    project.module("lib", f"f = nanobind_function('f', {record})")
    assert project.build(PAGE, autodoc_typehints="both").text.count("cape") == count


@pytest.mark.skipif(sphinx.version_info < (8, 2), reason="this release does not import stubs")
def test_a_member_of_the_stub_that_reports_another_module_is_still_listed(project):
    import planegeom

    package = """
        from . import _points
        _points.Lid = type("Lid", (), {"__module__": "builtins"})
        _points.Path = type("Path", (), {"__module__": "builtins"})
    """
    project.write("copied/__init__.py", package)
    shutil.copy(planegeom._points.__file__, project.root / "copied")
    project.write("copied/_points.pyi", "from pathlib import Path\nclass Lid: ...")
    page = ".. automodule:: copied._points\n   :members:\n   :undoc-members:"
    names = project.build(page).inventory
    assert ("copied._points.Lid" in names, "copied._points.Path" in names) == (True, False)


def test_a_syntax_error_in_an_installed_stub_fails_no_build(project):
    project.module("lib", "f = function('f', 'It.')")
    project.write("lib.pyi", "def f(int a): ...")
    assert project.build(PAGE).warnings == []
    assert "not valid Python" in project.build(PAGE, overloads_stubs=["."], out="own").warnings[0]
