"""Keep ``export`` from destroying what its output file holds.

The file may be something else altogether, such as ``conf.py``. Or it may be a good snapshot, while
a failed import has left the new one short: the next ``diff`` would then miss every change in the
missing modules.
"""

import os
import re
from collections.abc import Sequence

from .._model import Api, OverloadsError
from .._objects.packages import is_within
from ..sources._files import InputError, read_text
from ..sources._schema.document import read_schema
from .terminal import format_count

#: The paths that stand for standard output.
STANDARD_OUTPUT = ("-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1")


def is_stream(path: str) -> bool:
    """Return whether a path is a pipe, a device or an open descriptor, which cannot be replaced."""
    if re.fullmatch(r"/dev/stderr|/dev/fd/\d+|/proc/\w+/fd/\d+", path):
        return True
    return os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path))


def refuse_to_replace_other_file(path: str) -> None:
    """Raise ``OverloadsError`` if a file at *path* is neither empty nor a snapshot."""
    if not os.path.isfile(path):
        return
    try:
        text = read_text(path)
    except InputError as error:
        raise OverloadsError(f"{error.as_problem(path)}; the file is left as it was") from None
    if text.strip() and not re.search(r"^snapshot: true\b", text, re.MULTILINE):
        raise OverloadsError(
            f"{path} is not a snapshot, so it is left as it was. Delete it, or choose another file"
        )


def refuse_to_lose_entries(
    path: str, snapshot: Api, failed_modules: Sequence[str], failed_binaries: Sequence[str]
) -> None:
    """Raise ``OverloadsError`` if the file at *path* has entries from a module that failed.

    The entries of a public module stand under its own name. Those of a private binary, such as
    ``geo._core``, stand under the package that imports them, so any loss in that package counts.
    """
    if not (failed_modules or failed_binaries) or not os.path.isfile(path):
        return
    old_snapshot = read_schema(path)
    old_names = [name for name, entry in old_snapshot.items() if not entry.snapshot.is_reference]
    old_names += old_snapshot.aliases
    for module in failed_modules:
        # Whatever the new snapshot has under this module is only from stubs and schemas.
        _refuse_if_any(path, module, [name for name in old_names if is_within(name, module)])
    missing_names = [name for name in old_names if snapshot.find(name) is None]
    for binary in failed_binaries:
        package = _public_part_of(binary)
        _refuse_if_any(path, binary, [name for name in missing_names if is_within(name, package)])


def _refuse_if_any(path: str, module: str, lost_names: Sequence[str]) -> None:
    if lost_names:
        raise OverloadsError(
            f"{module} cannot be imported, so {path} would lose"
            f" {format_count(len(lost_names), 'name')}, such as {lost_names[-1]}; the file is left"
            " as it was. Mend the import, or delete the file to accept the loss"
        )


def _public_part_of(module: str) -> str:
    """Return ``geo.io`` for ``geo.io._reader``, and ``geo`` for the top-level module ``_geo``."""
    return module.lstrip("_").partition("._")[0]
