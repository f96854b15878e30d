"""The ``overloads_*`` values of ``conf.py``, checked once."""

import fnmatch
import os
import re
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from sphinx.application import Sphinx

from .._model import Origin
from ..sources._schema.records import suggestion
from ..sources._user_files import matching_files
from .log import warn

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

    def excludes(self, name: str) -> bool:
        return any(fnmatch.fnmatchcase(name, pattern) for pattern in self.exclude)


_DEFAULTS = asdict(Settings())


def register(app: Sphinx) -> None:
    for name, default in _DEFAULTS.items():
        # A function cannot be pickled with the environment; ``pages`` watches it instead.
        app.add_config_value(f"overloads_{name}", default, "" if name == "source_url" else "env")
    # Before Sphinx's own check of types, which would warn a second time.
    app.connect("config-inited", lambda app, config: _correct(app), priority=790)


def read_settings(app: Sphinx) -> Settings:
    values: dict[str, Any] = {name: app.config[f"overloads_{name}"] for name in _DEFAULTS}
    schemas: list[str] = []
    for pattern in values["schemas"]:
        found = matching_files(pattern, os.fspath(app.confdir))
        if not found:
            _complain(app, "schemas", f"names {pattern!r}, which matches no file", "schema")
        schemas += found
    stubs = []
    for folder in values["stubs"]:
        path = os.path.normpath(os.path.join(app.confdir, folder))
        if os.path.isdir(path):
            stubs.append(path)
        else:
            _complain(app, "stubs", f"names {folder!r}, which is not a folder")
    history = {
        release: os.path.normpath(os.path.join(app.confdir, path))
        for release, path in values["history"].items()
    }
    return replace(Settings(**values), schemas=schemas, stubs=stubs, history=history)


def _correct(app: Sphinx) -> None:
    for name, default in _DEFAULTS.items():
        value, fault = _checked(name, app.config[f"overloads_{name}"], default)
        if fault:
            _complain(app, name, fault)
        app.config[f"overloads_{name}"] = value


def _checked(name: str, value: Any, default: Any) -> tuple[Any, str | None]:
    """The value to use, and what was wrong with the one given."""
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


def _complain(app: Sphinx, name: str, fault: str, subtype: str = "config") -> None:
    path = os.path.join(app.confdir, "conf.py")
    try:
        with open(path, encoding="utf-8", errors="replace") as file:
            lines = [
                n for n, line in enumerate(file, 1) if re.match(rf"\s*overloads_{name}\b", line)
            ]
    except OSError:
        lines = []
    warn(f"overloads_{name} {fault}", subtype, f"{path}:{lines[-1] if lines else ''}")
