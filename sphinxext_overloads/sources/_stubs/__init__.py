"""Type stubs, parsed and never executed."""
