"""Run contenders in turn, each in a process of its own, and keep each one's best round."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

TESTS = Path(__file__).resolve().parents[2]
OURS = "sphinxext_overloads"


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def process(*arguments, cwd=None, statuses=(0,)):
    """CPU time and peak memory of a Python process. One that prints a number has timed itself."""
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join([str(TESTS), str(cwd or "")])}
    with subprocess.Popen(
        [sys.executable, *arguments], cwd=cwd, env=environment, stdout=subprocess.PIPE
    ) as child:
        printed = child.stdout.read().split()
        _, status, usage = os.wait4(child.pid, 0)
    if os.waitstatus_to_exitcode(status) not in statuses:
        raise SystemExit(f"{arguments} failed in {cwd}")
    timed = arguments[0] == "-c"
    return Cost(
        float(printed[-1]) if timed else usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024
    )


def script(setup, work):
    """A contender that times *work* alone, once the garbage of *setup* is collected."""
    code = f"import gc, time\n{setup}\ngc.collect()\nstart = time.process_time()\n{work}\nprint(time.process_time() - start)"
    return lambda: process("-c", code)


def site(folder):
    """A contender that builds the HTML of a site from nothing."""

    def build():
        shutil.rmtree(folder / "_build", ignore_errors=True)
        return process("-m", "sphinx", "-Q", ".", "_build", cwd=folder)

    return build


def best(rounds, *contenders):
    costs = [[contender() for contender in contenders] for _ in range(rounds)]
    return [Cost(*map(min, zip(*column, strict=True))) for column in zip(*costs, strict=True)]


def report(work, peer, ours, theirs, target):
    print(
        f"{work} | {ours.seconds:.2f} s, {ours.megabytes:.0f} MB | {peer}: {theirs.seconds:.2f} s, {theirs.megabytes:.0f} MB"
        f" | time x{ours.seconds / theirs.seconds:.2f}, memory x{ours.megabytes / theirs.megabytes:.2f} | target: {target}",
        flush=True,
    )
