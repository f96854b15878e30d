"""The settings of a documentation site, and the checks on their values.

Sphinx reads the settings from ``conf.py``, where each name starts with ``overloads_``. MkDocs reads
them from the options of the griffe extension in ``mkdocs.yml``. They mean the same in both.
"""

import fnmatch
import os
from collections import OrderedDict
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any, NamedTuple

from packaging.version import InvalidVersion, Version

from .._model import Origin
from .._model.problems import suggest_spelling
from ..sources._files import matching_files

#: The valid values of the settings that take one of a few words.
_CHOICES = {"deprecated": ("show", "hide"), "layout": ("blocks", "compact")}


@dataclass(frozen=True)
class Settings:
    """The settings of one site. ``docs/settings.rst`` describes each of them in full."""

    #: The user's schema files.
    schemas: list[str] = field(default_factory=list)
    #: More folders to search for stubs.
    stubs: list[str] = field(default_factory=list)
    #: Patterns such as ``pkg.legacy.*``, for the names that the extension must leave alone.
    exclude: list[str] = field(default_factory=list)
    #: Whether to "show" or "hide" deprecated forms.
    deprecated: str = "show"
    #: "blocks" shows all forms, and "compact" folds away the forms after the first.
    layout: str = "blocks"
    #: Whether ``typing.overload`` on a function written in Python gives forms.
    python: bool = False
    #: A template or a function that gives the URL of the schema or stub line behind a form.
    source_url: str | Callable[[Origin], str | None] | None = None
    #: Whether the build reports the findings of the ``check`` command.
    check: bool = False
    #: The snapshot files of earlier releases, by version.
    history: dict[str, str] = field(default_factory=dict)
    #: If false, stubs are used only for objects that cannot be imported.
    read_stubs: bool = True
    #: If false, the extension leaves properties, enum members and constants alone.
    attributes: bool = True

    def excludes(self, name: str) -> bool:
        """Return whether the extension must leave the object with this dotted name alone."""
        return any(fnmatch.fnmatchcase(name, pattern) for pattern in self.exclude)

    def excludes_attribute(self, name: str) -> bool:
        """Return whether the extension must leave a property, an enum or a constant alone."""
        return not self.attributes or self.excludes(name)


#: The default value of each setting, by its name.
DEFAULTS = asdict(Settings())


class ValidatedValue(NamedTuple):
    """The outcome of checking the value that a user gave for one setting."""

    #: The value to use. If the user's value is invalid, this is a corrected value or the default.
    value: Any
    #: What is wrong, as the rest of a sentence that starts with the name of the setting.
    fault: str | None = None


def resolve_paths(
    values: Mapping[str, Any], folder: str, complain: Callable[[str, str], None]
) -> Settings:
    """Return the settings with their paths resolved, and their file patterns expanded.

    Args:
        values: The values by the name of their setting, as ``validate_setting`` returned them.
        folder: The folder that relative paths start from.
        complain: A function that is called with the name of a setting and a message, for each
            schema file or stub folder that does not exist.
    """

    def resolve(path: str) -> str:
        return os.path.normpath(os.path.join(folder, path))

    settings = Settings(**values)
    schemas = []
    for pattern in settings.schemas:
        files = matching_files(pattern, folder)
        if not files:
            complain("schemas", f"names {pattern!r}, which matches no file")
        schemas += files
    stubs = []
    for path in settings.stubs:
        if os.path.isdir(resolve(path)):
            stubs.append(resolve(path))
        else:
            complain("stubs", f"names {path!r}, which is not a folder")
    history = {version: resolve(path) for version, path in settings.history.items()}
    return replace(settings, schemas=schemas, stubs=stubs, history=history)


def validate_setting(name: str, value: Any) -> ValidatedValue:
    """Return the value to use for the setting *name*, and what is wrong with the user's *value*."""
    default = DEFAULTS[name]
    if isinstance(default, list):
        return _validate_list(value, default)
    if name == "history":
        return _validate_history(value, default)
    if name in _CHOICES:
        return _validate_choice(value, default, _CHOICES[name])
    if isinstance(default, bool):
        return _validate_boolean(value, default)
    return _validate_source_url(value, default)


def _validate_list(value: Any, default: Any) -> ValidatedValue:
    """Return a list of strings. A single string is used as a list of one, but is reported."""
    if _is_string_or_path(value):
        item = os.fspath(value)
        return ValidatedValue([item], f"must be a list; write [{item!r}]")
    if isinstance(value, list | tuple) and all(_is_string_or_path(item) for item in value):
        return ValidatedValue([os.fspath(item) for item in value])
    return ValidatedValue(default, f"must be a list of strings, not {value!r:.60}")


def _validate_history(value: Any, default: Any) -> ValidatedValue:
    """Return a dictionary that maps versions to the paths of snapshots."""
    if isinstance(value, dict) and all(
        _is_version(version) and _is_string_or_path(path) for version, path in value.items()
    ):
        # Unlike two plain dictionaries, two of these differ if their order does. Sphinx then
        # reads the pages again.
        paths = [(version, os.fspath(value[version])) for version in _oldest_first(list(value))]
        return ValidatedValue(OrderedDict(paths))
    example = '{"1.4": "api/1.4.yaml"}'
    fault = f"must map versions to snapshots, as in {example}, not {value!r:.60}"
    return ValidatedValue(default, fault)


def _oldest_first(versions: list[str]) -> list[str]:
    """Return versions such as "1.10" and "1.9" sorted, and any other names in the given order."""
    try:
        return sorted(versions, key=Version)
    except InvalidVersion:
        return versions


def _validate_choice(value: Any, default: Any, choices: tuple[str, ...]) -> ValidatedValue:
    if value in choices:
        return ValidatedValue(value)
    return ValidatedValue(
        default, f"cannot be {value!r:.60}; {suggest_spelling(str(value), choices)}"
    )


def _validate_boolean(value: Any, default: Any) -> ValidatedValue:
    # The numbers 0 and 1 pass this test too, because they equal ``False`` and ``True``.
    if value in (True, False):
        return ValidatedValue(bool(value))
    return ValidatedValue(default, f"must be True or False, not {value!r:.60}")


def _validate_source_url(value: Any, default: Any) -> ValidatedValue:
    """Return ``None``, a function, or a template such as ``https://example.org/{file}#L{line}``."""
    if value is None or callable(value):
        return ValidatedValue(value)
    try:
        # A trial run fails if the value is not a string, is malformed, or has an unknown field.
        str.format(value, file="", line=1, source="")
    except (TypeError, LookupError, ValueError, AttributeError):
        fields = "{file}, {line} and {source}"
        fault = f"must be a function, or a template with {fields}, not {value!r:.60}"
        return ValidatedValue(default, fault)
    return ValidatedValue(value)


def _is_string_or_path(value: Any) -> bool:
    return isinstance(value, str | os.PathLike)


def _is_version(value: Any) -> bool:
    """Return whether a value can name a release. Any string of exactly one word can."""
    return isinstance(value, str) and len(value.split()) == 1
