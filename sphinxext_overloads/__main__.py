"""``python -m sphinxext_overloads`` is the ``sphinx-overloads`` command."""

import sys

from ._cli import main

if __name__ == "__main__":
    sys.exit(main())
