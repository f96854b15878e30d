"""Choose which of the findings of ``check``, or of the changes of ``diff``, are reported.

``--select`` and ``--ignore`` choose by code. ``--baseline`` names a file of results that the user
has accepted, so that only new ones fail the command. Each line of that file is the ``key`` of one
result, such as ``stub-extra-name lib.gone``. A key has no line number, so it stays valid when the
user edits the stub.
"""

import argparse
import os
from collections.abc import Collection, Iterable, Mapping
from typing import TypeVar

from .._check import Finding
from .._diff.changes import Change
from .._model import OverloadsError
from .._model.problems import suggest_spelling
from ..sources._files import InputError, read_text
from . import terminal
from .atomic_write import write_atomically

_Result = TypeVar("_Result", Finding, Change)
#: An error message quotes at most this many characters of an unknown code.
_MAX_QUOTED_LENGTH = 40


def add_arguments(parser: argparse.ArgumentParser, codes: Mapping[str, str], noun: str) -> None:
    """Add the options that choose results, and list the *codes* at the end of the help text.

    *noun* is the command's word for a result: "finding" or "change".
    """
    parser.add_argument(
        "--select", action="append", metavar="CODES", help="report only these, comma-separated"
    )
    parser.add_argument("--ignore", action="append", metavar="CODES", help="do not report these")
    parser.add_argument(
        "--baseline", metavar="FILE", help=f"accept the {noun}s in FILE; it is written if missing"
    )
    parser.add_argument(
        "--update-baseline", action="store_true", help=f"rewrite FILE with today's {noun}s"
    )
    column_width = max(len(code) for code in codes) + 2
    rows = [f"  {code.ljust(column_width)}{explanation}" for code, explanation in codes.items()]
    parser.epilog = "\n".join(["codes:", *rows])
    # The default formatter would run the rows together into one paragraph.
    parser.formatter_class = argparse.RawDescriptionHelpFormatter


def describe_baselined(count: int) -> str:
    """Return the end of a summary line, such as ``", and 3 in the baseline"``, or ``""`` for 0."""
    if not count:
        return ""
    return f", and {count:,} in the baseline"


class Selector:
    """Applies ``--select``, ``--ignore`` and ``--baseline`` to the results of a command."""

    def __init__(
        self,
        options: argparse.Namespace,
        all_codes: Collection[str],
        default_codes: Collection[str],
        noun: str,
    ) -> None:
        """Check the options, so that bad input is reported before the command does its work.

        *default_codes* are reported if there is no ``--select``. *noun* is the command's word for
        a result: "finding" or "change".
        """
        self._options = options
        self._all_codes = all_codes
        self._noun = noun
        selected_codes = self._parse_codes(options.select) or set(default_codes)
        self._reported_codes = selected_codes - self._parse_codes(options.ignore)
        if options.update_baseline and not options.baseline:
            raise OverloadsError("--update-baseline needs --baseline FILE")

    def select(self, results: Iterable[_Result]) -> tuple[list[_Result], int]:
        """Return the results to report, without duplicates, and how many the baseline hides."""
        results_by_key = {
            result.key: result for result in results if result.code in self._reported_codes
        }
        accepted_keys = self._find_accepted_keys(results_by_key.keys())
        reported = [result for key, result in results_by_key.items() if key not in accepted_keys]
        return reported, len(results_by_key) - len(reported)

    def _parse_codes(self, arguments: list[str] | None) -> set[str]:
        """Return the codes of a repeatable option: ``["a,b", "c"]`` gives ``{"a", "b", "c"}``."""
        codes = set()
        for argument in arguments or ():
            codes.update(argument.replace(",", " ").split())
        for code in sorted(codes):
            self._validate_code(code)
        return codes

    def _validate_code(self, code: str, message_prefix: str = "") -> None:
        """Raise ``OverloadsError`` if the command has no such code."""
        if code not in self._all_codes:
            quoted_code = repr(code[:_MAX_QUOTED_LENGTH])
            advice = suggest_spelling(code, self._all_codes)
            raise OverloadsError(f"{message_prefix}unknown code {quoted_code}; {advice}")

    def _find_accepted_keys(self, current_keys: Collection[str]) -> set[str]:
        """Return the keys in the baseline, after writing it if it is missing or to be updated."""
        path = self._options.baseline
        if not path:
            return set()
        if self._options.update_baseline or not os.path.lexists(path):
            self._write_baseline(path, current_keys)
            return set(current_keys)
        return self._read_baseline(path)

    def _write_baseline(self, path: str, keys: Collection[str]) -> None:
        header = (
            f"# {self._noun.capitalize()}s that sphinx-overloads {self._options.command} accepts: "
            "code, name and detail."
        )
        write_atomically(path, "\n".join([header, *sorted(keys)]) + "\n")
        terminal.print_diagnostic(f"wrote {terminal.format_count(len(keys), self._noun)} to {path}")

    def _read_baseline(self, path: str) -> set[str]:
        """Return the keys in a baseline file. Raise if a line does not start with a known code."""
        try:
            text = read_text(path)
        except InputError as error:
            raise OverloadsError(str(error.as_problem(path))) from None
        keys = set()
        for line_number, line in enumerate(text.split("\n"), start=1):
            words = line.split()
            if words and not words[0].startswith("#"):
                self._validate_code(words[0], message_prefix=f"{path}:{line_number}: ")
                keys.add(" ".join(words))
        return keys
