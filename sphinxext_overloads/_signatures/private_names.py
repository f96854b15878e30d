"""Find the names in a type that a reader cannot look up."""

from .scan import dotted_names

#: This is what the author of a stub writes for a type that nobody has worked out yet.
_UNKNOWN_TYPE = "Incomplete"


def private_names(text: str | None) -> set[str]:
    """Return the last part of each such name: ``_Side`` for ``list[lib._Side]``."""
    if not text or ("_" not in text and _UNKNOWN_TYPE not in text):
        return set()
    names = (match[1].rpartition(".")[2] for match in dotted_names(text))
    return {name for name in names if name.startswith("_") or name == _UNKNOWN_TYPE}
