"""Offer the forms of compiled callables to a running Python program, without Sphinx.

``public.py`` has the functions that a program calls directly, such as ``signatures()``.
``install.py`` puts hooks into ``inspect``, ``pydoc`` and IPython, so that they show the forms too.
"""
