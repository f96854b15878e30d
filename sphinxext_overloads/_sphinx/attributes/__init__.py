"""Describe compiled properties, enum members and constants.

- ``handler.py`` is where each of them arrives. It cleans the docstring and decides what to change.
- ``directives.py`` makes a directive show the attribute's type, value and traits.
- ``unlisted.py`` finds the enum members and constants that autodoc skips.
"""
