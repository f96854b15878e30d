"""The ways in which one object's description can be worse with the extension."""

import ast
import difflib
import itertools
import re

from sites.descriptions import Description, words
from sites.harm import NOISE, changed_pages

#: A value that tells a reader nothing, such as ``<nanobind.nb_func object>``.
OPAQUE = re.compile(r"<[^<>]*\b(?:object|function|method|attribute|member|at 0x)\b.*>")
#: An entry of a parameter list: a name, perhaps a type, a dash and the text.
ENTRY = re.compile(r"\*{0,2}(\w+)(?: \(.*?\))? – (.+)")
#: A name that a reader cannot look up. In ``std::__cxx11::string``, the C++ name is the fault.
UNUSABLE = re.compile(r"\bIncomplete\b|(?<![\w:])_[A-Za-z]\w*")
STRING = re.compile(r"'[^']*'|\"[^\"]*\"")
SHORTEST_REPEAT = 6


def described_objects(stock, ours):
    """Yield the name and both descriptions of each object on a changed page of ours."""
    for _, before, now in changed_pages(stock, ours):
        for name, description in now.descriptions.items():
            yield name, before.descriptions.get(name, Description()), description


def value_of(description):
    """Return what follows the equals sign of an attribute's signature."""
    for signature in description.signatures[:1]:
        if not signature.find(class_="sig-paren"):
            return words(signature).partition(" = ")[2]
    return ""


def is_literal(text):
    try:
        ast.literal_eval(text)
    except (SyntaxError, ValueError, TypeError):
        return False
    return True


def lost_values(stock, ours):
    for name, before, now in described_objects(stock, ours):
        old, new = value_of(before), value_of(now)
        # An enum of Boost.Python has two dictionaries that only repeat its members.
        is_enum_table = name.endswith((".names", ".values")) and old.startswith("{")
        if not old or OPAQUE.search(old) or is_enum_table:
            continue
        # A repr may be tidied, as ``<Edge.inside: 1>`` is to ``1``. A literal must stay.
        if not new or (is_literal(old) and not same_literal(old, new)):
            yield name, old, new


def same_literal(old, new):
    return is_literal(new) and ast.literal_eval(old) == ast.literal_eval(new)


def long_paragraphs(description):
    texts = [words(tag) for tag in description.paragraphs]
    word_lists = [re.findall(r"\w+", text.lower()) for text in texts if not NOISE.fullmatch(text)]
    return [each for each in word_lists if len(each) >= SHORTEST_REPEAT]


def count_alike(paragraph, others):
    """Return how many of *others* say what *paragraph* says, in nearly the same words."""
    matchers = (difflib.SequenceMatcher(None, paragraph, each, autojunk=False) for each in others)
    return sum(each.real_quick_ratio() > 0.8 and each.ratio() > 0.8 for each in matchers)


def nearly_repeated_text(stock, ours):
    """Of text that stock leaves out, nothing shows whether its author repeats it."""
    for name, before, now in described_objects(stock, ours):
        old, new = long_paragraphs(before), long_paragraphs(now)
        for paragraph in old if old != new else ():
            if count_alike(paragraph, new) > count_alike(paragraph, old):
                yield name, " ".join(paragraph)[:100]
                break


def parameter_entries(description):
    matches = (ENTRY.fullmatch(words(tag)) for tag in description.paragraphs)
    return {match.groups() for match in matches if match}


def changed_parameter_names(stock, ours):
    for name, before, now in described_objects(stock, ours):
        old, new = parameter_entries(before), parameter_entries(now)
        for (old_name, text), (new_name, same_text) in itertools.product(old - new, new - old):
            if text == same_text:
                yield name, old_name, new_name


def types_and_values(signature):
    """Return the text of a signature without the names of the object and of its parameters."""
    label = signature.find(class_="sig-name")
    after_label = "".join(part.get_text() for part in label.next_siblings) if label else ""
    without_strings = STRING.sub("", after_label)
    return re.sub(r"(?:(?<=\()|(?<=, ))\s*\**\w+(?=\s*[:=,)])", "", without_strings)


def gained_private_names(stock, ours):
    paths = [path for build in (stock, ours) for path in build.out.glob("recorded.txt")]
    recorded = {name for path in paths for name in path.read_text(encoding="utf-8").split()}
    for name, before, now in described_objects(stock, ours):
        shown = {each for box in now.signatures for each in UNUSABLE.findall(types_and_values(box))}
        for gained in sorted(shown - recorded - set(UNUSABLE.findall(before.text))):
            yield name, gained


OBJECT_HARMS = [lost_values, nearly_repeated_text, changed_parameter_names, gained_private_names]
