"""Summarise single statements of a stub in small records.

The syntax tree of a large stub would fill tens of megabytes, and a look-up needs only a few of
its statements. So the records keep text, which is parsed again when its name is looked up.
"""

import ast
import re
from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

Assignment: TypeAlias = ast.Assign | ast.AnnAssign
FunctionNode: TypeAlias = ast.FunctionDef | ast.AsyncFunctionDef

#: Matches the name of a standard container that takes the type of its items, and no other argument.
_HAS_ONE_ARGUMENT = re.compile(
    r"(?:typing\.|collections\.abc\.)?(?:[Ll]ist|[Ss]et|Sequence|Iterable|Iterator|Collection)"
)
#: A variable's type or value is dropped if it continues for more lines than this.
_MAX_CONTINUATION_LINES = 20


class Decorator(NamedTuple):
    """A decorator, such as ``@te.deprecated("Use g.")``."""

    #: The dotted name as the stub spells it, such as ``te.deprecated``.
    name: str
    #: The first argument if that is a string literal, and otherwise "".
    string_argument: str


class Function(NamedTuple):
    """The summary of a ``def`` statement in a stub."""

    line: int
    #: The text of the statement, with its indentation and without its decorators.
    source: str
    decorators: tuple[Decorator, ...]
    has_doc: bool
    #: False if the statement is under an ``if`` whose condition cannot be evaluated.
    is_certain: bool


class Variable(NamedTuple):
    """The summary of an assignment or annotation in a stub, such as ``LIMIT: int = 3``."""

    line: int
    annotation: str | None
    value: str | None
    #: The string literal that follows the statement, which serves as its docstring.
    doc: str
    #: Whether the name may be missing at run time. That is so for a type alias, and for a
    #: variable under an ``if`` whose condition cannot be evaluated.
    typing_only: bool
    #: Whether the name is certain to be an alias of the type in ``value``.
    is_alias: bool


def summarise_function(node: FunctionNode, lines: list[str], *, is_certain: bool) -> Function:
    """Return the record of a ``def``. *lines* is the text that *node* was parsed from."""
    source = "\n".join(lines[node.lineno - 1 : node.end_lineno])
    has_doc = bool(ast.get_docstring(node, clean=False))
    return Function(node.lineno, source, read_decorators(node), has_doc, is_certain)


def summarise_variable(
    node: Assignment, next_node: ast.stmt | None, *, is_certain: bool, in_module: bool
) -> Variable:
    """Return the record of a variable. *next_node* is the statement that may be its docstring."""
    annotation = value = None
    if isinstance(node, ast.AnnAssign):
        annotation = _unparse_if_short(node.annotation)
        is_alias = is_annotated_as_alias(node)
    else:
        # At the top level of a stub, ``Size = tuple[int, int]`` is an alias and ``N = 3`` is not.
        is_alias = in_module and not isinstance(node.value, ast.Constant)
    if node.value:
        value = _unparse_if_short(node.value)
    doc = ""
    match next_node:
        case ast.Expr(value=ast.Constant(value=str(text))):
            doc = text
    return Variable(
        node.lineno,
        annotation,
        value,
        doc=doc,
        typing_only=is_alias or not is_certain,
        is_alias=is_alias and is_certain,
    )


def is_annotated_as_alias(node: ast.AnnAssign) -> bool:
    """Return whether a statement has the shape ``Name: TypeAlias = ...``."""
    annotation = dotted_name(node.annotation) or ""
    return annotation.endswith("TypeAlias")


def declares_type_variable(node: Assignment) -> bool:
    """Return whether a statement is like ``T = TypeVar("T")``."""
    if not isinstance(node.value, ast.Call):
        return False
    function_name = dotted_name(node.value.func) or ""
    return function_name.endswith(("TypeVar", "TypeVarTuple", "ParamSpec"))


def read_names_added_to_all(node: ast.stmt) -> list[str] | None:
    """Return the names that a statement puts in ``__all__``, or ``None`` for any other statement.

    ``__all__ = ["f"]``, ``__all__ += ["f"]`` and ``__all__.append("f")`` all give ``["f"]``.
    """
    match node:
        case (
            ast.Assign(targets=[ast.Name(id="__all__")], value=value)
            | ast.AnnAssign(target=ast.Name(id="__all__"), value=ast.expr() as value)
            | ast.AugAssign(target=ast.Name(id="__all__"), value=value)
            | ast.Expr(
                value=ast.Call(
                    func=ast.Attribute(value=ast.Name(id="__all__"), attr="append" | "extend"),
                    args=[value],
                )
            )
        ):
            return [str(part.value) for part in ast.walk(value) if isinstance(part, ast.Constant)]
    return None


def read_base_names(node: ast.ClassDef) -> list[str]:
    """Return the dotted names of a class's bases. The name of ``Generic[T]`` is ``Generic``."""
    names = []
    for base in node.bases:
        if isinstance(base, ast.Subscript):
            base = base.value
        if name := dotted_name(base):
            names.append(name)
    return names


def read_decorators(node: FunctionNode | ast.ClassDef) -> tuple[Decorator, ...]:
    decorators = []
    for expression in node.decorator_list:
        match expression:
            case ast.Call(func=function, args=[ast.Constant(value=str(argument)), *_]):
                decorators.append(Decorator(dotted_name(function) or "", argument))
            case ast.Call(func=function) | function:
                decorators.append(Decorator(dotted_name(function) or "", ""))
    return tuple(decorators)


def read_dataclass_options(node: ast.ClassDef) -> frozenset[str] | None:
    """Return ``{"frozen"}`` for ``@dataclass(frozen=True)``, or ``None`` for no dataclass."""
    for expression in node.decorator_list:
        function, keywords = expression, []
        if isinstance(expression, ast.Call):
            function, keywords = expression.func, expression.keywords
        if (dotted_name(function) or "").rpartition(".")[2] == "dataclass":
            true_options = (item for item in keywords if ast.unparse(item.value) == "True")
            return frozenset(option.arg or "" for option in true_options)
    return None


def has_decorator(decorators: Iterable[Decorator], suffix: str) -> bool:
    """Return whether a decorator's name ends with *suffix*.

    The suffix ``property`` matches both ``@property`` and ``@functools.cached_property``.
    """
    return any(decorator.name.endswith(suffix) for decorator in decorators)


def dotted_name(node: ast.expr) -> str | None:
    """Return the text of a name such as ``os.path.join``, or ``None`` for any other expression."""
    attributes = []
    while isinstance(node, ast.Attribute):
        attributes.append(node.attr)
        node = node.value
    if not isinstance(node, ast.Name):
        return None
    return ".".join([node.id, *reversed(attributes)])


def unparse_type(annotation: ast.expr) -> str:
    """Return the text of an annotation, without arguments that its container cannot have.

    An author may write ``list[(int, int)]`` for a list of pairs. Python drops those parentheses,
    and ``list[int, int]`` would say something else, so the result is ``list``.
    """
    # Most annotations are plain names, for which ``dotted_name`` is faster than ``ast.unparse``.
    text = dotted_name(annotation) or ast.unparse(annotation)
    for node in ast.walk(annotation) if "," in text else ():
        if isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Tuple):
            container = dotted_name(node.value) or ""
            if _HAS_ONE_ARGUMENT.fullmatch(container):
                text = text.replace(ast.unparse(node), container)
    return text


def _unparse_if_short(node: ast.expr) -> str | None:
    """Return an expression as text, or ``None`` if it is too large.

    No page would show an expression of many lines, and ``ast.unparse`` is slow on one.
    """
    continuation_lines = (node.end_lineno or 0) - node.lineno
    if continuation_lines > _MAX_CONTINUATION_LINES:
        return None
    try:
        return unparse_type(node)
    except (RecursionError, ValueError):
        return None
