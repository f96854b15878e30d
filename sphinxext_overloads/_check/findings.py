"""The record of one fault that ``check`` reports, and the codes for the kinds of fault."""

import difflib
from collections.abc import Iterable
from dataclasses import dataclass

from .._model import Problem

#: Each code, with the explanation that ``check --help`` prints for it.
CODES = {
    "unknown-parameter": "a docstring or stub names a parameter that no form has",
    "disputed-parameter": "a docstring and another claim disagree about a parameter",
    "different-default": "a docstring or stub gives another default",
    "keyword-not-taken": "a docstring, stub or schema offers keywords, and the function takes none",
    "wrong-count": "a docstring, stub or schema has more or fewer arguments than are taken",
    "stub-lacks-form": "a form is missing from the stub",
    "docstring-lacks-form": "a form is missing from the docstring",
    "stub-extra-form": "the stub has a form that the binary lacks",
    "stub-lacks-name": "a function, class, property or enum member is missing from the stub",
    "stub-extra-name": "the stub has a name that the binary lacks",
    "different-type": "the stub gives a parameter, result, property or constant another type",
    "different-parameter": "a stub or docstring is wrong on an optional or keyword-only parameter",
    "different-kind": "the stub differs on whether a member is static, a method or a property",
    "different-access": "the stub differs on whether a property can be set",
    "different-value": "the stub gives an enum member another value",
    "schema-extra-name": "a schema has an entry for a name that does not exist",
    "stale-snapshot": "a snapshot has other forms, types or values than the binary",
    "no-known-form": "no source knows a native callable",
    "unreadable": "a schema, stub or submodule cannot be read",
    "cxx-name": "the binder recorded a C++ name in place of a Python type",
    "unnamed-parameter": "the binder made up a parameter's name, such as arg0",
}
#: The codes that are reported unless the user selects others. The three that are left out do not
#: show a wrong statement: two are advice on the binding, and a docstring need not list the forms
#: that this package adds to the page.
DEFAULT_CODES = frozenset(CODES) - {"docstring-lacks-form", "cxx-name", "unnamed-parameter"}


@dataclass(frozen=True, slots=True)
class Finding:
    """One fault that a check found. ``check --json`` prints these fields under these names."""

    #: The kind of fault, which is a key of ``CODES``.
    code: str
    #: The dotted name of the object. It is empty if the fault is that something cannot be read.
    name: str
    message: str
    file: str | None = None
    line: int | None = None
    #: The parameter or form at fault. It tells apart findings with the same code and name.
    about: str = ""
    #: The name, default or type that was probably intended.
    suggestion: str | None = None

    @property
    def key(self) -> str:
        """Return the line that identifies this finding in a baseline file."""
        return " ".join(f"{self.code} {self.name} {self.about}".split())


class OptInFinding(Finding):
    """A finding that is rarely worth mending, and is reported only if its code is selected."""

    __slots__ = ()


def unreadable_finding(problem: Problem) -> Finding:
    """Return the finding for a schema, stub or submodule that could not be read."""
    return Finding(
        "unreadable", "", problem.message, problem.file, problem.line, about=problem.message
    )


def find_similar_name(name: str, choices: Iterable[str]) -> str | None:
    """Return the choice that *name* is probably a misspelling of, or ``None``."""
    matches = difflib.get_close_matches(name, choices, n=1)
    return matches[0] if matches else None


def did_you_mean(suggestion: str | None) -> str:
    """Return the text that ends a message with a suggested name, or ``""`` if there is none."""
    if suggestion is None:
        return ""
    return f"; did you mean {suggestion!r}?"
