"""C and C++ types as the Python types that binders convert them to."""

import re

from .scan import join_union, parse_bracketed

_INTEGER = re.compile(
    r"(?:(?:unsigned|signed|long|short|int)\b ?)++(?:char)?"
    r"|u?int(?:8|16|32|64|ptr|max)_t|s?size_t|Py_ssize_t|ptrdiff_t|.*::(?:size|difference)_type"
)
_SIMPLE = {
    **dict.fromkeys(("double", "long double"), "float"),
    **dict.fromkeys(("string", "wstring", "string_view", "unicode", "char"), "str"),
    **dict.fromkeys(("char *", "wchar_t *"), "str"),
    **dict.fromkeys(("void", "nullptr_t", "monostate", "nullopt_t"), "None"),
    **dict.fromkeys(("PyObject *", "_object *"), "object"),
    **dict.fromkeys(("double complex", "float complex"), "complex"),
    "bint": "bool",
    "bool": "bool",
    "float": "float",
}
#: A template's Python name, and how many arguments it keeps (the rest are allocators).
_TEMPLATES = {
    **dict.fromkeys(("vector", "list", "deque", "array", "valarray"), ("list", 1)),
    **dict.fromkeys(("set", "unordered_set"), ("set", 1)),
    **dict.fromkeys(("map", "unordered_map"), ("dict", 2)),
    **dict.fromkeys(("pair", "tuple"), ("tuple", None)),
    **dict.fromkeys(("basic_string", "basic_string_view"), ("str", 0)),
    "complex": ("complex", 0),
}
_STD = re.compile(r"^std::(?:__\w+::)?")
_CONTAINER = re.compile(
    r"\bstd::(?:__\w+::)?(?:vector|list|deque|array|valarray|(?:unordered_)?(?:set|map)|pair|tuple)<"
)
_NOISE = re.compile(
    r"^(?:const|struct|enum|class) |(?<=[ *])const$| const(?= ?[*&])|&++$|\{lvalue\}$"
)
_LITERALS = {"true": "True", "false": "False", "nullptr": "None", "NULL": "None"}


def python_type(text: str) -> str:
    """The Python type for *text*, or *text* itself if that is not certain."""
    bare = _NOISE.sub("", text).strip()
    name = re.sub(r" ?\*$", " *", _STD.sub("", bare))
    if name in _SIMPLE:
        return _SIMPLE[name]
    if _INTEGER.fullmatch(name):
        return "int"
    pointee = bare.removesuffix("*").strip()
    if template := parse_bracketed(pointee, "<"):
        return _template(*template) or text
    # A pointer to a class is that class, but a pointer to a number may be an array.
    if re.fullmatch(r"[\w.:]+", pointee) and _is_class(pointee):
        return pointee
    return text


def is_cxx(annotation: str | None) -> bool:
    """Return whether a type has a C++ name in it, such as ``geo::Door``."""
    return "::" in (annotation or "")


def is_container(text: str | None) -> bool:
    """Whether a type names a container of the standard library, such as ``std::vector<int>``."""
    return bool(_CONTAINER.search(text or "")) and python_type(text or "") != "int"


def _is_class(name: str) -> bool:
    name = _STD.sub("", name)
    return name not in _SIMPLE and not _INTEGER.fullmatch(name)


def python_value(text: str) -> str:
    return _LITERALS.get(text, text)


def _template(head: str, arguments: list[str]) -> str | None:
    name = head.rpartition("::")[2]
    if not arguments:
        return None
    if name in ("shared_ptr", "unique_ptr", "intrusive_ptr", "reference_wrapper"):
        return python_type(arguments[0])
    if name == "optional":
        return join_union([python_type(arguments[0]), "None"])
    if not _STD.match(head):
        return None
    if name == "variant":
        return join_union([python_type(argument) for argument in arguments])
    if name == "function" and (call := parse_bracketed(arguments[0], "(")):
        taken = ", ".join(python_type(argument) for argument in call[1] if argument != "void")
        return f"Callable[[{taken}], {python_type(call[0])}]"
    if name not in _TEMPLATES:
        return None
    python, kept = _TEMPLATES[name]
    return f"{python}[{', '.join(map(python_type, arguments[:kept]))}]" if kept != 0 else python
