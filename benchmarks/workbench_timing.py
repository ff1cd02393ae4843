"""Running a command as a user would, for its time and its peak memory."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any, NamedTuple

from tests.rig.user import COMMAND

# A child starts out with its parent's peak memory, so a small process stands between.
_MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
"""


class Run(NamedTuple):
    seconds: float
    processor_seconds: float
    megabytes: int
    lines: list[str]

    @property
    def answer(self) -> Any:
        return json.loads(self.lines[0])


def timed(*words: object, stdin: Path | None = None) -> Run:
    given = stdin.read_bytes() if stdin else b""
    done = subprocess.run(
        [sys.executable, "-c", _MEASURE, *map(str, words)], input=given, stdout=subprocess.PIPE, check=True
    )
    *lines, last = done.stdout.decode().splitlines()
    seconds, processor_seconds, peak = map(float, last.split())
    return Run(seconds, processor_seconds, round(peak / (1 << (20 if sys.platform == "darwin" else 10))), lines)


def sidecat(*words: object, stdin: Path | None = None) -> Run:
    return timed(COMMAND, *words, "--json", stdin=stdin)
