"""The ``overloads_*`` values of ``conf.py``, checked once."""

import os
import re

from sphinx.application import Sphinx

from .._display.settings import DEFAULTS, Settings, resolve_paths, validate_setting
from .log import warn


def register(app: Sphinx) -> None:
    for name, default in DEFAULTS.items():
        # A function cannot be pickled with the environment; ``pages`` watches it instead.
        app.add_config_value(f"overloads_{name}", default, "" if name == "source_url" else "env")
    # Before Sphinx's own check of types, which would warn a second time.
    app.connect("config-inited", lambda app, config: _correct(app), priority=790)


def read_settings(app: Sphinx) -> Settings:
    def complain(name: str, fault: str) -> None:
        _complain(app, name, fault, "schema" if name == "schemas" else "config")

    values = {name: app.config[f"overloads_{name}"] for name in DEFAULTS}
    return resolve_paths(values, os.fspath(app.confdir), complain)


def _correct(app: Sphinx) -> None:
    for name in DEFAULTS:
        value, fault = validate_setting(name, app.config[f"overloads_{name}"])
        if fault:
            _complain(app, name, fault)
        app.config[f"overloads_{name}"] = value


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
