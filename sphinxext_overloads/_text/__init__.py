"""Signature text: parse it, tidy it and format it. Nothing here looks at an object."""
