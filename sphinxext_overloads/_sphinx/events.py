"""autodoc's two events, and the names in the directives that it generates."""

import re
from typing import Any, NamedTuple

SIGNATURE, DOCSTRING = "autodoc-process-signature", "autodoc-process-docstring"


class Options(dict[str, Any]):
    """What listeners expect autodoc's options to look like."""

    def __getattr__(self, name: str) -> Any:
        return self.get(name.replace("_", "-"))


class Event(NamedTuple):
    """What both of autodoc's events say of an object."""

    what: str
    name: str
    obj: Any
    options: Any

    def option(self, name: str) -> Any:
        if isinstance(self.options, dict):
            return self.options.get(name)
        return getattr(self.options, name.replace("-", "_"), None)

    def lists(self, option: str, member: str) -> bool:
        """Whether an option such as ``members`` names the member, or stands for all."""
        listed = self.option(option)
        return listed is not None and listed is not True and member in listed


def full_name(directive: Any) -> str:
    """The name that a generated directive describes, or "" for one that a person wrote."""
    module = directive.options.get("module")
    return f"{module}.{bare_name(directive)}" if module else ""


def bare_name(directive: Any) -> str:
    return re.split(r"[^\w.]", directive.arguments[0])[0]
