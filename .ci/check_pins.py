"""Fail if this environment has a package without a pin: ``check_pins.py PINS [EXEMPT ...]``.

Such a package follows new releases, so the checks could pass today and fail tomorrow.
"""

import importlib.metadata
import re
import sys
from pathlib import Path

from packaging.utils import canonicalize_name

pins, *exempt = sys.argv[1:]
pinned = re.findall(r"^([\w.-]+)==", Path(pins).read_text(encoding="utf-8"), re.MULTILINE)
installed = {canonicalize_name(each.name) for each in importlib.metadata.distributions()}
unpinned = installed - {*pinned, *exempt, "sphinxext-overloads"}
if unpinned:
    sys.exit(f"{pins} has no pin for {', '.join(sorted(unpinned))}. Run `make constraints`.")
