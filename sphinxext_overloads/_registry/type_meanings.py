"""Apply the ``types`` of schemas to the sources' answers, and to whole snapshots.

Each answer is rewritten before the merge. The merge and ``check`` then compare a binder's ``Real``
with a stub's ``float`` as one type, and the new names are shortened and linked like any others.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from .._model import Answer, Api, Entry, Overload, Rank, TypeQuality
from .._objects.packages import name_and_parents
from .._objects.subject import Subject
from .._signatures.meanings import TypeMeanings
from .._signatures.scan import replace_names
from .links import Linker


def meanings_in(schemas: Iterable[Api]) -> TypeMeanings:
    """Return the ``types`` of some schemas. If several list a name, the first one wins."""
    texts: dict[str, str] = {}
    for schema in schemas:
        for name, meaning in schema.types.items():
            texts.setdefault(name, meaning.text)
    return TypeMeanings(texts)


def apply_to_answer(meanings: TypeMeanings, answer: Answer, subject: Subject) -> Answer:
    """Return an answer with each of a binder's type names replaced as the schema's ``types`` say.

    An answer that comes from Python's own annotations is returned unchanged.
    """
    if not meanings or answer.rank is Rank.PYTHON:
        return answer
    if answer.copied_docstring:
        copy = apply_to_answer(meanings, answer.copied_docstring, subject)
        answer = replace(answer, copied_docstring=copy)
    forms = answer.found.forms
    if answer.type_quality is TypeQuality.LINKED:
        # A snapshot's types are already shortened, so their links must be kept up to date.
        return answer.with_found(forms=_apply_to_linked_forms(meanings, forms, subject))
    return answer.with_found(forms=tuple(map(meanings.apply_to_form, forms)))


def apply_to_attribute(meanings: TypeMeanings, entry: Entry, subject: Subject) -> Entry:
    """Return an attribute's entry with each name in ``types`` replaced: ``Real`` by ``float``."""
    if not meanings or entry.attribute is None:
        return entry
    form = entry.attribute.as_form
    if entry.provenance.is_final:
        form = _apply_to_linked_form(meanings, form, subject)
    else:
        form = meanings.apply_to_form(form)
    return replace(entry, attribute=entry.attribute.with_types_of(form))


def apply_to_snapshot(snapshot: Api, find_schemas: Callable[[str], Sequence[Api]]) -> Api:
    """Return a snapshot as it would be if it had been exported with some schemas' ``types``.

    *find_schemas* returns the schemas that apply to a module. The snapshot's own ``types`` follow.
    """
    meanings_by_module: dict[str, TypeMeanings] = {}
    entries = []
    for name, entry in snapshot.items():
        module = _find_module(snapshot, name)
        if module not in meanings_by_module:
            meanings_by_module[module] = meanings_in([*find_schemas(module), snapshot])
        meanings = meanings_by_module[module]
        if meanings:
            subject = Subject(module, name.removeprefix(f"{module}."))
            entry = replace(entry, forms=_apply_to_linked_forms(meanings, entry.forms, subject))
            entry = apply_to_attribute(meanings, entry, subject)
        entries.append(entry)
    return Api(entries, snapshot.problems, snapshot.format)


def _find_module(snapshot: Api, name: str) -> str:
    """Return the innermost module that a name is in, or else the first part of the name."""
    modules = filter(snapshot.is_module, name_and_parents(name))
    return next(modules, name.partition(".")[0])


def _apply_to_linked_forms(
    meanings: TypeMeanings, forms: Sequence[Overload], subject: Subject
) -> tuple[Overload, ...]:
    """Return the forms with the meanings in their types. Forms that become equal appear once."""
    unique: dict[Overload, Overload] = {}
    for form in forms:
        form = _apply_to_linked_form(meanings, form, subject)
        unique.setdefault(replace(form, origin=forms[0].origin), form)
    return tuple(unique.values())


def _apply_to_linked_form(meanings: TypeMeanings, form: Overload, subject: Subject) -> Overload:
    """Return a form whose names are already shortened, with the meanings in its types.

    A shortened name counts under its full name. If ``Real`` links to ``numbers.Real``, it is not
    the library's ``Real``, because only a class of the library itself is recorded without a module.
    """
    package = subject.module.partition(".")[0]
    full_names = {}
    for short_name, full_name in form.links:
        is_foreign = not full_name.startswith(f"{package}.")
        if full_name in meanings or (is_foreign and short_name in meanings):
            full_names[short_name] = full_name
    expanded = _with_names(form, full_names)
    rewritten = meanings.apply_to_form(expanded)
    if rewritten == expanded:
        return form
    return Linker().link_added_names(rewritten, form, subject)


def _with_names(form: Overload, names: dict[str, str]) -> Overload:
    """Return the form with some names in its types replaced."""

    def rename(annotation: str | None) -> str | None:
        return annotation and replace_names(annotation, names)

    parameters = [replace(each, annotation=rename(each.annotation)) for each in form.parameters]
    return replace(form, parameters=tuple(parameters), returns=rename(form.returns))
