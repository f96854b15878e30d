"""Advice on a misspelt word."""

import difflib
from collections.abc import Collection


def suggestion(word: str, choices: Collection[str]) -> str:
    nearest = difflib.get_close_matches(word[:40].lower(), choices, n=1)
    return f"did you mean {nearest[0]!r}?" if nearest else f"use one of {', '.join(choices)}"
