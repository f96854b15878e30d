"""Declare and read the ``overloads_*`` values of ``conf.py``.

A wrong value does not stop the build. It gives one warning that points at its line in ``conf.py``,
and a usable value takes its place.
"""

import os
import re
from collections import OrderedDict

from sphinx.application import Sphinx
from sphinx.config import Config

from .._display.settings import DEFAULTS, Settings, resolve_paths, validate_setting
from .log import warn


def register(app: Sphinx) -> None:
    for name, default in DEFAULTS.items():
        if name == "source_url":
            # This value may be a function, which Sphinx cannot pickle to compare it in the next
            # build. ``rebuilds.py`` notices a change instead.
            app.add_config_value(f"overloads_{name}", default, rebuild="")
        elif name == "history":
            app.add_config_value(f"overloads_{name}", default, "env", types=[dict, OrderedDict])
        else:
            app.add_config_value(f"overloads_{name}", default, rebuild="env")
    # Run before Sphinx checks the types of the values, or a wrong one would give two warnings.
    app.connect("config-inited", _correct_values, priority=790)


def read_settings(app: Sphinx) -> Settings:
    """Return the site's settings with absolute paths. Warn of a path that leads nowhere."""

    def warn_of_path(name: str, fault: str) -> None:
        if name == "schemas":
            _warn_of_setting(app, name, fault, subtype="schema")
        else:
            _warn_of_setting(app, name, fault)

    values = {name: app.config[f"overloads_{name}"] for name in DEFAULTS}
    return resolve_paths(values, os.fspath(app.confdir), warn_of_path)


def _correct_values(app: Sphinx, config: Config) -> None:
    """Replace each invalid value in *config* with a usable one, and warn of it."""
    for name in DEFAULTS:
        value, fault = validate_setting(name, config[f"overloads_{name}"])
        if fault:
            _warn_of_setting(app, name, fault)
        config[f"overloads_{name}"] = value


def _warn_of_setting(app: Sphinx, name: str, fault: str, subtype: str = "config") -> None:
    path = os.path.join(app.confdir, "conf.py")
    # The warning points at the last line that starts with the name of the setting, if any does.
    line_number = None
    try:
        with open(path, encoding="utf-8", errors="replace") as file:
            for number, line in enumerate(file, start=1):
                if re.match(rf"\s*overloads_{name}\b", line):
                    line_number = number
    except OSError:
        line_number = None
    warn(f"overloads_{name} {fault}", subtype, f"{path}:{line_number or ''}")
