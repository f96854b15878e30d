"""The schema files that the user names, in our format or in PyTorch's."""

import re
from collections.abc import Iterable

from .._model import Api
from ._files import InputError, read_text
from ._schema.document import parse_document
from ._schema.source import SchemaSource
from ._torch.source import AtenSource

#: Ours is a mapping; PyTorch's is a list.
_PYTORCH = re.compile(
    r"(?:[ \t]*+(?:#[^\n]*+|---[^\n]*+|%[^\n]*+)?\n)*+[ \xa0]*+-\s++[\"']?(?:func|name)\b"
)


def read_user_files(paths: Iterable[str], aten: AtenSource) -> SchemaSource:
    """Files in PyTorch's format go to *aten*; the result holds the problems of them all."""
    files = []
    for path in dict.fromkeys(paths):
        try:
            text = read_text(path)
        except InputError as error:
            files.append(Api(problems=[error.problem(path)]))
            continue
        if _PYTORCH.match(text):
            files.append(Api(problems=aten.add(path, text).problems))
        else:
            files.append(parse_document(path, text))
    return SchemaSource(files)
