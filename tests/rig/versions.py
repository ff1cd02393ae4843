"""The real daemon, claiming another version."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from sidecat.launcher import daemon
from tests.rig.user import User
from tests.rig.waiting import until


@contextmanager
def daemon_of_version(user: User, version: str) -> Iterator[subprocess.Popen[bytes]]:
    script = f"import sidecat; sidecat.__version__ = {version!r}; from sidecat.cli import main; main()"
    user.stop()
    with subprocess.Popen([sys.executable, "-c", script, "serve"], env=user.environment) as process:
        try:
            until(lambda: daemon.find(user.home))
            yield process
        finally:
            process.terminate()
