"""Compare what docstrings, stubs and schemas say with the source that outranks them."""

from __future__ import annotations

import ast
import builtins
import difflib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from .._model import POSITIONAL_ONLY, UNKNOWN, VAR_KEYWORD, Origin, Overload
from .._model.values import MISSING, attribute
from .._text.parameter_lists import documented_names
from .._text.scan import members
from ..sources._binders.base import UNNAMED
from ..sources._native import SLOTS, binary_of, is_native_class
from ..sources._protocol import Found, Subject
from .calls import imported
from .findings import Finding
from .gaps import same_shape
from .merge import Answers, true_forms
from .placing import Fitter
from .registry import Registry


def check_callable(registry: Registry, subject: Subject) -> Iterator[Finding]:
    if not subject.native:
        return
    entry = registry.lookup(subject)
    for problem in entry.problems:
        yield Finding(
            "unreadable", "", problem.message, problem.file, problem.line, problem.message
        )
    if not entry.forms:
        # An operator's shape is Python's, and many compiled classes cannot be called at all.
        special = issubclass(type(subject.obj), SLOTS) or subject.attribute.endswith("__")
        if subject.kind != "class" and not special and not entry.problems:
            yield Finding("no-known-form", subject.name, "no source knows its forms")
        return
    answers = registry.answers(subject, every=True)
    if (winner := answers.winner) is None:
        return
    truth = _Truth(subject.name, entry.forms, winner)
    if answers.docstring:
        yield from _check_docstring(truth, answers.docstring, answers)
    if answers.stub and answers.stub is not winner and (forms := true_forms(answers.stub)):
        yield from _check_stub(truth, forms)


def check_stub_names(registry: Registry, name: str, namespace: Any) -> Iterator[Finding]:
    """Functions and classes that the stub of a compiled module or class has, and it lacks."""
    compiled = is_native_class(namespace) if isinstance(namespace, type) else binary_of(namespace)
    scope = registry.stubs.scope(name)
    if scope is None or not (compiled or scope.stub.path.endswith("__init__.pyi")):
        return
    for member in scope.names:
        if member.startswith("_") or attribute(namespace, member, MISSING) is not MISSING:
            continue
        if line := scope.runtime_line(member):
            message = "the stub has it, but the binary does not"
            yield Finding("stub-extra-name", f"{name}.{member}", message, scope.stub.path, line)


def check_schema_names(registry: Registry, prefix: str, deep: bool = True) -> Iterator[Finding]:
    """Entries under *prefix* that name nothing. Unless *deep*, only those right under it."""
    for schema in (registry.given, *registry.shipped.schemas(prefix)):
        pending = [prefix]
        while pending:
            parent = pending.pop()
            for name in sorted(f"{parent}.{child}" for child in schema.children(parent)):
                pending += [name] if deep else []
                if name in schema.entries and imported(name) is MISSING:
                    near = difflib.get_close_matches(
                        name.rpartition(".")[2], dir(imported(parent)), n=1
                    )
                    message = "the schema has it, but it does not exist" + _advice(near)
                    yield Finding(
                        "schema-extra-name", name, message, *schema.origins[name], "", *near
                    )


class _Truth:
    def __init__(self, name: str, forms: Sequence[Overload], winner: Found) -> None:
        self.name, self.forms = name, forms
        self.fitter = Fitter(forms)
        parameters = [p for form in forms for p in form.parameters]
        self._names = {p.name for p in parameters}
        synonyms = {each for name in self._names for each in winner.synonyms.get(name, ())}
        self.keywords = self._names | synonyms
        # With ``**kwargs`` any name may be right; with ``arg0``, prose is free to choose one.
        raw = [p for form in winner.forms for p in form.parameters]
        self._open = any(p.kind is VAR_KEYWORD or UNNAMED.fullmatch(p.name) for p in raw)
        self._from_stub = winner.forms[0].origin.source == "stub"

    def nearest(self, written: Overload) -> list[Overload]:
        """The true forms that *written* describes best."""
        near = [(d[:2], form) for form in self.forms if (d := self.fitter.distance(written, form))]
        return [form for distance, form in near if distance == min(d for d, _ in near)]

    def unknown(self, names: Sequence[str], written: Sequence[Overload]) -> Iterator[Finding]:
        for name in dict.fromkeys(names):
            if self._open or name in self.keywords or name in ("self", "cls"):
                continue
            twins = [
                twin
                for each in written
                for form in self.nearest(each)
                for parameter, twin in self.fitter.pairs(each, form)
                if twin and parameter.name == name
            ]
            if any(twin.kind is POSITIONAL_ONLY or twin.stars for twin in twins):
                continue  # No call ever spells this name.
            unmentioned = sorted(self._names - set(names))
            likely = [t.name for t in twins[:1]] or difflib.get_close_matches(
                name, sorted(self._names), n=1
            )
            in_signature = any(p.name == name for each in written for p in each.parameters)
            likely = likely or (unmentioned if len(unmentioned) == 1 and not in_signature else [])
            if self._from_stub:
                # People write both, and without the binary's word either may be the wrong one.
                message = f"the docstring names a parameter {name!r} that the stub lacks"
                origin = self.forms[0].origin
                yield Finding(
                    "disputed-parameter",
                    self.name,
                    message + _advice(likely),
                    origin.file,
                    origin.line,
                    name,
                    *likely,
                )
            else:
                yield _unknown(self.name, name, "docstring", likely, Origin())

    def defaults(self, written: Overload, where: str) -> Iterator[Finding]:
        forms = self.nearest(written)
        for parameter in written.parameters:
            actual = [
                t.default
                for f in forms
                for p, t in self.fitter.pairs(written, f)
                if t and p is parameter
            ]
            said, real = _literal(parameter.default), [_literal(text) for text in actual if text]
            # A true default of ``None`` often stands for a value that the docstring spells out.
            if (
                said is not MISSING
                and real
                and MISSING not in real
                and said not in real
                and None not in real
            ):
                true = next(filter(None, actual))
                given = f"{parameter.name}={parameter.default}"
                message = f"the {where} gives {given}, but the default is {true}"
                origin = written.origin
                yield Finding(
                    "different-default",
                    self.name,
                    message,
                    origin.file,
                    origin.line,
                    f"{parameter.name} {where}",
                    true,
                )


def _check_docstring(truth: _Truth, docstring: Found, answers: Answers) -> Iterator[Finding]:
    by_hand = docstring is not answers.winner and all(
        f.origin.source == "docstring" for f in docstring.forms
    )
    written = [form for form in docstring.forms if not form.placeholder]
    starred = {p.name for form in docstring.forms for p in form.parameters if p.stars}
    texts = [docstring.doc, *dict.fromkeys(form.doc for form in docstring.forms), docstring.notes]
    names = [p.name for form in written for p in form.parameters] if by_hand else []
    names += [name for text in texts for name in documented_names(text)]
    yield from truth.unknown([n for n in names if n not in starred], written)
    if by_hand:
        for form in written:
            yield from truth.defaults(form, "docstring")
        for form in truth.forms:
            if not form.deprecated and not any(truth.fitter.distance(w, form) for w in written):
                message = f"the docstring has no signature for {form}"
                yield Finding("docstring-lacks-form", truth.name, message, about=str(form))


def _check_stub(truth: _Truth, written: Sequence[Overload]) -> Iterator[Finding]:
    spellings = [spelling for form in truth.forms for spelling in form.spellings]
    stubs = []
    for stub in written:
        origin = stub.origin
        # A form with a wrong name is that one fault, not a missing form and an extra one too.
        renames = _renames(stub, written, spellings, truth.keywords)
        for wrong, right in renames.items():
            yield _unknown(truth.name, wrong, "stub", [right], origin)
        stub = replace(
            stub,
            parameters=tuple(replace(p, name=renames.get(p.name, p.name)) for p in stub.parameters),
        )
        stubs.append(stub)
        yield from truth.defaults(stub, "stub")
        if not any(_within(stub, form) for form in spellings):
            shape = Overload(tuple(replace(p, annotation=None) for p in stub.parameters))
            message = f"the stub has {shape}, which the binary does not take"
            yield Finding(
                "stub-extra-form", truth.name, message, origin.file, origin.line, str(shape)
            )
    origin = stubs[0].origin
    for form in truth.forms:
        if not any(_is_covered(spelling, stubs) for spelling in form.spellings):
            message = f"the stub lacks {form}"
            yield Finding(
                "stub-lacks-form", truth.name, message, origin.file, origin.line, str(form)
            )


def _is_covered(form: Overload, stubs: Sequence[Overload]) -> bool:
    """A stub may spell one form as several, which between them have all its parameters."""
    parts = [stub for stub in stubs if _within(stub, form) and not _types_differ(form, stub)]
    mentioned = {p.name for stub in parts for p in stub.parameters}
    return any(same_shape(stub, form) for stub in parts) or (
        bool(parts) and mentioned >= {p.name for p in form.parameters}
    )


def _renames(
    stub: Overload, others: Sequence[Overload], forms: Sequence[Overload], keywords: set[str]
) -> dict[str, str]:
    """The fewest changes of names that no form has which make *stub* one of *forms*."""
    found = []
    # A form that the stub has under its right names is not the one that was meant.
    for form in (
        f for f in forms if same_shape(stub, f) or not any(same_shape(s, f) for s in others)
    ):
        pairs = zip(stub.positional, form.positional, strict=False)
        renames = {
            a.name: b.name for a, b in pairs if a.by_keyword and b.by_keyword and a.name != b.name
        }
        renamed = Overload(
            tuple(replace(p, name=renames.get(p.name, p.name)) for p in stub.parameters)
        )
        if keywords.isdisjoint(renames) and _within(renamed, form):
            found.append(renames)
    return min(found, key=len, default={})


def _unknown(name: str, parameter: str, where: str, likely: list[str], origin: Origin) -> Finding:
    message = f"the {where} names a parameter {parameter!r} that no form has" + _advice(likely)
    about = f"{parameter} {where}"
    return Finding("unknown-parameter", name, message, origin.file, origin.line, about, *likely)


def _within(stub: Overload, form: Overload) -> bool:
    """Whether every call that *stub* allows is, types aside, a call of *form*."""
    if same_shape(stub, form) or any(p.kind is VAR_KEYWORD for p in form.parameters):
        return True
    ours, theirs = form.positional, stub.positional
    keywords = {p.stars or p.name for p in stub.parameters[len(theirs) :]}
    rest = form.parameters[len(theirs) :]
    return (
        same_shape(Overload(tuple(theirs)), Overload(tuple(ours[: len(theirs)])))
        and keywords <= {p.stars or p.name for p in rest if p.kind is not POSITIONAL_ONLY}
        and keywords >= {p.name for p in rest if p.required}
    )


def _types_differ(form: Overload, stub: Overload) -> bool:
    """Whether some parameter has only builtin types on both sides, and none in common."""
    for ours, theirs in zip(form.positional, stub.positional, strict=False):
        a, b = set(members(ours.annotation or "")), set(members(theirs.annotation or ""))
        b |= {"int"} if "float" in b else set()
        if a | b <= vars(builtins).keys() - {"object"} and not a & b:
            return True
    return False


def _literal(text: str | None) -> Any:
    try:
        return MISSING if text in (None, UNKNOWN) else ast.literal_eval(text or "")
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        return MISSING


def _advice(likely: Sequence[str]) -> str:
    return f"; did you mean {likely[0]!r}?" if likely else ""
