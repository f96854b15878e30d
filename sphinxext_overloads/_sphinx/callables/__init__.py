"""From the entry of a callable to its boxes and blocks: ``decision``, ``plan``, ``description``."""
