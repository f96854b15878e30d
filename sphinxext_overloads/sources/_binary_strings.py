"""Read C strings from a compiled library, without loading or running any of it.

Some libraries record their signatures only as text for their own use: PyTorch in the strings of
its argument parser, and SWIG in its error messages.
"""

import re
from collections.abc import Sequence

#: The file is read in pieces of this size, because a binary may have hundreds of megabytes.
_PIECE_BYTES = 2**18


def read_strings(path: str, marks: Sequence[re.Pattern[bytes]]) -> list[list[bytes]]:
    """Return, for each of the *marks*, the strings in the file that have a match of it.

    A string is all that lies between two zero bytes. The file is read once, and the search is fast
    if each mark starts with a literal character that is rare in machine code.
    """
    strings: list[list[bytes]] = [[] for _ in marks]
    unfinished = b""
    with open(path, "rb") as file:
        while piece := file.read(_PIECE_BYTES):
            data = unfinished + piece
            limit = data.rfind(b"\0") + 1
            unfinished = data[limit:][-_PIECE_BYTES:]
            for mark, found in zip(marks, strings, strict=True):
                end = 0
                while match := mark.search(data, end, limit):
                    end = data.find(b"\0", match.start())
                    found.append(data[data.rfind(b"\0", 0, match.start()) + 1 : end])
    return strings
