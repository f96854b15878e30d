"""Replace a snapshot, a baseline or a set of stubs in one step.

A full disk or Ctrl-C must not leave half a file in place of a good one, and a Sphinx build that
runs at the same time must see either the old file or the new one.
"""

import contextlib
import os
import secrets
from collections.abc import Iterator, Mapping
from pathlib import Path

from .._model import OverloadsError


def write_atomically(path: str, text: str) -> None:
    """Write the text to a file, or raise ``OverloadsError`` and leave the file as it was."""
    write_all_atomically({path: text})


def write_all_atomically(texts: Mapping[str, str]) -> None:
    """Write each text to its path. No file is replaced until every text is safely on disk."""
    with contextlib.ExitStack() as cleanup:
        drafts = {}
        for path, text in texts.items():
            with reporting_failure(path):
                drafts[path] = _write_draft(path, text, cleanup)
        for path, draft in drafts.items():
            with reporting_failure(path):
                os.replace(draft, os.path.realpath(path))


@contextlib.contextmanager
def reporting_failure(path: str) -> Iterator[None]:
    """Turn an ``OSError`` into an ``OverloadsError`` which says that *path* cannot be written."""
    try:
        yield
    except OSError as error:
        raise OverloadsError(f"cannot write {path}: {error.strerror}") from None


def _write_draft(path: str, text: str, cleanup: contextlib.ExitStack) -> str:
    """Write the text to a temporary file with the permissions of *path*, and return its path."""
    # If the path is a symbolic link, replace the file that it points to and keep the link.
    target = os.path.realpath(path)
    if os.path.exists(target) and not os.path.isfile(target):
        raise OverloadsError(f"cannot write {path}: it is not a regular file")
    folder = os.path.dirname(target)
    os.makedirs(folder, exist_ok=True)
    # The draft is made near the target, because a rename works only within one file system.
    # ``tempfile`` would give it private permissions, which it would keep under its final name.
    draft = os.path.join(folder, f".overloads-{secrets.token_hex(8)}")
    with open(draft, "x", encoding="utf-8", newline="\n") as file:
        cleanup.callback(Path(draft).unlink, missing_ok=True)
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    if os.path.exists(target):
        os.chmod(draft, os.stat(target).st_mode)
    return draft
