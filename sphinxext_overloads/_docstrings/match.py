"""Put the prose that one source wrote for its signatures under the true forms."""

from collections.abc import Sequence

from .._model import Overload, Parameter
from .._signatures.align import UNNAMED, align
from .._signatures.compare import type_similarity
from .parameter_lists import documented_names
from .prose import append_new_text

#: Smaller is closer.
_Distance = tuple[int, ...]
_FAR: _Distance = (10**6,)


class FormMatcher:
    """Says how well a written signature describes each of the true forms of one callable."""

    def __init__(self, forms: Sequence[Overload]) -> None:
        self._names = {p.name for form in forms for p in form.parameters}
        self._types = {(p.name, p.annotation) for form in forms for p in form.parameters}
        #: A type that every form has tells nothing of which one a line describes.
        self._everywhere = self._types.intersection(
            *({(p.name, p.annotation) for p in form.parameters} for form in forms)
        )

    def pairs(self, written: Overload, form: Overload) -> list[tuple[Parameter, Parameter | None]]:
        """Return each written parameter with the true one that it means, if there is one."""
        pairs = align(written, form)
        meant = {id(left): right for left, right in pairs if self._may_mean(left, right)}
        return [(parameter, meant.get(id(parameter))) for parameter in written.parameters]

    def distance(self, written: Overload, form: Overload) -> _Distance | None:
        """``None`` if *written* does not describe a call of *form*."""
        # A deprecated form often has the names of a current one, in another order.
        if form.deprecated and [p.name for p in written.positional] != [
            p.name for p in form.positional
        ]:
            return None
        paired = set()
        renamed = types = unpaired = 0
        for parameter, twin in self.pairs(written, form):
            if twin is None:
                if parameter.required and "None" not in (parameter.annotation or ""):
                    return None
                unpaired += 1
                continue
            paired.add(twin.name)
            renamed += twin.name != parameter.name
            if (cost := self._type_cost(parameter, twin)) is None:
                return None
            types += cost
        left = [p for p in form.parameters if p.name not in paired]
        if any(p.required for p in left):
            return None
        return renamed, types, unpaired + len(left), written.kind not in ("function", form.kind)

    def _may_mean(self, written: Parameter, true: Parameter) -> bool:
        if written.name == true.name:
            return True
        if written.stars == "**":
            return False
        # A name that another form really has is that form's; a name that none has is a slip.
        return (
            written.name not in self._names
            or {written.name, true.name} == {"self", "input"}
            or any(UNNAMED.fullmatch(p.name) for p in (written, true))
        )

    def _type_cost(self, written: Parameter, true: Parameter) -> int | None:
        if not true.annotation or (true.name, true.annotation) in self._everywhere:
            return 0
        if written.annotation:
            if score := type_similarity(written.annotation, true.annotation):
                return -score
            return None if (true.name, written.annotation) in self._types else 0
        if written.default and written.default.lstrip("-")[:1].isdigit():
            return -1 if type_similarity(true.annotation, "int | float | Number") else 1
        return 0


def attach_prose(
    forms: Sequence[Overload], written: Sequence[Overload], reorder: bool
) -> tuple[list[Overload], list[str]]:
    """The forms with the prose that fits them, and the prose that fits none.

    With *reorder*, the forms follow the order of the signatures that describe them.
    """
    if len(forms) == 1:
        return [with_prose(forms[0], *[w.doc for w in written])], []
    matcher = FormMatcher(forms)
    signatures = [w for w in written if not w.placeholder]
    table = [[matcher.distance(w, form) or _FAR for w in signatures] for form in forms]
    best = [
        min(((d, i) for i, d in enumerate(row) if d is not _FAR), default=None) for row in table
    ]
    docs = [[signatures[choice[1]].doc] if choice else [] for choice in best]
    placed = {doc for each in docs for doc in each}
    left = [w.doc for w in written if w.placeholder]
    for index, signature in enumerate(signatures):
        if signature.doc not in placed:
            placed.add(signature.doc)
            distance, nearest = min((row[index], i) for i, row in enumerate(table))
            (left if distance is _FAR else docs[nearest]).append(signature.doc)
    order = list(range(len(forms)))
    if reorder:
        order.sort(
            key=lambda i: (choice[1], choice[0]) if (choice := best[i]) else (len(written), ())
        )
    return [with_prose(forms[i], *docs[i]) for i in order], left


def share_single_description(forms: list[Overload]) -> list[Overload]:
    """Give a docstring's one description also to the forms that its signature line leaves out."""
    described = next((form for form in forms if form.doc), None)
    return [
        form.with_doc(described.doc)
        if described and not (form.doc or form.deprecated) and _fits(described, form)
        else form
        for form in forms
    ]


def _fits(described: Overload, form: Overload) -> bool:
    """Whether the prose lists no parameter that *form* lacks, or speaks of all that is its own."""
    listed = set(documented_names(described.doc))
    ours, theirs = ({p.name for p in each.parameters} for each in (form, described))
    lacking = listed & theirs - ours
    if len(form.positional) == len(described.positional):  # The same places, under other names.
        lacking -= {p.name for p in described.positional}
    return not lacking or all(
        name in listed or f"`{name}`" in described.doc for name in ours - theirs
    )


def with_prose(form: Overload, *more: str) -> Overload:
    if not more:
        return form
    return form.with_doc(append_new_text(form.doc, *more))
