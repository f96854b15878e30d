"""Read the docstrings of f2py, NumPy's binder for Fortran.

A routine has one form. The first line names the results and the parameters, with square brackets
around the optional ones. Their defaults are further down, in the prose::

    y,info = scale(x,[by,n])

    Wrapper for ``scale``.

    Other Parameters
    ----------------
    by : input float, optional
        Default: 2.0
    n : input int, optional
        Default: len(x)
"""

import re

from ..._model import UNKNOWN, Overload
from ..._objects.subject import Subject
from .base import Binder

#: Matches the first line of a docstring that f2py wrote.
_SIGNATURE = re.compile(
    r"(?:[\w,]++ = )?(?P<name>\w++)\((?P<required>[\w,]*+)(?:\[(?P<optional>[\w,]++)\])?\)"
    r"(?=\n\nWrapper for ``(?P=name)``)"
)
#: Matches a default that means the same in Python. Any other is an expression in C, such as
#: ``len(x)``, or ``(1.0, 0.0)`` for a complex number. The default of an array fills that array.
_LITERAL_DEFAULT = re.compile(
    r"^(?P<name>\w++) : input (?!rank-).*, optional\n"
    r" +Default: (?P<value>-?(?:0|[1-9]\d*+)(?:\.\d*+)?(?:e[-+]?\d++)?|'[\w ]*+'|\(\))$",
    re.MULTILINE,
)


class F2py(Binder):
    """Reads the Fortran routines that were bound with f2py."""

    name = "f2py"

    def recognises(self, subject: Subject) -> bool:
        # A library may have replaced the docstring with one that is written by hand.
        is_fortran = subject.native and type(subject.obj).__name__ == "fortran"
        return is_fortran and bool(_SIGNATURE.match(subject.doc))

    def normalise_docstring(self, doc: str) -> str:
        """Return the docstring with a first line such as ``scale(x, by=2.0, n=...)``.

        The names of the results are left out, because they are no types and the prose lists them.
        """
        signature = _SIGNATURE.match(doc)
        if signature is None:
            return doc
        defaults = dict(_LITERAL_DEFAULT.findall(doc))
        parameters = _split_names(signature["required"])
        for name in _split_names(signature["optional"] or ""):
            parameters.append(f"{name}={defaults.get(name, UNKNOWN)}")
        return f"{signature['name']}({', '.join(parameters)}){doc[signature.end() :]}"

    def has_receiver(self, form: Overload, subject: Subject) -> bool:
        # A routine is never a method, even if Fortran calls its first parameter ``self``.
        return False


def _split_names(text: str) -> list[str]:
    return [name for name in text.split(",") if name]


BINDER = F2py()
