"""Pure functions on docstrings: split them into signatures and prose, and match the two."""
