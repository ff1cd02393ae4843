"""Hard use of a real daemon. The tests do a little of it, and the benchmarks a lot."""

import http.client
import itertools
import os
import random
import re
import signal
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

from sidecat.launcher import daemon as launcher
from sidecat.launcher.daemon import Daemon
from tests.rig.results import JAGUAR
from tests.rig.user import User
from tests.rig.waiting import until


@contextmanager
def frozen(daemon: Daemon) -> Iterator[None]:
    """It keeps its port and its lock, and answers nothing."""
    assert daemon.pid
    os.kill(daemon.pid, signal.SIGSTOP)
    try:
        yield
    finally:
        with suppress(ProcessLookupError):
            os.kill(daemon.pid, signal.SIGCONT)


def lost_in_kills(user: User, kills: int) -> tuple[int, int]:
    """How many writes were acknowledged between the kills, and how many of those are missing afterwards."""
    chance, numbers = random.Random(0), itertools.count()
    acknowledged: set[str] = set()

    def write_until_killed(daemon: Daemon, writing: threading.Event) -> None:
        with suppress(OSError, ValueError, http.client.HTTPException):
            for number in numbers:
                page = {"title": f"Page {number}", "url": f"https://www.example.org/pages/{number}"}
                if number % 2:
                    daemon.call("POST", "/v1/corrections", {"results": [page], "topic": "Games"})
                else:
                    daemon.call("POST", "/v1/history/import", {"pages": [page | {"time": int(time.time())}]})
                acknowledged.add(page["title"])
                writing.set()

    with ThreadPoolExecutor(1) as thread:
        for _ in range(kills):
            daemon, writing = user.start(), threading.Event()
            writer = thread.submit(write_until_killed, daemon, writing)
            writing.wait(30)
            time.sleep(chance.uniform(0, 0.05))
            assert daemon.pid
            os.kill(daemon.pid, signal.SIGKILL)
            writer.result()
            until(lambda: not launcher.find(user.home))
    daemon = user.start()
    stored = daemon.call("GET", "/v1/lessons")["corrections"] + daemon.call("POST", "/v1/history/export", {})["pages"]
    return len(acknowledged), len(acknowledged - {row["title"] for row in stored})


def search_from_tabs(daemon: Daemon, numbers: range, tabs: int) -> None:
    """Each search has one result that the daemon has not seen. Any error is raised."""

    def search(number: int) -> None:
        results = [*JAGUAR, {"title": f"Jaguar model {number}"}]
        answer = daemon.call("POST", "/v1/sort", {"query": "jaguar", "results": results})
        assert answer["results"][0]["best"]["path"] == "Science/Biology"

    with ThreadPoolExecutor(tabs) as threads:
        list(threads.map(search, numbers))


def megabytes(daemon: Daemon, field: str = "VmRSS") -> float:
    """Its resident memory; VmHWM gives the peak."""
    return int(re.findall(rf"{field}:\s*(\d+)", Path(f"/proc/{daemon.pid}/status").read_text())[0]) / 1024
