"""Write a form's types and defaults as a person would. What is not understood stays as it is."""

import functools
import re
from collections.abc import Callable
from operator import attrgetter

from .._model import UNKNOWN, Overload, Parameter
from .._model.copying import copy_with
from .._model.parameters import ELLIPSIS
from . import cxx
from .parse import collapse_whitespace
from .scan import STRING, is_one_value
from .type_parser import parse_type
from .types import Annotation, display, unreadable

#: The repr of an enum member or of a class, outside any string: ``<Edge.soft: 0>``.
_NAMED_REPR = re.compile(rf"{STRING}|<([\w.]++(?:\|\w++)*+): ([^<>]*+)>|<class '([\w.]++)'>")
_INTEGER = re.compile(r"-?(?:\d+|0x[0-9a-f]+)")
_FUNCTION_REPR = re.compile(r"<(?:built-in |cy)?function ([\w.]+)(?: at 0x\w+)?>")
#: Words that a person wrote for a default, such as ``<buffer size>``.
_DESCRIBED = re.compile(r"<(?!.*\bobject\b)[a-z]+(?: [a-z]+)+>")
#: Any other repr in angle brackets, or an address, outside any string.
_OPAQUE = re.compile(rf"{STRING}|(?<!\w)(<\w)| (at 0x[0-9a-fA-F]+)")

_annotation_of = attrgetter("annotation")


def tidy_type(text: str) -> Annotation:
    """Return the display text of a type, such as ``list[int]`` for ``std::vector<long>``."""
    return text if isinstance(text, Annotation) else _displayed(text)


def tidy_unless_container(text: str) -> Annotation:
    """Tidy a type for a binder that prints a C++ container only where it refuses a ``list``."""
    return Annotation.of(unreadable(text), text) if cxx.is_container(text) else tidy_type(text)


def tidy_form(form: Overload, tidy_parameter_type: Callable[[str], str] = tidy_type) -> Overload:
    parameters = tuple(_tidy_parameter(each, tidy_parameter_type) for each in form.parameters)
    return copy_with(form, parameters=parameters, returns=form.returns and tidy_type(form.returns))


def with_plain_text(form: Overload) -> Overload:
    """Return the form with each type as a plain ``str``, which any serializer can write."""
    types = [form.returns, *map(_annotation_of, form.parameters)]
    if Annotation not in map(type, types):
        return form
    parameters = tuple(
        copy_with(each, annotation=each.annotation and str(each.annotation))
        for each in form.parameters
    )
    return copy_with(form, parameters=parameters, returns=form.returns and str(form.returns))


@functools.lru_cache(maxsize=4096)
def tidy_default(text: str) -> str:
    """Return the display text of a default, which is ``...`` if its repr tells nothing."""
    text = _NAMED_REPR.sub(_name_in_repr, collapse_whitespace(text))
    if function := _FUNCTION_REPR.fullmatch(text):
        return function[1]
    if _DESCRIBED.fullmatch(text):
        return text
    if any(match.lastindex for match in _OPAQUE.finditer(text)) or not is_one_value(text):
        return UNKNOWN
    return cxx.python_value(text)


@functools.lru_cache(maxsize=8192)
def _displayed(text: str) -> Annotation:
    tree = parse_type(text)
    shown = display(tree)
    # Keep the original text if unquoting an array's shape left the brackets unbalanced.
    if not is_one_value(shown):
        return Annotation.of(unreadable(tree.recorded), tree.recorded)
    return Annotation.of(tree, shown)


def _tidy_parameter(parameter: Parameter, tidy: Callable[[str], str]) -> Parameter:
    annotation = parameter.annotation and tidy(parameter.annotation)
    default = parameter.default
    if default and default is not ELLIPSIS:
        default = tidy_default(default)
    return Parameter(parameter.name, parameter.kind, annotation, default)


def _name_in_repr(match: re.Match[str]) -> str:
    member, value, class_name = match.groups()
    if not member:
        return class_name or match[0]
    enum_name, dot, names = member.rpartition(".")
    flags = names.split("|")
    if dot and all(flag.isidentifier() for flag in flags):
        # Flags are joined as in ``Mode.read|write``, and each of them needs its class.
        return " | ".join(f"{enum_name}.{flag}" for flag in flags)
    # A flag may have no bits, as in ``<Mode: 0>``, or a nameless one, as in ``<Mode.read|8: 9>``.
    if _INTEGER.fullmatch(value):
        return f"{enum_name or member}({value})"
    return match[0]
