"""The record of one change between two releases, and the codes for the kinds of change."""

from dataclasses import dataclass

#: The codes of the changes that break callers, each with its explanation for ``diff --help``.
#: The order matters: a form that breaks for several reasons is reported under the earliest code.
BREAKING = {
    "name-removed": "a function, class, module, property, enum member or constant is gone",
    "base-removed": "a class no longer derives from a base, or an enum is no longer an integer",
    "form-removed": "a form is gone, and the others do not take its calls",
    "parameter-removed": "a parameter is gone",
    "parameter-renamed": "a parameter that could be named has another name",
    "parameter-moved": "a positional parameter has another place",
    "parameter-required": "a parameter lost its default, or a new one has none",
    "parameter-keyword-only": "a parameter can no longer be passed by position",
    "parameter-positional-only": "a parameter can no longer be named",
    "type-narrowed": "a parameter or a setter no longer takes a type that it took",
    "setter-removed": "a property can no longer be set",
    "getter-removed": "a property can no longer be read",
    "value-changed": "an enum member has another value",
    "kind-changed": "a member is used in another way, such as a property that became a method",
}
#: The codes of the changes after which every use that worked still works.
NOT_BREAKING = {
    "name-added": "a name is new",
    "import-removed": "a compiled module no longer imports a name for its own use",
    "form-added": "a form is new",
    "parameter-added": "an optional parameter is new",
    "parameter-relaxed": "a parameter can be left out, named or passed by position, and could not",
    "type-changed": "a parameter or a setter has another type, which may still take the old values",
    "setter-added": "a property can be set, and could not",
    "default-changed": "a parameter has another default",
    "return-changed": "a result, a property or a constant has another type",
    "constant-changed": "a constant has another value",
    "deprecated": "a form is deprecated, and was not",
}
CHANGE_CODES = BREAKING | NOT_BREAKING


@dataclass(frozen=True, slots=True)
class Change:
    """One change that the ``diff`` command reports."""

    #: The dotted name of the callable or attribute that changed.
    name: str
    #: The kind of change, which is a key of ``CHANGE_CODES``.
    code: str
    message: str
    #: The form or attribute in the old and in the new release, as text.
    old: str | None = None
    new: str | None = None
    #: A call that the old release took and the new one refuses, such as ``lib.f(<a>, <b>)``.
    example: str | None = None

    @property
    def breaking(self) -> bool:
        return self.code in BREAKING

    @property
    def key(self) -> str:
        """Return the line that identifies this change in a baseline file."""
        return " ".join(f"{self.code} {self.name} {self.old or ''} => {self.new or ''}".split())
