"""Colour, width, progress and messages. Each adapts to whether a person is watching."""

from __future__ import annotations

import os
import re
import shutil
import sys
import time

from .._docstrings.prose import escape_controls
from .._signatures.scan import STRING

_PARTS = re.compile(rf"{STRING}|(\A[\w.]+)(?=\()|(?<=[(\s*])(\w+)(?=[:=,)])|(->)")
_COLOURS = {1: "1;36", 2: "33", 3: "2"}


def width() -> int | None:
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else None


def coloured(signature: str) -> str:
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return signature

    def paint(match: re.Match[str]) -> str:
        # A word after a colon, an equals sign or a bar is a type or a value, not a parameter.
        if not match.lastindex or (
            match.lastindex == 2 and signature[: match.start()].rstrip("* \n")[-1] not in "(,"
        ):
            return match[0]
        return f"\x1b[{_COLOURS[match.lastindex]}m{match[0]}\x1b[0m"

    return _PARTS.sub(paint, signature)


def complain(message: str) -> None:
    print(f"sphinx-overloads: {escape_controls(message)}", file=sys.stderr)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


class Progress:
    """One line on standard error that is rewritten in place, and only on a terminal."""

    def __init__(self) -> None:
        self._due = time.monotonic() + 0.2 if sys.stderr.isatty() else float("inf")
        self._shown = False
        self._count = 0

    def __enter__(self) -> Progress:
        return self

    def __exit__(self, *error: object) -> None:
        if self._shown:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)

    def step(self, name: str) -> None:
        self._count += 1
        if time.monotonic() >= self._due:
            self._due, self._shown = time.monotonic() + 0.1, True
            line = escape_controls(f"{self._count:,} {name}")[
                : shutil.get_terminal_size().columns - 1
            ]
            print(f"\r\x1b[K{line}", end="", file=sys.stderr, flush=True)
