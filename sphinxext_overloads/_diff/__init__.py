"""Compare the snapshots of a library's releases, to say what changed and what breaks callers.

The ``diff`` command compares two snapshots with ``comparison.py``, which is the place to start
reading. Sphinx's "Added in" and "Changed in" notes come from ``history.py``. Both use only what
the snapshots hold, and never import the library. The other files go from names down to types:

- ``changes.py`` lists the kinds of change, and ``older_formats.py`` allows for older snapshots.
- ``members.py`` decides which names were added or removed. ``base_changes.py``,
  ``attribute_changes.py`` and ``callable_changes.py`` compare what both releases have.
- ``form_changes.py`` compares the forms of one callable. ``form_pairing.py`` pairs them,
  ``form_index.py`` finds a call that breaks, and ``parameter_changes.py`` words the differences.
- ``declared_types.py`` compares types as they are written, and ``narrowing.py`` allows for a
  binder's conversions. Both leave shapes and dtypes to ``type_details.py``.
"""
