"""Cython: the function's own code object, and the specialisations of a fused function."""

import ast
import inspect
import re
import sys
from dataclasses import replace
from typing import Any

from ..._model import Origin, Overload
from ..._model.loaded import attribute
from ..._objects.identity import module_of
from ..._objects.native import binary_of, is_binding_builtin
from ..._objects.subject import Subject
from ..._signatures.receiver import as_member
from ..._signatures.scan import union
from ..._signatures.tidy import tidy_type
from .._python import form_of
from .base import ByHand, home_class

#: With ``embedsignature``, a fused function shows the signature of its dispatcher.
_DISPATCHER = re.compile(r"\A[\w.]+\(signatures, args, kwargs, defaults\b.*\n*")
_EMBEDDED = re.compile(r"[\w.]+\(.*")
#: Cython takes ``bytes`` where other binders take text, and a number for one character.
_C_STRING = re.compile(
    r"(?<![\w:] )\b(?:const )?(?:(?:(?:un)?signed )?char \*|string &?)(?=\w+[,=)])"
)
_C_CHAR = re.compile(r"(?<![\w:] )\bchar (?=\w+[,=)])")
#: A parameter that is declared as in C, such as ``double pitch``.
_DECLARATION = re.compile(r"(?:\(|, )(?:[\w.]++ )++[*&]?\w++[=,)]")


class Cython(ByHand):
    """Embedded signatures read like hand-written ones: they add types to the declared form."""

    def made(self, subject: Subject) -> bool:
        home = module_of(home_class(subject) or subject.obj)
        return is_binding_builtin(subject.obj) or _is_cython_module(home)

    def clean(self, doc: str) -> str:
        doc = _DISPATCHER.sub("", doc)
        if not (line := _EMBEDDED.match(doc)):
            return doc
        return _C_CHAR.sub("int ", _C_STRING.sub("bytes ", line[0])) + doc[line.end() :]

    def refine(self, form: Overload, subject: Subject) -> Overload:
        """``str name=None`` takes ``None``, though its declaration does not say so."""
        parameters = (
            replace(p, annotation=union([p.annotation, "None"]))
            if p.default == "None" and p.annotation and p.annotation not in ("object", "Any")
            else p
            for p in form.parameters
        )
        return replace(form, parameters=tuple(parameters))

    def declared(self, subject: Subject) -> tuple[Overload, ...]:
        if not is_binding_builtin(subject.obj):
            return super().declared(subject)
        if attribute(subject.obj, "__code__") is None:
            return ()
        form = as_member(form_of(inspect.signature(subject.obj)), subject.kind)
        return _specialised(replace(form, origin=Origin("Cython")), subject.obj)

    def is_garbled(self, signature: str) -> bool:
        return bool(_DECLARATION.search(signature))

    def accessor(self, subject: Subject) -> tuple[Overload, ...]:
        if is_binding_builtin(subject.obj):
            return self.declared(subject)
        return super().accessor(subject)

    def field(self, name: str, doc: str) -> tuple[str | None, str]:
        """``embedsignature`` puts a line such as ``Kiln.heat: 'int'`` before the prose."""
        line = re.match(rf"(?:\w+\.)*{re.escape(name)}: (.+)(?:\n\n|\n?\Z)", doc)
        if not line:
            return None, doc
        try:
            ast.parse(line[1], mode="eval")
        except (SyntaxError, ValueError):
            return None, doc  # This is prose that opens with the field's name.
        annotation = re.sub(r"'(?:const )?char \*'|'string'", "bytes", line[1])
        return tidy_type(annotation), doc[line.end() :]


def _is_cython_module(name: str) -> bool:
    module = sys.modules.get(name)
    # Of compiled modules, only Cython's have ``__test__``.
    return bool(binary_of(module) and "__test__" in vars(module))


def _specialised(form: Overload, function: Any) -> tuple[Overload, ...]:
    """One form a specialisation, where it is certain which parameter takes which type.

    A key such as ``"int|double"`` lists one type for each fused type, in order. It does not
    name the parameters, nor say whether they are arrays of that type.
    """
    keys = [key.split("|") for key in attribute(function, "__signatures__") or ()]
    # Cython puts this helper in every module that has a typed buffer.
    buffers = "__pyx_unpickle_Enum" in function.__globals__
    if not keys or buffers or len(keys[0]) != len(form.parameters):
        return (form,)
    return tuple(
        replace(
            form,
            parameters=tuple(
                replace(p, annotation=tidy_type(name))
                for p, name in zip(form.parameters, key, strict=True)
            ),
        )
        for key in keys
    )


BINDER = Cython()
