"""The registry for programs and for ``help()``, without Sphinx."""
