"""Our own YAML format, for hand-written schemas and for snapshots."""
