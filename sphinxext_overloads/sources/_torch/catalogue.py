"""The declarations in ``native_functions.yaml`` and ``deprecated.yaml``, by name."""

import os
import re
from collections.abc import Iterator

from ..._model import Origin, Overload, Problem, limits
from ..._signatures.scan import SignatureError
from .._files import InputError, read_text
from .._yaml import Reader, RefusedError
from .binding import Declaration, bound_forms
from .grammar import operator_name, parse_schema
from .unbound import FALLBACK, Unbound, read_unbound

SOURCE = "aten"
_Fields = tuple[int, dict[str, str]]

_ENTRY = re.compile(r"^(?= *- +[\"']?(?:func|name)\b)", re.MULTILINE)
_NAME = re.compile(r"(?:func|name)\W+(\w+)")
_WANTED = "func|name|variants|python_module|category_override|tags|autogen|aten"
_FIELD = re.compile(rf"\n  ({_WANTED}): +((?:[ \t]*+[^\s#]\S*+)*+)")
_ONE_LINE = r"[^\n]*+(?!\n   ++[^#\s])"
#: Any line that PyTorch's own layout lacks, which takes a YAML parser to read.
_UNUSUAL = re.compile(
    rf"\n(?! *+(?:#|\n|\Z)|- (?:func|name): ++\w{_ONE_LINE}|   |  - (?!func)"
    rf"|  (?:{_WANTED}): ++[\w\[]{_ONE_LINE}|  (?!{_WANTED})\w++:)"
)


class Catalogue:
    def __init__(self, path: str, text: str | None = None, generator: str | None = None) -> None:
        """*generator* is the one to go by if none lies near the file."""
        self.problems: list[Problem] = []
        self.files = [path]
        self._declarations: dict[tuple[str | None, str], list[Declaration]] = {}
        #: Names with an entry that could not be read, whose other entries are not all its forms.
        self._broken: set[str] = set()
        tools = _tools_folder(path)
        generator = os.path.join(tools, "gen_python_functions.py") if tools else generator
        self._unbound: Unbound = read_unbound(generator) if generator else FALLBACK
        self._read(path, text)
        deprecated = os.path.join(tools or os.path.dirname(path), "deprecated.yaml")
        if os.path.isfile(deprecated) and not os.path.samefile(deprecated, path):
            self.files.append(deprecated)
            self._read(deprecated, None)

    def names(self) -> Iterator[tuple[str | None, str, Declaration]]:
        for (namespace, name), declarations in self._declarations.items():
            for declaration in declarations:
                if not declaration.deprecated:
                    yield namespace, name, declaration

    def declarations(self, namespace: str | None, name: str) -> list[Declaration]:
        return self._declarations.get((namespace, name), [])

    def faults(self, namespace: str | None, name: str) -> list[Problem]:
        """Schemas are parsed when they are first asked for, so this is when they can fail."""
        problems = []
        for declaration in self.declarations(namespace, name):
            try:
                parse_schema(declaration.text)
            except SignatureError as error:
                origin = declaration.origin
                problems.append(Problem(f"{name}: bad schema: {error}", origin.file, origin.line))
        return problems

    def forms(self, place: str, name: str) -> tuple[Overload, ...]:
        """*place* is "method", "function" or a ``python_module``. Raises ``SignatureError``."""
        if name in self._broken:
            raise SignatureError("one of its entries is not valid YAML")
        method = place == "method"
        declared = self.declarations(None, name)
        kept = [
            d
            for d in declared
            if not d.deprecated
            and (d.module == place if d.module else place in d.variants)
            and not self._is_unbound(name, d)
        ]
        if kept and len(kept) < len(declared):
            kept += [
                d
                for d in declared
                if d.deprecated and not (method and parse_schema(d.text).outputs)
            ]
        return bound_forms(kept, method)

    def _is_unbound(self, name: str, declaration: Declaration) -> bool:
        name += "_out" if parse_schema(declaration.text).outputs else ""
        return self._unbound.skips(name, declaration.text)

    def _read(self, path: str, text: str | None) -> None:
        try:
            text = (read_text(path) if text is None else text).replace("\xa0", " ")
            unusual = _UNUSUAL.search("\n" + text)
            entries = list(self._parsed(path, text) if unusual else _scanned(text))
        except InputError as error:
            self.problems.append(error.problem(path))
            return
        for line, fields in entries:
            try:
                self._add(Origin(SOURCE, path, line), fields)
            except SignatureError as error:
                self.problems.append(Problem(f"bad schema: {error}", path, line))

    def _add(self, origin: Origin, fields: dict[str, str]) -> None:
        text = fields.get("func") or fields.get("name")
        if not text:
            raise SignatureError("the entry has no 'func'")
        declarations = self._declarations.setdefault(operator_name(text), [])
        if len(declarations) <= 2 * limits.FORMS:
            # Of the generated ``out`` variants, only those of view copies reach Python.
            generated = "view_copy" in fields.get("tags", "") and "out" in fields.get("autogen", "")
            declarations.append(
                Declaration(
                    text,
                    origin,
                    fields.get("variants", "function"),
                    fields.get("python_module"),
                    fields.get("category_override"),
                    generated,
                    deprecated="func" not in fields,
                    replacement=fields.get("aten", ""),
                )
            )

    def _parsed(self, path: str, text: str) -> Iterator[_Fields]:
        """Entry by entry, so that a fault costs only the entry that has it."""
        reader, line = Reader(), 1
        for piece in _ENTRY.split(text):
            try:
                for entry in reader.read(piece, line).items or ():
                    fields = {
                        key.text or "": value.text
                        or ",".join(i.text or "" for i in value.items or ())
                        for key, value in entry.entries()
                    }
                    if not entry.blank:
                        yield entry.line, fields
            except RefusedError:
                raise
            except InputError as error:
                self.problems.append(error.problem(path))
                self._broken.update(_NAME.findall(piece)[:1])
            line += piece.count("\n")


def _scanned(text: str) -> Iterator[_Fields]:
    """The entries of a file in PyTorch's own layout: several times faster than a YAML parser."""
    line = 0
    for piece in f"\n{text}".split("\n- "):
        if line:
            yield line, dict(_FIELD.findall(f"\n  {piece}"))
        line += piece.count("\n") + 1


def _tools_folder(path: str) -> str | None:
    """The folder with the generator and ``deprecated.yaml``, in a wheel or a source tree."""
    for relative in ("../../autograd", "../../../../tools/autograd"):
        folder = os.path.normpath(os.path.join(os.path.dirname(path), relative))
        if os.path.isfile(os.path.join(folder, "deprecated.yaml")):
            return folder
    return None
