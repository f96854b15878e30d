"""Decide what to show of an entry, in a way that all the front ends share.

The front ends are Sphinx, MkDocs, ``help()`` and the command line. Nothing here imports Sphinx.
"""
