"""Read the schema files that the user names in the settings or on the command line.

The user may list files in this package's format and in that of PyTorch's ``native_functions.yaml``
together. They are told apart by their content.
"""

from collections.abc import Callable, Iterable

from .._model import Api, Problem
from ._files import InputError, read_text
from ._schema.document import parse_document
from ._schema.source import SchemaSource


def read_user_files(
    paths: Iterable[str], offer: Callable[[str, str], list[Problem] | None]
) -> SchemaSource:
    """Return a source with the entries of the files in this package's format, and all problems.

    Each path and text goes to *offer* first, which returns ``None`` unless another source takes it.
    """
    files = []
    for path in dict.fromkeys(paths):
        try:
            text = read_text(path)
        except InputError as error:
            files.append(Api(problems=[error.as_problem(path)]))
            continue
        problems = offer(path, text)
        files.append(parse_document(path, text) if problems is None else Api(problems=problems))
    return SchemaSource(files)
