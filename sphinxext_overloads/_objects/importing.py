"""Import a library's modules on behalf of a command, and notice what goes wrong.

Importing runs the library's code, which may print, change the current folder, raise any exception
or end the process. None of that may change what a command writes or which status it returns.
"""

import contextlib
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from importlib.machinery import EXTENSION_SUFFIXES, PathFinder

from .._model import OverloadsError


class FatalImportError(OverloadsError):
    """An import raised an exception that is meant to stop the program, such as a Rust panic."""


class ImportWatcher:
    """Records the modules of a library that Python starts to import, including indirect imports.

    The watcher is a finder on ``sys.meta_path`` that never finds anything.
    """

    def __init__(self) -> None:
        #: This is called with words such as "importing geo.io" before any code of the library
        #: runs. If the process then dies, the last words say where.
        self.on_activity: Callable[[str], None] = lambda description: None
        self._requested_name = ""
        self._started_binaries: list[str] = []

    @contextlib.contextmanager
    def importing(self, name: str) -> Iterator[None]:
        """Shield the command from the import of *name* that the ``with`` block does.

        An ordinary exception or ``SystemExit`` passes through, for the caller to report. Any other
        exception, apart from Ctrl-C, becomes a ``FatalImportError``.
        """
        self._requested_name = name
        self.on_activity(f"importing {name}")
        sys.meta_path.insert(0, self)
        try:
            # Entering the current folder makes ``chdir`` return to it afterwards.
            with contextlib.redirect_stdout(sys.stderr), contextlib.chdir(os.getcwd()):
                yield
        except (Exception, SystemExit, KeyboardInterrupt):
            raise
        except BaseException as error:
            raise FatalImportError(describe_failure(name, error)) from None
        finally:
            if self in sys.meta_path:
                sys.meta_path.remove(self)
            self.on_activity(f"reading {name}")

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> None:
        """Note that Python is about to import the module *name*, and leave that to the others."""
        package = self._requested_name.partition(".")[0]
        if name.partition(".")[0] not in (package, f"_{package}"):
            return
        spec = PathFinder.find_spec(name, path)
        if spec is None:
            return
        if name != self._requested_name:
            self.on_activity(f"importing {self._requested_name}, after starting to import {name}")
        if spec.origin and spec.origin.endswith(tuple(EXTENSION_SUFFIXES)):
            self._started_binaries.append(name)

    def take_failed_binaries(self) -> list[str]:
        """Return the compiled modules that have failed to import since the last call.

        These include a module whose ``ImportError`` the library has caught and hidden.
        """
        names = dict.fromkeys(self._started_binaries)
        self._started_binaries = []
        return [name for name in names if name not in sys.modules]


#: The watcher of this process. Imports are global, so there is only one.
WATCHER = ImportWatcher()


def describe_failure(name: str, error: BaseException) -> str:
    """Return one line that names a module and the exception that its import raised."""
    cause = f"{type(error).__name__}: {error}".partition("\n")[0]
    return f"{name} cannot be imported: {cause}"
