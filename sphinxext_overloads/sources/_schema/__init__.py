"""Read and write schema files: this package's YAML format for the forms of callables.

A user writes a schema by hand for callables that record no forms themselves. The ``export`` command
writes a *snapshot* of a whole library in the same format. ``docs/schema-files.rst`` describes it.
"""
