"""Pure functions on the text of docstrings. No module here looks at a live object.

``split.py`` cuts a docstring into forms and prose, and ``signature_line.py`` reads each signature
for it. ``match.py`` says which true form a typed signature describes. ``prose.py`` cleans and joins
text. ``parameter_lists.py`` and ``true_names.py`` read the names in sections such as ``Args:``.
"""
