"""Record the calls of SWIG's ``*args`` proxies that succeed, and hold our forms to them."""

import contextlib
import inspect
import sys

from sphinxext_overloads import overloads

PLAIN_TYPES = {"int": int, "float": float | int, "bool": bool | int, "str": str | bytes | None}


@contextlib.contextmanager
def recorded_calls():
    """Yield a set that gains ``(name, types of the arguments)`` for each call that returns."""
    calls = set()
    started = {}

    def watch(frame, event, value):
        code = frame.f_code
        stars = code.co_flags & (inspect.CO_VARARGS | inspect.CO_VARKEYWORDS)
        if stars != inspect.CO_VARARGS or "_swig_repr" not in frame.f_globals:
            return
        if event == "call" and "args" in frame.f_locals:
            started[frame] = tuple(map(type, frame.f_locals["args"]))
        elif event == "c_exception":
            started.pop(frame, None)
        elif event == "return" and frame in started:
            calls.add((f"{frame.f_globals['__name__']}.{code.co_qualname}", started.pop(frame)))

    sys.setprofile(watch)
    try:
        yield calls
    finally:
        sys.setprofile(None)


def judge(name, types):
    """Return "no forms", "bound", "refused", or "converted" if only the plain types disagree."""
    forms = overloads(name) if "<" not in name else ()
    if not forms:
        return "no forms"
    verdict = "refused"
    for form in forms:
        with contextlib.suppress(TypeError):
            form.signature.bind(*types)
            pairs = zip(types, form.positional, strict=False)
            if all(issubclass(cls, PLAIN_TYPES.get(p.annotation, object)) for cls, p in pairs):
                return "bound"
            verdict = "converted"
    return verdict
