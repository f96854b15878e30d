"""Look up a callable or an attribute in every source, and merge the answers into one entry.

``lookup.py`` goes from a dotted name to its entry, and ``unwrap.py`` from any callable object.
Both use ``registry.py``, which asks the sources through ``inquiry.py`` and passes their answers to
``merge.py`` or ``merge_attributes.py``. In the merge, ``fill.py`` copies types and defaults,
``claims.py`` joins a docstring's lines with a stub, and ``texts.py`` places all the prose.
"""
