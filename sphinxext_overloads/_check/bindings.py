"""What a binding could tell its users better: C++ names, and parameters without a name."""

import re
from collections.abc import Iterable, Iterator, Sequence

from .._model import Overload
from .._signatures.align import is_unnamed
from .._signatures.cxx import is_cxx
from .findings import Finding

_CXX_NAME = re.compile(r"\w+(?:::\w+)+")
#: Of the special methods, only these are called with arguments that people write.
_CALLED = ("__init__", "__new__", "__call__")


def check_binding(name: str, forms: Sequence[Overload]) -> Iterator[Finding]:
    for form in forms:
        yield from check_cxx_names(name, [form.returns, *(p.annotation for p in form.parameters)])
        unnamed = [p.name for p in form.parameters if is_unnamed(p)]
        if unnamed and (not name.endswith("__") or name.endswith(_CALLED)):
            message = f"{form} has no name for {', '.join(unnamed)}; give one in the binding"
            yield Finding("unnamed-parameter", name, message, about=str(form))


def check_cxx_names(name: str, annotations: Iterable[str | None]) -> Iterator[Finding]:
    for annotation in filter(None, filter(is_cxx, annotations)):
        found = _CXX_NAME.findall(annotation)
        if found and found[0].startswith(("std::", "Eigen::")):
            found, cause = found[:1], "it has no conversion; include the binder's header for it"
        else:
            cause = "its class is bound later, or not at all; bind the class first"
        for each in found:
            yield Finding("cxx-name", name, f"{each} is a C++ name: {cause}", about=each)
