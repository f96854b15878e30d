"""``--select``, ``--ignore`` and ``--baseline``, which ``check`` and ``diff`` share."""

import argparse
import os
from collections.abc import Collection, Iterable, Mapping
from typing import TypeVar

from .._check import Finding
from .._diff.changes import Change
from .._model import OverloadsError
from .._model.problems import suggestion
from ..sources._files import InputError, read_text
from . import terminal
from .inputs import write_atomically

_Reported = TypeVar("_Reported", Finding, Change)


def add_arguments(parser: argparse.ArgumentParser, codes: Mapping[str, str], noun: str) -> None:
    add = parser.add_argument
    add("--select", action="append", metavar="CODES", help="report only these, comma-separated")
    add("--ignore", action="append", metavar="CODES", help="do not report these")
    add("--baseline", metavar="FILE", help=f"accept the {noun}s in FILE; it is written if missing")
    add("--update-baseline", action="store_true", help=f"rewrite FILE with today's {noun}s")
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    width = max(map(len, codes)) + 2
    parser.epilog = "codes:\n" + "\n".join(f"  {c:{width}}{text}" for c, text in codes.items())


def in_baseline(count: int) -> str:
    return f", and {count:,} in the baseline" if count else ""


class Selection:
    def __init__(
        self, options: argparse.Namespace, codes: Collection[str], usual: Collection[str], noun: str
    ) -> None:
        """*usual* are the codes that are reported unless others are selected."""
        self._options, self._known, self._noun = options, codes, noun
        self._codes = (self._listed(options.select) or set(usual)) - self._listed(options.ignore)
        if options.update_baseline and not options.baseline:
            raise OverloadsError("--update-baseline needs --baseline FILE")

    def apply(self, found: Iterable[_Reported]) -> tuple[list[_Reported], int]:
        """What is to be reported, and how much more the baseline has."""
        unique = {each.key: each for each in found if each.code in self._codes}
        accepted = self._baseline(unique) if self._options.baseline else set()
        reported = [each for key, each in unique.items() if key not in accepted]
        return reported, len(unique) - len(reported)

    def _listed(self, arguments: list[str] | None) -> set[str]:
        codes = {code for each in arguments or () for code in each.replace(",", " ").split()}
        for code in sorted(codes):
            self._require(code)
        return codes

    def _require(self, code: str, place: str = "") -> None:
        if code not in self._known:
            advice = suggestion(code, self._known)
            raise OverloadsError(f"{place}unknown code {code[:40]!r}; {advice}")

    def _baseline(self, keys: Collection[str]) -> set[str]:
        """The accepted keys. They have no line numbers, so editing a file keeps them valid."""
        path, command = self._options.baseline, self._options.command
        if self._options.update_baseline or not os.path.lexists(path):
            noun = self._noun.capitalize()
            header = f"# {noun}s that sphinx-overloads {command} accepts: code, name and detail."
            write_atomically(path, "".join(f"{line}\n" for line in (header, *sorted(keys))))
            terminal.complain(f"wrote {terminal.counted(len(keys), self._noun)} to {path}")
            return set(keys)
        try:
            lines = [" ".join(line.split()) for line in read_text(path).split("\n")]
        except InputError as error:
            raise OverloadsError(str(error.problem(path))) from None
        for number, line in enumerate(lines, start=1):
            if line and not line.startswith("#"):
                self._require(line.split()[0], f"{path}:{number}: ")
        return set(lines)
