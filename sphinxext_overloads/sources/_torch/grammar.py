"""Parse an operator schema, which is PyTorch's own notation for a signature.

A schema looks like this::

    aten::add.out(Tensor self, Tensor other, *, Scalar alpha=1, Tensor(a!) out) -> Tensor(a!)

``aten`` is the optional namespace, and ``out`` after the dot is a label that tells the overloads of
``add`` apart. ``(a!)`` is an *alias annotation*. Its letter marks tensors that share memory, and
its ``!`` says that the operator writes to the tensor.

PyTorch's thousands of schemas repeat the same arguments and results, so each step has a cache.
"""

import functools
import re
from typing import NamedTuple, TypeAlias

from ..._model import limits
from ..._signatures.scan import TOO_LONG, SignatureError, split_outside_brackets

#: Matches the start of a schema up to its bracket, such as ``aten::add.out(``.
_SCHEMA_START = re.compile(r"\s*+(?:(?P<namespace>\w++)::)?(?P<name>\w++)(?:\.\w++)?\(")
#: Matches an alias annotation, as in ``Tensor(a!)``, ``Tensor(a -> *)`` and the short ``Tensor!``.
_ALIAS_ANNOTATION = re.compile(
    r"(?<!Dict)(?<!Future)(?<!Union)(?<!RRef)"  # The brackets of ``Future(int)`` hold a type.
    r"\((?:[a-z*][\w|!* >-]*+)\)"
    r"|!"
)
#: Matches an argument without its default, such as ``int[2]? stride``.
_TYPE_AND_NAME = re.compile(
    r"(?P<type>[\w.]*+"
    r"(?:\([\w.,?()\[\] ]*\))?"  # The type may have arguments, as ``Dict(str, int)`` has.
    r"(?:\[\d*+\]|\?)*+)"  # The suffix ``[]`` or ``[2]`` makes a list, and ``?`` allows ``None``.
    r"(?: (?P<name>[^\W\d]\w*))?"  # A result need not have a name.
)
#: Matches where a list of arguments may have a comma that does not separate two arguments.
_MAY_HAVE_INNER_COMMA = re.compile(
    r"""["']"""  # A string, as in ``str mode="a, b"``.
    r"|=\[[^\],]*+,"  # A list as a default, as in ``int[2] size=[1,1]``.
    r"|\([^(),]*+[(,]"  # A type with arguments, as in ``Dict(str, int)``.
)


class SchemaArgument(NamedTuple):
    """One argument or one result in a schema, such as ``Scalar alpha=1``."""

    #: The type in the schema's notation, without any alias annotation.
    type: str
    #: The name, or "" for a result that has none.
    name: str
    default: str | None
    #: Whether the operator writes to the argument, as it does to ``Tensor(a!) out``.
    mutable: bool = False


class OperatorSchema(NamedTuple):
    """A parsed schema."""

    namespace: str | None
    #: The name without the overload's label: ``add`` for ``add.out``.
    name: str
    positional: tuple[SchemaArgument, ...]
    #: The keyword-only arguments, which follow ``*``.
    keywords: tuple[SchemaArgument, ...]
    #: The keyword arguments that the operator writes its results to. A schema that has any
    #: is called an *out variant*.
    outputs: tuple[SchemaArgument, ...]
    returns: tuple[SchemaArgument, ...]

    @property
    def arguments(self) -> tuple[SchemaArgument, ...]:
        return self.positional + self.keywords


_Arguments: TypeAlias = tuple[SchemaArgument, ...]


def parse_operator_name(text: str) -> tuple[str | None, str]:
    """Return the namespace and the name of a schema, without parsing the rest of it."""
    match = _SCHEMA_START.match(text)
    if not match:
        raise SignatureError("it must start with a name and '('")
    return match["namespace"], match["name"]


@functools.lru_cache(maxsize=4096)
def parse_schema(text: str) -> OperatorSchema:
    """Return the parts of a schema, or raise ``SignatureError`` if it is malformed."""
    if len(text) > limits.SIGNATURE_LENGTH:
        raise SignatureError(TOO_LONG)
    namespace, name = parse_operator_name(text)
    after_bracket = text.partition("(")[2]
    arguments_text, arrow, returns_text = after_bracket.rpartition(") -> ")
    if not arrow:
        raise SignatureError("expected ') -> ' and what it returns")
    positional, keywords, outputs = _parse_arguments(arguments_text)
    returns = _parse_returns(returns_text.strip())
    return OperatorSchema(namespace, name, positional, keywords, outputs, returns)


@functools.lru_cache(maxsize=2048)
def _parse_arguments(text: str) -> tuple[_Arguments, _Arguments, _Arguments]:
    """Return ``(positional, keywords, outputs)`` for text such as ``Tensor self, *, int dim``."""
    items = _split_at_commas(text)
    star_index = len(items)
    if "*" in items:
        star_index = items.index("*")
    positional = tuple(map(_parse_argument, items[:star_index]))
    keywords = tuple(map(_parse_argument, items[star_index + 1 :]))
    for argument in positional + keywords:
        # Only ``...``, which stands for any further arguments, may be without a name.
        if not argument.name and argument.type != "...":
            raise SignatureError(f"{argument.type[:40]!r} needs both a type and a name")
    outputs = tuple(argument for argument in keywords if argument.mutable)
    return positional, keywords, outputs


@functools.lru_cache(maxsize=512)
def _parse_returns(text: str) -> tuple[SchemaArgument, ...]:
    """Return the results in text such as ``Tensor`` or ``(Tensor values, Tensor indices)``."""
    if text.startswith("(") and text.endswith(")"):
        return tuple(map(_parse_argument, _split_at_commas(text[1:-1])))
    return (_parse_argument(text),)


def _split_at_commas(text: str) -> list[str]:
    """Return the items of a list, without splitting at commas inside strings or brackets."""
    if _MAY_HAVE_INNER_COMMA.search(text):
        items = split_outside_brackets(text, ",")
    else:
        # Most schemas take this path, which is much faster than tracking the brackets.
        items = [item.strip() for item in text.split(",")]
    return [item for item in items if item]


@functools.lru_cache(maxsize=4096)
def _parse_argument(text: str) -> SchemaArgument:
    """Return the parts of one argument or result.

    ``Tensor(a!)? out=None`` has the type ``Tensor?``, the name ``out`` and the default ``None``,
    and is mutable.
    """
    # An argument such as ``int dim=0`` has nothing to pair up, and skips the slower scan.
    has_only_words = text.replace(" ", "").replace("=", "").isidentifier()
    if not has_only_words:
        # The split is done only for its check, which raises if brackets or quotes do not pair up.
        split_outside_brackets(text, ",")
    declaration, equals_sign, default = text.partition("=")
    default = default.strip()
    words = _ALIAS_ANNOTATION.sub("", declaration).split()
    match = _TYPE_AND_NAME.fullmatch(" ".join(words))
    # The pattern also accepts a type that is nothing but suffixes, as in ``? x``.
    if not match or not match["type"].strip("[]?") or (equals_sign and not default):
        raise SignatureError(f"{text[:40]!r} is not an argument")
    is_mutable = "!" in declaration
    return SchemaArgument(match["type"], match["name"] or "", default or None, is_mutable)
