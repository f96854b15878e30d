"""Find a call that none of a callable's forms takes, without trying every form on every call.

``find_refused_call`` compares one form with all the others, so comparing two releases of a callable
with 500 forms would take 250,000 comparisons. ``FormIndex`` starts with just the likeliest form. It
finds a call that this form refuses, looks up another form that takes the call, and repeats.
"""

from collections.abc import Collection, Iterable, Sequence
from typing import Protocol

from .._model import Overload, Parameter
from .._model.parameters import VAR_KEYWORD
from .._signatures.call_search import (
    ExampleCall,
    accepts_call,
    find_refused_call,
    needs_no_more,
    parameter_for_position,
)
from .._signatures.relation import simple_types
from .._signatures.type_parser import accepted_type
from .._signatures.types import Type

#: Up to this many forms are searched directly, which is faster than building the index.
_MAX_UNINDEXED_FORMS = 12

#: Where an argument is passed: at a position, or under a keyword.
_Slot = int | str


class TypeRules(Protocol):
    """Decides which values a type takes, and says how to find the types that may take a value."""

    def takes(self, target: Type, value: Type) -> bool:
        """Return whether a parameter of the type *target* may take a value of the type *value*."""

    def index_keys(self, target: Type) -> Collection[str] | None:
        """Return the keys under which to list a parameter's type, or ``None`` to always try it."""

    def search_keys(self, value: Type) -> Collection[str] | None:
        """Return the keys under which to look for an argument's type, or ``None`` for all keys."""


class _SlotIndex:
    """The types that the forms have for one position or keyword."""

    def __init__(self, parameters: dict[int, Parameter], rules: TypeRules) -> None:
        """*parameters* has the parameter that gets the argument, by the index of its form."""
        self._rules = rules
        self._forms_by_type: dict[Type, set[int]] = {}
        for form_index, parameter in parameters.items():
            for target in simple_types(accepted_type(parameter)):
                self._forms_by_type.setdefault(target, set()).add(form_index)
        #: The types that have no keys are under ``None``.
        self._types_by_key: dict[str | None, list[Type]] = {}
        for target in self._forms_by_type:
            keys: Iterable[str | None] = rules.index_keys(target) or ()
            for key in keys or [None]:
                self._types_by_key.setdefault(key, []).append(target)

    @property
    def type_count(self) -> int:
        return len(self._forms_by_type)

    def find_forms(self, value: Type) -> set[int]:
        """Return the indexes of the forms whose parameter may take the value."""
        keys = self._rules.search_keys(value)
        targets: Iterable[Type] = self._forms_by_type
        if keys is not None:
            targets = [item for key in (None, *keys) for item in self._types_by_key.get(key, ())]
        form_indexes: set[int] = set()
        for target in targets:
            if self._rules.takes(target, value):
                form_indexes |= self._forms_by_type[target]
        return form_indexes


class FormIndex:
    """The forms of a callable in one release, which calls from the other release are tried on."""

    def __init__(self, forms: Sequence[Overload], rules: TypeRules) -> None:
        self._forms = forms
        self._rules = rules
        self._slots: dict[_Slot, _SlotIndex] = {}
        self._by_keyword: dict[str, dict[int, Parameter]] = {}
        #: The ``**kwargs`` of each form that has one.
        self._any_keyword: dict[int, Parameter] = {}
        #: A cache of the results of ``_find_forms_completed_by``.
        self._completed_by: dict[tuple[str | None, ...], set[int]] = {}
        for form_index, form in enumerate(forms):
            for parameter in form.parameters:
                if parameter.by_keyword:
                    self._by_keyword.setdefault(parameter.name, {})[form_index] = parameter
                elif parameter.kind is VAR_KEYWORD:
                    self._any_keyword[form_index] = parameter

    def find_refused_call(
        self, form: Overload, likely_forms: Sequence[Overload] = ()
    ) -> ExampleCall | None:
        """Return a call of *form* that all the indexed forms refuse, or else ``None``.

        *likely_forms* are those of the indexed forms that are likeliest to take its calls.
        """
        if len(self._forms) <= _MAX_UNINDEXED_FORMS:
            return find_refused_call(form, self._forms, self._rules.takes)
        tried_forms = list(likely_forms)
        while (call := find_refused_call(form, tried_forms, self._rules.takes)) is not None:
            acceptor = self._find_acceptor(form, call)
            if acceptor is None or acceptor in tried_forms:
                return call
            tried_forms.append(acceptor)
        return None

    def _find_acceptor(self, form: Overload, call: ExampleCall) -> Overload | None:
        """Return an indexed form that takes the call, or ``None`` if there is none."""
        searches = []
        for position, argument in enumerate(call):
            searches.append((self._slot_index(argument.keyword or position), argument.type))
        candidates = self._find_forms_completed_by(call)
        # Start with the argument for which the forms have the fewest different types. It is the
        # quickest to test, and may already rule out most forms.
        for slot_index, value in sorted(searches, key=lambda search: search[0].type_count):
            if len(candidates) <= _MAX_UNINDEXED_FORMS:
                break
            candidates = candidates & slot_index.find_forms(value)
        for form_index in sorted(candidates):
            if accepts_call(self._forms[form_index], form, call, self._rules.takes):
                return self._forms[form_index]
        return None

    def _find_forms_completed_by(self, call: ExampleCall) -> set[int]:
        """Return the forms that have the call's keywords, and that require no further argument."""
        shape = tuple(argument.keyword for argument in call)
        if shape not in self._completed_by:
            candidates = set(range(len(self._forms)))
            for keyword in filter(None, shape):
                candidates &= self._parameters_for(keyword).keys()
            self._completed_by[shape] = {
                index for index in candidates if needs_no_more(self._forms[index], call)
            }
        return self._completed_by[shape]

    def _slot_index(self, slot: _Slot) -> _SlotIndex:
        if slot not in self._slots:
            self._slots[slot] = _SlotIndex(self._parameters_for(slot), self._rules)
        return self._slots[slot]

    def _parameters_for(self, slot: _Slot) -> dict[int, Parameter]:
        """Return the parameter that gets an argument, by the index of each form that has one."""
        if isinstance(slot, str):
            return self._any_keyword | self._by_keyword.get(slot, {})
        parameters = {}
        for form_index, form in enumerate(self._forms):
            if parameter := parameter_for_position(form, slot):
                parameters[form_index] = parameter
        return parameters
