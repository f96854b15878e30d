"""Cython: the function's own code object, and the specialisations of a fused function."""

import inspect
import re
from dataclasses import replace
from typing import Any

from ..._model import Origin, Overload
from ..._model.loaded import attribute
from ..._model.parameters import VAR_POSITIONAL
from ..._objects.subject import Subject
from ..._signatures.receiver import as_member
from ..._signatures.tidy import tidy_type
from .._python import form_of
from .base import ByHand

#: With ``embedsignature``, a fused function shows the signature of its dispatcher.
_DISPATCHER = re.compile(r"\A[\w.]+\(signatures, args, kwargs, defaults\b.*\n*")


class Cython(ByHand):
    """Embedded signatures read like hand-written ones: they add types to the declared form."""

    def made(self, subject: Subject) -> bool:
        return type(subject.obj).__name__ in ("cython_function_or_method", "fused_cython_function")

    def clean(self, doc: str) -> str:
        return _DISPATCHER.sub("", doc)

    def declared(self, subject: Subject) -> tuple[Overload, ...]:
        if attribute(subject.obj, "__code__") is None:
            return ()
        form = as_member(form_of(inspect.signature(subject.obj)), subject.kind)
        if form.takes(VAR_POSITIONAL) and all(p.stars for p in form.parameters):
            return ()
        return _specialised(replace(form, origin=Origin("Cython")), subject.obj)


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
