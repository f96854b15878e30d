"""Make the README's picture from two real builds: ``picture.py FILE FOLDER_WITH_TORCH``."""

import sys
import tempfile
from pathlib import Path

import chromium
from sphinx.cmd.build import build_main

sys.path.append(sys.argv[2])
PAGE = ".. autofunction:: torch.max\n"
#: The examples and notes are hidden on both sides, so that all the forms fit in the picture.
SHORTENED = ".notranslate:has(pre), .admonition, p:has(+ div pre) { display: none !important }"
SIDES = {"Stock autodoc": "sphinx.ext.autodoc", "With sphinxext_overloads": "sphinxext_overloads"}
FRAME = """<!doctype html><body style="margin: 0; font: 600 18px sans-serif; display: flex; align-items: start; width: max-content">{}"""
SIDE = """<div style="padding: 16px 20px"><p style="margin: 0 0 12px">{}</p><img src="{}" width="600"></div>"""

with tempfile.TemporaryDirectory() as temporary, chromium.browser() as browser:
    page = chromium.new_page(
        browser, viewport={"width": 640, "height": 1800}, device_scale_factor=1.5
    )
    sides = []
    for title, extension in SIDES.items():
        folder = Path(temporary, extension)
        folder.mkdir()
        (folder / "index.rst").write_text(PAGE)
        (folder / "conf.py").write_text(
            f"extensions = [{extension!r}, 'sphinx.ext.napoleon']\nhtml_theme = 'furo'\nhtml_copy_source = False"
        )
        assert build_main(["-Q", str(folder), str(folder / "html")]) == 0
        page.goto((folder / "html" / "index.html").as_uri())
        page.add_style_tag(content=SHORTENED)
        page.locator("article").screenshot(path=folder / "side.png")
        sides.append(SIDE.format(title, (folder / "side.png").as_uri()))
    frame = Path(temporary, "frame.html")
    frame.write_text(FRAME.format("".join(sides)))
    page.set_viewport_size({"width": 1300, "height": 1800})
    page.goto(frame.as_uri())
    page.locator("body").screenshot(path=sys.argv[1])
