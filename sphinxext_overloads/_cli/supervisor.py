"""Run a command in a child process, so that a library cannot fake the command's result.

A library's import may crash, or may call ``os._exit(0)``. In one process, the second case would
look like a check that passed. So the child stores its exit status in shared memory when it has
really finished. If it dies first, the parent reports what the child was doing.
"""

import ctypes
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Sequence
from typing import Any

from .._objects.importing import WATCHER
from .terminal import print_diagnostic

_UNFINISHED = -1
_MAX_ACTIVITY_BYTES = 1000
#: An interrupted child has this many seconds to remove its temporary files.
_GRACE_PERIOD = 5

#: A function that takes the command line, runs the command, and returns its exit status.
Command = Callable[[Sequence[str]], int]


def run_supervised(command: Command, arguments: Sequence[str]) -> int:
    """Return the status of the command, or report how its process died and return 2."""
    # Forking is faster, and keeps the files that the shell has opened for ``<(...)``. It is safe
    # only on Linux.
    context: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    status = context.RawValue(ctypes.c_int, _UNFINISHED)
    activity = context.RawArray(ctypes.c_char, _MAX_ACTIVITY_BYTES)
    child = context.Process(target=_run_in_child, args=(command, arguments, status, activity))
    child.start()
    try:
        child.join()
    except KeyboardInterrupt:
        child.terminate()
        child.join(_GRACE_PERIOD)
        child.kill()
        raise
    if status.value != _UNFINISHED:
        return int(status.value)
    description = activity.value.decode(errors="replace") or "starting"
    if child.exitcode < 0:  # A negative code is the number of a signal.
        death = f"crashed ({signal.strsignal(-child.exitcode)})"
    else:
        death = f"exited with status {child.exitcode}"
    print_diagnostic(f"error: the process {death} while {description}")
    return 2


def _run_in_child(command: Command, arguments: Sequence[str], status: Any, activity: Any) -> None:
    """Run the command, and keep the shared *activity* and *status* up to date."""

    def store_activity(description: str) -> None:
        activity.value = description.encode(errors="replace")[: _MAX_ACTIVITY_BYTES - 1]

    WATCHER.on_activity = store_activity
    # Send whatever C code prints to standard error, and keep standard output for ``print``.
    stdout_descriptor = sys.stdout.fileno()
    private_descriptor = os.dup(stdout_descriptor)
    os.dup2(sys.stderr.fileno(), stdout_descriptor)
    sys.stdout = os.fdopen(private_descriptor, "w", encoding=sys.stdout.encoding)
    status.value = command(arguments)
