"""Compare the snapshots of releases, for the ``diff`` command and for "Added in" notes."""
