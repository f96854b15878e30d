"""Turn the entry of a callable into the boxes and blocks on a page, in three steps.

1. ``decision.py`` decides whether the extension describes the callable, or autodoc does.
   ``constructors.py`` has the rules for a class, and ``site_corrections.py`` those for a site whose
   listeners correct the stock description.
2. ``plan.py`` works out the blocks. ``signature_listeners.py`` lets the site revise each form, and
   ``boxes.py`` builds the nodes of each signature.
3. ``description.py`` makes a description of each block. ``typehints.py``, ``version_notes.py`` and
   ``other_forms.py`` add to the descriptions, and ``layout.py`` groups them.

``stylesheet.py`` adds ``overloads.css`` to the pages that have forms.
"""
