"""The work of the griffe extension, which shows the forms of compiled code on MkDocs sites.

griffe collects a package into a tree of objects, and mkdocstrings renders that tree with Jinja
templates. ``package.py`` walks the tree and takes these steps for each member:

1. ``noise.py`` removes the member if it is only bookkeeping, such as ``__file__``.
2. ``finder.py`` looks up the member's entry, which is all that this package knows of it.
3. ``gain.py`` decides whether the entry says more than griffe's object does.
4. ``carry_over.py`` copies into the entry any text, type or value that only griffe has.
5. ``harm.py`` checks that showing the entry would lose nothing.
6. ``writer.py`` updates griffe's object, and attaches the data for the files in ``templates/``.
"""
