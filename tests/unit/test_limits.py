"""Input past a limit is refused, and hard input below one is read, under a cap on CPU and memory."""

import resource
import subprocess
import sys

import pytest

BOMB = "x-0: &a0 [x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"x-{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 30)
)
SCHEMAS = {
    "size": ("#" * (17 * 2**20), "larger than the limit of 16 MiB"),
    "nesting": ("overloads: " + "[" * 1_000_000, "nests deeper than the limit of 64"),
    "nesting by alias": (
        "x-0: &a0 {}\n" + "".join(f"x-{n}: &a{n} {{<<: *a{n - 1}}}\n" for n in range(1, 5000)),
        "nests deeper",
    ),
    "aliases": (BOMB, "limit of 64 MiB"),
    "signature length": (
        f"overloads:\n  a.f: '({'x' * 5_000_000})'",
        "longer than the limit of 20,000",
    ),
    "brackets": (f"overloads:\n  a.f: '(x: {'(' * 15_000})'", "nest deeper than the limit of 64"),
    "forms": ("overloads:\n  a.f:\n" + "  - '(x)'\n" * 50_000, "limit of 500"),
    "faults": (
        "overloads:\n" + "".join(f"  a.f{n}: [\n" for n in range(50_000)),
        "the limit of 64|more than 100 faults",
    ),
    "PyTorch brackets": (f"- func: f({'Tensor( ' * 2000}) -> ()", "nest deeper"),
}
STUBS = {
    "size": ("#" * (17 * 2**20), "larger than the limit"),
    "brackets": (f"def f(x: {'[' * 100_000}): ...", "not valid Python"),
    "deep type": (f"def f(x: {'list[' * 150}int{']' * 150}): ...", "nest deeper than the limit"),
    "long union": (f"def f(x: {'int | ' * 50_000}int): ...", "too deeply|longer than"),
    "forms": ("@overload\ndef f(x): ...\n" * 5000, "limit of 500"),
    "faults": ("def f(:\n" * 50_000, "more than 1000"),
}
DOCSTRINGS = [
    "'f(' * 300_000",
    "'f(\\n' * 200_000",
    "'f(a: ' + '[' * 500_000",
    "'f(a=' + '\\\\\\'' * 300_000",
    "'f(a) -> ' + '(' * 500_000",
    "'f(a) -> ' + 'x or ' * 100_000 + '!'",
    "'f(' + 'a ' * 9000 + ')'",
    "'f(a) -> b\\n' + 'text\\nf(a, \\n' * 50_000",
    "'f(a)\\n' * 100_000",
    "'Overloaded function.\\n' + '1. f(a\\n' * 100_000",
    "'f(a)\\n' + '.. function:: f(\\n' * 100_000",
    "'f(a)' + ' ' * 500_000 + '\\n' * 500_000 + 'x'",
]


def capped(project, *arguments):
    def cap():
        resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
        resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))

    done = subprocess.run(
        [sys.executable, *arguments],
        cwd=project.root,
        preexec_fn=cap,
        capture_output=True,
        text=True,
    )
    assert done.returncode in (0, 1, 2), "the cap was reached"
    assert "Traceback" not in done.stderr
    assert "could not be read" not in done.stderr
    return done


@pytest.mark.parametrize("limit", SCHEMAS)
def test_a_schema_past_a_limit(project, limit):
    content, message = SCHEMAS[limit]
    project.write("s.yaml", content.encode())
    done = capped(project, "-m", "sphinxext_overloads", "show", "a.f", "--schema", "s.yaml")
    assert any(part in done.stderr for part in message.split("|")), done.stderr[:500]
    assert "s.yaml" in done.stderr


@pytest.mark.parametrize("limit", STUBS)
def test_a_stub_past_a_limit(project, limit):
    content, message = STUBS[limit]
    project.write("stubs/a.pyi", content.encode())
    done = capped(project, "-m", "sphinxext_overloads", "show", "a.f", "--stubs", "stubs")
    assert any(part in done.stderr for part in message.split("|")), done.stderr[:500]
    assert "a.pyi" in done.stderr


@pytest.mark.parametrize("expression", DOCSTRINGS)
def test_a_hostile_docstring(project, expression):
    script = f"import sys; sys.path[:0] = {sys.path!r}\nfrom support.natives import function\nfrom sphinxext_overloads import overloads\n"
    assert capped(
        project, "-c", f"{script}print(len(overloads(function('f', {expression}))))"
    ).stdout in ("0\n", "1\n")
