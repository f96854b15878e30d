"""What the griffe extension does to griffe's objects, and how mkdocstrings shows them."""
