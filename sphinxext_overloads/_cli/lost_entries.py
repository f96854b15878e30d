"""Keep ``export`` from replacing a good snapshot with one that a failed import has left short.

A library that is built without one of its dependencies still imports in part. Its snapshot would
then lack whole modules, and the next ``diff`` would miss every change in them.
"""

import os
from collections.abc import Sequence

from .._model import Api, OverloadsError
from .._objects.packages import is_within
from ..sources._schema.document import read_schema
from .terminal import format_count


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
