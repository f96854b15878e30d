"""Recognise a Python function that only passes its arguments on to a compiled one.

Libraries write such proxies by hand, and copy the compiled function's docstring to them::

    def ping(self, *args, **kwargs):
        return self._group.ping(*args, **kwargs)
    ping.__doc__ = _core.Group.ping.__doc__

The signatures in that docstring are true of the proxy only if it changes neither the arguments nor
the result. So its source is parsed, and it must consist of that one call.
"""

import ast
import inspect
import re
import textwrap
import types
from typing import Any

from .._model.loaded import MISSING, find_loaded, is_class, is_module
from .identity import get_text_attribute
from .locate import subject_in_class, subject_of
from .subject import Subject

#: Matches the start of a docstring that opens with a signature, such as ``ping(``.
_OPENING_SIGNATURE = re.compile(r"(?P<name>\w+)\(")
#: Matches a receiver with its class, such as the one in ``ping(self: geo._core.Group)``.
_TYPED_RECEIVER = re.compile(r"\(self: (?P<class_name>[\w.]+)[,)]")
_TAKES_ANY_ARGUMENTS = inspect.CO_VARARGS | inspect.CO_VARKEYWORDS


def find_forwarded_function(proxy: Any) -> Subject | None:
    """Return the compiled function or method that *proxy* stands for, if that is certain.

    A proxy of a method has the parameters ``(self, *args, **kwargs)``, and one of a function has
    ``(*args, **kwargs)``.
    """
    if type(proxy) is not types.FunctionType:
        return None
    code = proxy.__code__
    if code.co_flags & _TAKES_ANY_ARGUMENTS != _TAKES_ANY_ARGUMENTS or code.co_kwonlyargcount:
        return None
    doc = get_text_attribute(proxy, "__doc__")
    opening = _OPENING_SIGNATURE.match(doc)
    if opening is None or code.co_argcount > 1:
        return None
    callee = _find_callee(code)
    if callee is None:
        return None

    if code.co_argcount:
        expected_kind = "method"
        target = _find_method(proxy, callee, opening["name"], doc)
    else:
        expected_kind = "function"
        function = _find_value(proxy, callee)  # The callee is a name such as ``_core.area``.
        target = subject_of(function) if callable(function) else None
    if target and target.kind == expected_kind and target.native and target.doc == doc:
        return target
    return None


def _find_callee(code: types.CodeType) -> ast.expr | None:
    """Return the ``f`` of a function whose whole body is ``return f(*args, **kwargs)``."""
    try:
        definition = ast.parse(textwrap.dedent(inspect.getsource(code))).body[0]
    except (OSError, SyntaxError, IndexError):
        return None
    if not isinstance(definition, ast.FunctionDef) or definition.name != code.co_name:
        return None
    if code.co_flags & inspect.CO_GENERATOR:
        return None
    statements = definition.body
    if ast.get_docstring(definition) is not None:
        statements = statements[1:]
    args, kwargs = code.co_varnames[code.co_argcount :][:2]
    match statements:
        case [ast.Return(ast.Call(callee, [positional], [keywords]))]:
            if (ast.unparse(positional), ast.unparse(keywords)) == (f"*{args}", f"**{kwargs}"):
                return callee
    return None


def _find_method(
    proxy: types.FunctionType, callee: ast.expr, name: str, doc: str
) -> Subject | None:
    """Return the member *name* of the class that *doc* gives as the type of ``self``.

    The result is ``None`` if *callee*, which is what the proxy calls, has another name.
    """
    receiver = _TYPED_RECEIVER.search(doc)
    if receiver is None or _find_attribute_name(proxy, callee) != name:
        return None
    cls = find_loaded(receiver["class_name"])
    if not is_class(cls):
        return None
    return subject_in_class(cls, name, find_loaded(f"{receiver['class_name']}.{name}"))


def _find_attribute_name(proxy: types.FunctionType, callee: ast.expr) -> str | None:
    """Return "ping" for ``x.ping``, and for ``getattr(x, name)`` if *name* holds "ping"."""
    match callee:
        case ast.Attribute(attr=name):
            return name
        case ast.Call(ast.Name("getattr"), [_, variable], []):
            value = _find_value(proxy, variable)
            if type(value) is str:
                return value
    return None


def _find_value(proxy: types.FunctionType, expression: ast.expr) -> Any:
    """Return the value of a variable or of a module's member, without running any code."""
    match expression:
        case ast.Name(name):
            # A variable belongs to the enclosing function, or else to the module.
            cells = dict(zip(proxy.__code__.co_freevars, proxy.__closure__ or (), strict=True))
            if name not in cells:
                return proxy.__globals__.get(name, MISSING)
            try:
                return cells[name].cell_contents
            except ValueError:  # The enclosing function has not set the variable.
                return MISSING
        case ast.Attribute(parent, name):
            module = _find_value(proxy, parent)
            if is_module(module):
                return vars(module).get(name, MISSING)
    return MISSING
