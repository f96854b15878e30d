"""The anchors of forms, the links to them, and the links from types and to sources."""
