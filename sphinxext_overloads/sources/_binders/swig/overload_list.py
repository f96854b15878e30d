"""Turn the list of C++ prototypes that SWIG compiles into a binary into forms.

The list has the parameters of C++, and a typemap may hide one of those (``int *OUTPUT``) or join
several (``char *data, size_t size``). If any prototype may be such a one, there are no forms.
"""

import inspect
import linecache
import re
import types
from dataclasses import replace
from typing import NamedTuple

from ...._model import Overload, Parameter
from ...._model.parameters import POSITIONAL_ONLY
from ...._objects.identity import module_of, name_of, unwrap_method
from ...._objects.native import proxy_module
from ...._objects.native_types import BUILTIN_METACLASSES
from ...._objects.subject import Subject
from ...._signatures import cxx
from ...._signatures.scan import parse_bracketed
from ...._signatures.type_parser import type_of
from ...._signatures.types import NONE, Annotation, Type, TypeKind, union_of, unreadable_type
from .binary import SwigBinary, compiled_name, core_type, find_binary

#: Matches the name in a prototype, if brackets in it could be taken for those of the parameters.
_OPERATOR_NAME = re.compile(r".*?\boperator ?(?:\(\)|[^\w\s(]+)")
#: The pointers that are certain to be one Python object, with its type.
_PYTHON_OBJECTS = {
    "PyObject *": "object",
    "PySliceObject *": "slice",
    "SWIGPY_SLICEOBJECT *": "slice",
}
_C_STRINGS = ("char const *", "char *")
_PLAIN_TYPES = ("int", "float", "bool", "str", "complex")


class _Call(NamedTuple):
    """The compiled function that gets the arguments of a proxy."""

    name: str
    #: The proxy's argument before ``*args``: "self", "_self" in a director's constructor, or "".
    receiver: str


def read_listed_forms(subject: Subject) -> list[Overload]:
    """Return a form for each prototype in the list of a function, or none if one is doubtful."""
    function = unwrap_method(subject.obj)
    is_proxy = type(function) is types.FunctionType
    call = _find_proxy_call(function, subject) if is_proxy else _find_direct_call(function, subject)
    binary = call and find_binary(subject)
    if not call or not binary or call.name not in binary.prototypes or binary.hides_defaults:
        return []
    parameter_lists = []
    for prototype in binary.prototypes[call.name]:
        declaration = _OPERATOR_NAME.sub("operator", prototype).removesuffix(" const")
        parsed = parse_bracketed(declaration, "(")
        if parsed is None:
            return []
        parameter_lists.append(parsed[1])

    # A director's constructor gets the Python instance first, which only the last prototype shows.
    first_number = 2 if call.receiver else 1
    if call.name.startswith("new_") and (call.receiver or not is_proxy):
        takes_instance = [each[:1] == ["PyObject *"] for each in parameter_lists]
        if call.receiver and takes_instance[-1] and sum(takes_instance) == 1:
            del parameter_lists[-1][0]
        elif call.receiver or any(takes_instance):
            return []
    elif _mixes_static_overloads(binary, call, parameter_lists):
        return []

    forms = []
    converted = {(number, core_type(text)) for number, text in binary.arguments.get(call.name, ())}
    for cxx_types in parameter_lists:
        annotations = [_python_type(text, binary) for text in cxx_types]
        numbered = enumerate(cxx_types, first_number)
        is_converted = [(number, core_type(text)) in converted for number, text in numbered]
        if _is_doubtful(cxx_types, annotations, is_converted):
            return []
        parameters = (
            Parameter(f"arg{index}", POSITIONAL_ONLY, annotation)
            for index, annotation in enumerate(annotations)
        )
        forms.append(Overload(tuple(parameters)))
    return forms


def with_converted_types(form: Overload, subject: Subject, binary: SwigBinary) -> Overload:
    """Return the form with the types that its parameters take, going by the error messages.

    ``autodoc`` writes ``Key key`` both for ``Key &`` and for ``Key *``, which takes ``None`` too.
    A class without a message is read by a typemap of the library, which may take anything.
    """
    function = unwrap_method(subject.obj)
    if type(function) is types.FunctionType:
        has_receiver = subject.kind == "method" and subject.attribute != "__init__"
        call: _Call | None = _Call(compiled_name(function), "self" if has_receiver else "")
    else:
        call = _find_direct_call(function, subject)
    if call is None or not binary.arguments:
        return form
    messages = binary.arguments.get(call.name, ())
    parameters = []
    for number, parameter in enumerate(form.parameters, 2 if call.receiver else 1):
        tree = type_of(parameter.annotation)
        converted = [_python_type(text, binary).type for each, text in messages if each == number]
        own = [each for each in converted if each.short_name == tree.short_name]
        # A name that is not understood may be another name of the parameter's class.
        has_message = own or any(each.kind is TypeKind.UNREADABLE for each in converted)
        annotation = parameter.annotation
        if any(each.recorded.endswith("*") for each in own):
            annotation = Annotation.of(union_of([tree, NONE]), f"{annotation} | None")
        elif not has_message and tree.name not in _PLAIN_TYPES:
            annotation = None
        parameters.append(replace(parameter, annotation=annotation))
    return replace(form, parameters=tuple(parameters))


def _find_proxy_call(proxy: types.FunctionType, subject: Subject) -> _Call | None:
    """Return the function to which a proxy passes ``*args``, if it has not looked at them."""
    code = proxy.__code__
    if code.co_flags & inspect.CO_VARKEYWORDS or not code.co_flags & inspect.CO_VARARGS:
        return None
    if code.co_argcount != (subject.kind == "method") or code.co_kwonlyargcount:
        return None
    class_name, _, method = code.co_qualname.rpartition(".")
    name = compiled_name(proxy)
    # The lines that have instructions are those of the body, without its docstring.
    numbers = sorted({number for _, _, number in code.co_lines() if number})
    body = "".join(linecache.getline(code.co_filename, number) for number in numbers[1:])
    call = re.search(rf"\b_\w+\.{re.escape(name)}\((?:(_?self), ?)?\*args\)", body)
    if call is None or re.search(r"\bargs\b", body[: call.start()]):
        return None
    receiver = call[1] or ""
    usual_receiver = "self" if code.co_argcount else ""
    expected = ("", "_self") if method == "__init__" else (usual_receiver,)
    is_plain_function_in_class = subject.kind == "method" and not class_name
    if receiver not in expected or is_plain_function_in_class:
        return None
    return _Call(name, receiver)


def _find_direct_call(function: object, subject: Subject) -> _Call | None:
    """Return the call of a function that ``-builtin`` or ``-fastproxy`` exposes without a proxy."""
    name = name_of(function)
    if subject.owner is None:
        # In the binary itself, a method such as ``_gate.Gate_open`` takes its instance too.
        proxies = proxy_module(module_of(function))
        return _Call(name, "") if proxies is None or name in vars(proxies) else None
    class_name = subject.owner.__name__
    if name == "__init__":
        return _Call(f"new_{class_name}", "")
    if type(subject.owner).__name__ in BUILTIN_METACLASSES:
        name = f"{class_name}_{name}"
    if not name.startswith(f"{class_name}_"):
        return None
    return _Call(name, "self" if subject.kind == "method" else "")


def _mixes_static_overloads(
    binary: SwigBinary, call: _Call, parameter_lists: list[list[str]]
) -> bool:
    """Return whether some overloads take an instance and others do not, which the list hides."""
    first_types = binary.types_at(call.name, 1)
    if call.receiver:
        return len(first_types) > 1
    return not first_types <= {core_type(each[0]) for each in parameter_lists if each}


def _is_doubtful(
    cxx_types: list[str], annotations: list[Annotation], is_converted: list[bool]
) -> bool:
    """Return whether a typemap may hide one of a prototype's parameters, or join two of them.

    *is_converted* says of each parameter whether a message shows that SWIG reads it from Python.
    """
    for index, (text, annotation) in enumerate(zip(cxx_types, annotations, strict=True)):
        text = text.removesuffix("const").rstrip()
        if text == "..." or re.search(r"[)\]]$|\* ?(?:const )?[*&]$", text):
            return True  # It is a function, an array, or a pointer that may be set.
        if not text.endswith(("*", "&")) or text.endswith(" const &") or text in _PYTHON_OBJECTS:
            continue
        name = annotation.type.name
        is_wrapped = "." in name
        if text.endswith("&"):
            if not (is_wrapped and is_converted[index]):
                return True
            continue
        is_string = text in _C_STRINGS
        is_plain = name in (*_PLAIN_TYPES, "void") or name.startswith("std::")
        is_input = is_converted[index] or (is_wrapped and text.endswith(" const *"))
        if not is_string and (is_plain or not is_input):
            return True
        # A pointer and the integer after it may be an array with its length.
        following = annotations[index + 1].type if index + 1 < len(annotations) else NONE
        is_typedef = following.kind is TypeKind.UNREADABLE and "<" not in following.name
        if (following.name == "int" or is_typedef) and (is_string or not is_converted[index + 1]):
            return True
    return False


def _python_type(text: str, binary: SwigBinary) -> Annotation:
    """Return the Python type of a C++ parameter, or else its C++ type in short."""
    if name := _PYTHON_OBJECTS.get(text.removesuffix("const").rstrip()):
        return Annotation.of(Type(name, recorded=text), name)
    if text in _C_STRINGS:
        return Annotation.of(Type("str", recorded=text), "str")
    core = core_type(text)
    if element := re.fullmatch(r"std::(?:vector|list|deque)<(.+)>::value_type", core):
        return _python_type(element[1], binary)
    if pointer := re.fullmatch(r"[\w:]*\bshared_ptr<(.+)>", core):
        core = core_type(pointer[1])
    for name in (core, *binary.synonyms.get(core, ())):
        if (plain := cxx.python_type(name)) in _PLAIN_TYPES:
            return Annotation.of(Type(plain, recorded=text), plain)
    cls = binary.find_class(core)
    if cls is not None and not cls.__name__.startswith("_"):
        name = f"{module_of(cls)}.{cls.__name__}"
        return Annotation.of(Type(name, recorded=text), name)
    return Annotation.of(unreadable_type(core), core)
