"""Helpers for what the commands print: colours, line width, messages and a progress line.

Colours, wrapping and progress are used only on a terminal, so output to a pipe or file is plain.
"""

from __future__ import annotations

import os
import re
import shutil
import sys
import time

from .._docstrings.prose import escape_controls
from .._signatures.scan import STRING

#: Matches the parts of a signature that may get a colour. In ``lib.f(x, y='a') -> int``, these
#: are ``lib.f``, ``x``, ``y`` and ``->``.
_SIGNATURE_PART = re.compile(
    # A string literal is matched whole, so that nothing inside it is coloured.
    rf"{STRING}"
    r"|(?P<function>\A[\w.]+)(?=\()"
    r"|(?<=[(\s*])(?P<parameter>\w+)(?=[:=,)])"
    r"|(?P<arrow>->)"
)
#: The ANSI code for each group of ``_SIGNATURE_PART``: bold cyan, yellow and faint.
_COLOUR_CODES = {"function": "1;36", "parameter": "33", "arrow": "2"}
#: This moves the cursor to the start of the line, and erases the line.
_CLEAR_LINE = "\r\x1b[K"

#: The progress line first appears after this many seconds, so that a quick command shows none.
_PROGRESS_DELAY = 0.2
#: The progress line is redrawn at most once in this many seconds.
_PROGRESS_INTERVAL = 0.1


def output_width() -> int | None:
    """Return the width of the terminal, or ``None`` if standard output is not a terminal."""
    if not sys.stdout.isatty():
        return None
    return shutil.get_terminal_size().columns


def colour_signature(signature: str) -> str:
    """Return the signature with ANSI colours, or unchanged if the output should have none."""
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return signature
    return _SIGNATURE_PART.sub(_colour_part, signature)


def _colour_part(match: re.Match[str]) -> str:
    """Return a match of ``_SIGNATURE_PART`` in its colour."""
    group_name = match.lastgroup
    if group_name is None:
        return match[0]
    if group_name == "parameter":
        # A parameter follows a bracket or a comma. The pattern also matches the ``int`` in
        # ``f(x: int)``, but a word after a colon, an equals sign or a bar is a type or a value.
        text_before = match.string[: match.start()].rstrip("* \n")
        if text_before[-1] not in "(,":
            return match[0]
    return f"\x1b[{_COLOUR_CODES[group_name]}m{match[0]}\x1b[0m"


def print_diagnostic(message: str) -> None:
    """Print an error, a warning or a notice on standard error, after the command's name."""
    print(f"sphinx-overloads: {escape_controls(message)}", file=sys.stderr)


def format_count(number: int, noun: str) -> str:
    """Return a number with its noun: ``1 form`` or ``1,200 forms``."""
    if number == 1:
        return f"1 {noun}"
    return f"{number:,} {noun}s"


class Progress:
    """A line on standard error that shows how far a long command has come.

    The line is redrawn in place, and is erased at the end of the ``with`` block. Nothing is
    printed unless standard error is a terminal.
    """

    def __init__(self) -> None:
        self._is_enabled = sys.stderr.isatty()
        self._next_draw_time = time.monotonic() + _PROGRESS_DELAY
        self._is_visible = False
        self._step_count = 0

    def __enter__(self) -> Progress:
        return self

    def __exit__(self, *exception_info: object) -> None:
        if self._is_visible:
            print(_CLEAR_LINE, end="", file=sys.stderr, flush=True)

    def step(self, name: str) -> None:
        """Count one step, and show the count and the name if the line is due to be redrawn."""
        self._step_count += 1
        if not self._is_enabled or time.monotonic() < self._next_draw_time:
            return
        self._next_draw_time = time.monotonic() + _PROGRESS_INTERVAL
        self._is_visible = True
        line = escape_controls(f"{self._step_count:,} {name}")
        # A line that fills the terminal's width would wrap, and could then not be erased.
        max_length = shutil.get_terminal_size().columns - 1
        print(_CLEAR_LINE + line[:max_length], end="", file=sys.stderr, flush=True)
