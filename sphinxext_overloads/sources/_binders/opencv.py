"""Read the docstrings of OpenCV.

A signature has no types, and square brackets enclose its optional parameters. The prose is the C++
function's Doxygen comment, with a dot at the start of each line::

    blur(src, ksize[, dst[, anchor]]) -> dst
    .   @brief Blurs an image.
    .
    .   @param src The input image.
"""

import re
import textwrap
from dataclasses import replace

from ..._model import Overload, StubStyle
from ..._objects.subject import Subject
from .base import Binder
from .class_clues import home_module_name

#: Matches the dot, and the spaces after it, that OpenCV puts before each line of prose.
_LEADING_DOT = re.compile(r"^\.(?: {1,3}|$)", re.MULTILINE)
#: Matches the star that starts each line of a C++ block comment.
_LEADING_STAR = re.compile(r"^ *+\*(?: |$)", re.MULTILINE)
#: Matches the Doxygen commands ``@overload`` and ``@brief``, which tell a reader nothing. Doxygen
#: also accepts a backslash in place of the ``@``.
_DOXYGEN_MARKER = re.compile(r"[@\\](?:overload\b *|brief +)")


class OpenCV(Binder):
    """Reads the functions and classes of the ``cv2`` package."""

    name = "OpenCV"
    # Matches a signature such as "blur(src) -> dst" if the next line starts with a dot.
    identifying_text = re.compile(r"\A\w+\([^\n]*\) -> [\w, ]+\n\.(?: |$)")
    stub_style = StubStyle.GENERATED

    def recognises(self, subject: Subject) -> bool:
        # The ``__module__`` of an OpenCV function may be ``None``. The module in which the function
        # was found is used then.
        module_name = home_module_name(subject) or subject.module
        return module_name.partition(".")[0] == "cv2"

    def normalise_docstring(self, doc: str) -> str:
        """Return the docstring with indentation in place of the dots, and no Doxygen markers."""
        doc = _LEADING_DOT.sub("    ", doc)
        return _DOXYGEN_MARKER.sub("", doc)

    def correct_form(self, form: Overload, subject: Subject) -> Overload:
        # OpenCV writes the names of the results after the arrow, as in ``-> retval, dst``. They
        # are not types, so only ``-> None`` is kept.
        if form.returns != "None":
            form = replace(form, returns=None)
        # The prose still has the stars and the indentation of the C++ comment. Stars are only
        # removed if the first line has one. Otherwise they may be a list's bullets.
        doc = form.doc
        if doc.startswith("*"):
            doc = _LEADING_STAR.sub("", doc)
        first_line, _, rest = doc.strip().partition("\n")
        return form.with_doc(f"{first_line}\n{textwrap.dedent(rest)}".strip())


BINDER = OpenCV()
