"""Pure functions on the text of docstrings.

``split`` cuts a docstring into signatures and prose. ``match`` decides which form of a callable
each piece of prose belongs to. No module in this package looks at a live object.
"""
