"""Choose which of the findings of ``check``, or of the changes of ``diff``, are reported.

``--select`` and ``--ignore`` choose by code. ``--baseline`` names a file of results that the user
has accepted, so that only new ones fail the command. Each line of that file is the ``key`` of one
result, such as ``stub-extra-name lib.gone``, and may end in a ``# comment``. A key has no line
number, so it stays valid when the user edits the stub.
"""

import argparse
import os
import re
from collections.abc import Collection, Iterable, Mapping
from typing import TypeVar

from .._check import Finding, OptInFinding
from .._diff.changes import Change
from .._model import OverloadsError
from .._model.problems import suggest_spelling
from ..sources._files import InputError, read_text
from . import terminal
from .atomic_write import write_atomically

_Result = TypeVar("_Result", Finding, Change)
#: An error message quotes at most this many characters of an unknown code.
_MAX_QUOTED_LENGTH = 40
#: A comment is looked for only at this many ``#`` signs of a baseline's line.
_MAX_COMMENT_STARTS = 20


def add_arguments(parser: argparse.ArgumentParser, codes: Mapping[str, str], noun: str) -> None:
    """Add the options that choose results, and list the *codes* at the end of the help text.

    *noun* is the command's word for a result: "finding" or "change".
    """
    parser.add_argument(
        "--select", action="append", metavar="CODES", help="report only these, comma-separated"
    )
    parser.add_argument("--ignore", action="append", metavar="CODES", help="do not report these")
    parser.add_argument("--baseline", metavar="FILE", help=f"accept the {noun}s in FILE")
    parser.add_argument(
        "--update-baseline", action="store_true", help=f"write FILE with today's {noun}s"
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
        self._header = (
            f"# {noun.capitalize()}s that sphinx-overloads {options.command} accepts: "
            "code, name and detail."
        )
        self._named_codes = self._parse_codes(options.select)
        selected_codes = self._named_codes or set(default_codes)
        self._reported_codes = selected_codes - self._parse_codes(options.ignore)
        if options.update_baseline and not options.baseline:
            raise OverloadsError("--update-baseline needs --baseline FILE")
        if options.select is not None and not self._named_codes:
            raise OverloadsError("--select needs at least one code")
        if not self._reported_codes:
            raise OverloadsError("--ignore leaves no code to report")
        path = options.baseline
        if path is not None and not options.update_baseline and not os.path.lexists(path):
            raise OverloadsError(
                f"the baseline {path} does not exist; to create it, add --update-baseline"
            )

    def select(self, results: Iterable[_Result]) -> tuple[list[_Result], int]:
        """Return the results to report, without duplicates, and how many the baseline hides."""
        all_keys = set()
        results_by_key = {}
        for result in results:
            all_keys.add(result.key)
            if isinstance(result, OptInFinding) and result.code not in self._named_codes:
                continue
            if result.code in self._reported_codes:
                results_by_key[result.key] = result
        accepted_keys = self._find_accepted_keys(results_by_key.keys(), all_keys)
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

    def _find_accepted_keys(self, reported_keys: Collection[str], all_keys: set[str]) -> set[str]:
        """Return the keys in the baseline, after writing it if it is to be updated.

        *all_keys* also has the keys of the results that are not selected.
        """
        path = self._options.baseline
        if not path:
            return set()
        if not self._options.update_baseline:
            return self._read_keys(path)

        lines = _read_lines(path) if os.path.lexists(path) else []
        if lines and self._header not in lines:
            self._read_keys(path)  # This refuses a file that is no baseline of this command.
        kept_lines = [line for line in lines if self._is_worth_keeping(line, all_keys)]
        new_keys = set(reported_keys)
        for line in kept_lines:
            new_keys.difference_update(_possible_keys(line))
        body = [line for line in kept_lines if line != self._header] + sorted(new_keys)
        write_atomically(path, "\n".join([self._header, *body]) + "\n")
        total = terminal.format_count(len(reported_keys), self._noun)
        terminal.print_diagnostic(f"wrote {total} to {path}")
        return set(reported_keys)

    def _is_worth_keeping(self, line: str, all_keys: set[str]) -> bool:
        """Return whether a line stays when the baseline is updated.

        A comment stays, and so does a result that still occurs. A line whose code is not selected
        stays too, because this run says nothing about it.
        """
        if not line.strip():
            return False
        code = line.split()[0]
        if code.startswith("#") or not all_keys.isdisjoint(_possible_keys(line)):
            return True
        return code in self._all_codes and code not in self._reported_codes

    def _read_keys(self, path: str) -> set[str]:
        """Return the keys in a baseline file. Raise if a line does not start with a known code."""
        keys = set()
        for line_number, line in enumerate(_read_lines(path), start=1):
            words = line.split()
            if words and not words[0].startswith("#"):
                self._validate_code(words[0], message_prefix=f"{path}:{line_number}: ")
                keys.update(_possible_keys(line))
        return keys


def _read_lines(path: str) -> list[str]:
    try:
        return read_text(path).split("\n")
    except InputError as error:
        raise OverloadsError(str(error.as_problem(path))) from None


def _possible_keys(line: str) -> list[str]:
    """Return a baseline's line as it is, and cut off at each ``#`` that may start a comment.

    A key may have a ``#`` of its own, as in ``(separator=' # ')``, so each cut is a candidate.
    """
    text = " ".join(line.split())
    comment_starts = [match.start() for match in re.finditer(" ?#", text)]
    return [text, *(text[:start] for start in comment_starts[:_MAX_COMMENT_STARTS])]
