"""Find the docstrings, stubs and schemas that disagree with the compiled code they describe.

People write these by hand, so they drift when the code changes: a parameter is renamed in C++,
and the stub keeps the old name. This package compares each source with the most trusted one, and
yields a ``Finding`` for each disagreement. The ``check`` command and the Sphinx setting
``overloads_check`` report the findings.

- ``checks.py`` runs the checks, and is the place to start reading. ``findings.py`` lists the kinds
  of finding, and ``true_forms.py`` holds the forms that the other sources are compared with.
- ``docstrings.py`` checks a docstring, and ``schema_names.py`` the names in a schema.
- ``stub_names.py``, ``stub_attributes.py`` and ``stub_forms.py`` check a stub. The last goes on to
  ``stub_parameters.py`` and ``stub_types.py``. ``type_comparer.py`` says whether two types agree.
- ``calling_convention.py`` finds signatures that a C function rules out, and ``bindings.py`` finds
  what only the author of the binding can mend.
"""

from .checks import check_attribute, check_callable, check_namespace, check_object
from .findings import CODES, DEFAULT_CODES, Finding, OptInFinding, unreadable_finding
from .schema_names import check_schema_names
