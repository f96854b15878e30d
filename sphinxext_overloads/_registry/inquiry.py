"""Ask the sources about one callable, in order of trust.

Asking a source can be slow, because it may have to parse a file. A page therefore asks only the
sources that can add something to the entry. The ``check`` command asks all of them, because it
compares their answers.
"""

import functools

from .._model import Answer, Rank
from .._model.copying import copy_with
from .._objects.forwarding import find_forwarded_function
from .._objects.subject import Subject
from ..sources._binders.source import docstring_answer, prose_only_answer
from ..sources._own_signature import own_signature_answer
from ..sources._python import typing_overloads_answer
from .class_forms import ask_as_class, may_be_class
from .fill import has_gaps
from .merge import most_trusted
from .sources import SourceFunction, Sources
from .type_meanings import apply_to_answer


class Inquiry:
    """The answers about one callable. Each source is asked only when needed, and only once."""

    def __init__(self, sources: Sources, subject: Subject, *, is_thorough: bool = False) -> None:
        """*is_thorough* says that ``all_answers`` will be needed, so no reading can be saved."""
        self._is_thorough = is_thorough
        self._sources = sources
        self._subject = subject
        self._may_be_class = may_be_class(subject)
        self._answers: dict[SourceFunction, list[Answer]] = {}
        self._needed: list[Answer] | None = None

    def needed_answers(self) -> list[Answer]:
        """Return the answers of the sources that can add something to the entry."""
        if self._needed is None:
            self._needed = self._ask_needed_sources()
        return self._needed

    def _ask_needed_sources(self) -> list[Answer]:
        answers = self._ask_leading_sources()
        # The ``wants`` of the last answer says what the less trusted sources may still add.
        wants = answers[-1].found.wants if answers else "anything"
        if wants == "nothing":
            return answers
        if wants == "prose":
            return answers + self._ask_for_prose(most_trusted(answers))
        is_python_code = self._subject.obj is not None and not self._subject.native
        if is_python_code:
            return self._add_answers_for_python_code(answers)

        answers += self._ask_native_object()
        stubs = self._sources.stubs
        # A stub can add only text or a deprecation to complete forms. Reading its signatures is
        # slow, so that is skipped if it has neither.
        best = most_trusted(answers)
        is_complete = best and best.rank < Rank.STUB and not any(map(has_gaps, best.forms))
        if is_complete and not self._is_thorough:
            return answers + self._ask(stubs.answer_if_described)
        return answers + self._ask(stubs.answer)

    def all_answers(self) -> list[Answer]:
        """Return the answers of all the sources that may know a native callable."""
        answers = self._ask_leading_sources()
        answers += self._ask_native_object()
        answers += self._ask(self._sources.stubs.answer)
        return answers

    def _ask(self, source: SourceFunction) -> list[Answer]:
        """Return the answers of one source, asking it only the first time.

        The list is empty if the source knows nothing. It has two answers if the source is a stub
        that holds a copy of the object's docstring, because the copy counts as a docstring.
        """
        if source not in self._answers:
            self._answers[source] = self._fetch_answers(source)
        return self._answers[source]

    def _fetch_answers(self, source: SourceFunction) -> list[Answer]:
        """Return the answers of one source, with the schemas' ``types`` applied to them."""
        subject = self._subject
        if self._may_be_class:
            answer = ask_as_class(functools.partial(self._sources.ask, source), subject)
        else:
            answer = self._sources.ask(source, subject)
        if answer is None:
            return []
        if answer.found.forms:
            answer = apply_to_answer(self._sources.type_meanings(subject), answer, subject)
        return [answer, answer.copied_docstring] if answer.copied_docstring else [answer]

    def _ask_leading_sources(self) -> list[Answer]:
        """Return the answers of the schemas, PyTorch and the plug-ins, up to one that stops there.

        An answer stops the search for forms by setting ``wants`` to "prose" or "nothing".
        """
        answers: list[Answer] = []
        for source in self._sources.leading():
            answers += self._ask(source)
            if answers and answers[-1].found.wants != "anything":
                break
        return answers

    def _ask_native_object(self) -> list[Answer]:
        """Return what a compiled object says of itself, in its docstring and its signature."""
        if not self._subject.native:
            return []
        return self._ask(docstring_answer) + self._ask(own_signature_answer)

    def _add_answers_for_python_code(self, answers: list[Answer]) -> list[Answer]:
        """Return the *answers*, followed by those of a callable that is written in Python.

        Its ``typing.overload`` definitions count only if no earlier answer has forms. Its docstring
        is read only if there are forms to place the text under, or if it is a binder's own.
        """
        if self._sources.reads_python and not most_trusted(answers):
            answers = answers + self._ask(typing_overloads_answer)
        if most_trusted(answers):
            return answers + self._ask(docstring_answer)
        return answers + self._ask(_forwarded_answer)

    def _ask_for_prose(self, best: Answer | None) -> list[Answer]:
        """Return the answers that supply the text for the forms of the *best* answer.

        The text comes from the docstring, or from the stub if the subject is not imported. The
        signatures in these answers serve only to show which form a text belongs to.
        """
        subject = self._subject
        # Most of PyTorch's functions have one form, which gets all the text. The docstring's
        # signatures need no tidying then, and skipping that speeds up a look-up of all of PyTorch.
        if subject.native and best and best.provenance.defers_details and len(best.forms) == 1:
            return [prose_only_answer(subject)]
        if subject.obj is None:
            answers = self._ask(self._sources.stubs.answer)
        else:
            answers = self._ask(docstring_answer)
        return [copy_with(answer, has_unreliable_forms=True) for answer in answers]


def _forwarded_answer(proxy: Subject) -> Answer | None:
    """Return the binder's forms of the compiled callable to which a Python proxy passes a call."""
    target = find_forwarded_function(proxy.obj)
    if target is None or target.kind != proxy.kind:
        return None
    answer = docstring_answer(target)
    if answer.rank is not Rank.BINDER:
        return None
    return answer
