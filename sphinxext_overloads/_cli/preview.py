"""Build a site for some names, serve it on loopback and reload it when they change.

The command writes a Sphinx project of one page into a temporary folder, so that a user can see the
result without setting up a site. sphinx-autobuild does the serving and the reloading.
"""

import argparse
import importlib.util
import os
import signal
import socket
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from .._model import OverloadsError
from .._model.loaded import MISSING, find_loaded, is_class, is_module
from .._objects.packages import binaries_of
from .._objects.walk import Walk
from .._registry.contents import list_contents
from .._registry.registry import Registry
from .inputs import SourcePaths, find_object, resolve_source_paths

_HOST = "127.0.0.1"
_CONF_TEMPLATE = """\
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
    """Build or serve the site, and return the exit status: 1 if that fails, and otherwise 0."""
    if not options.output and not importlib.util.find_spec("sphinx_autobuild"):
        raise OverloadsError(
            "serving needs sphinx-autobuild, the extra 'preview'; or use --output DIR"
        )
    if options.output:
        _refuse_to_replace_other_site(Path(options.output))
    paths = resolve_source_paths(options)
    registry = Registry(paths.schemas, paths.stubs)

    title = ", ".join(options.names)
    # Underscores are escaped because ``name_`` is a link. That can at most double the title's
    # length, and the underline must not be shorter than the title.
    escaped_title = title.replace("_", "\\_")
    underline = "=" * (2 * len(title))
    directives = [_format_directive(name, find_object(registry, name)) for name in options.names]
    page = "\n".join([escaped_title, underline, "", *directives])
    conf = _CONF_TEMPLATE.format(
        cwd=os.getcwd(), title=title, theme=options.theme, schemas=paths.schemas, stubs=paths.stubs
    )

    with tempfile.TemporaryDirectory(prefix="sphinx-overloads-") as folder:
        source = Path(folder, "source")
        source.mkdir()
        (source / "conf.py").write_text(conf, encoding="utf-8")
        (source / "index.rst").write_text(page, encoding="utf-8")
        output = options.output or os.path.join(folder, "html")
        sphinx_arguments = ["-q", "-d", os.path.join(folder, "doctrees"), str(source), output]
        if options.output:
            if subprocess.call([sys.executable, "-m", "sphinx", *sphinx_arguments]) != 0:
                return 1
            print(f"The site is at {os.path.abspath(os.path.join(output, 'index.html'))}")
            return 0
        watched_folders = _list_folders_to_watch(registry, options.names, paths)
        return _serve(sphinx_arguments, watched_folders, options.port)


def _refuse_to_replace_other_site(folder: Path) -> None:
    """Raise if the folder has files that a site would replace, and is no earlier preview."""
    is_preview = [path.name for path in folder.glob("_sources/*")] == ["index.rst.txt"]
    for name in ("index.html", "search.html", "genindex.html", "objects.inv", "_static"):
        if (folder / name).exists() and not is_preview:
            raise OverloadsError(
                f"{folder / name} was not written by this command. Choose another folder"
            )


def _format_directive(name: str, obj: Any) -> str:
    """Return the directive that documents an object, with all its members."""
    if obj is MISSING:
        # autodoc needs to import the object, but our own directive can do with a schema or stub.
        return f".. overloads:: {name}\n   :members:\n"
    directive = f".. {_choose_autodoc_directive(name, obj)}:: {name}\n"
    if is_module(obj) or is_class(obj):
        directive += "   :members:\n   :undoc-members:\n"
    if is_module(obj) and not hasattr(obj, "__all__"):
        # A package usually imports its contents from a compiled module. Without ``__all__``,
        # autodoc would leave them out.
        directive += "   :imported-members:\n"
    return directive


def _choose_autodoc_directive(name: str, obj: Any) -> str:
    """Return the name of the autodoc directive for an object, such as ``autofunction``."""
    if is_module(obj):
        return "automodule"
    if is_class(obj):
        return "autoclass"
    if type(obj) is property:
        return "autoproperty"
    parent, _, _ = name.rpartition(".")
    is_in_class = is_class(find_loaded(parent))
    if callable(obj):
        return "automethod" if is_in_class else "autofunction"
    if is_in_class:
        return "autoattribute"
    return "autodata"


def _list_folders_to_watch(
    registry: Registry, names: Sequence[str], paths: SourcePaths
) -> list[str]:
    """Return the folders of all the schemas, stubs and binaries that the page is made from."""
    files = set(paths.schemas)
    for name in names:
        obj = find_object(registry, name)
        for entry, subject in list_contents(registry, Walk(submodules=False), name, obj):
            files.update(entry.files)
            if subject and subject.native:
                files.update(binaries_of(subject))
    # An entry also lists the files that were looked for and not found.
    folders = {os.path.dirname(file) for file in files if os.path.exists(file)}
    return sorted(folders.union(paths.stubs))


def _serve(sphinx_arguments: Sequence[str], watched_folders: Sequence[str], port: int) -> int:
    """Run sphinx-autobuild until it ends or the user stops it, and return the exit status."""
    try:
        # This tests that the port can be used. For port 0, the system chooses a free one.
        with socket.create_server((_HOST, port)) as probe:
            _, port = probe.getsockname()
    except (OSError, OverflowError) as error:
        raise OverloadsError(f"cannot serve on port {port}: {error}") from None
    command = [sys.executable, "-m", "sphinx_autobuild", "--host", _HOST, "--port", str(port)]
    for folder in watched_folders:
        command += ["--watch", folder]
    # A build imports the library, which writes to ``__pycache__``. That must not start another.
    command += ["--re-ignore", "__pycache__", *sphinx_arguments]

    print(f"Serving on http://{_HOST}:{port}/ once it is built; Ctrl-C stops it.", flush=True)
    # Treat SIGTERM like Ctrl-C, so that the server is stopped and the temporary folder is removed.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with subprocess.Popen(command) as server:
        try:
            if server.wait() != 0:
                return 1
        except KeyboardInterrupt:
            server.terminate()
        return 0
