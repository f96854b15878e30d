"""A site's settings, which mean the same in ``conf.py`` and in ``mkdocs.yml``."""

import fnmatch
import os
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from .._model import Origin
from .._model.problems import suggestion
from ..sources._files import matching_files

_CHOICES = {"deprecated": ("show", "hide"), "layout": ("blocks", "compact")}


@dataclass(frozen=True)
class Settings:
    schemas: list[str] = field(default_factory=list)
    stubs: list[str] = field(default_factory=list)
    exclude: list[str] = field(default_factory=list)
    deprecated: str = "show"
    layout: str = "blocks"
    python: bool = False
    source_url: str | Callable[[Origin], str | None] | None = None
    check: bool = False
    history: dict[str, str] = field(default_factory=dict)
    read_stubs: bool = True
    attributes: bool = True

    def excludes(self, name: str) -> bool:
        return any(fnmatch.fnmatchcase(name, pattern) for pattern in self.exclude)

    def excludes_attribute(self, name: str) -> bool:
        """Return whether a property, an enumeration or a constant is left as it is."""
        return not self.attributes or self.excludes(name)


DEFAULTS = asdict(Settings())


def resolve_paths(
    values: Mapping[str, Any], folder: str, complain: Callable[[str, str], None]
) -> Settings:
    """Find the files of checked *values*, from *folder*. *complain* gets a name and its fault."""

    def absolute(path: str) -> str:
        return os.path.normpath(os.path.join(folder, path))

    given = Settings(**values)
    schemas, stubs = [], []
    for pattern in given.schemas:
        if not (found := matching_files(pattern, folder)):
            complain("schemas", f"names {pattern!r}, which matches no file")
        schemas += found
    for path in given.stubs:
        if os.path.isdir(absolute(path)):
            stubs.append(absolute(path))
        else:
            complain("stubs", f"names {path!r}, which is not a folder")
    history = {release: absolute(path) for release, path in given.history.items()}
    return replace(given, schemas=schemas, stubs=stubs, history=history)


def validate_setting(name: str, value: Any) -> tuple[Any, str | None]:
    """The value to use, and what was wrong with the one given."""
    default = DEFAULTS[name]
    if isinstance(default, list):
        if isinstance(value, str | os.PathLike):
            return [os.fspath(value)], f"must be a list; write [{os.fspath(value)!r}]"
        if isinstance(value, list | tuple) and all(isinstance(v, str | os.PathLike) for v in value):
            return [os.fspath(item) for item in value], None
        return default, f"must be a list of strings, not {value!r:.60}"
    if isinstance(default, dict):
        if isinstance(value, dict) and all(
            isinstance(release, str)
            and len(release.split()) == 1
            and isinstance(path, str | os.PathLike)
            for release, path in value.items()
        ):
            return {release: os.fspath(path) for release, path in value.items()}, None
        example = '{"1.4": "api/1.4.yaml"}'
        return default, f"must map versions to snapshots, as in {example}, not {value!r:.60}"
    if name in _CHOICES:
        if value in _CHOICES[name]:
            return value, None
        return default, f"cannot be {value!r:.60}; {suggestion(str(value), _CHOICES[name])}"
    if isinstance(default, bool):
        if value in (True, False):
            return bool(value), None
        return default, f"must be True or False, not {value!r:.60}"
    if value is None or callable(value):
        return value, None
    try:
        str.format(value, file="", line=1, source="")
    except (TypeError, LookupError, ValueError, AttributeError):
        fields = "{file}, {line} and {source}"
        return default, f"must be a function, or a template with {fields}, not {value!r:.60}"
    return value, None
