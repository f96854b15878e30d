"""A class and its constructor as one callable, so that no source needs to know of that."""

from dataclasses import replace

from .._docstrings import prose
from .._docstrings.prose import append_new_text, contains_text, join_paragraphs
from .._model import Answer, Entry, Found, Overload
from .._model.loaded import find_loaded, is_class
from .._objects.constructors import constructor_class, constructors
from .._objects.locate import subject_at, subject_of
from .._objects.native import SLOTS
from .._objects.subject import Subject
from .sources import SourceFunction


def may_be_class(subject: Subject) -> bool:
    """Return true also for a name that is not imported, which only looks like a function's."""
    return subject.kind == "class" or (subject.obj is None and subject.kind == "function")


def ask_as_class(ask: SourceFunction, cls: Subject) -> Answer | None:
    """A source's prose for a class, with the forms of the first constructor that it knows."""
    own = ask(cls)
    # A class's docstring gives way to its constructor's; a schema's entry for it does not.
    if own and (own.found.wants != "anything" or (own.forms and not own.is_docstring)):
        return own
    asked = [own] if own else []
    result = own
    constructor_doc = ""
    for method in constructors(cls):
        if not (answer := ask(method)):
            continue
        asked.append(answer)
        if answer.forms or answer.found.wants == "nothing":
            forms = (
                f.with_doc(prose.join_paragraphs(answer.found.doc, f.doc))
                for f in answer.found.forms
            )
            doc = (
                prose.join_paragraphs(own.found.doc, *(f.doc for f in own.found.forms))
                if own
                else ""
            )
            result = replace(answer.with_found(forms=tuple(forms), doc=doc), kind="class")
            constructor_doc = ""
            break
        if answer.is_docstring and not constructor_doc:
            constructor_doc = join_paragraphs(
                answer.found.doc, *(form.doc for form in answer.found.forms)
            )
    if not asked:
        return None
    files = dict.fromkeys(file for each in asked for file in each.found.files)
    problems = dict.fromkeys(problem for each in asked for problem in each.found.problems)
    result = replace(result or Answer(asked[0].rank), constructor_doc=constructor_doc)
    return result.with_found(files=tuple(files), problems=tuple(problems))


def initialised_class(subject: Subject) -> Subject | None:
    """For an ``__init__`` that records nothing itself, the class whose forms are its own."""
    if subject.attribute != "__init__":
        return None
    if subject.obj is None:
        return replace(subject, qualname=subject.qualname.rpartition(".")[0], kind="class")
    if not issubclass(type(subject.obj), SLOTS):
        return None
    name = subject.name.rpartition(".")[0]
    return (
        subject_at(name, find_loaded(name))
        if is_class(find_loaded(name))
        else subject_of(subject.owner)
    )


def as_initialiser(name: str, cls: Entry, own: Found) -> Entry:
    """*own* is what the docstring of ``__init__`` says, which Cython keeps."""

    def as_methods(forms: tuple[Overload, ...]) -> tuple[Overload, ...]:
        return tuple(replace(form, kind="method", returns="None") for form in forms)

    shown = join_paragraphs(*(form.doc for form in cls.forms))
    pieces = (own.doc, *(form.doc for form in own.forms), own.notes)
    doc = append_new_text("", *(piece for piece in pieces if not contains_text(shown, piece)))
    method = replace(cls, name=name, kind="method", doc=doc, notes="", bases=())
    return replace(method, forms=as_methods(cls.forms), hidden_forms=as_methods(cls.hidden_forms))


def constructing_base(subject: Subject) -> Subject | None:
    """The base that a class leaves its constructor to."""
    if subject.kind != "class" or subject.obj is None:
        return None
    base = constructor_class(subject.obj)
    # A metaclass does not inherit ``type(obj)``, the form that only reports a type.
    return None if any(base is cls for cls in (subject.obj, object, type)) else subject_of(base)
