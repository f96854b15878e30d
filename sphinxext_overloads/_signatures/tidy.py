"""Types and defaults as a person would write them. What is not understood stays as written."""

import functools
import re

from .._model import UNKNOWN, Overload, Parameter
from .._model.parameters import ELLIPSIS
from .._model.records import changed
from .._model.values import WELL_KNOWN
from . import arrays, cxx
from .parse import one_line
from .scan import STRING, bracketed, dotted_names, is_one_value, members, rename, union

_BUILTINS = ("int", "float", "bool", "str", "complex", "bytes")
_RENAMED = {
    **{f"_{name}": name for name in _BUILTINS},
    **{name: name.lower() for name in ("List", "Dict", "Tuple", "FrozenSet")},
    **{f"typing.{n}": n.lower() for n in ("List", "Dict", "Tuple", "Set", "FrozenSet", "Type")},
    **{full: name for name, full in WELL_KNOWN.items()},
    "NoneType": "None",
    "types.NoneType": "None",
}
_PREFIX = re.compile(r"(?:builtins|typing|typing_extensions)\.(?=\w+$)")
#: pybind11 3 spells a C++ number as every protocol that converts to it.
_NUMBER = re.compile(
    r"\bSupports(?:(Complex)(?: \| SupportsFloat)?|(Float)|(Int))\b(?: \| SupportsIndex)?"
)
_ENUM = re.compile(rf"{STRING}|<([\w.]++(?:\|\w++)*+): [^<>]*+>|<class '([\w.]++)'>")
_FUNCTION = re.compile(r"<(?:built-in |cy)?function ([\w.]+)(?: at 0x\w+)?>")
#: Words that a person wrote for a default, such as ``<buffer size>``.
_DESCRIBED = re.compile(r"<(?!.*\bobject\b)[a-z]+(?: [a-z]+)+>")
_OPAQUE = re.compile(rf"{STRING}|(?<!\w)(<\w)| (at 0x[0-9a-fA-F]+)")


def tidy_form(form: Overload) -> Overload:
    parameters = tuple(
        changed(_tidy_parameter(p), default=ELLIPSIS)
        if p.default is ELLIPSIS
        else _tidy_parameter(p)
        for p in form.parameters
    )
    returns = form.returns and tidy_type(form.returns)
    same = parameters == form.parameters and returns == form.returns
    return form if same else changed(form, parameters=parameters, returns=returns)


def tidy_but_containers(form: Overload) -> Overload:
    """For a binder that prints a C++ container only where it cannot convert a ``list`` to one."""
    tidied = tidy_form(form)
    parameters = (
        changed(ours, annotation=theirs.annotation) if cxx.is_container(theirs.annotation) else ours
        for ours, theirs in zip(tidied.parameters, form.parameters, strict=True)
    )
    return changed(tidied, parameters=tuple(parameters))


@functools.lru_cache(maxsize=8192)
def _tidy_parameter(p: Parameter) -> Parameter:
    annotation = p.annotation and tidy_type(p.annotation)
    return Parameter(p.name, p.kind, annotation, p.default and str(tidy_default(p.default)))


@functools.lru_cache(maxsize=8192)
def tidy_type(text: str) -> str:
    text = one_line(text)
    text = rename(text, {match[1]: _plain_name(match[1]) for match in dotted_names(text)})
    tidied = _type(_NUMBER.sub(lambda match: match[match.lastindex or 0].lower(), text))
    # Taking the quotes off a shape may set loose a bracket that they held.
    return tidied if tidied and is_one_value(tidied) else text


def tidy_default(text: str) -> str:
    text = _ENUM.sub(_enum_member, one_line(text))
    if function := _FUNCTION.fullmatch(text):
        return function[1]
    if _DESCRIBED.fullmatch(text):
        return text
    if any(match.lastindex for match in _OPAQUE.finditer(text)) or not is_one_value(text):
        return UNKNOWN
    return cxx.python_value(text)


def _plain_name(name: str) -> str:
    if name in _RENAMED:
        return _RENAMED[name]
    bare = _PREFIX.sub("", name) if _PREFIX.match(name) else name
    return _RENAMED.get(bare, bare)


def _enum_member(match: re.Match[str]) -> str:
    if not match[1]:
        return match[2] or match[0]
    return match[1].replace("|", f" | {match[1].rpartition('.')[0]}.")


def _type(text: str) -> str:
    return union([_member(member) for member in members(text)])


def _member(text: str) -> str:
    if len(text) > 2 and text[0] in "'\"" and text.find(text[0], 1) == len(text) - 1:
        return tidy_type(text[1:-1]) if is_one_value(text[1:-1]) else text
    # VTK writes a tuple type as a tuple; one of numbers is a shape.
    if re.match(r"\(+[^\W\d]", text) and (items := bracketed(text, "(")):
        return f"tuple[{', '.join(map(_type, items[1]))}]"
    generic = bracketed(text, "[")
    if not generic or not re.fullmatch(r"[\w.]*", generic[0]):
        return cxx.python_type(text)
    head, arguments = generic
    if arrays.is_array(head, arguments):
        return arrays.short_array(head, arguments)
    if head == "Literal" or not arguments:
        return text
    if head == "Annotated":
        return _annotated(_type(arguments[0]), arguments[1:])
    arguments = [_type(argument) for argument in arguments]
    if head in ("Optional", "Union"):
        return union([*arguments, "None"] if head == "Optional" else arguments)
    return f"{head}[{', '.join(arguments)}]"


def _annotated(base: str, extras: list[str]) -> str:
    head, arguments = bracketed(base, "[") or (base, [])
    if arrays.is_array(head, arguments):
        # nanobind's stubs put the array's traits in a ``dict(...)``.
        traits = [t for extra in extras for t in (bracketed(extra, "(") or ("", [extra]))[1]]
        return arrays.short_array(head, arguments + traits)
    if arguments and (size := re.search(r"FixedSize\((\d+)\)", "".join(extras))):
        return f"{head}[{', '.join(arguments)}, {arrays.shape([size[1]])}]"
    return base
