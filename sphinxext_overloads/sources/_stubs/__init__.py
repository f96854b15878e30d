"""Read forms, types and prose from type stubs (``.pyi`` files), without executing them.

``source.py`` is the entry point. A look-up takes three steps:

1. ``library.py`` finds the stub file of a module, and ``module.py`` lists the names in it.
2. ``resolver.py`` follows a dotted name through imports and base classes to its definition.
3. ``functions.py`` makes forms of that definition, or ``variables.py`` makes an attribute of it.
"""
