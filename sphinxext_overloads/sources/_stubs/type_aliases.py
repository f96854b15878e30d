"""Replace a stub's private type aliases by their definitions, where those are short.

A reader cannot look up a name that exists only in a stub. With ``_Side = Literal["left", "right"]``
in the stub, ``side: _Side`` is shown as ``side: Literal["left", "right"]``. The registry leaves out
a type that is still private after this. Type variables exist only in a stub too, so they are found
here as well.
"""

import ast
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from ..._model import Overload
from ..._model.loaded import find_loaded
from ..._signatures.scan import private_names, replace_names
from ..._signatures.tidy import tidy_type
from .annotations import names_in_type, read_annotation
from .module import StubModule
from .resolver import Search, StubVariable

#: An alias whose definition has more characters than this is not expanded.
_MAX_DEFINITION_LENGTH = 60
#: An alias may be defined by other aliases, or by itself, so expansion stops at this depth.
_MAX_DEPTH = 4
#: Matches the module part of a dotted name, such as ``numpy.typing.`` in ``numpy.typing.NDArray``.
_MODULE_PREFIX = re.compile(r"\b(?:\w+\.)+")


def expand_aliases_in_form(form: Overload, stub: StubModule, search: Search) -> Overload:
    """Return a form from *stub* with the private aliases in all its types expanded."""
    parameters = tuple(
        replace(parameter, annotation=_expand_aliases(parameter.annotation, stub, search))
        for parameter in form.parameters
    )
    returns = _expand_aliases(form.returns, stub, search)
    return replace(form, parameters=parameters, returns=returns)


def find_type_variables(
    forms: Sequence[Overload], stub: StubModule, search: Search
) -> frozenset[str]:
    """Return the names in the types of some *forms* from *stub* that are type variables."""
    texts = [form.returns for form in forms]
    texts += [parameter.annotation for form in forms for parameter in form.parameters]
    package = stub.name.partition(".")[0]
    found = set()
    for name in set(names_in_type(" ".join(filter(None, texts)))):
        module, _, short_name = name.removesuffix(".args").removesuffix(".kwargs").rpartition(".")
        declared = set() if module else stub.type_variables
        # Another package's stubs are not read only to learn this, because they may be huge.
        if module.partition(".")[0] == package and module != stub.name:
            definition = search.find_dotted(f"{module}.{short_name}")
            if isinstance(definition, StubVariable):
                declared = definition.scope.stub.type_variables
        is_live_variable = isinstance(find_loaded(name), TypeVar)
        if short_name in declared or short_name == "AnyStr" or is_live_variable:
            found.add(name)
    return frozenset(found)


def _expand_aliases(
    type_text: str | None, stub: StubModule, search: Search, depth: int = 0
) -> str | None:
    """Return a type with each private alias replaced, if its definition helps a reader."""
    if not type_text or not private_names(type_text) or depth == _MAX_DEPTH:
        return type_text
    replacements = {}
    for name in names_in_type(type_text):
        # An alias with arguments, like ``_Pair[int]``, stays. Expanding it would mean
        # substituting the arguments for the type variables in its definition.
        has_arguments = f"{name}[" in type_text
        if private_names(name) and not has_arguments:
            replacements[name] = _find_replacement(name, stub, search, depth) or name
    expanded = replace_names(type_text, replacements)
    if expanded == type_text:
        return type_text
    return tidy_type(expanded)


def _find_replacement(name: str, stub: StubModule, search: Search, depth: int) -> str | None:
    """Return the type that an alias in *stub* stands for, or ``None`` if it should stay."""
    alias = search.find_member(stub.scope, name) or search.find_dotted(name)
    if not isinstance(alias, StubVariable):
        return None
    if not alias.variable.is_alias or not alias.variable.value:
        return None
    expression = ast.parse(alias.variable.value, mode="eval").body
    if isinstance(expression, ast.Call):
        # A call such as ``TypeVar("_T")`` or ``NewType("_Id", int)`` makes a type of its own.
        return None
    defining_stub = alias.scope.stub
    aliased_type = tidy_type(read_annotation(defining_stub, expression))
    expanded = _expand_aliases(aliased_type, defining_stub, search, depth + 1) or aliased_type

    # A definition helps a reader only if it is short, and has no private name or type variable.
    if private_names(expanded):
        return None
    # A page shows names without their modules, so the modules do not count towards the length.
    if len(_MODULE_PREFIX.sub("", expanded)) > _MAX_DEFINITION_LENGTH:
        return None
    if not defining_stub.type_variables.isdisjoint(names_in_type(expanded)):
        return None

    if defining_stub is stub:
        return expanded
    # ``list[Point]`` from the stub of ``geo`` becomes ``list[geo.Point]``, which is valid anywhere.
    full_names = {}
    for used_name in names_in_type(expanded):
        definition = defining_stub.scope.names.get(used_name)
        is_import = isinstance(definition, str)
        if definition is not None and not is_import:
            full_names[used_name] = f"{defining_stub.name}.{used_name}"
    return replace_names(expanded, full_names)
