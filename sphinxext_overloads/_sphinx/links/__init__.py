"""Make the links that lead to forms, and those that lead away from their boxes.

- ``anchors.py`` makes each form a target, and ``references.py`` resolves the links to it.
- ``type_links.py`` links the names in a type to their descriptions.
- ``source_links.py`` links a form to its line in a schema or a stub.
"""
