"""Read the forms of a Python function from its ``typing.overload`` definitions.

``typing`` keeps each definition that is decorated with ``@overload``, under its module and
qualified name. Each definition becomes one form, with its own docstring and deprecation notice.
"""

import inspect
import sys
import types
import typing
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from .._docstrings import prose
from .._model import DEPRECATED, Answer, Found, Kind, Origin, Overload, Rank
from .._objects.identity import get_text_attribute, read_signature, unwrap_method
from .._objects.subject import UNIMPLEMENTED, Subject
from .._signatures.receiver import without_def_receiver
from ._from_inspect import form_from_signature

_KIND_BY_DECORATOR: dict[type, Kind] = {staticmethod: "static", classmethod: "classmethod"}


def typing_overloads_answer(subject: Subject) -> Answer | None:
    """Return a form for each ``@overload`` definition of the subject, or ``None`` without any."""
    if type(subject.obj) is not types.FunctionType:
        return None
    if subject.obj is UNIMPLEMENTED:
        definitions = _find_unimplemented_overloads(subject)
    else:
        definitions = typing.get_overloads(subject.obj)
    if not definitions:
        return None
    implementation_parameters = read_signature(subject.obj).parameters
    forms = tuple(
        _read_definition(definition, subject, implementation_parameters)
        for definition in definitions
    )
    return Answer(Rank.PYTHON, Found(forms))


def _read_definition(
    definition: Any, subject: Subject, implementation_parameters: Mapping[str, inspect.Parameter]
) -> Overload:
    """Return the form for one ``@overload`` definition, which may be a static or class method."""
    function = unwrap_method(definition)
    kind = _KIND_BY_DECORATOR.get(type(definition), subject.kind)
    code = inspect.unwrap(function).__code__
    form = form_from_signature(read_signature(function), implementation_parameters)
    form = without_def_receiver(form, kind)
    # A form keeps its default kind unless it differs from the callable as a whole.
    if kind != subject.kind:
        form = replace(form, kind=kind)
    notice = getattr(function, "__deprecated__", None)  # The ``@deprecated`` decorator sets this.
    if notice is not None:
        notice = notice or DEPRECATED
    return replace(
        form,
        doc=prose.clean_docstring(get_text_attribute(function, "__doc__")),
        deprecated=notice,
        origin=Origin("typing.overload", code.co_filename, code.co_firstlineno),
    )


def _find_unimplemented_overloads(subject: Subject) -> Sequence[Any]:
    """Return the ``@overload`` definitions of a function that has no implementation after them.

    This happens in a stub that was copied to a ``.py`` file. The name is then bound to a dummy
    function that ``typing`` uses for all overloads, so the definitions must be found by name.
    """
    (module, qualname), *other_places = subject.places
    if definitions := _overloads_defined_at(module, qualname):
        return definitions
    if subject.owner is None:
        # The function may have been imported from another module, and the dummy does not say from
        # which. Try every imported submodule of the same package.
        package = subject.module.partition(".")[0]
        # The names are copied first, because another thread may import a module during the loop.
        submodules = [name for name in tuple(sys.modules) if name.startswith(f"{package}.")]
        other_places += [(submodule, subject.qualname) for submodule in submodules]
    candidates = []
    for module, qualname in other_places:
        if definitions := _overloads_defined_at(module, qualname):
            candidates.append(definitions)
    # If several modules define different overloads under this name, the right ones are unknown.
    if candidates and all(candidate == candidates[0] for candidate in candidates):
        return candidates[0]
    return ()


def _overloads_defined_at(module: str, qualname: str) -> Sequence[Any]:
    # ``get_overloads`` expects a function, but reads only these two attributes of it.
    stand_in: Any = types.SimpleNamespace(__module__=module, __qualname__=qualname)
    return typing.get_overloads(stand_in)
