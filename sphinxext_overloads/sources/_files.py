"""Find and read the files that sources are made of, however an editor saved them."""

from __future__ import annotations

import codecs
import os

from .._model import OverloadsError, Problem, limits

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


class InputError(OverloadsError):
    """A fault at some line of the file being read."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line

    def problem(self, file: str, prefix: str = "") -> Problem:
        return Problem(f"{prefix}{self}", file, self.line)


def read_bytes(path: str) -> bytes:
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            raise InputError("cannot be read: it is not a regular file")
        with open(path, "rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}") from None
    if len(data) > limits.FILE_BYTES:
        raise InputError(f"the file is larger than the limit of {limits.FILE_BYTES >> 20} MiB")
    return data


def decode(data: bytes, declared: str = "utf-8") -> str:
    """The text of a file, with ``\\n`` for every line ending."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if encoding is None and 0 in data[:2]:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        text = data.decode(encoding or declared)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        cause = f"byte 0x{data[error.start]:02x} is not valid {error.encoding}"
        raise InputError(f"{cause}; save the file as UTF-8", line) from None
    except LookupError:
        raise InputError(f"unknown encoding {declared!r}", 1) from None
    return text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
