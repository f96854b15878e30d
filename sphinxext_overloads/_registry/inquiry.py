"""Ask the sources about one callable.

A page needs only the sources that can add something to the entry. ``check`` needs them all,
because it compares them. An ``Inquiry`` keeps each answer, so that no source is asked twice.
"""

from .._model import Answer, Rank
from .._model.copying import copy_with
from .._objects.subject import Subject
from ..sources._binders.source import docstring_answer, prose_only_answer
from ..sources._own_signature import own_signature
from ..sources._python import typing_overloads
from .class_forms import ask_as_class, may_be_class
from .fill import has_gaps
from .merge import most_trusted
from .sources import SourceFunction, Sources


class Inquiry:
    def __init__(self, sources: Sources, subject: Subject) -> None:
        self._sources = sources
        self._subject = subject
        self._is_class = may_be_class(subject)
        self._answers: dict[SourceFunction, Answer | None] = {}

    def needed_answers(self) -> list[Answer]:
        """Return the answers of the sources that can add something to the entry."""
        answers = self._ask_leading_sources()
        wants = answers[-1].found.wants if answers else "anything"
        if wants == "nothing":
            return answers
        if wants == "prose":
            return answers + self._ask_for_prose(most_trusted(answers))
        if self._subject.obj is not None and not self._subject.native:
            return self._with_python_code(answers)
        answers += self._ask_the_object()
        stubs = self._sources.stubs
        if _is_complete(most_trusted(answers)):
            return answers + self._ask(stubs.answer_if_described)
        return answers + self._ask(stubs.answer)

    def all_answers(self) -> list[Answer]:
        """Return the answers of all the sources that may know a native callable."""
        answers = self._ask_leading_sources() + self._ask_the_object()
        return answers + self._ask(self._sources.stubs.answer)

    def _ask(self, source: SourceFunction) -> list[Answer]:
        if source in self._answers:
            answer = self._answers[source]
        elif self._is_class:
            answer = self._answers[source] = ask_as_class(source, self._subject)
        else:
            answer = self._answers[source] = source(self._subject)
        if answer is None:
            return []
        return [answer, answer.copied] if answer.copied else [answer]

    def _ask_leading_sources(self) -> list[Answer]:
        answers: list[Answer] = []
        for source in self._sources.leading():
            answers += self._ask(source)
            if answers and answers[-1].found.wants != "anything":
                break
        return answers

    def _ask_the_object(self) -> list[Answer]:
        if not self._subject.native:
            return []
        return self._ask(docstring_answer) + self._ask(own_signature)

    def _with_python_code(self, answers: list[Answer]) -> list[Answer]:
        """Add what a Python function says. Its docstring matters only if it has forms."""
        if self._sources.reads_python and not most_trusted(answers):
            answers = answers + self._ask(typing_overloads)
        if most_trusted(answers):
            return answers + self._ask(docstring_answer)
        return answers

    def _ask_for_prose(self, best: Answer | None) -> list[Answer]:
        """Return the docstring, or the stub of what is not imported, for its prose alone."""
        subject = self._subject
        if subject.native and best and best.rank is Rank.PYTORCH and len(best.forms) == 1:
            return [prose_only_answer(subject)]
        source = self._sources.stubs.answer if subject.obj is None else docstring_answer
        return [copy_with(answer, has_unreliable_forms=True) for answer in self._ask(source)]


def _is_complete(best: Answer | None) -> bool:
    """Return whether the forms are proven, and lack nothing that a stub could fill in."""
    return best is not None and best.rank < Rank.STUB and not any(map(has_gaps, best.forms))
