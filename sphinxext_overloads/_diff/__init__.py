"""Compare the snapshots of a library's releases, to say what changed and what breaks callers.

The ``diff`` command compares two snapshots with ``comparison.py``, which is the place to start
reading. Sphinx's "Added in" and "Changed in" notes come from ``history.py``. Both use only what
the snapshots hold, and never import the library.
"""
