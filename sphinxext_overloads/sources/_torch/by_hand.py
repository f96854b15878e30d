"""Find the forms of the callables that PyTorch binds by hand, such as ``Tensor.to``.

No schema describes these callables, but PyTorch's binary has the signature strings that their
arguments are parsed with (see ``parser_strings.py``). A string has only a bare name, so it does not
say whether ``copy_(...)`` belongs to a tensor or to a storage. This module decides that by the
first argument. Where that is not certain it gives no forms, rather than fall back on PyTorch's
stubs, which are wrong for about half of these callables.
"""

import types
from dataclasses import replace
from typing import Any

from ..._model import Answer, Convention, Found, Origin, Overload, Parameter, Rank
from ..._model.loaded import find_loaded, is_class
from ..._model.parameters import POSITIONAL_ONLY
from ..._objects.constructors import constructor_class
from ..._objects.convention import convention_of
from ..._objects.identity import class_dict, module_of
from ..._objects.native import is_native_class
from ..._objects.subject import Subject
from .advice import advise_renamed_parameter
from .binding import SYNONYMS
from .documented import with_documented_details
from .parser_strings import CUT_SHORT, ParserString, find_library_path, read_parser_strings
from .recognise import (
    FUNCTION,
    METHOD,
    BoundName,
    identify,
    is_pytorch_c_function,
    torch_functions_class,
)

#: Some strings that are named like these tensor methods do not apply to an ordinary tensor. They
#: have the first argument given here: a storage's ``copy_``, and a sparse tensor's ``new``.
_FOREIGN_FIRST_ARGUMENTS = {"copy_": "Storage src", "new": "Tensor indices"}
#: This answer has no forms, and stops the registry from asking the stubs and the docstring.
_NO_FORMS = Answer(Rank.OPERATOR_SCHEMA, Found(wants="nothing"))


def hand_bound_answer(subject: Subject) -> Answer | None:
    """Return the forms of a callable that PyTorch binds by hand, or ``None`` for any other."""
    if subject.kind == "class" and subject.obj is not None:
        return _answer_for_class(subject.obj)
    if not subject.native or not is_pytorch_c_function(subject.obj):
        return None
    convention = convention_of(subject)
    if convention is None:
        return _answer_for_function(subject)
    # The callable takes no keywords, so it does not use the argument parser. Its C calling
    # convention may prove the form ``()`` or ``(object, /)``.
    if convention.max_arguments is None:
        return None
    parameters = (Parameter("object", POSITIONAL_ONLY),) * convention.max_arguments
    form = Overload(parameters, origin=Origin("PyTorch"))
    return Answer(Rank.BARE, Found((form,)))


def _answer_for_function(subject: Subject) -> Answer | None:
    """Return the forms that the parser strings give for a function or a method."""
    bound_name = identify(subject)
    library_path = find_library_path()
    if not library_path:
        return None
    if bound_name is None:
        if type(subject.obj) is types.MethodDescriptorType:
            # The method is not a tensor's, and nothing shows which strings belong to its class.
            return None
        bound_name = BoundName(location="", name=subject.obj.__name__)

    strings = read_parser_strings(library_path, bound_name.name)
    if strings is None:
        return _NO_FORMS
    answer = _answer_from_strings(_select_strings(strings, bound_name), library_path)
    if answer is None and bound_name.name.startswith("__"):
        # An operator has the signature that Python gives it, so its stub serves by position.
        return Answer(Rank.BARE, convention=Convention())
    if answer is None and bound_name.location in (METHOD, FUNCTION):
        # The stubs of tensor methods and of ``torch.*`` functions are too often wrong to use.
        return _NO_FORMS
    return answer


def _answer_for_class(cls: type) -> Answer | None:
    """Return the constructor's forms for a class such as ``torch.device`` or ``torch.Tensor``."""
    base = constructor_class(cls)
    if module_of(base) not in ("torch", "torch._C"):
        return None
    library_path = find_library_path()
    if not library_path:
        return None
    if base is _tensor_base_class():
        # ``Tensor(...)`` parses its arguments with the strings of the method ``Tensor.new``.
        strings = read_parser_strings(library_path, "new") or []
        if cls is base:  # Only the subclasses of ``TensorBase`` can be called.
            return _NO_FORMS
        strings = _select_strings(strings, BoundName(METHOD, "new"))
        return _answer_from_strings(strings, library_path) or _NO_FORMS
    if cls is base and is_native_class(cls):
        strings = read_parser_strings(library_path, cls.__name__) or []
        return _answer_from_strings(strings, library_path)
    return None


def _select_strings(strings: list[ParserString], bound_name: BoundName) -> list[ParserString]:
    """Return the parser strings that belong to a callable, out of all that have its name.

    The result is empty if the owner of any string is uncertain, because the list of forms could
    then be incomplete.
    """
    location, name = bound_name
    if location == METHOD and name in _FOREIGN_FIRST_ARGUMENTS:
        foreign_argument = _FOREIGN_FIRST_ARGUMENTS[name]
        return [string for string in strings if string.first_argument != foreign_argument]
    if not _is_name_shared(bound_name):
        return strings

    # ``nonzero(Tensor input, ...)`` belongs to ``torch.nonzero``, and ``nonzero()``, which has no
    # positional argument, to ``Tensor.nonzero``. A string with another first argument could belong
    # to either.
    function_strings = []
    method_strings = []
    for string in strings:
        if string.first_argument == "Tensor input":
            function_strings.append(string)
        elif not string.first_argument:
            method_strings.append(string)
        else:
            return []
    if location == FUNCTION:
        return function_strings
    if location == METHOD:
        return method_strings
    return []


def _is_name_shared(bound_name: BoundName) -> bool:
    """Return whether another tensor method, ``torch`` function or storage method has this name."""
    classes_by_location = {
        METHOD: _tensor_base_class(),
        FUNCTION: torch_functions_class(),
        "storage": find_loaded("torch._C.StorageBase"),
    }
    for location, cls in classes_by_location.items():
        if location != bound_name.location and is_class(cls) and bound_name.name in class_dict(cls):
            return True
    return False


def _tensor_base_class() -> Any:
    """Return the compiled base class of ``torch.Tensor``, whose name depends on the release."""
    base = find_loaded("torch._C.TensorBase")
    if is_class(base):
        return base
    return find_loaded("torch._C._TensorBase")


def _answer_from_strings(strings: list[ParserString], library_path: str) -> Answer | None:
    """Return an answer with a form for each visible string, or ``None`` if there is no form."""
    is_cut_short = any(string.mark == CUT_SHORT for string in strings)
    if is_cut_short and len(strings) > 1:
        return _NO_FORMS
    forms = [string.to_form() for string in strings if string.mark != "hidden"]
    if not forms:
        return None
    # The linker decides the order of the strings, so sort the forms to get the same in any build.
    forms.sort(key=lambda form: (len(form.positional), str(form)))
    advised_forms = []
    for form in forms:
        if form.deprecated:
            form = replace(form, deprecated=advise_renamed_parameter(form, forms))
        advised_forms.append(form)
    contents = Found(tuple(advised_forms), files=(library_path,))
    return Answer(
        Rank.OPERATOR_SCHEMA,
        contents,
        synonyms=SYNONYMS,
        is_cut_short=is_cut_short,
        complete_from_lines=with_documented_details,
    )
