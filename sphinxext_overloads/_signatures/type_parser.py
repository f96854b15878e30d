"""Read the text of a type into a ``Type``, whichever binder or stub generator spelt it.

For example, these three give the same tree::

    typing.Optional[typing.List[int]]
    list[typing.SupportsInt | typing.SupportsIndex] | None
    std::optional<std::vector<long>>
"""

import functools
import re
from collections.abc import Iterable, Iterator

from .._model import Parameter
from .._model.copying import copy_with
from .._model.values import WELL_KNOWN
from . import arrays, cxx
from .parse import collapse_whitespace
from .scan import dotted_names, is_one_value, parse_bracketed, replace_names, split_union
from .types import NONE, UNSTATED, Annotation, Type, TypeKind, union_of, unreadable, with_full_names

#: The usual name for each other name of a type. PyTorch's stubs write ``_int`` for ``int``.
_USUAL_NAMES = {
    **{f"_{name}": name for name in ("int", "float", "bool", "str", "complex", "bytes")},
    **{name: name.lower() for name in ("List", "Dict", "Tuple", "FrozenSet")},
    **{full_name: name for name, full_name in WELL_KNOWN.items()},
    "typing.Set": "set",
    "typing.Type": "type",
    "NoneType": "None",
    "types.NoneType": "None",
}
_IMPLIED_MODULE = re.compile(r"\A(?:builtins|typing|typing_extensions)\.(?=\w+$)")
_DOTTED_NAME = re.compile(r"[^\W\d]\w*(?:\.[^\W\d]\w*)*")
#: A binder may spell a number as every protocol that converts to it. Each row has the first
#: protocol, the number that it stands for, and the protocols that may follow it.
_NUMBER_PROTOCOLS = {
    "SupportsComplex": ("complex", ("SupportsFloat", "SupportsIndex")),
    "SupportsFloat": ("float", ("SupportsIndex",)),
    "SupportsInt": ("int", ("SupportsIndex",)),
}


def type_of(annotation: str | None, links: Iterable[tuple[str, str]] = ()) -> Type:
    """Return the tree of an annotation. *links* give the full name behind each short one."""
    if not annotation:
        return UNSTATED
    tree = annotation.type if isinstance(annotation, Annotation) else parse_type(annotation)
    return with_full_names(tree, dict(links)) if links else tree


def accepted_type(parameter: Parameter) -> Type:
    """Return the type that a parameter takes. One whose default is ``None`` takes ``None`` too."""
    declared = type_of(parameter.annotation)
    if parameter.annotation and parameter.default == "None":
        return union_of([declared, NONE], declared.recorded)
    return declared


@functools.lru_cache(maxsize=8192)
def parse_type(text: str) -> Type:
    """Return the tree of a type. Text that is no type gives an unreadable node, not an error."""
    text = collapse_whitespace(text)
    alternatives = [_parse_alternative(member) for member in split_union(text) if member]
    if not alternatives:
        return unreadable(text)
    if _DOTTED_NAME.fullmatch(text) and alternatives[0].name not in _NUMBER_PROTOCOLS:
        return alternatives[0]
    return union_of(_with_plain_numbers(alternatives), text)


def usual_name(name: str) -> str:
    """Return the name that readers know, such as ``list`` for ``typing.List``."""
    if name in _USUAL_NAMES:
        return _USUAL_NAMES[name]
    bare = _IMPLIED_MODULE.sub("", name)
    return _USUAL_NAMES.get(bare, bare)


def _with_plain_numbers(alternatives: list[Type]) -> Iterator[Type]:
    """Yield the alternatives, with ``int`` in place of ``SupportsInt | SupportsIndex``."""
    remaining = alternatives[::-1]
    while remaining:
        first = remaining.pop()
        if first.name not in _NUMBER_PROTOCOLS:
            yield first
            continue
        number, followers = _NUMBER_PROTOCOLS[first.name]
        spellings = [first.recorded]
        while remaining and remaining[-1].name in followers:
            spellings.append(remaining.pop().recorded)
        yield Type(number, recorded=" | ".join(spellings))


def _parse_alternative(text: str) -> Type:
    if _is_quoted(text):
        return parse_type(text[1:-1]) if is_one_value(text[1:-1]) else unreadable(text)
    # ``(float, float)`` is a tuple type, but ``(2, 3)`` is the shape of an array.
    if re.match(r"\(+[^\W\d]", text) and (listed := parse_bracketed(text, "(")):
        return Type("tuple", tuple(map(parse_type, listed[1])), recorded=text)
    generic = parse_bracketed(text, "[")
    if generic and re.fullmatch(r"[\w.]*", generic[0]):
        return copy_with(_parse_generic(usual_name(generic[0]), generic[1]), recorded=text)
    if (converted := cxx.python_type(text)) != text:
        return copy_with(parse_type(converted), recorded=text)
    if _DOTTED_NAME.fullmatch(text):
        return Type(usual_name(text), recorded=text)
    return unreadable(text)


def _is_quoted(text: str) -> bool:
    return len(text) > 2 and text[0] in "'\"" and text.find(text[0], 1) == len(text) - 1


def _parse_generic(name: str, arguments: list[str]) -> Type:
    """Return the tree of ``name[arguments]``."""
    if arrays.is_array(name, arguments):
        return _array(name, arguments)
    if not arguments:
        return unreadable(f"{name}[]") if name else Type("")
    if name == "Literal":
        return Type(name, kind=TypeKind.LITERAL, details=tuple(arguments))
    if name == "Annotated":
        return _with_metadata(parse_type(arguments[0]), arguments[1:])
    if name == "list" and len(arguments) == 2 and re.fullmatch(r"\(\d+,\)", arguments[1]):
        # This is our own spelling of a fixed size, as a snapshot has it.
        return Type(name, (parse_type(arguments[0]),), details=(arguments[1],))
    types = list(map(parse_type, arguments))
    if name == "Optional":
        return union_of([*types, NONE])
    if name == "Union":
        return union_of(_with_plain_numbers(types))
    return Type(name, tuple(types))


def _array(name: str, arguments: list[str]) -> Type:
    return Type(name, details=arrays.dtype_and_shape(map(_with_usual_names, arguments)))


def _with_usual_names(text: str) -> str:
    return replace_names(text, {match[1]: usual_name(match[1]) for match in dotted_names(text)})


def _with_metadata(base: Type, metadata: list[str]) -> Type:
    """Return the tree of ``Annotated[base, metadata]``, with any shape that the metadata has."""
    if base.kind is TypeKind.NAMED and arrays.is_array(base.name, base.details):
        # Some stubs wrap the traits of an array: ``dict(shape=(None, 3), order='C')``.
        traits = [trait for item in metadata for trait in _arguments_of_call(item)]
        return _array(base.name, [*base.details, *traits])
    size = re.search(r"FixedSize\((\d+)\)", "".join(metadata))
    if size and base.kind is TypeKind.NAMED and base.arguments:
        return copy_with(base, details=(arrays.shape([size[1]]),))
    return base


def _arguments_of_call(text: str) -> list[str]:
    call = parse_bracketed(text, "(")
    return call[1] if call else [text]
