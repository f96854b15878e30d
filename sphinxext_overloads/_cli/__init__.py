"""The ``sphinx-overloads`` command."""

import argparse
import functools
import io
import os
import sys
import warnings
from collections.abc import Sequence

from .. import __version__
from .._model import OverloadsError
from . import check, diff, export, preview, show
from .terminal import complain


def main(arguments: Sequence[str] | None = None) -> int:
    """Exit status: 0 for success, 1 for findings, a break or a failed build, 2 for bad input."""
    parser = argparse.ArgumentParser(
        prog="sphinx-overloads",
        description="Show, check, export and compare the call forms of native functions.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    sources = argparse.ArgumentParser(add_help=False)
    repeatable = functools.partial(sources.add_argument, action="append", default=[])
    repeatable("--schema", metavar="FILE", help="a schema file or glob; may be repeated")
    repeatable("--stubs", metavar="DIR", help="a folder of stubs; may be repeated")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for module in (show, check, export, diff, preview):
        summary = (module.__doc__ or "").partition("\n")[0]
        name = module.__name__.rpartition(".")[2]
        parents = [] if module is diff else [sources]
        command = commands.add_parser(name, parents=parents, help=summary, description=summary)
        module.add_arguments(command)
        command.set_defaults(run=module.run, command=name)
    options = parser.parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())  # So that it finds what ``python -m`` finds.
    try:
        # Looking at a library's attributes sets off its deprecation warnings.
        with warnings.catch_warnings(action="ignore"):
            status: int = options.run(options)
        sys.stdout.flush()
        return status
    except OverloadsError as error:
        complain(f"error: {error}")
        return 2
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 130
