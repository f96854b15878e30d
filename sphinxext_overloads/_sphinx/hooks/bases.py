"""Keep a binder's own base classes out of the line that ``:show-inheritance:`` adds.

A binder derives each class from one of its own, such as ``pybind11_object``. That class tells a
reader nothing, and no site documents it, so the link to it gives a warning under ``-n``.
"""

from typing import Any

from sphinx.application import Sphinx

from ..._model.loaded import is_class
from ..._objects.identity import module_of, mro_of
from ..._objects.native_types import is_binder_base
from ..context import Context


def register(app: Sphinx, context: Context) -> None:
    def process_bases(app: Sphinx, name: str, obj: Any, options: Any, bases: list[Any]) -> None:
        has_binder_base = any(_is_binder_class(base) for base in bases)
        if has_binder_base and not (context.is_disabled or context.settings.excludes(name)):
            bases[:] = _without_binder_classes(bases)

    # The site's own listeners come first, because they may expect to find the binder's class.
    app.connect("autodoc-process-bases", process_bases, priority=900)


def _without_binder_classes(bases: list[Any]) -> list[Any]:
    """Return the *bases* with each of a binder's replaced by its nearest ordinary ancestor.

    That is ``int`` for the base of an enum, and else ``object``, which is listed only if alone.
    """
    shown_bases = []
    for base in bases:
        shown_base = base
        if _is_binder_class(base):
            shown_base = next(cls for cls in mro_of(base) if not _is_binder_class(cls))
        if shown_base is not object:
            shown_bases.append(shown_base)
    return shown_bases or [object]


def _is_binder_class(base: Any) -> bool:
    # A listener may have put text in the list, and a generic base is not a class either.
    return is_class(base) and is_binder_base(f"{module_of(base)}.{base.__name__}")
