"""Declare a property, a constant, or any other member that is not a function or a class."""

from typing import Any

from .._docstrings.prose import clean_docstring, join_paragraphs
from .._model import Attribute
from .._model.loaded import safe_getattr
from .._objects.attribute_subject import FIELD_TYPES, attribute_at
from .._objects.identity import find_in_mro, get_text_attribute, module_of
from .._registry.recorded_facts import with_recorded_facts
from .._registry.registry import Registry
from ..sources._binders.source import conversions_of
from .annotations import Annotator, Context
from .declarations import ANY, OBJECT, Property, Variable
from .functions import python_form


class AttributeDeclarer:
    """Makes the ``Property`` and ``Variable`` records. No getter is called."""

    def __init__(self, registry: Registry, annotator: Annotator) -> None:
        self._registry = registry
        self._annotator = annotator

    def declare(self, name: str, value: Any) -> Property | Variable:
        """Return the declaration of a *value*, as its module or class stores it."""
        subject = attribute_at(name)
        if subject is None:
            return self._declare_python_value(value)
        result = self._registry.attribute(subject)
        doc = join_paragraphs(*result.entry.prose)
        is_stated_by_user = any(answer.provenance.is_in_schema for answer in result.answers)
        if subject.kind != "property" and not is_stated_by_user:
            return self._declare_constant(value, doc)

        entry = with_recorded_facts(result)
        attribute = entry.attribute or Attribute()
        conversions = conversions_of(entry.snapshot.binder)
        context = Context((subject.module,), conversions, attribute.links)
        value_type = self._annotator.result(attribute.type, context)
        if subject.kind != "property" or attribute.static:
            return Variable(value_type, doc)
        if attribute.access == "read-only":
            return Property(value_type, None, doc)
        setter = self._annotator.parameter(attribute.setter or attribute.type, context)
        return Property(value_type, setter, doc)

    def _declare_python_value(self, value: Any) -> Property | Variable:
        if type(value) in FIELD_TYPES:
            return Property(ANY, ANY)
        if type(value) is not property:
            return self._declare_constant(value, "")
        value_type = ANY
        if safe_getattr(value.fget, "__annotations__"):
            annotation = python_form(value.fget, "method").returns
            value_type = self._annotator.result(annotation, Context((module_of(value.fget),)))
        doc = clean_docstring(get_text_attribute(value, "__doc__"))
        if value.fset is None:
            return Property(value_type, None, doc)
        return Property(value_type, ANY, doc)

    def _declare_constant(self, value: Any, doc: str) -> Variable:
        """Return a variable with the type of its present value, if that type says anything.

        Three kinds of value give ``Any``. ``None`` is likely to be replaced later. A descriptor
        returns something other than itself. An object from ``typing`` is a type alias.
        """
        cls = type(value)
        is_descriptor = find_in_mro(cls, "__get__")[0] is not None
        if value is None or is_descriptor or module_of(cls) in ("typing", "types"):
            return Variable(ANY, doc)
        value_type = self._annotator.instance(cls)
        if value_type == OBJECT:
            return Variable(ANY, doc)
        return Variable(value_type, doc)
