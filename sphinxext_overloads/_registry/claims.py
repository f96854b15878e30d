"""Combine two claims about one callable into one list of forms.

A claim is a signature that a person typed and that nothing checks, so either claim may be wrong.
The signature lines of the docstring are the *leading* claim, because Sphinx shows them without
this extension. Their parameters stay as written: names, order, ``/``, ``*`` and defaults. The
*lower* claim, which is a stub or a ``__text_signature__``, fills their gaps as it would those of
any form. It may also add forms that no line covers. A stub adds no parameter, because it often
still has one that was removed::

    leading:  f(a, *, b=1)
    stub:     f(a: int, b: int = 2, c: int = 3)
    result:   f(a: int, *, b: int = 1)
"""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from .._docstrings.prose import append_new_text
from .._model import Answer, Overload, Parameter, Rank, StubStyle
from .._model.parameters import KEYWORD_ONLY, VAR_KEYWORD
from .._signatures.align import align
from .._signatures.combine import combine
from .candidates import find_candidates, may_share_call
from .fill import agreed_value, fill_gaps, find_partners

#: Maps the name of a parameter in the leading claim to its other names in the lower claim. For
#: ``f(item)`` in a docstring and ``f(value)`` in a stub, it is ``{"item": ("value",)}``.
Synonyms = dict[str, tuple[str, ...]]


def docstring_leads(docstring_forms: Sequence[Overload], text_signature: Overload) -> bool:
    """Return whether the docstring's signature lines are trusted over ``__text_signature__``.

    They are, unless a line names a parameter that the text signature lacks and has no ``**kwargs``
    for. The line ``f(x, b=1)`` does not lead the text signature ``(a, /, b=1)``, because of ``x``.
    """
    if text_signature.takes(VAR_KEYWORD):
        return True
    names = {parameter.name for parameter in text_signature.parameters}
    for form in docstring_forms:
        for parameter in form.parameters:
            if not parameter.stars and parameter.name not in names:
                return False
    return True


def reconcile(docstring: Answer, lower: Answer) -> tuple[list[Overload], Synonyms]:
    """Return the forms of a docstring with what a lower claim adds, and their synonyms."""
    lines = docstring.forms
    is_generated = StubStyle.GENERATED in (docstring.stub_style, lower.stub_style)
    # A form links to the line of the stub that has given it its types.
    originals = []
    synonyms: Synonyms = {}
    candidates_by_line = find_candidates(lines, lower.forms, are_claims=True)
    for line, candidates in zip(lines, candidates_by_line, strict=True):
        for candidate in candidates:
            for name, partner in find_partners(line, candidate, Rank.DOCSTRING).items():
                if partner.name not in (name, *synonyms.get(name, ())):
                    synonyms[name] = (*synonyms.get(name, ()), partner.name)
        if candidates and candidates[0].origin.file:
            line = replace(line, origin=candidates[0].origin)
        if len(lines) == len(lower.forms) == 1 and lower.rank is not Rank.STUB:
            line = _with_further_parameters(line, lower)
        originals.append(line)
    forms = fill_gaps(originals, Rank.DOCSTRING, lower, may_split=is_generated)

    # A claim with only one form says that there is no other, so it contradicts the lines.
    if len(lower.forms) > 1:
        further = [
            overload.with_doc("")
            for overload in lower.forms
            if not any(may_share_call(line, overload, by_type=False) for line in lines)
        ]
        forms += fold_generic_overloads(further, lower.stub_style)
    return forms, synonyms


def _with_further_parameters(line: Overload, lower: Answer) -> Overload:
    """Return a *line* with the optional parameters that only the text signature has, at its end.

    Such a parameter must land at the position that it has in the lower form, or after a ``*`` that
    one of the two has. So ``(a, b=0, c=1)`` adds ``c`` to ``(a, b=0)`` and nothing to ``(a, c=1)``.
    """
    (form,) = lower.forms
    pairs = align(line, form)
    if any(pair.is_renamed_keyword for pair in pairs):
        return line  # The lower form may have inserted a parameter, or renamed one.
    known = {pair.right.name for pair in pairs}
    known |= {parameter.name for parameter in line.parameters}
    parameters = [parameter for parameter in line.parameters if parameter.kind is not VAR_KEYWORD]
    kwargs = line.parameters[len(parameters) :]
    for position, extra in enumerate(form.parameters):
        if extra.default is None or extra.name in known:
            continue
        # The kinds of parameter compare in the order that Python requires in a signature.
        is_in_place = position == len(parameters) and all(
            parameter.kind <= extra.kind for parameter in parameters
        )
        has_star = any(each.kind is KEYWORD_ONLY for each in (*parameters, extra))
        if is_in_place or (has_star and extra.by_keyword):
            kind = extra.kind if is_in_place else KEYWORD_ONLY
            # The type is left for ``fill_gaps``, which knows when it may be copied.
            parameters.append(Parameter(extra.name, kind, default=extra.default))
    return replace(line, parameters=(*parameters, *kwargs))


def fold_generic_overloads(overloads: Sequence[Overload], style: StubStyle) -> list[Overload]:
    """Return a stub's *overloads*, with each group of variants folded into one form.

    The author of a stub often writes overloads only to give a type checker precise types::

        def mix(a: T, b: T, *, key: None = None) -> T: ...
        def mix(a: T, b: T, *, key: Callable) -> T: ...

    To a reader, these *variants* are one call: ``(a: T, b: T, *, key=None) -> T``. Variants have
    parameters of the same names and kinds, and the same deprecation notice. The folded form keeps
    only the types that all of them have, because any other makes sense only in its own variant.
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
