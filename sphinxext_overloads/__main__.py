"""Run the ``sphinx-overloads`` command as ``python -m sphinxext_overloads``."""

import sys

from ._cli import main

if __name__ == "__main__":
    sys.exit(main())
