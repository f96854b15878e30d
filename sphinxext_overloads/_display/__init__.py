"""What to show of an entry, for any front end. Nothing here knows Sphinx."""
