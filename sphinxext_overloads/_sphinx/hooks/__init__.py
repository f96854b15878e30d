"""What catches the work of autodoc, autosummary and autoapi. Every patch is in ``patches.py``."""
