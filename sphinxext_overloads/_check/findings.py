"""The kinds of drift that a check reports."""

from collections.abc import Sequence
from dataclasses import dataclass

from .._model import Problem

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
    "different-parameter": "the stub differs on whether a parameter is optional or keyword-only",
    "different-kind": "the stub differs on whether a member is static, a method or a property",
    "different-access": "the stub differs on whether a property can be set",
    "different-value": "the stub gives an enum member another value",
    "schema-extra-name": "a schema has an entry for a name that does not exist",
    "no-known-form": "no source knows a native callable",
    "unreadable": "a schema, stub or submodule cannot be read",
    "cxx-name": "the binder recorded a C++ name in place of a Python type",
    "unnamed-parameter": "the binder made up a parameter's name, such as arg0",
}
#: These are no drift. Leaving forms out of docstrings, for us to add, is the point of this package.
DEFAULT_CODES = frozenset(CODES) - {"docstring-lacks-form", "cxx-name", "unnamed-parameter"}


@dataclass(frozen=True, slots=True)
class Finding:
    code: str
    name: str
    message: str
    file: str | None = None
    line: int | None = None
    #: The parameter or form that it is about. With the code and name, it identifies the finding.
    about: str = ""
    suggestion: str | None = None

    @property
    def key(self) -> str:
        return " ".join(f"{self.code} {self.name} {self.about}".split())


def unreadable(problem: Problem) -> Finding:
    return Finding("unreadable", "", problem.message, problem.file, problem.line, problem.message)


def advice(likely: Sequence[str]) -> str:
    return f"; did you mean {likely[0]!r}?" if likely else ""
