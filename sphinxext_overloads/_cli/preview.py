"""Build a site for some names, serve it on loopback and reload it when they change."""

import argparse
import importlib.util
import os
import signal
import socket
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from .._model import OverloadsError
from .._model.loaded import MISSING, find_loaded, is_class, is_module
from .._objects.packages import binaries_of
from .._objects.walk import Walk
from .._registry.contents import list_contents
from .._registry.registry import Registry
from .inputs import find, source_paths

_HOST = "127.0.0.1"
_CONF = """\
import sys

sys.path.append({cwd!r})
project = {title!r}
extensions = ["sphinx.ext.napoleon", "sphinxext_overloads"]
html_theme = {theme!r}
html_show_copyright = False
overloads_schemas = {schemas!r}
overloads_stubs = {stubs!r}
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("names", nargs="+", metavar="NAME", help="a module, class or function")
    parser.add_argument("--output", metavar="DIR", help="build the site there and exit")
    parser.add_argument(
        "--port", type=int, default=0, help="the port to serve on (default: a free one)"
    )
    parser.add_argument("--theme", default="alabaster", help="an installed Sphinx theme")


def run(options: argparse.Namespace) -> int:
    if not options.output and not importlib.util.find_spec("sphinx_autobuild"):
        raise OverloadsError(
            "serving needs sphinx-autobuild, the extra 'preview'; or use --output DIR"
        )
    schemas, stubs = source_paths(options)
    registry = Registry(schemas, stubs)
    title = ", ".join(options.names)
    page = [title.replace("_", "\\_"), "=" * 2 * len(title), ""]
    page += [_directive(name, find(registry, name)) for name in options.names]
    with tempfile.TemporaryDirectory(prefix="sphinx-overloads-") as folder:
        source = Path(folder, "source")
        source.mkdir()
        conf = _CONF.format(
            cwd=os.getcwd(), title=title, theme=options.theme, schemas=schemas, stubs=stubs
        )
        (source / "conf.py").write_text(conf, encoding="utf-8")
        (source / "index.rst").write_text("\n".join(page), encoding="utf-8")
        output = options.output or os.path.join(folder, "html")
        build = ["-q", "-d", os.path.join(folder, "doctrees"), str(source), output]
        if not options.output:
            return _serve(build, _watched(registry, options.names, schemas, stubs), options.port)
        if subprocess.call([sys.executable, "-m", "sphinx", *build]):
            return 1
        print(f"The site is at {os.path.abspath(os.path.join(output, 'index.html'))}")
        return 0


def _directive(name: str, obj: Any) -> str:
    if obj is MISSING:
        return f".. overloads:: {name}\n   :members:\n"
    if is_module(obj) or is_class(obj):
        # A package usually offers the contents of its compiled modules as its own.
        imported = (
            "   :imported-members:\n" if is_module(obj) and not hasattr(obj, "__all__") else ""
        )
        kind = "module" if is_module(obj) else "class"
        return f".. auto{kind}:: {name}\n   :members:\n   :undoc-members:\n{imported}"
    member = is_class(find_loaded(name.rpartition(".")[0]))
    if not callable(obj):
        kind = "property" if type(obj) is property else "attribute" if member else "data"
        return f".. auto{kind}:: {name}\n"
    return f".. auto{'method' if member else 'function'}:: {name}\n"


def _watched(
    registry: Registry, names: list[str], schemas: list[str], stubs: list[str]
) -> list[str]:
    """The folders of every file that the page is made from."""
    files = set(schemas)
    for name in names:
        for entry, subject in list_contents(
            registry, Walk(submodules=False), name, find(registry, name)
        ):
            files.update(entry.files)
            if subject and subject.native:
                files.update(binaries_of(subject))
    return sorted({os.path.dirname(file) for file in files if os.path.exists(file)} | set(stubs))


def _serve(build: list[str], folders: list[str], port: int) -> int:
    try:
        with socket.create_server((_HOST, port)) as probe:
            port = probe.getsockname()[1]
    except (OSError, OverflowError) as error:
        raise OverloadsError(f"cannot serve on port {port}: {error}") from None
    command = [sys.executable, "-m", "sphinx_autobuild", "--host", _HOST, "--port", str(port)]
    command += [argument for folder in folders for argument in ("--watch", folder)]
    command += ["--re-ignore", "__pycache__", *build]
    print(f"Serving on http://{_HOST}:{port}/ once it is built; Ctrl-C stops it.", flush=True)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with subprocess.Popen(command) as server:
        try:
            return min(abs(server.wait()), 1)
        except KeyboardInterrupt:
            server.terminate()
            return 0
