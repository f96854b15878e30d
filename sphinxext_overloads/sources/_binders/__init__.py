"""Read the signatures that binders record in the objects that they make.

A binder is a tool that makes compiled code callable from Python, such as pybind11 or SWIG. Each
binder records signatures in a format of its own, so each has a file here with a subclass of
``base.Binder``. ``source.py`` picks the subclass for an object, and is the place to start reading.
"""
