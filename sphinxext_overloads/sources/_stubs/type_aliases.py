"""Replace a stub's private type aliases by their definitions, where those are short.

With ``_Side = Literal["left", "right"]`` in the stub, ``side: _Side`` is shown as
``side: Literal["left", "right"]``. The registry leaves out a type that is still private after this.
"""

import ast
import re
from dataclasses import replace

from ..._model import Overload
from ..._signatures.scan import dotted_names, private_names, replace_names
from ..._signatures.tidy import tidy_type
from .functions import read_annotation
from .module import StubModule
from .resolver import Search, StubVariable

#: The length of a definition is counted without the modules of its names, as it is shown.
_LONGEST_DEFINITION = 60
_MODULE = re.compile(r"\b(?:\w+\.)+")
#: An alias may be defined by other aliases, or by itself.
_DEEPEST = 4


def form_without_aliases(form: Overload, stub: StubModule, search: Search) -> Overload:
    parameters = tuple(
        replace(parameter, annotation=type_without_aliases(parameter.annotation, stub, search))
        for parameter in form.parameters
    )
    returns = type_without_aliases(form.returns, stub, search)
    return replace(form, parameters=parameters, returns=returns)


def type_without_aliases(
    text: str | None, stub: StubModule, search: Search, depth: int = 0
) -> str | None:
    if not text or not private_names(text) or depth == _DEEPEST:
        return text
    definitions = {}
    for match in dotted_names(text):
        name = match[1]
        # The definition of ``_Pair[int]`` would need its type variable replaced.
        if private_names(name) and f"{name}[" not in text:
            definitions[name] = _definition(name, stub, search, depth) or name
    expanded = replace_names(text, definitions)
    return text if expanded == text else tidy_type(expanded)


def _definition(name: str, stub: StubModule, search: Search, depth: int) -> str | None:
    """Return what an alias stands for, or ``None`` if that would not help a reader."""
    target = search.member(stub.scope, name) or search.find_dotted(name)
    if not (
        isinstance(target, StubVariable) and target.variable.is_alias and target.variable.value
    ):
        return None
    home = target.scope.stub
    written = ast.parse(target.variable.value, mode="eval").body
    if isinstance(written, ast.Call):
        return None  # It is a type variable or a ``NewType``.
    text = tidy_type(read_annotation(home, written))
    definition = type_without_aliases(text, home, search, depth + 1) or text
    if private_names(definition) or len(_MODULE.sub("", definition)) > _LONGEST_DEFINITION:
        return None
    names = {match[1] for match in dotted_names(definition)}
    if names & home.type_variables:
        return None
    if home is stub:
        return definition
    # What the other stub defines itself must be named with its module here.
    defined = (each for each in names if not isinstance(home.scope.names.get(each, ""), str))
    return replace_names(definition, {each: f"{home.name}.{each}" for each in defined})
