"""A small library in the style of pybind11, as the text of its module."""

SOURCE = '''
from support.natives import compiled_class, function

fire = function("fire", """fire(*args, **kwargs)
Overloaded function.

1. fire(load: kiln.Load) -> None

Fire a whole load.

Args:
    load: What to fire.

2. fire(load: kiln.Load, hours: float, *, gentle: bool = True) -> float

    Fire for some hours. It takes a while.

    Args:
        hours: How long.

3. fire() -> None

Fire it empty.
""")

weigh = function("weigh", """weigh(*args, **kwargs)
Overloaded function.

1. weigh(what: kiln.Load) -> float

The weight in grams.

2. weigh(what: str) -> float

The weight in grams.
""")

bare = function("bare")

Load = compiled_class(
    "Load",
    "Pots that are fired together.",
    __init__="""__init__(*args, **kwargs)
Overloaded function.

1. __init__(self: kiln.Load) -> None

An empty load.

2. __init__(self: kiln.Load, count: int) -> None

A load of plain pots.
""",
    add="""add(*args, **kwargs)
Overloaded function.

1. add(self: kiln.Load, name: str) -> None

Add by name.

2. add(self: kiln.Load, other: kiln.Load) -> None

Add another load.
""",
)


def helper(x: int = 1) -> int:
    """Written in Python."""
'''
