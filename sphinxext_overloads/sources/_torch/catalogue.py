"""Index the declarations in PyTorch's ``native_functions.yaml`` and ``deprecated.yaml`` by name.

The first file has an entry such as ``- func: neg(Tensor self) -> Tensor`` for each overload of each
operator. The second has the old signatures that Python still accepts, under the key ``name``.
Loading the files reads only the operator's name from each schema. The rest of a schema is parsed
when that name is looked up, which keeps the first look-up fast.

That look-up still has to read all 2,500 or so entries. PyTorch writes every entry in the same
simple layout, which regular expressions scan several times faster than a YAML parser::

    - func: neg(Tensor self) -> Tensor
      variants: function, method
      dispatch:
        CPU, CUDA: neg

A file that departs from this layout anywhere is read with a real YAML parser.
"""

import os
import re
from collections.abc import Iterator
from typing import NamedTuple

from ..._model import Origin, Overload, Problem, limits
from ..._signatures.scan import SignatureError
from .._files import InputError, read_text
from .._yaml import RefusedError, YamlReader
from .binding import Declaration, make_forms
from .grammar import parse_operator_name, parse_schema
from .recognise import METHOD
from .unbound import FALLBACK_SKIP_LIST, read_skip_list

#: The label of these files in ``Origin.source``. ATen is the name of PyTorch's tensor library.
SOURCE = "aten"

#: Matches the position before each line that starts an entry, such as ``- func: ...``.
_ENTRY_START = re.compile(r"^(?= *- +[\"']?(?:func|name)\b)", re.MULTILINE)
#: Finds the operator's name in an entry that is not valid YAML: ``neg`` in ``- func: [neg(``.
_OPERATOR_NAME = re.compile(r"(?:func|name)\W+(?P<name>\w+)")
#: Further declarations of a name are dropped. Each form may take two: itself and its out variant.
_MAX_DECLARATIONS = 2 * limits.FORMS + 1

#: The keys that affect the forms. ``_scan_entries`` ignores all other keys.
_NEEDED_KEYS = "func|name|variants|python_module|category_override|tags|autogen|aten"
#: Matches a line such as ``  variants: function, method  # Why.``, and captures the key and the
#: value without the comment.
_FIELD = re.compile(rf"\n  ({_NEEDED_KEYS}): +((?:[ \t]*+[^\s#]\S*+)*+)")
#: Matches the rest of a line, unless the value continues on a further indented line.
_REST_OF_VALUE = r"[^\n]*+(?!\n   ++[^#\s])"
#: Matches the line break before any line that is not of one of the kinds listed here.
_UNUSUAL_LINE = re.compile(
    r"\n(?!"
    r" *+(?:#|\n|\Z)"  # A comment or a blank line.
    rf"|- (?:func|name): ++\w{_REST_OF_VALUE}"  # An entry that starts with an unquoted schema.
    r"|   "  # A line that is nested under a key, as those under ``dispatch:`` are.
    r"|  - (?!func)"  # An item of a list under a key.
    rf"|  (?:{_NEEDED_KEYS}): ++[\w\[]{_REST_OF_VALUE}"  # A needed key with a one-line value.
    rf"|  (?!{_NEEDED_KEYS})\w++:"  # Any other key.
    r")"
)


class _YamlEntry(NamedTuple):
    """One item of the list that makes up a YAML file of PyTorch's."""

    line: int
    #: Each value is text, even if it is a list in the file.
    fields: dict[str, str]


class Catalogue:
    """The declarations of one file in PyTorch's format, and of the ``deprecated.yaml`` near it."""

    def __init__(self, path: str, text: str | None = None, generator: str | None = None) -> None:
        """Load the file at *path*, or its *text* if the caller has read that already.

        PyTorch's ``gen_python_functions.py`` lists the declarations that get no Python binding.
        *generator* is the path of the copy to use if none lies near the file.
        """
        self.problems: list[Problem] = []
        self.files = [path]
        #: The declarations of each pair of a namespace and a name.
        self._declarations: dict[tuple[str | None, str], list[Declaration]] = {}
        #: The names that have an unreadable entry. They get no forms, rather than only some.
        self._incomplete_names: set[str] = set()

        generator_folder = _find_generator_folder(path)
        if generator_folder:
            generator = os.path.join(generator_folder, "gen_python_functions.py")
        self._skip_list = FALLBACK_SKIP_LIST
        if generator:
            self._skip_list = read_skip_list(generator)

        self._load_file(path, text)
        deprecated_path = os.path.join(generator_folder or os.path.dirname(path), "deprecated.yaml")
        if os.path.isfile(deprecated_path) and not os.path.samefile(deprecated_path, path):
            self.files.append(deprecated_path)
            self._load_file(deprecated_path)

    def names(self) -> Iterator[tuple[str | None, str, Declaration]]:
        """Yield ``(namespace, name, declaration)`` for each declaration that is not deprecated."""
        for (namespace, name), declarations in self._declarations.items():
            for declaration in declarations:
                if not declaration.is_deprecated:
                    yield namespace, name, declaration

    def declarations(self, namespace: str | None, name: str) -> list[Declaration]:
        """Return the declarations of an operator. PyTorch's own have the namespace ``None``."""
        return self._declarations.get((namespace, name), [])

    def check_schemas(self, namespace: str | None, name: str) -> list[Problem]:
        """Parse the schemas of an operator, and return a problem for each one that is malformed."""
        problems = []
        for declaration in self.declarations(namespace, name):
            try:
                parse_schema(declaration.text)
            except SignatureError as error:
                origin = declaration.origin
                problems.append(Problem(f"{name}: bad schema: {error}", origin.file, origin.line))
        return problems

    def forms(self, location: str, name: str) -> tuple[Overload, ...]:
        """Return the forms that an operator has in Python, or raise ``SignatureError``.

        *location* is "method" for ``Tensor.name``, "function" for ``torch.name``, or a module
        such as "linalg".
        """
        if name in self._incomplete_names:
            raise SignatureError("one of its entries is not valid YAML")
        is_method = location == METHOD
        declarations = self.declarations(None, name)
        bound = [
            declaration
            for declaration in declarations
            if _is_current_in(declaration, location) and not self._is_skipped(name, declaration)
        ]
        # A deprecated entry names no location. It applies wherever a current entry is bound.
        if bound:
            deprecated = [declaration for declaration in declarations if declaration.is_deprecated]
            if is_method:
                # A method gets no out variants, because it never takes ``out``.
                deprecated = [each for each in deprecated if not parse_schema(each.text).outputs]
            bound += deprecated
        return make_forms(bound, is_method=is_method)

    def _is_skipped(self, name: str, declaration: Declaration) -> bool:
        """Return whether PyTorch's generator makes no Python binding for a declaration."""
        # The generator goes by C++ names, in which the out variant of ``add`` is ``add_out``.
        cpp_name = name
        if parse_schema(declaration.text).outputs:
            cpp_name = f"{name}_out"
        return self._skip_list.skips(cpp_name, declaration.text)

    def _load_file(self, path: str, text: str | None = None) -> None:
        """Add the declarations of one file, and record its faults in ``problems``."""
        try:
            if text is None:
                text = read_text(path)
            # Text that was copied from a web page may have no-break spaces for its spaces.
            text = text.replace("\xa0", " ")
            if _UNUSUAL_LINE.search("\n" + text):
                entries = list(self._parse_entries(path, text))
            else:
                entries = list(_scan_entries(text))
        except InputError as error:
            self.problems.append(error.as_problem(path))
            return
        for line, fields in entries:
            try:
                self._add_declaration(Origin(SOURCE, path, line), fields)
            except SignatureError as error:
                self.problems.append(Problem(f"bad schema: {error}", path, line))

    def _add_declaration(self, origin: Origin, fields: dict[str, str]) -> None:
        schema_text = fields.get("func") or fields.get("name")
        if not schema_text:
            raise SignatureError("the entry has no 'func'")
        declarations = self._declarations.setdefault(parse_operator_name(schema_text), [])
        if len(declarations) >= _MAX_DECLARATIONS:
            return
        # ``autogen: name.out`` asks the generator to derive an out variant. The generator binds
        # such a variant to Python only if the operator has the tag ``view_copy``.
        is_view_copy = "view_copy" in fields.get("tags", "")
        declaration = Declaration(
            schema_text,
            origin,
            variants=fields.get("variants", "function"),
            module=fields.get("python_module"),
            category=fields.get("category_override"),
            has_generated_out=is_view_copy and "out" in fields.get("autogen", ""),
            is_deprecated="func" not in fields,
            replacement=fields.get("aten", ""),
        )
        declarations.append(declaration)

    def _parse_entries(self, path: str, text: str) -> Iterator[_YamlEntry]:
        """Yield the entries of a file in any YAML layout.

        Each entry is parsed separately, so that a syntax error loses only the entry that has it.
        """
        reader = YamlReader()
        line = 1
        for entry_text in _ENTRY_START.split(text):
            try:
                for node in reader.read(entry_text, line).items or ():
                    fields = {}
                    for key, value in node.entries():
                        items = [item.text or "" for item in value.items or ()]
                        fields[key.text or ""] = value.text or ",".join(items)
                    if not node.is_blank:
                        yield _YamlEntry(node.line, fields)
            except RefusedError:
                raise  # The file exceeds a limit, so none of it is used.
            except InputError as error:
                self.problems.append(error.as_problem(path))
                if match := _OPERATOR_NAME.search(entry_text):
                    self._incomplete_names.add(match["name"])
            line += entry_text.count("\n")


def _scan_entries(text: str) -> Iterator[_YamlEntry]:
    """Yield the entries of a file that is in PyTorch's usual layout."""
    preamble, *entry_texts = f"\n{text}".split("\n- ")
    line = preamble.count("\n") + 1
    for entry_text in entry_texts:
        # The split removed the "- " before the first key. Indent that key like the others.
        fields = dict(_FIELD.findall(f"\n  {entry_text}"))
        yield _YamlEntry(line, fields)
        line += entry_text.count("\n") + 1


def _is_current_in(declaration: Declaration, location: str) -> bool:
    """Return whether a declaration is not deprecated, and puts its operator in *location*."""
    if declaration.is_deprecated:
        return False
    if declaration.module:
        return declaration.module == location
    return location in declaration.variants


def _find_generator_folder(path: str) -> str | None:
    """Return the folder with PyTorch's generator and ``deprecated.yaml``, if it is near *path*."""
    in_wheel = "../../autograd"
    in_source_tree = "../../../../tools/autograd"
    for relative_path in (in_wheel, in_source_tree):
        folder = os.path.normpath(os.path.join(os.path.dirname(path), relative_path))
        if os.path.isfile(os.path.join(folder, "deprecated.yaml")):
            return folder
    return None
