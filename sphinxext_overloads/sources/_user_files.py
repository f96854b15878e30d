"""Read the schema files that the user names in the settings or on the command line.

The user may list files in this package's format and in that of PyTorch's ``native_functions.yaml``
together. This module tells them apart by their content, and passes each to the right source.
"""

import re
from collections.abc import Iterable

from .._model import Api
from ._files import InputError, read_text
from ._schema.document import parse_document
from ._schema.source import SchemaSource
from ._torch.source import AtenSource

#: Matches the start of a file in PyTorch's format, which is a YAML list whose first item starts
#: with ``- func:`` or ``- name:``. A file in this package's format is a mapping.
_PYTORCH_FORMAT = re.compile(
    r"(?:[ \t]*+(?:#[^\n]*+|---[^\n]*+|%[^\n]*+)?\n)*+"  # Blank lines, comments and YAML headers
    r"[ \xa0]*+-\s++[\"']?(?:func|name)\b"
)


def read_user_files(paths: Iterable[str], aten: AtenSource) -> SchemaSource:
    """Return a source with the entries of the files that are in this package's format.

    Files in PyTorch's format are added to *aten*, the source for PyTorch's operators. The returned
    source holds the problems of all the files, in either format.
    """
    unique_paths = dict.fromkeys(paths)
    return SchemaSource([_read_user_file(path, aten) for path in unique_paths])


def _read_user_file(path: str, aten: AtenSource) -> Api:
    """Return a file's entries and problems. For a file that goes to *aten*, only its problems."""
    try:
        text = read_text(path)
    except InputError as error:
        return Api(problems=[error.as_problem(path)])
    if _PYTORCH_FORMAT.match(text):
        return Api(problems=aten.add(path, text).problems)
    return parse_document(path, text)
