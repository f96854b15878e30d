"""Inspect live objects: what they are, what they are called and what members they have.

The objects belong to the library that is being documented, so this package never calls or changes
them. It mostly tests ``type(obj)`` instead of using ``isinstance``, which reads ``__class__`` and
can be deceived by a proxy or a mock. *Native* and *compiled* both mean "not written in Python".

- What an object is: ``identity.py`` has the basic questions, ``native.py`` and ``plain.py`` tell
  compiled code from Python, and ``native_types.py`` lists the types of each binder.
- What is being looked up: ``subject.py`` defines the record for a callable, ``locate.py`` makes
  it, and ``attribute_subject.py`` does both for an attribute.
- How it is called: ``constructors.py``, ``convention.py``, ``wrappers.py`` and ``forwarding.py``.
- Special kinds of object: ``enums.py`` and ``signals.py``.
- Its other names: ``public_names.py``, ``type_names.py`` and ``alias_index.py``.
- A whole library: ``walk.py`` visits the members that ``namespace.py`` lists, in the modules that
  ``submodules.py`` finds. ``packages.py`` finds the files, and ``importing.py`` guards each import.
"""
