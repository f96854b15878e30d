"""Inspect live objects: what they are, what they are called and what members they have.

The objects belong to the library that is being documented, so this package never calls or changes
them. It mostly tests ``type(obj)`` instead of using ``isinstance``, which reads ``__class__`` and
can be deceived by a proxy or a mock. *Native* and *compiled* both mean "not written in Python".
"""
