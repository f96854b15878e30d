"""Detect typing mistakes that turn a hand-written signature into another valid one.

The signature parser is lenient, because it must accept C++ types and C declarations. It would read
``(a b)`` as a parameter ``b`` of type ``a``, although the user probably forgot a comma. The checks
here turn such mistakes in a schema into errors, so that no page shows a wrong signature.
"""

import builtins
import re
import unicodedata

from ..._model import Overload, Parameter
from ..._signatures.scan import STRING, SignatureError, partition_outside_brackets

#: Words that people use in a type of several words, such as ``unsigned int`` or ``file object``.
_TYPE_WORDS = vars(builtins).keys() | set(
    "array buffer char const double enum function instance iterable like long matrix ndarray number"
    " optional sequence short signed string struct tensor unsigned vector void volatile".split()
)
#: Words after which any name may continue the type, as in ``struct stat``.
_TYPE_QUALIFIERS = ("const", "enum", "long", "optional", "signed", "struct", "unsigned")
#: Matches a name that looks like a C or C++ type, such as ``size_t``, ``int32`` or ``Point``.
_C_TYPE_NAME = re.compile(r".*(?:_t|\d)|[A-Z].*")
#: Matches a complete type or value that is followed by what looks like the next parameter, as in
#: ``int b``, ``int | None *rest`` or ``1 /``. Brackets and strings must be collapsed to ``[]``.
_VALUE_THEN_PARAMETER = re.compile(
    r"(?P<value>[\w.+-]+(?:\[\])?(?: \| [\w.]+(?:\[\])?)*|\[\])"
    r" (?:\*{0,2}(?P<next_name>[a-z_]\w*)|/)"
)
#: Matches a parameter that consists of two names, such as ``a b`` in ``(a b, c)``.
_TWO_NAMES = re.compile(r"[(,] ?(?P<first_name>[^\W\d]\w*) [^\W\d]\w* ?[,)=:]")
#: Matches a return type that ends with a separate parameter list, as ``int (b)`` does.
_TRAILING_PARAMETER_LIST = re.compile(r"[\w\],;-] \(.*\)$")
#: Matches the punctuation that a keyboard for Chinese or Japanese types, such as a wide comma.
_WIDE_PUNCTUATION = re.compile("[\u3001\uff01-\uff0f\uff1a-\uff20\uff3b-\uff40\uff5b-\uff5e]")
#: Matches a string, or a pair of brackets that holds no other pair of the same kind.
_STRING_OR_INNERMOST_BRACKETS = re.compile(rf"{STRING}|\[[^\[\]]+\]|\([^()]+\)")


def check_for_typos(form: Overload, text: str) -> None:
    """Raise ``SignatureError`` if *text*, which was parsed as *form*, seems to have a mistake."""
    if _contains_second_signature(form.returns or ""):
        raise SignatureError("it runs on into another; give each form a line that starts with '-'")
    if wide := _WIDE_PUNCTUATION.search(re.sub(STRING, "", text)):
        usual = unicodedata.normalize("NFKC", wide[0]).replace("\N{IDEOGRAPHIC COMMA}", ",")
        raise SignatureError(f"it has the character {wide[0]!r}; write {usual!r}")
    for parameter in form.parameters:
        if (parameter.default or "").startswith("="):
            raise SignatureError(f"the default of {parameter.name!r} follows '=='; write '='")
        if _contains_next_parameter(parameter):
            raise SignatureError(f"a comma is missing in {str(parameter)[:40]!r}")
    # A comma is missing in ``(a b)``, but not in a C declaration such as ``(size_t b)``.
    parameter_list, _ = partition_outside_brackets(text, "->")
    without_strings = re.sub(STRING, "''", parameter_list)
    for match in _TWO_NAMES.finditer(without_strings):
        name = match["first_name"]
        if name not in _TYPE_WORDS and not _C_TYPE_NAME.fullmatch(name):
            raise SignatureError(f"a comma is missing after {name!r}")


def _contains_second_signature(returns: str) -> bool:
    """Return whether a return type has swallowed the next form.

    If the user forgets the dash before a list item, YAML joins the two lines, which gives
    ``(a) -> int (b) -> str`` or ``(a) -> int (b)``.
    """
    before_arrow, after_arrow = partition_outside_brackets(returns, "->")
    # A function type such as ``(int) -> str`` is a valid return type with an arrow of its own.
    if after_arrow and not before_arrow.startswith("("):
        return True
    return bool(_TRAILING_PARAMETER_LIST.search(before_arrow))


def _contains_next_parameter(parameter: Parameter) -> bool:
    """Return whether a type or a default has swallowed the next parameter, as in ``(a: int b)``."""
    match = _match_value_then_parameter(parameter.annotation)
    if match:
        is_type_of_two_words = (
            match["value"] in _TYPE_QUALIFIERS or match["next_name"] in _TYPE_WORDS
        )
        if not is_type_of_two_words:
            return True
    return _match_value_then_parameter(parameter.default) is not None


def _match_value_then_parameter(text: str | None) -> re.Match[str] | None:
    """Return a match if a type or a default reads as one value and then a further parameter."""
    if not text or " " not in text:
        return None
    match = _VALUE_THEN_PARAMETER.fullmatch(_collapse_brackets(text))
    # Text such as ``not x`` is one expression, although it has two words.
    if match and match["value"] in ("not", "lambda"):
        return None
    return match


def _collapse_brackets(text: str) -> str:
    """Return the text with ``[]`` in place of each string and each pair of brackets with content.

    For example, ``dict[str, list[int]] b`` becomes ``dict[] b``.
    """
    # The innermost brackets go first. A null character stands in for them until the end, because
    # ``[]`` would keep the brackets around them from matching.
    while True:
        collapsed = _STRING_OR_INNERMOST_BRACKETS.sub("\0", text)
        if collapsed == text:
            return text.replace("\0", "[]")
        text = collapsed
