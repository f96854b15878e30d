"""OpenCV: untyped lines with optional brackets, and Doxygen prose behind a dot."""

import re
import textwrap
from dataclasses import replace

from ..._model import Overload, StubStyle
from ..._objects.identity import module_of
from ..._objects.subject import Subject
from .base import Binder, home_class

_DOT = re.compile(r"^\.(?: {1,3}|$)", re.MULTILINE)
_STAR = re.compile(r"^ *+\*(?: |$)", re.MULTILINE)
#: These two commands of Doxygen's only mark a text, and say nothing.
_NOISE = re.compile(r"[@\\](?:overload\b *|brief +)")


class OpenCV(Binder):
    name = "OpenCV"
    mark = re.compile(r"\A\w+\([^\n]*\) -> [\w, ]+\n\.(?: |$)")
    stub_style = StubStyle.GENERATED

    def made(self, subject: Subject) -> bool:
        home = module_of(home_class(subject) or subject.obj) or subject.module
        return home.partition(".")[0] == "cv2"

    def clean(self, doc: str) -> str:
        return _NOISE.sub("", _DOT.sub("    ", doc))

    def refine(self, form: Overload, subject: Subject) -> Overload:
        doc = _STAR.sub("", form.doc) if form.doc.startswith("*") else form.doc
        first, _, rest = doc.strip().partition("\n")
        # What follows the arrow are the names of the results, not their types.
        returns = "None" if form.returns == "None" else None
        return replace(form, returns=returns, doc=f"{first}\n{textwrap.dedent(rest)}".strip())


BINDER = OpenCV()
