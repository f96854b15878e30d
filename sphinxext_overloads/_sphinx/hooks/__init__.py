"""Catch the work of autodoc, autosummary and autoapi, and hand their objects to the extension.

- ``autodoc.py`` and ``autosummary.py`` run each of those extensions' directives under a ``Run``.
- ``run.py`` defines ``Run``, which handles the events and directives that ``events.py`` reads.
- ``added_members.py`` lets a site's own description of a member win over an added one.
- ``autoapi.py`` lets the templates of sphinx-autoapi use the ``overloads`` directive.
- ``patches.py`` has every patch of Sphinx, and ``sphinx_release.py`` checks the names they need.
"""
