"""Look a callable up in every source, and merge the answers into one entry."""
