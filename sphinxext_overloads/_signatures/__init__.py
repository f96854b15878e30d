"""Pure functions on signatures: parse, tidy, compare, combine and bind them."""
