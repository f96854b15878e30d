"""Offer the forms of compiled callables to a running Python program, without Sphinx.

- ``public.py`` has the functions that a program calls directly, such as ``signatures()``.
- ``install.py`` installs ``inspect_hook.py``, ``pydoc_hook.py`` and ``ipython_hook.py``, which make
  those three tools show the forms too.
- ``merged.py`` makes one signature of several forms, and ``helptext.py`` makes the text for help.
- ``stock.py`` gets the answer that ``inspect`` gives without the hook.
"""
