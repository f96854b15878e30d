"""The ``sphinx-overloads`` command.

Each subcommand is a module of this package with the subcommand's name. The module has the
functions ``add_arguments(parser)`` and ``run(options)``, and the first line of its docstring is
the subcommand's ``--help`` text.
"""

import argparse
import io
import os
import sys
import warnings
from collections.abc import Sequence

from .. import __version__
from .._model import OverloadsError
from . import check, diff, export, preview, show
from .inputs import add_source_arguments
from .terminal import print_diagnostic

_COMMANDS = (show, check, export, diff, preview)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status.

    The status is 0 for success, 1 for a finding, a breaking change or a failed build, and 2 for
    bad input.
    """
    options = _build_parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A docstring may have characters that the terminal's encoding lacks.
        sys.stdout.reconfigure(errors="backslashreplace")
    if os.getcwd() not in sys.path:
        # Let the installed script import from the current folder, as ``python -m`` does.
        sys.path.append(os.getcwd())
    try:
        # Looking at a library's attributes sets off its deprecation warnings.
        with warnings.catch_warnings(action="ignore"):
            status: int = options.run(options)
        # Flush here, so that a closed pipe raises its error inside this ``try``.
        sys.stdout.flush()
        return status
    except OverloadsError as error:
        print_diagnostic(f"error: {error}")
        return 2
    except BrokenPipeError:
        # The reader has stopped, as in ``sphinx-overloads show torch | head``. Discard the rest of
        # the output, or Python would fail again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 130  # Shells use this status for a program that Ctrl-C has stopped.


def _build_parser() -> argparse.ArgumentParser:
    """Return the parser of the command line, with a subparser for each subcommand."""
    parser = argparse.ArgumentParser(
        prog="sphinx-overloads",
        description="Show, check, export and compare the call forms of native functions.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    for module in _COMMANDS:
        _, _, name = module.__name__.rpartition(".")
        summary, _, _ = (module.__doc__ or "").partition("\n")
        subparser = subparsers.add_parser(name, help=summary, description=summary)
        # ``diff`` reads only its two snapshots, so it has no use for schemas or stubs.
        if module is not diff:
            add_source_arguments(subparser)
        module.add_arguments(subparser)
        subparser.set_defaults(run=module.run, command=name)
    return parser
