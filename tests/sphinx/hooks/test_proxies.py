"""A Python proxy with a copy of a binder's docstring gets the blocks of the compiled method."""

LIBRARY = """
    Real = compiled_class("Real", ping='''ping(*args, **kwargs)
    Overloaded function.

    1. ping(self: lib.Real) -> bool

    Ping all.

    2. ping(self: lib.Real, name: str) -> bool

    Ping one.
    ''')
    class Group:
        def ping(self, *args, **kwargs):
            return self.real.ping(*args, **kwargs)
        ping.__doc__ = Real.ping.__doc__
"""


def test_a_proxy_gets_blocks(project):
    project.module("lib", LIBRARY)
    built = project.build(".. autoclass:: lib.Group\n   :members:")
    assert built.boxes == ["class lib.Group", "ping() -> bool", "ping(name: str) -> bool"]
    assert ("Ping one." in built.text, "Overloaded" in built.text) == (True, False)
    assert built.warnings == []
