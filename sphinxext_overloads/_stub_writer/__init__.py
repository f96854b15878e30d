"""Write the stubs of compiled modules, for editors and type checkers.

A stub must be valid, and must accept every call that works. The steps are:

1. ``modules.py`` finds the compiled modules, and ``catalogue.py`` decides which stub declares each
   class.
2. ``members.py`` turns the live objects into the records of ``declarations.py``, with the help of
   ``functions.py`` and ``attributes.py``. ``annotations.py`` widens each type, and
   ``parameters.py`` and ``overloads.py`` make the forms valid.
3. ``text.py`` writes the records out, with the names that ``spelling.py`` chooses.

``library.py`` runs these steps.
"""
