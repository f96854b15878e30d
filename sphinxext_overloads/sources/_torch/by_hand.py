"""What PyTorch binds by hand has the forms that its argument parser accepts.

The parser's strings name no owner, so a name that several callables bear is decided by the first
argument. Where that is not certain there are no forms: PyTorch's stubs are too often wrong.
"""

import types
from dataclasses import replace
from typing import Any

from ..._model import DEPRECATED, Answer, Found, Origin, Overload, Parameter, Rank
from ..._model.forms import current_forms
from ..._model.loaded import find_loaded, is_class
from ..._model.parameters import POSITIONAL_ONLY
from ..._objects.constructors import constructor_class
from ..._objects.convention import convention_of
from ..._objects.identity import class_dict, module_of
from ..._objects.native import is_native_class
from ..._objects.subject import Subject
from .binding import SYNONYMS
from .parser_strings import ParserString, library_path, parser_strings
from .recognise import identify, is_pytorchs

#: The first argument of the strings that are not a dense tensor's: a storage's, a sparse tensor's.
_OF_OTHERS = {"copy_": "Storage src", "new": "Tensor indices"}
_NO_FORMS = Answer(Rank.PYTORCH, Found(wants="nothing"))


def bound_by_hand(subject: Subject) -> Answer | None:
    obj = subject.obj
    if subject.kind == "class" and obj is not None:
        return _constructor(obj)
    if not subject.native or not is_pytorchs(obj):
        return None
    if (convention := convention_of(subject)) is not None:
        # It takes no keywords, and so has no use for the parser.
        arguments = (Parameter("object", POSITIONAL_ONLY),) * (convention.most or 0)
        form = Overload(arguments, origin=Origin("PyTorch"))
        return Answer(Rank.BARE, Found((form,))) if convention.most is not None else None
    place, name = identify(subject) or ("", obj.__name__)
    if not (path := library_path()) or (not place and type(obj) is types.MethodDescriptorType):
        return None
    if (strings := parser_strings(path, name)) is None:
        return _NO_FORMS
    answer = _answer(_own(strings, place, name), path)
    return answer or (_NO_FORMS if place in ("method", "function") else None)


def _constructor(cls: type) -> Answer | None:
    base = constructor_class(cls)
    if module_of(base) not in ("torch", "torch._C") or not (path := library_path()):
        return None
    if base is _tensor_base():  # Only its subclasses can be called.
        strings = _own(parser_strings(path, "new") or [], "method", "new")
        return (base is not cls and _answer(strings, path)) or _NO_FORMS
    return (
        _answer(parser_strings(path, base.__name__) or [], path)
        if base is cls and is_native_class(cls)
        else None
    )


def _own(strings: list[ParserString], place: str, name: str) -> list[ParserString]:
    """Those of the strings that are certain to be this callable's; none unless all are decided."""
    holders = {
        "method": _tensor_base(),
        "function": type(find_loaded("torch._C._VariableFunctions")),
        "storage": find_loaded("torch._C.StorageBase"),
    }
    rivals = {
        each
        for each, cls in holders.items()
        if each != place and is_class(cls) and name in class_dict(cls)
    }
    if name in _OF_OTHERS and place == "method":
        return [each for each in strings if each.first != _OF_OTHERS[name]]
    if not rivals:
        return strings
    if place not in ("method", "function") or any(
        each.first not in ("", "Tensor input") for each in strings
    ):
        return []
    return [each for each in strings if bool(each.first) == (place == "function")]


def _tensor_base() -> Any:
    base = find_loaded("torch._C.TensorBase")
    return base if is_class(base) else find_loaded("torch._C._TensorBase")


def _answer(strings: list[ParserString], path: str) -> Answer | None:
    # The order in the binary is the linker's.
    forms = sorted(
        (each.form() for each in strings if each.mark != "hidden"),
        key=lambda f: (len(f.positional), str(f)),
    )
    advised = tuple(
        replace(form, deprecated=_advice(form, forms)) if form.deprecated else form
        for form in forms
    )
    return Answer(Rank.PYTORCH, Found(advised, files=(path,)), synonyms=SYNONYMS) if forms else None


def _advice(old: Overload, forms: list[Overload]) -> str:
    for form in current_forms(forms):
        if len(form.parameters) == len(old.parameters):
            pairs = zip(old.parameters, form.parameters, strict=True)
            if len(renamed := [(a.name, b.name) for a, b in pairs if a != b]) == 1:
                return f"Pass {renamed[0][1]} in place of {renamed[0][0]}."
    return DEPRECATED
