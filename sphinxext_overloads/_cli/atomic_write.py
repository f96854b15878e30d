"""Replace a snapshot or a baseline file in one step.

A full disk or Ctrl-C must not leave half a file in place of a good one, and a Sphinx build that
runs at the same time must see either the old file or the new one.
"""

import os
import tempfile

from .._model import OverloadsError


def write_atomically(path: str, text: str) -> None:
    """Write the text to a file, or raise ``OverloadsError`` and leave the file as it was."""
    # If the path is a symbolic link, replace the file that it points to and keep the link.
    target = os.path.realpath(path)
    if os.path.exists(target) and not os.path.isfile(target):
        raise OverloadsError(f"cannot write {path}: it is not a regular file")
    try:
        _replace_file(target, text)
    except OSError as error:
        raise OverloadsError(f"cannot write {path}: {error.strerror}") from None


def _replace_file(target: str, text: str) -> None:
    """Write a draft, give it the permissions of the target, and rename it to the target."""
    folder = os.path.dirname(target)
    os.makedirs(folder, exist_ok=True)
    # The draft is made near the target, because a rename works only within one file system.
    with tempfile.TemporaryDirectory(dir=folder, prefix=".overloads-") as draft_folder:
        draft = os.path.join(draft_folder, "draft")
        with open(draft, "w", encoding="utf-8", newline="\n") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        if os.path.exists(target):
            os.chmod(draft, os.stat(target).st_mode)
        os.replace(draft, target)
