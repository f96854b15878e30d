"""Keep text that only the extension shows from adding warnings to a site.

A stub's text is often Markdown, or in a style that the site does not parse, and nobody has ever
built it with Sphinx. Each paragraph of such text that is not valid reStructuredText is shown as it
was written, in a literal block.
"""

import copy
import functools
import re
import textwrap
import warnings
from typing import Any

from docutils import nodes
from docutils.core import Publisher
from docutils.parsers.rst import Parser, directives, languages
from docutils.parsers.rst.states import RSTStateMachine, state_classes
from docutils.statemachine import StringList, string2lines
from docutils.utils import new_document
from sphinx.environment import BuildEnvironment

#: Matches a Markdown code block: a line of three backticks and perhaps a language, lines of code
#: that are indented at least as far, and a closing line of three backticks.
_FENCED_CODE = re.compile(
    r"^(?P<indent> *+)```[\w+,-]*+\n(?P<code>(?:(?P=indent).*+\n|\n)+?)(?P=indent)```$",
    re.MULTILINE,
)
#: Matches the start of a directive, such as ``.. note::``.
_DIRECTIVE = re.compile(r"\.\. +(?P<name>[\w:-]+?)::(?= |$)", re.MULTILINE)
#: Matches the blank lines before an unindented line, so indented text stays with its paragraph.
_PARAGRAPH_END = re.compile(r"\n\n+(?=\S)")
#: Matches what may be markup: a character of inline markup, ``::``, a line that does not start
#: with a word, or the start of a numbered item such as ``1. ``.
_POSSIBLE_MARKUP = re.compile(r"[`*|_\\]|::|^\W|^\w+[.)] ", re.MULTILINE)
#: docutils gives each message a level. A warning has level 2, and no message reaches level 5.
_WARNING_LEVEL = 2
_SILENT_LEVEL = 5


def make_valid_rst(lines: list[str], env: BuildEnvironment) -> list[str]:
    """Return *lines*, changed as little as is needed for Sphinx to parse them without a warning."""
    text = _FENCED_CODE.sub(_fenced_code_to_rst, "\n".join(lines))
    if _is_valid_rst(text, env):
        return text.split("\n")

    paragraphs = []
    for paragraph in _PARAGRAPH_END.split(text):
        if _is_valid_rst(paragraph, env):
            paragraphs.append(paragraph)
        else:
            paragraphs.append(_as_literal_block(paragraph))
    mended = "\n\n".join(paragraphs)
    if not _is_valid_rst(mended, env):
        # Paragraphs that are each valid may still clash, for example by defining the same target.
        mended = _as_literal_block(text)
    return [*mended.split("\n"), ""]


def _fenced_code_to_rst(match: re.Match[str]) -> str:
    code = textwrap.indent(match["code"], "   ")
    return f"\n{match['indent']}::\n\n{code}"


def _as_literal_block(text: str) -> str:
    return f".. code-block:: text\n\n{textwrap.indent(text, '   ')}"


def _is_valid_rst(text: str, env: BuildEnvironment) -> bool:
    """Return whether Sphinx would parse *text* without a warning, by parsing it on the side."""
    # Most text is only plain paragraphs, which saves the cost of running the parser.
    if not _POSSIBLE_MARKUP.search(text.replace("\n\n", "\n").strip("\n")):
        return True

    document = _new_silent_document(env)
    messages: list[nodes.system_message] = []
    document.reporter.attach_observer(messages.append)
    lines = string2lines(_disable_directives(text, document), convert_whitespace=True)
    RSTStateMachine(state_classes, "Body").run(StringList(lines), document)
    if any(message["level"] >= _WARNING_LEVEL for message in messages):
        return False
    return not _may_warn_after_parsing(document)


def _new_silent_document(env: BuildEnvironment) -> nodes.document:
    """Return an empty document with the site's settings, which neither prints nor raises errors."""
    settings = copy.copy(_default_settings())
    vars(settings).update(
        env.settings, env=env, report_level=_SILENT_LEVEL, halt_level=_SILENT_LEVEL
    )
    return new_document("", settings)


@functools.cache
def _default_settings() -> Any:
    with warnings.catch_warnings():
        # docutils warns that its own option parser is deprecated.
        warnings.simplefilter("ignore", DeprecationWarning)
        return Publisher(parser=Parser()).get_settings()


def _disable_directives(text: str, document: nodes.document) -> str:
    """Return *text* with each known directive turned into a comment.

    A directive may have side effects, so it must not run during the trial as well as on the page.
    An unknown directive stays, so that the parser reports it.
    """
    english: Any = languages.get_language("en")

    def disable(match: re.Match[str]) -> str:
        directive_class, _ = directives.directive(match["name"], english, document)
        if directive_class:
            return ".. comment"
        return match[0]

    return _DIRECTIVE.sub(disable, text)


def _may_warn_after_parsing(document: nodes.document) -> bool:
    """Return whether *document* has markup that docutils checks only when the page is complete.

    That is a reference to an unknown target (``name_``), a substitution (``|x|``) or a transition
    (``----``).
    """
    unknown_targets = document.refnames.keys() - document.nameids.keys()
    if unknown_targets:
        return True
    late_checked = (nodes.substitution_reference, nodes.transition)
    return any(isinstance(node, late_checked) for node in document.findall())
