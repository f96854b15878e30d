"""The benchmarks of ``help()``, ``inspect``, the look-up functions, the commands and MkDocs."""

import os
import shutil
import subprocess
import sys
import tempfile

from measure import OURS, TESTS, best, process, report, script

#: A small and a large library for each binder. Those after gtsam were never used for tuning.
LIBRARIES = ("planegeom", "gtsam", "rdkit.Chem.rdchem", "SimpleITK", "lxml.etree", "rustworkx")
#: The commands are measured beside this revision, because no other tool does their work.
BASE = os.environ.get("BASE", "639486a")


def pydoc(folder):
    for name, module, target in (
        ("torch.Tensor", "torch", "x10"),
        ("gemmi", "gemmi", "x5"),
        ("QuantLib.QuantLib", "QuantLib", "x3"),
        *((name, name, "none") for name in LIBRARIES[2:]),
    ):
        setup = f"import pydoc, {module}"
        work = f"pydoc.render_doc({name!r})"
        ours = script(setup, f"import {OURS}; {OURS}.install(); {work}")
        report(f"install() and help({name})", "stock", *best(3, ours, script(setup, work)), target)


def objects(folder):
    for name in LIBRARIES[1:5]:
        setup = (
            f"from real.oracles import callables\nfrom {OURS} import overloads\n"
            f"found = [each for each in callables({name!r}) if each[2] and '__' not in each[0]]"
        )
        by_object = script(setup, "[overloads(method) for _, method, _ in found]")
        by_name = script(setup, "[overloads(name) for name, _, _ in found]")
        by_inspect = script(
            f"{setup}\nimport contextlib, inspect, {OURS}\n{OURS}.install()",
            "for _, method, _ in found:\n with contextlib.suppress(ValueError): inspect.signature(method)",
        )
        *costs, theirs = best(3, by_object, by_inspect, by_name)
        report(f"overloads() of {name}'s methods, by object", "by name", costs[0], theirs, "x1.25")
        report("inspect.signature of the same", "overloads() by name", costs[1], theirs, "none")


def commands(folder):
    base = folder / "base"
    base.mkdir()
    archive = subprocess.check_output(["git", "archive", BASE, OURS], cwd=TESTS.parent)
    subprocess.run(["tar", "-x"], input=archive, cwd=base, check=True)
    subprocess.run([sys.executable, "-m", "compileall", "-q", base], check=True)

    def beside_base(title, *arguments, rounds=2, target="x0.5"):
        def contender(cwd):
            return lambda: process("-m", OURS, *arguments, cwd=cwd, statuses=(0, 1))

        report(title, BASE, *best(rounds, contender(folder), contender(base)), target)

    beside_base("show of one function", "show", "gemmi.read_structure", rounds=7)
    for name in LIBRARIES:
        target = "x0.5" if name == "gtsam" else "none"
        beside_base(f"export of {name}", "export", name, "-o", f"{name}.yaml", target=target)
        beside_base(f"check of {name}", "check", name, target=target)
        shutil.copy(base / f"{name}.yaml", folder / "old.yaml")
        beside_base(f"diff of {name}", "diff", folder / "old.yaml", f"{name}.yaml", target="none")


def stubs(folder):
    def ours(name):
        # Each run gets a new folder, because the command does not write a file that is up to date.
        return lambda: process(
            "-m", OURS, "stubs", name, "-o", tempfile.mkdtemp(dir=folder), cwd=folder
        )

    def peer(*arguments):
        return lambda: process(*arguments, cwd=folder, statuses=(0, 1))

    for name in ("gtsam.gtsam", "mujoco._structs", "opentimelineio._otio"):
        theirs = peer("-m", "pybind11_stubgen", "--ignore-all-errors", name)
        target = "x0.6" if name == "gtsam.gtsam" else "none"
        report(f"stubs of {name}", "pybind11-stubgen", *best(3, ours(name), theirs), target)
    stubgen = os.path.join(os.path.dirname(sys.executable), "stubgen")
    theirs = peer(stubgen, "-q", "--inspect-mode", "-p", "QuantLib")
    report("stubs of QuantLib", "stubgen --inspect-mode", *best(3, ours("QuantLib"), theirs), "x1")


def mkdocs(folder):
    def site(name, extensions):
        source = folder / f"{name}{len(extensions)}"
        (source / "docs").mkdir(parents=True)
        (source / "docs/index.md").write_text(f"::: {name}")
        options = {"extensions": extensions, "show_if_no_docstring": True, "force_inspection": True}
        plugins = [{"mkdocstrings": {"handlers": {"python": {"options": options}}}}]
        (source / "mkdocs.yml").write_text(f"site_name: x\nplugins: {plugins}")
        return lambda: process("-m", "mkdocs", "build", "-q", cwd=source)

    for name in ("planegeom", "rdkit.Chem.rdchem"):
        costs = best(2, site(name, [f"{OURS}.griffe"]), site(name, []))
        report(f"MkDocs site of {name}", "stock mkdocstrings", *costs, "none")


def growth(folder):
    """Time the commands without Python's start, which would hide most of the growth."""

    def command(*arguments):
        quiet = "contextlib.redirect_stdout(io.StringIO())"
        setup = (
            f"import contextlib, io, os, sys\nfrom {OURS}._cli import main, check, diff, export\n"
        )
        setup += f"os.chdir({str(folder)!r}); sys.path.insert(0, '.')"
        return script(setup, f"with {quiet}: assert main({arguments!r}) < 2")

    def enum_export(count):
        members = f"dict.fromkeys(f'm{{n}}' for n in range({count}))"
        source = f"from support.natives import *\nBig = pybind11_enum('Big', 'Big.', **{members})"
        (folder / f"big{count}.py").write_text(f"{source}\npose_as_binary()")
        return command("export", f"big{count}", "-o", "big.yaml")

    def stub_check(count):
        forms = [f"f(a: many{count}.T{n}, b: int = 0) -> int" for n in range(count)]
        doc = "f(*args, **kwargs)\nOverloaded function.\n\n" + "\n\n".join(
            f"{n}. {form}" for n, form in enumerate(forms, 1)
        )
        classes = "".join(f"class T{n}: ...\n" for n in range(count))
        source = (
            f"from support.natives import *\n{classes}f = function('f', {doc!r})\npose_as_binary()"
        )
        (folder / f"many{count}.py").write_text(source)
        stub = "".join(
            f"@overload\ndef {form.replace(f'many{count}.', '')}: ...\n" for form in forms
        )
        (folder / f"many{count}.pyi").write_text(f"from typing import overload\n{classes}{stub}")
        return command("check", f"many{count}.f")

    def diff(title, count, old, new, base=""):
        for release, forms in (("old", old), ("new", new)):
            text = "format: 3\nsnapshot: true\noverloads:\n"
            for n in range(count):
                bases = f", bases: [big.T{n - 1}]" if base and n else ""
                text += f"  big.T{n}: {{kind: class{bases}}}\n  big.U{n}: {{kind: class}}\n"
                text += f"  big.T{n}.m{n}: {{kind: method, forms: ['(a: int)']}}\n" * bool(base)
            (folder / f"{title}{release}{count}.yaml").write_text(f"{text}  big.f: {forms}\n")
        return command("diff", f"{title}old{count}.yaml", f"{title}new{count}.yaml")

    def changed_types(count):
        old, new = ([f"(a: {letter}{n})" for n in range(count)] for letter in "TU")
        return diff("types", count, old, new)

    def changed_names(count):
        old, new = ([f"({letter}{n}: int, b: T{n})" for n in range(count)] for letter in "ac")
        return diff("names", count, old, new)

    def union(count):
        old, new = ("|".join(f"T{n}" for n in range(start, count)) for start in (0, 1))
        return diff("union", count, [f"(a: {old})"], [f"(a: {new})"])

    def depth(count):
        return diff("depth", count, ["(a: T0)"], [f"(a: T{count - 1})"], base=True)

    for title, work, count in (
        ("export of {} enum members", enum_export, 500),
        ("check of {} forms", stub_check, 50),
        ("diff of {} forms with other types", changed_types, 50),
        ("diff of {} forms with other names", changed_names, 50),
        ("diff of a union of {} types", union, 40),
        ("diff of {} levels of inheritance", depth, 20),
    ):
        costs = best(3, work(10 * count), work(count))
        report(title.format(10 * count), f"of {count}", *costs, "x12")
