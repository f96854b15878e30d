"""From the names and paths on the command line to a registry and its subjects."""

import argparse
import contextlib
import difflib
import os
import pkgutil
import sys
import tempfile
from typing import Any

from .._model import OverloadsError
from .._model.loaded import MISSING
from .._objects.locate import import_name, try_import
from .._registry.lookup import look_up
from .._registry.registry import Registry
from .._registry.unimported import member_names
from ..sources._files import matching_files
from .terminal import complain


def source_paths(options: argparse.Namespace) -> tuple[list[str], list[str]]:
    """The schema files and the stub folders, as absolute paths."""
    schemas = []
    for pattern in options.schema:
        found = matching_files(pattern, os.getcwd())
        if not found:
            raise OverloadsError(f"--schema {pattern} matches no file")
        schemas += found
    for folder in options.stubs:
        if not os.path.isdir(folder):
            raise OverloadsError(f"--stubs {folder} is not a folder")
    return schemas, [os.path.abspath(folder) for folder in options.stubs]


def find(registry: Registry, name: str) -> Any:
    """The object, or ``MISSING`` for a name that only schemas or stubs know."""
    failure = None
    try:
        with contextlib.redirect_stdout(sys.stderr):
            obj = import_name(name)
    except (Exception, SystemExit) as error:
        obj, failure = MISSING, f"{name} cannot be imported: {type(error).__name__}: {error}"
    if obj is not MISSING:
        return obj
    entry = look_up(registry, name, MISSING).entry
    if entry.forms or entry.attribute or member_names(registry, name):
        return obj
    for problem in (*registry.user_schema.problems, *entry.problems):
        complain(f"warning: {problem}")
    raise OverloadsError(failure or f"there is no {name}{_nearest(registry, name)}")


def write_atomically(path: str, text: str) -> None:
    """A reader sees the old file or the new one, never a part of either."""
    target = os.path.realpath(path)
    try:
        if os.path.exists(target) and not os.path.isfile(target):
            raise OverloadsError(f"cannot write {path}: it is not a regular file")
        os.makedirs(os.path.dirname(target), exist_ok=True)
        with tempfile.TemporaryDirectory(
            dir=os.path.dirname(target), prefix=".overloads-"
        ) as folder:
            draft = os.path.join(folder, "draft")
            with open(draft, "w", encoding="utf-8", newline="\n") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            if os.path.exists(target):
                os.chmod(draft, os.stat(target).st_mode)
            os.replace(draft, target)
    except OSError as error:
        raise OverloadsError(f"cannot write {path}: {error.strerror}") from None


def _nearest(registry: Registry, name: str) -> str:
    """Advice on the first part of *name* that does not exist."""
    parts = name.split(".")
    for cut in range(len(parts) - 1, -1, -1):
        parent = ".".join(parts[:cut])
        obj = try_import(parent) if parent else MISSING
        choices = set(
            member_names(registry, parent) if parent else (m.name for m in pkgutil.iter_modules())
        )
        choices.update(dir(obj) if obj is not MISSING else ())
        if choices:
            near = difflib.get_close_matches(parts[cut], sorted(choices - {parts[cut]}), n=3)
            names = [".".join([*parts[:cut], each, *parts[cut + 1 :]]) for each in near]
            return f"; did you mean {' or '.join(names)}?" if names else ""
    return ""
