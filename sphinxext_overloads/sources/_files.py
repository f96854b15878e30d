"""Find and read the files that sources need, such as schemas and stubs.

People save these files in many encodings and with any line ending, and a file may be missing or
huge. Every such fault becomes an ``InputError``, which a source can report with its file and line.
"""

import gc
import glob
import importlib.util
import io
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager

from .._model import OverloadsError, Problem, limits

#: Some DOS programs put this character, Ctrl-Z, at the end of a text file.
_DOS_END_OF_FILE = "\x1a"
#: These paths name files that the shell has already opened, as it does for ``<(git show ...)``.
_OPEN_FILE_PREFIXES = ("/dev/fd/", "/proc/self/fd/", "/dev/stdin")


class InputError(OverloadsError):
    """A fault in the file that is being read, with its line number if that is known."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line

    def as_problem(self, file: str, prefix: str = "") -> Problem:
        """Return this error as a ``Problem`` in *file*, with *prefix* before its message."""
        return Problem(f"{prefix}{self}", file, self.line)


def read_text(path: str) -> str:
    r"""Return the text of a UTF-8, UTF-16 or UTF-32 file, with ``\n`` for every line ending.

    Raises ``InputError`` if the file cannot be read or decoded, or is too large.
    """
    data = _read_bytes(path)
    try:
        # Although it is made for JSON, this function tells UTF-8, UTF-16 and UTF-32 apart in any
        # text that starts with a byte-order mark or with ASCII characters.
        encoding = json.detect_encoding(data)
        if encoding == "utf-8" and path.endswith((".py", ".pyi")):
            # Python code may name another encoding in a comment such as ``# coding: latin-1``.
            text = importlib.util.decode_source(data)
        else:
            # Unlike ``bytes.decode``, a text stream also translates the line endings.
            text = io.TextIOWrapper(io.BytesIO(data), encoding).read()
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        cause = f"byte 0x{error.object[error.start]:02x} is not valid {error.encoding}"
        raise InputError(f"{cause}; save the file as UTF-8", line) from None
    except (SyntaxError, LookupError) as error:  # The encoding of a Python file cannot be used.
        raise InputError(f"{error}; save the file as UTF-8", line=1) from None
    return text.rstrip(_DOS_END_OF_FILE)


def _read_bytes(path: str) -> bytes:
    """Return the content of a regular file that is within the size limit."""
    try:
        # Opening a named pipe or a device could block for ever.
        is_special = os.path.exists(path) and not os.path.isfile(path)
        if is_special and not path.startswith(_OPEN_FILE_PREFIXES):
            raise InputError("cannot be read: it is not a regular file")
        with open(path, "rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}") from None
    if len(data) > limits.FILE_BYTES:
        raise InputError(f"the file is larger than the limit of {limits.FILE_BYTES // 2**20} MiB")
    return data


def matching_files(pattern: str, folder: str) -> list[str]:
    """Return the sorted paths that match a path or a glob pattern relative to *folder*."""
    # An existing path is taken literally, because its name may contain a character such as ``[``.
    literal_path = os.path.normpath(os.path.join(folder, pattern))
    if os.path.lexists(literal_path):
        return [literal_path]
    matches = glob.glob(pattern, root_dir=folder, recursive=True)
    paths = [os.path.normpath(os.path.join(folder, match)) for match in matches]
    return sorted(path for path in paths if os.path.isfile(path))


@contextmanager
def pause_garbage_collector() -> Iterator[None]:
    """Turn the garbage collector off while many lasting objects are made.

    Parsing a large file, for example, creates so many objects that the collector runs again and
    again. Its search for reference cycles takes longer than the parsing, and finds none.
    """
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
