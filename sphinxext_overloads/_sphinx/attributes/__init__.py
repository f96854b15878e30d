"""Properties, enum members and constants. ``handler.py`` is where each of them arrives."""
