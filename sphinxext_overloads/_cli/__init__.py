"""The ``sphinx-overloads`` command.

Each subcommand is a module of this package with the subcommand's name. The module has the
functions ``add_arguments(parser)`` and ``run(options)``, and the first line of its docstring is
the subcommand's ``--help`` text. The subcommands share the other modules:

- ``inputs.py`` turns arguments into files and objects, and ``selection.py`` chooses what to report.
- ``terminal.py`` formats output, ``standard_output.py`` copes with a closed pipe, and
  ``shortfall.py`` says if a library has recorded little.
- ``atomic_write.py`` replaces files safely, and ``supervisor.py`` runs a command in a child.
"""

import argparse
import contextlib
import importlib
import io
import os
import signal
import sys
import warnings
from collections.abc import Sequence

from .. import __version__
from .._model import OverloadsError
from ..sources._files import pause_garbage_collector
from .inputs import add_source_arguments
from .standard_output import GuardedOutput
from .supervisor import run_supervised
from .terminal import print_diagnostic

_COMMANDS = ("show", "check", "export", "diff", "stubs", "preview")
#: These commands import a library into the process that decides their exit status.
_SUPERVISED_COMMANDS = ("show", "check", "export", "stubs")
#: Shells use this status for a program that Ctrl-C has stopped.
_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status.

    The status is 0 for success, 1 for a finding, a breaking change or a failed build, and 2 for
    bad input. Without *arguments*, the command runs as a program: it reads ``sys.argv``, handles
    ``SIGTERM``, and imports libraries in a child process.
    """
    try:
        if arguments is None:
            return _run_as_program(sys.argv[1:])
        return _run(arguments)
    except KeyboardInterrupt:
        return _INTERRUPTED


def _run_as_program(arguments: Sequence[str]) -> int:
    options = _build_parser(arguments).parse_args(arguments)
    if sys.stdout is None:
        print_diagnostic("error: cannot write to standard output: it is closed")
        return 2
    _treat_sigterm_as_interrupt()
    if options.command in _SUPERVISED_COMMANDS:
        return run_supervised(_run_in_child_process, arguments)
    return _run(arguments)


def _run_in_child_process(arguments: Sequence[str]) -> int:
    _treat_sigterm_as_interrupt()
    return main(arguments)


def _treat_sigterm_as_interrupt() -> None:
    """Make ``SIGTERM`` raise ``KeyboardInterrupt``, so that temporary folders are removed."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)


def _run(arguments: Sequence[str]) -> int:
    """Run the command in this process, and return its exit status."""
    options = _build_parser(arguments).parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A docstring may have characters that the terminal's encoding lacks.
        sys.stdout.reconfigure(errors="backslashreplace")
    if os.getcwd() not in sys.path:
        # Let the installed script import from the current folder, as ``python -m`` does.
        sys.path.append(os.getcwd())
    output = GuardedOutput(sys.stdout)
    try:
        # Looking at a library's attributes sets off its deprecation warnings.
        with warnings.catch_warnings(action="ignore"), contextlib.redirect_stdout(output):
            # What a command makes is needed until it ends, so there is no garbage to look for.
            is_brief = options.command != "preview"
            with pause_garbage_collector() if is_brief else contextlib.nullcontext():
                status: int = options.run(options)
        output.flush()
    except OverloadsError as error:
        print_diagnostic(f"error: {error}")
        return 2
    return status


def _build_parser(arguments: Sequence[str]) -> argparse.ArgumentParser:
    """Return the parser of the command line. Only the subcommand that it names is imported."""
    parser = argparse.ArgumentParser(
        prog="sphinx-overloads",
        description="Show, check, export and compare the call forms of native functions.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    for name in [each for each in arguments[:1] if each in _COMMANDS] or _COMMANDS:
        module = importlib.import_module(f".{name}", __name__)
        summary, _, _ = (module.__doc__ or "").partition("\n")
        subparser = subparsers.add_parser(name, help=summary, description=summary)
        # ``diff`` reads no stubs, and gives ``--schema`` a meaning of its own.
        if name != "diff":
            add_source_arguments(subparser)
        module.add_arguments(subparser)
        subparser.set_defaults(run=module.run, command=name)
    return parser
