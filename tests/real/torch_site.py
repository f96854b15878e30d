"""Write and build a reference of PyTorch's native functions: ``torch_site.py FOLDER``."""

import sys
from pathlib import Path

from sphinx.cmd.build import build_main

_PER_PAGE = 40


def write(folder, names, extensions=("sphinxext_overloads",), conf=""):
    folder.mkdir(parents=True, exist_ok=True)
    by_place = {}
    for name in sorted(names):
        by_place.setdefault(name.rpartition(".")[0], []).append(name)
    pages = []
    for place, members in by_place.items():
        directive = "automethod" if place == "torch.Tensor" else "autofunction"
        for start in range(0, len(members), _PER_PAGE):
            part = members[start : start + _PER_PAGE]
            title = f"``{part[0]}`` to ``{part[-1].rpartition('.')[2]}``"
            body = "".join(f".. {directive}:: {name}\n" for name in part)
            pages.append(f"{place}-{start // _PER_PAGE + 1}")
            (folder / f"{pages[-1]}.rst").write_text(f"{title}\n{'=' * len(title)}\n\n{body}")
    classes = "".join(
        f".. py:class:: torch.{name}\n" for name in ("Tensor", "dtype", "device", "Generator")
    )
    toctree = ".. toctree::\n   :titlesonly:\n\n" + "".join(f"   {page}\n" for page in pages)
    (folder / "index.rst").write_text(f"PyTorch\n=======\n\n{toctree}\n{classes}")
    extensions = ["sphinx.ext.autodoc", "sphinx.ext.napoleon", *extensions]
    (folder / "conf.py").write_text(f"project = 'PyTorch'\nextensions = {extensions!r}\n{conf}")


if __name__ == "__main__":
    from torch_oracle import natives

    root = Path(sys.argv[1]).resolve()
    write(root / "source", natives())
    # The docstrings refer to pages of PyTorch's manual that this site does not have.
    status = build_main(
        ["-Q", "-w", str(root / "warnings.txt"), str(root / "source"), str(root / "html")]
    )
    if not status:
        print(f"The PyTorch reference is at {root / 'html' / 'index.html'}")
    sys.exit(status)
