"""Fold several generic overloads of a hand-written stub into one form, if they are one call.

The author of a stub often writes overloads only to give a type checker precise types::

    def mix(a: T, b: T, *, key: None = None) -> T: ...
    def mix(a: T, b: T, *, key: Callable) -> T: ...

To a reader of the documentation this is one way to call the function, so it is shown as
``(a: T, b: T, *, key=None) -> T``. The overloads that are folded together are called *variants*.
"""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from .._docstrings.prose import append_new_text
from .._model import Overload, StubStyle
from .._signatures.combine import combine
from .fill import agreed_value


def fold_generic_overloads(overloads: Sequence[Overload], style: StubStyle) -> list[Overload]:
    """Return a stub's *overloads*, with each group of variants folded into one form.

    Variants have parameters of the same names and kinds, and the same deprecation notice. The
    folded form keeps only the types that all of them have, because any other makes sense only
    in its own variant.
    """
    if style is not StubStyle.GENERIC:
        return list(overloads)
    groups: dict[Hashable, list[Overload]] = {}
    for form in overloads:
        parameters = tuple((parameter.name, parameter.kind) for parameter in form.parameters)
        groups.setdefault((form.deprecated, parameters), []).append(form)

    forms = []
    for first, *others in groups.values():
        if not others:
            forms.append(first)
            continue
        variants = [first, *others]
        combined = combine(variants)
        by_position = zip(*(variant.parameters for variant in variants), strict=True)
        types = {
            group[0].name: agreed_value(parameter.annotation for parameter in group)
            for group in by_position
        }
        folded = replace(
            combined,
            parameters=tuple(
                replace(parameter, annotation=types.get(parameter.name))
                for parameter in combined.parameters
            ),
            returns=agreed_value(variant.returns for variant in variants),
            doc=append_new_text("", *(variant.doc for variant in variants)),
            deprecated=first.deprecated,
            asynchronous=first.asynchronous,
        )
        forms.append(folded)
    return forms
