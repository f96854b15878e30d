"""Standard output for the commands, which may be a closed pipe or a full disk.

In ``sphinx-overloads diff a b | head -1``, the reader stops early. The command must still run to
its end, because its exit status says whether a change is breaking.
"""

import errno
import os
from typing import Any, TextIO

from .._model import OverloadsError


class GuardedOutput:
    """A text stream that ignores a closed pipe, and reports any other failure as bad input."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        try:
            self._stream.write(text)
        except OSError as error:
            self._give_up(error)
        return len(text)

    def flush(self) -> None:
        try:
            self._stream.flush()
        except OSError as error:
            self._give_up(error)

    def _give_up(self, error: OSError) -> None:
        """Discard all further output, or Python would fail again when it flushes at exit."""
        os.dup2(os.open(os.devnull, os.O_WRONLY), self._stream.fileno())
        # Windows reports a closed pipe as an invalid argument.
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            raise OverloadsError(f"cannot write to standard output: {error.strerror}") from None
