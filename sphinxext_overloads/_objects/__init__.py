"""All that touches live objects. None of them is ever called or changed."""
