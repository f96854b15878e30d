"""Advise the author of a binding where the recorded signatures are of little use to a reader.

A binder such as pybind11 writes the C++ name of a type that it cannot translate, and calls a
parameter ``arg0`` if the author gave it no name. Both can only be mended in the C++ code.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from .._model import Overload
from .._model.loaded import MISSING, find_loaded
from .._model.values import WELL_KNOWN
from .._objects.packages import name_and_parents
from .._signatures.align import has_generated_name
from .._signatures.type_parser import type_of
from .._signatures.types import Type, TypeKind
from .findings import Finding

#: Matches a qualified C++ name: ``std::vector`` and ``geo::Door`` in ``std::vector<geo::Door>``.
_CXX_NAME = re.compile(r"\w+(?:::\w+)+")
#: A binder converts the types in these C++ namespaces only if the right header is included.
_NAMESPACES_THAT_NEED_A_HEADER = ("std::", "Eigen::")
#: The only special methods whose parameter names matter. The others are used through operators.
_CALLED_WITH_ARGUMENTS = ("__init__", "__new__", "__call__")
#: Matches the end of a template's arguments, with any member type: ``>`` or ``>::iterator``.
_END_OF_TEMPLATE = re.compile(r">(?:::\w+)*")


@dataclass(frozen=True, slots=True)
class CxxNameFinding(Finding):
    """A finding for a C++ name, which a schema's ``types`` can translate."""

    #: The key to list under ``types``. For a template it has the arguments: ``geo::Box<int>``.
    spelling: str = ""


def check_binding(name: str, forms: Sequence[Overload]) -> Iterator[Finding]:
    """Yield a finding for each C++ name in the forms, and each form with unnamed parameters."""
    is_operator = name.endswith("__") and not name.endswith(_CALLED_WITH_ARGUMENTS)
    for form in forms:
        annotations = [parameter.annotation for parameter in form.parameters]
        yield from check_cxx_names(name, [form.returns, *annotations])
        unnamed = [parameter.name for parameter in form.parameters if has_generated_name(parameter)]
        if unnamed and not is_operator:
            message = f"{form} has no name for {', '.join(unnamed)}; give one in the binding"
            yield Finding("unnamed-parameter", name, message, about=str(form))


def check_cxx_names(name: str, annotations: Iterable[str | None]) -> Iterator[Finding]:
    """Yield a finding for each C++ name in the types of the member *name*, with its cause."""
    for annotation in annotations:
        if not annotation:
            continue
        for typedef in _find_undefined_names(name, type_of(annotation)):
            message = f"{typedef} is not defined in this module: it may be a typedef or a C++ name"
            yield CxxNameFinding("cxx-name", name, message, about=typedef, spelling=typedef)
        matches = list(_CXX_NAME.finditer(annotation))
        if matches and matches[0][0].startswith(_NAMESPACES_THAT_NEED_A_HEADER):
            # In ``std::vector<geo::Door>``, only the vector is known to be at fault. The binder
            # writes the whole type in C++ even if ``geo::Door`` is bound.
            matches = matches[:1]
            cause = "it has no conversion; include the binder's header for it"
        else:
            cause = "its class is bound later, or not at all; bind the class first"
        for match in matches:
            cxx_name = match[0]
            message = f"{cxx_name} is a C++ name: {cause}"
            spelling = cxx_name + _template_arguments(annotation[match.end() :])
            yield CxxNameFinding("cxx-name", name, message, about=cxx_name, spelling=spelling)


def _find_undefined_names(member: str, tree: Type) -> Iterator[str]:
    """Yield the bare names in a type, such as SWIG's ``Real``, that a reader cannot look up.

    A name can be looked up if Python defines it, or a class or module that *member* is in.
    """
    for argument in tree.arguments:
        yield from _find_undefined_names(member, argument)
    name = tree.name
    is_bare_name = tree.kind is TypeKind.NAMED and name.isidentifier() and not tree.details
    if not is_bare_name or name in WELL_KNOWN:
        return
    scopes = ["builtins", "typing", "types", *name_and_parents(member)]
    if all(find_loaded(f"{scope}.{name}") is MISSING for scope in scopes):
        yield name


def _template_arguments(rest: str) -> str:
    """Return the ``<int>::size`` that starts ``<int>::size | None``, or nothing without a ``<``."""
    if not rest.startswith("<"):
        return ""
    for closer in _END_OF_TEMPLATE.finditer(rest):
        arguments = rest[: closer.end()]
        if arguments.count("<") == arguments.count(">"):
            return arguments
    return ""
