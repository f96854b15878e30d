"""The native object itself as a source: its docstring, and what else its binder recorded."""

from __future__ import annotations

from dataclasses import replace

from ..._docstrings import prose
from ..._model.loaded import attribute
from ..._objects.native import definer, is_native_function
from ..._objects.subject import Subject
from .._protocol import Found
from .base import Binder
from .boost import Boost
from .cython import Cython
from .nanobind import Nanobind
from .opencv import OpenCV
from .pybind11 import Pybind11
from .shiboken import Shiboken
from .sip import Sip
from .swig import Swig
from .vtk import Vtk

BINDERS = (Pybind11(), Nanobind(), Boost(), Swig(), Cython(), Sip(), Shiboken(), Vtk(), OpenCV())
BY_HAND = Binder()


def binder_of(subject: Subject) -> Binder:
    for binder in BINDERS:
        if binder.made(subject):
            return binder
    doc = subject.doc[:2000]
    return next((b for b in BINDERS if b.mark and b.mark.search(doc)), BY_HAND)


def read_object(subject: Subject, by_hand: bool = False) -> Found:
    """What the docstring says. For a class, that and what its constructor's says.

    With *by_hand*, the caller knows already that no binder wrote it.
    """
    own = (BY_HAND if by_hand else binder_of(subject)).read(subject)
    if subject.kind != "class":
        return own
    # The class's own prose is about the class, even below a list of constructor forms.
    forms, doc = own.forms, own.doc
    if len({form.doc for form in forms}) == 1:
        forms, doc = tuple(replace(f, doc="") for f in forms), prose.join(forms[0].doc, doc)
    if own.doubtful and not own.generated:
        return replace(own, forms=(), doc=prose.clean(subject.doc))
    for method in constructors(subject):
        found = binder_of(method).read(method)
        if any(not form.placeholder for form in found.forms) and not found.doubtful:
            shared = tuple(replace(f, doc=prose.join(found.doc, f.doc)) for f in found.forms)
            return replace(found, forms=shared, doc=prose.join(doc, *(f.doc for f in forms)))
    return replace(own, forms=forms, doc=doc)


def constructors(subject: Subject) -> list[Subject]:
    """The native ``__init__`` and ``__new__`` of a class."""
    found = []
    for name in ("__init__", "__new__"):
        owner, method = definer(subject.obj, name)[0], attribute(subject.obj, name)
        if owner is not object and is_native_function(method):
            qualname = f"{subject.qualname}.{name}"
            found.append(Subject(subject.module, qualname, method, owner, "method", native=True))
    return found


def is_generated(found: Found) -> bool:
    """Whether a binder wrote these forms, rather than a person."""
    return bool(found.forms) and found.forms[0].origin.source != BY_HAND.name


def declared(subject: Subject) -> Found | None:
    """What the object, or a class's constructor, records outside its docstring."""
    subjects = [subject, *(constructors(subject) if subject.kind == "class" else ())]
    return next(filter(None, (binder_of(each).declared(each) for each in subjects)), None)
