"""Input past a limit is refused, and hard input below one is read, under a cap on CPU and memory."""

import subprocess
import sys

import pytest

from sphinxext_overloads.sources._schema.document import read_schema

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
    "'f(a) -> int\\n' * 100_000",
    "'f(a)\\n\\n' + ('f(' + 'a, ' * 300 + '\\n') * 2000",
    "'Overloaded function.\\n' + '1. f(a\\n' * 100_000",
    "'f(a)\\n' + '.. function:: f(\\n' * 100_000",
    "'f(a)' + ' ' * 500_000 + '\\n' * 500_000 + 'x'",
]


def capped(project, *arguments, memory=2**30):
    resource = pytest.importorskip("resource")

    def cap():
        resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))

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


@pytest.mark.large_input
@pytest.mark.parametrize("expression", DOCSTRINGS)
def test_a_hostile_docstring(project, expression):
    script = f"import sys; sys.path[:0] = {sys.path!r}\nfrom support.natives import function\nfrom sphinxext_overloads import overloads\n"
    assert capped(
        project, "-c", f"{script}print(len(overloads(function('f', {expression}))))"
    ).stdout in ("0\n", "1\n")


LARGE = {
    "functions": (
        "",
        "def f{n}(a: int, b: list[str] = ..., *, c: float | None = None) -> int: ...\n",
    ),
    "one class": (
        "class C:\n",
        "    @overload\n    def f{n}(self, a: dict[str, int], b=1) -> int: ...\n",
    ),
}


@pytest.mark.large_input
@pytest.mark.parametrize(
    ("shape", "fault"), [("functions", "def broken(a, ) -> : ...\n"), ("one class", "")]
)
def test_one_lookup_in_a_stub_of_5_mb_fits_in_300_mb(project, shape, fault):
    head, line = LARGE[shape]
    body = "".join(line.format(n=n) for n in range(5_000_000 // len(line)))
    text = f"import sys\n{head}{body}{fault}def last(x: int) -> None: ..."
    project.write("stubs/a.pyi", text.encode())
    arguments = "-m sphinxext_overloads show a.last --stubs stubs".split()
    done = capped(project, *arguments, memory=300 * 10**6)
    assert done.stdout == "a.last(x: int) -> None\n"
    assert (f"a.pyi:{text.count(chr(10))}: not valid" in done.stderr) == bool(fault)


def test_aliased_forms_are_parsed_once(project):
    forms = "".join(f"  - (a{n})\n" for n in range(400))
    entries = "".join(f"  a.f{n}: *forms\n" for n in range(2500))
    api = read_schema(
        str(project.write("s.yaml", f"x-forms: &forms\n{forms}overloads:\n{entries}"))
    )
    assert (len(api), len({id(form) for entry in api.values() for form in entry.forms})) == (
        2500,
        400,
    )
