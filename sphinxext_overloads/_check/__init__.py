"""Find the docstrings, stubs and schemas that disagree with the compiled code they describe.

People write these by hand, so they drift when the code changes: a parameter is renamed in C++,
and the stub keeps the old name. This package compares each source with the most trusted one, and
yields a ``Finding`` for each disagreement. The ``check`` command and the Sphinx setting
``overloads_check`` report the findings.

``checks.py`` is the place to start reading. ``findings.py`` lists the kinds of finding.
"""

from .checks import check_attribute, check_callable, check_namespace, check_object
from .findings import CODES, DEFAULT_CODES, Finding, OptInFinding, unreadable_finding
from .schema_names import check_schema_names
