"""Read the forms of a Qt signal, which are the same for each of Qt's binders.

A signal records only the C++ types of its arguments. They are translated into the types that a
connected Python function receives, so ``moved(QString,QList<QUrl>)`` gives the form
``(arg0: str, arg1: list[QUrl], /)``. A type keeps its C++ name unless the translation is certain.
"""

import re
import sys
from collections.abc import Iterator
from typing import Any

from ..._docstrings import prose
from ..._model import Answer, Found, Origin, Overload, Parameter, Rank
from ..._model.loaded import is_class, safe_getattr
from ..._model.parameters import POSITIONAL_ONLY
from ..._objects.identity import module_of
from ..._objects.public_names import public_name
from ..._objects.signals import signal_signatures
from ..._objects.subject import Subject
from ..._signatures.scan import parse_bracketed, split_outside_brackets
from ..._signatures.tidy import tidy_form

_ORIGIN = Origin("signal")
#: Matches the names that C++ and Qt have for integers, such as ``uint``, ``qint64`` and ``long``.
_INTEGER = re.compile(r"u?(?:short|int|long)|qu?(?:int(?:8|16|32|64)|longlong)|qsizetype")
#: The remaining C++ types that Qt's binders convert to plain Python values, with their types.
_CONVERTED_TYPES = {
    **dict.fromkeys(("double", "float", "qreal"), "float"),
    **dict.fromkeys(("QVariant", "PyObject", "PyQt_PyObject"), "object"),
    "bool": "bool",
    "QString": "str",
    "QStringList": "list[str]",
    "QVariantList": "list",
    "QVariantMap": "dict",
}
#: The types that are other names for a list.
_LIST_ALIASES = {"QModelIndexList": "QList<QModelIndex>", "QObjectList": "QList<QObject*>"}


def signal_answer(subject: Subject) -> Answer:
    """Return a form for each overload of a signal, and its docstring if it has one of its own."""
    forms = []
    for signature in signal_signatures(subject.obj):
        cxx_types = filter(None, split_outside_brackets(signature.types, ","))
        parameters = tuple(
            Parameter(f"arg{index}", POSITIONAL_ONLY, _python_type(cxx_type, subject))
            for index, cxx_type in enumerate(cxx_types)
        )
        forms.append(tidy_form(Overload(parameters, origin=_ORIGIN)))
    found = Found(tuple(forms), prose.clean_docstring(subject.doc))
    return Answer(Rank.OBJECT_SIGNATURE, found)


def _python_type(cxx_type: str, subject: Subject) -> str:
    """Return the Python type for one of the subject's C++ types, or that type if none is known."""
    if _INTEGER.fullmatch(cxx_type):
        return "int"
    if cxx_type in _CONVERTED_TYPES:
        return _CONVERTED_TYPES[cxx_type]
    template = parse_bracketed(_LIST_ALIASES.get(cxx_type, cxx_type), "<")
    if template is not None:
        template_name, arguments = template
        if template_name in ("QList", "QVector") and len(arguments) == 1:
            return f"list[{_python_type(arguments[0], subject)}]"
        return cxx_type
    # An instance of a class is the same in Python, however C++ passes it.
    class_name = cxx_type.removeprefix("const ").rstrip("*&")
    for scope in _scopes(subject):
        cls = scope
        for part in class_name.split("::"):  # The name may be like ``QProcess::ExitStatus``.
            cls = safe_getattr(cls, part)
        if is_class(cls):
            return public_name(cls)
    return cxx_type


def _scopes(subject: Subject) -> Iterator[Any]:
    """Yield the places where a C++ name may be: the signal's class, its module, and Qt's modules.

    Importing one of Qt's modules also imports those whose classes it uses.
    """
    if subject.owner is not None:
        yield subject.owner
        yield sys.modules.get(module_of(subject.owner))
    qt_package = module_of(type(subject.obj)).rpartition(".")[0]
    for name in sorted(sys.modules):
        if name.startswith(f"{qt_package}.Qt"):
            yield sys.modules.get(name)
