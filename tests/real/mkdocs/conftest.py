import sys
from pathlib import Path

# The modules beside the tests cannot be imported as ``mkdocs.*``, because MkDocs has that name.
sys.path.insert(0, str(Path(__file__).parent))
