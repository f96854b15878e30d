"""Read the signatures of SWIG.

SWIG writes a Python module of *proxies*: functions that pass their arguments on to the compiled
module. The proxy of an overloaded function takes ``*args``. With SWIG's ``autodoc`` feature, its
docstring lists the forms, with C++ types before the names::

    set(Reed self) -> Reed
    set(Reed self, unsigned long n, std::string const & label) -> Reed

With the options ``-builtin`` and ``-fastproxy``, the compiled functions are exposed without
proxies, and have the same docstrings.
"""

import inspect
import re
import types

from ..._docstrings.signature_line import SignatureLine
from ..._model import Conversions, Origin, Overload, StubStyle
from ..._model.copying import copy_with
from ..._objects.identity import get_text_attribute, module_of, read_signature, unwrap_method
from ..._objects.native import proxy_module
from ..._objects.subject import Subject
from ..._signatures.bind import make_positional_only
from ..._signatures.receiver import without_def_receiver
from ..._signatures.tidy import tidy_form, tidy_unless_container
from .._from_inspect import form_from_signature
from .base import Binder

#: Matches the numpydoc section "Parameters" that SWIG can write below a signature.
_PARAMETERS_SECTION = re.compile(r"\AParameters\n-+\n(?:.+\n?)*\n*")


class Swig(Binder):
    """Reads the proxies and the compiled functions that SWIG generates."""

    name = "SWIG"
    identifying_text = re.compile(
        r"\A\s*+\w+\(\w+ self[,)]"  # A type before the receiver: "set(Reed self)"
        r"|^new_\w+\(.*\) -> \w+$"  # A constructor: "new_Reed(int n) -> Reed"
        r"|\A\s*+\w+\(.*std::\w+< ",  # A space inside a template: "f(std::vector< int > v)"
        re.MULTILINE,
    )
    stub_style = StubStyle.GENERATED
    conversions = Conversions(
        "swig",
        class_takes_none=True,
        container_marks=("__getitem__",),
        # Only the classes that wrap a standard container or a ``std::pair`` have these members.
        copied_container_marks=("get_allocator", "second"),
        nullable_type=re.compile(r"_ptr<|\*"),
        writes_bare_names=True,
    )

    def recognises(self, subject: Subject) -> bool:
        if type(subject.obj) is types.FunctionType:
            return subject.native  # Proxies are the only Python functions that count as native.
        if subject.kind == "class":
            return False
        # With ``-builtin``, the classes are compiled and have this metaclass.
        if type(subject.owner).__name__ == "SwigPyObjectType":
            return True
        # A compiled function is SWIG's if its module, such as ``_loom``, has a module of proxies.
        return bool(proxy_module(module_of(subject.obj)))

    def signature_names(self, subject: Subject) -> set[str]:
        """Return the usual names, and for a constructor also the name of its class.

        The compiled function behind ``Timer()`` is ``new_Timer``. Its docstring, and that of
        ``Timer.__init__``, may have signatures that start with ``Timer``.
        """
        names = super().signature_names(subject)
        function_name = get_text_attribute(subject.obj, "__name__")
        if function_name.startswith("new_"):
            names.add(function_name.removeprefix("new_"))
        if subject.owner is not None and function_name == "__init__":
            names.add(subject.owner.__name__)
        return names

    def is_form_after_prose(self, line: SignatureLine) -> bool:
        # A signature may follow the "Parameters" section of the previous form.
        return line.has_arrow or line.form.typed

    def correct_form(self, form: Overload, subject: Subject) -> Overload:
        if not form.parameters:
            # SWIG writes no "Parameters" section for this form, so the next signature follows
            # directly. The two forms then share the section, which is only about the next form.
            form = form.with_doc(_PARAMETERS_SECTION.sub("", form.doc))
        if _is_proxy_without_keywords(subject.obj):
            return make_positional_only(form)
        return form

    def tidy_for_display(self, form: Overload) -> Overload:
        # SWIG prints a C++ container, such as ``std::vector< int >``, only if it does not convert
        # it to a list.
        return tidy_form(form, tidy_unless_container)

    def declared_forms(self, subject: Subject) -> tuple[Overload, ...]:
        """Return the form of a proxy that names its parameters, which calls must then use."""
        proxy = unwrap_method(subject.obj)
        if type(proxy) is not types.FunctionType:
            return super().declared_forms(subject)
        if proxy.__code__.co_flags & inspect.CO_VARARGS:
            return ()
        form = without_def_receiver(form_from_signature(read_signature(proxy)), subject.kind)
        form = copy_with(form, origin=Origin(self.name))
        if not form.typed:
            return (form,)  # Its defaults are tidy already, and nothing else needs tidying.
        return (self.tidy_for_display(form),)


def _is_proxy_without_keywords(function: object) -> bool:
    """Return whether this is a Python function that takes ``*args`` but no ``**kwargs``."""
    if type(function) is not types.FunctionType:
        return False
    flags = function.__code__.co_flags
    return bool(flags & inspect.CO_VARARGS) and not flags & inspect.CO_VARKEYWORDS


BINDER = Swig()
