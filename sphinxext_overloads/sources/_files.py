"""Read the files that sources are made of, however an editor saved them."""

import gc
import glob
import importlib.util
import io
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager

from .._model import OverloadsError, Problem, limits


class InputError(OverloadsError):
    """A fault at some line of the file being read."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line

    def problem(self, file: str, prefix: str = "") -> Problem:
        return Problem(f"{prefix}{self}", file, self.line)


def _read_bytes(path: str) -> bytes:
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


def read_text(path: str) -> str:
    """The text of a file, with ``\\n`` for every line ending."""
    data = _read_bytes(path)
    encoding = json.detect_encoding(data)
    try:
        if encoding == "utf-8" and path.endswith((".py", ".pyi")):
            text = importlib.util.decode_source(data)  # It may have a coding line.
        else:
            text = io.TextIOWrapper(io.BytesIO(data), encoding).read()
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        cause = f"byte 0x{error.object[error.start]:02x} is not valid {error.encoding}"
        raise InputError(f"{cause}; save the file as UTF-8", line) from None
    except (SyntaxError, LookupError) as error:
        raise InputError(f"{error}; save the file as UTF-8", 1) from None
    return text.rstrip("\x1a")  # How DOS ends a file.


def matching_files(pattern: str, folder: str) -> list[str]:
    """The files that a path or a glob names, seen from *folder*."""
    literal = os.path.normpath(os.path.join(folder, pattern))
    if os.path.lexists(literal):
        return [literal]
    found = glob.glob(pattern, root_dir=folder, recursive=True)
    paths = (os.path.normpath(os.path.join(folder, path)) for path in found)
    return sorted(filter(os.path.isfile, paths))


@contextmanager
def collector_paused() -> Iterator[None]:
    """The tree of a file has no cycles, yet searching it for some takes longer than building it."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()
