"""Cython: the function's own code object, and the specialisations of a fused function."""

import ast
import inspect
import re
import sys
from dataclasses import replace
from typing import Any

from ..._model import Origin, Overload
from ..._model.loaded import safe_getattr
from ..._objects.convention import is_settable
from ..._objects.identity import class_dict, get_text_attribute, module_of
from ..._objects.native import binary_of, is_binding_builtin
from ..._objects.subject import Subject
from ..._signatures.receiver import without_def_receiver
from ..._signatures.scan import join_union
from ..._signatures.tidy import tidy_type
from .._python import form_of
from .base import HandWritten, home_class

#: With ``embedsignature``, a fused function shows the signature of its dispatcher.
_DISPATCHER_PARAMETERS = "(signatures, args, kwargs, defaults"
_DISPATCHER = re.compile(rf"\A[\w.]+{re.escape(_DISPATCHER_PARAMETERS)}\b.*\n*")
_EMBEDDED = re.compile(r"[\w.]+\(.*")
#: Cython takes ``bytes`` where other binders take text, and a number for one character.
_C_STRING = re.compile(
    r"(?<![\w:] )\b(?:const )?(?:(?:(?:un)?signed )?char \*|string &?)(?=\w+[,=)])"
)
_C_CHAR = re.compile(r"(?<![\w:] )\bchar (?=\w+[,=)])")
#: The same types where they stand alone, and those of the embedded signature's result.
_C_STRING_TYPE = re.compile(r"(?:const )?(?:(?:(?:un)?signed )?char ?(?:\*|\[\d+\])|string ?&?)")
_RESULT = re.compile(r"(?<=\) -> )[\w *&]+$")
#: A parameter that is declared as in C, such as ``double pitch``.
_DECLARATION = re.compile(r"(?:\(|, )(?:[\w.]++ )++[*&]?\w++[=,)]")
_PICKLE_METHOD = "__reduce_cython__"


class Cython(HandWritten):
    """Embedded signatures read like hand-written ones: they add types to the declared form."""

    def made(self, subject: Subject) -> bool:
        home = module_of(home_class(subject) or subject.obj)
        return is_binding_builtin(subject.obj) or _is_cython_module(home)

    def clean(self, doc: str) -> str:
        doc = _DISPATCHER.sub("", doc)
        if not (line := _EMBEDDED.match(doc)):
            return doc
        signature = _C_CHAR.sub("int ", _C_STRING.sub("bytes ", line[0]))
        signature = _RESULT.sub(lambda result: _converted(result[0]), signature)
        return signature + doc[line.end() :]

    def refine(self, form: Overload, subject: Subject) -> Overload:
        """``str name=None`` takes ``None``, though its declaration does not say so."""
        parameters = (
            replace(p, annotation=join_union([p.annotation, "None"]))
            if p.default == "None" and p.annotation and p.annotation not in ("object", "Any")
            else p
            for p in form.parameters
        )
        return replace(form, parameters=tuple(parameters))

    def declared(self, subject: Subject) -> tuple[Overload, ...]:
        if not is_binding_builtin(subject.obj):
            return super().declared(subject)
        if safe_getattr(subject.obj, "__code__") is None:
            return ()
        try:
            signature = inspect.signature(subject.obj)
        except (TypeError, ValueError):
            return ()  # It wraps a builtin that has no signature.
        form = without_def_receiver(form_of(signature), subject.kind)
        return _specialised(replace(form, origin=Origin("Cython")), subject.obj)

    def is_garbled(self, signature: str) -> bool:
        return signature.startswith(_DISPATCHER_PARAMETERS) or bool(_DECLARATION.search(signature))

    def accessor(self, subject: Subject) -> tuple[Overload, ...]:
        if is_binding_builtin(subject.obj):
            return self.declared(subject)
        return super().accessor(subject)

    def field(self, subject: Subject) -> tuple[str | None, str]:
        """Read the line such as ``Kiln.heat: 'int'`` that ``embedsignature`` puts first."""
        doc, name = subject.doc, re.escape(subject.attribute)
        line = re.match(rf"((?:\w+\.)*){name}: (.+)(?:\n\n|\n?\Z)", doc)
        if not line:
            return None, doc
        class_name, written = line.groups()
        try:
            ast.parse(written, mode="eval")
        except (SyntaxError, ValueError):
            return None, doc  # This is prose that opens with the field's name.
        is_c_type = written.startswith("'") and written.endswith("'")
        # An author may write ``size: bytes`` too, and mean something else by it.
        if not (class_name or is_c_type or _embeds_type_of(subject)):
            return None, doc
        if is_c_type and (converted := _converted(written[1:-1])) != written[1:-1]:
            written = converted
        return tidy_type(written), doc[line.end() :]


def _converted(c_type: str) -> str:
    """Return what Cython makes of a C character or string. Any other type stays as it is."""
    if c_type in ("char", "const char"):
        return "int"
    return "bytes" if _C_STRING_TYPE.fullmatch(c_type) else c_type


def _embeds_type_of(field: Subject) -> bool:
    """Return whether ``embedsignature`` writes a line such as ``size: bytes`` for this field."""
    assert field.owner is not None
    members = class_dict(field.owner)
    # Nobody writes the docstring of the method that Cython adds for pickle, so it is the best sign.
    names = [_PICKLE_METHOD] if _PICKLE_METHOD in members else list(members)
    for name in names:
        doc = get_text_attribute(members[name], "__doc__")
        if doc.startswith(f"{name}(self"):
            return True
        if doc.startswith(f"{field.owner.__name__}.{name}(self"):
            # In this format, only a ``cdef public`` field has a line without its class's name.
            return is_settable(field.obj) is not False
    return False


def _is_cython_module(name: str) -> bool:
    module = sys.modules.get(name)
    # Of compiled modules, only Cython's have ``__test__``.
    return bool(binary_of(module) and "__test__" in vars(module))


def _specialised(form: Overload, function: Any) -> tuple[Overload, ...]:
    """One form a specialisation, where it is certain which parameter takes which type.

    A key such as ``"int|double"`` lists one type for each fused type, in order. It does not
    name the parameters, nor say whether they are arrays of that type.
    """
    keys = [key.split("|") for key in safe_getattr(function, "__signatures__") or ()]
    # Cython puts this helper in every module that has a typed buffer.
    buffers = "__pyx_unpickle_Enum" in function.__globals__
    if not keys or buffers or len(keys[0]) != len(form.parameters):
        return (form,)
    return tuple(
        replace(
            form,
            parameters=tuple(
                replace(p, annotation=tidy_type(_converted(name)))
                for p, name in zip(form.parameters, key, strict=True)
            ),
        )
        for key in keys
    )


BINDER = Cython()
