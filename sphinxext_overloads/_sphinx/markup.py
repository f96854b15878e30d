"""Keep text that only the extension shows from adding warnings to a site.

A stub's text is often Markdown, or in a style that the site does not parse. Nobody has ever built
it with Sphinx. Each paragraph of it that is not valid reStructuredText is shown as it was written,
in a literal block.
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

_FENCE = re.compile(r"^( *+)```[\w+,-]*+\n((?:\1.*+\n|\n)+?)\1```$", re.MULTILINE)
_DIRECTIVE = re.compile(r"\.\. +([\w:-]+?)::(?= |$)", re.MULTILINE)
#: A paragraph ends before the next line at the margin that follows a blank line.
_PARAGRAPH_END = re.compile(r"\n\n+(?=\S)")
#: Text with none of these is one plain paragraph after another.
_MARKUP = re.compile(r"[`*|_\\]|::|^\W|^\w+[.)] ", re.MULTILINE)
#: docutils gives each message a level. A warning has 2, and none has as much as 5.
_WARNING_LEVEL = 2
_SILENT_LEVEL = 5


def without_faults(lines: list[str], env: BuildEnvironment) -> list[str]:
    """Return the lines so that Sphinx can parse them without a warning."""
    text = _FENCE.sub(_fence_as_literal, "\n".join(lines))
    if _is_valid(text, env):
        return text.split("\n")
    paragraphs = _PARAGRAPH_END.split(text)
    mended = "\n\n".join(
        paragraph if _is_valid(paragraph, env) else _literal(paragraph) for paragraph in paragraphs
    )
    if not _is_valid(mended, env):
        mended = _literal(text)
    return [*mended.split("\n"), ""]


def _fence_as_literal(fence: re.Match[str]) -> str:
    return f"\n{fence[1]}::\n\n{textwrap.indent(fence[2], '   ')}"


def _literal(text: str) -> str:
    return f".. code-block:: text\n\n{textwrap.indent(text, '   ')}"


def _is_valid(text: str, env: BuildEnvironment) -> bool:
    if not _MARKUP.search(text.replace("\n\n", "\n").strip("\n")):
        return True
    settings = copy.copy(_default_settings())
    vars(settings).update(
        env.settings, env=env, report_level=_SILENT_LEVEL, halt_level=_SILENT_LEVEL
    )
    scratch = new_document("", settings)
    messages: list[nodes.system_message] = []
    scratch.reporter.attach_observer(messages.append)

    english: Any = languages.get_language("en")

    def disable(directive: re.Match[str]) -> str:
        """Turn a directive into a comment, because running it twice may have effects."""
        known, _ = directives.directive(directive[1], english, scratch)
        return ".. comment" if known else directive[0]

    lines = string2lines(_DIRECTIVE.sub(disable, text), convert_whitespace=True)
    RSTStateMachine(state_classes, "Body").run(StringList(lines), scratch)
    if any(message["level"] >= _WARNING_LEVEL for message in messages):
        return False
    # These would be reported only once the whole page is read.
    has_unknown_target = not scratch.refnames.keys() <= scratch.nameids.keys()
    late = (nodes.substitution_reference, nodes.transition)
    return not has_unknown_target and not any(isinstance(node, late) for node in scratch.findall())


@functools.cache
def _default_settings() -> Any:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", DeprecationWarning)  # docutils warns of its own parser.
        return Publisher(parser=Parser()).get_settings()
