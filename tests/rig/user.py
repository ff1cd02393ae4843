"""A user's account, with its own HOME, who runs the real `sidecat` command."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from sidecat.launcher import daemon
from sidecat.launcher.home import Home

REPOSITORY = Path(__file__).resolve().parents[2]
OUTSIDE_DATA = REPOSITORY.parent / "shared" / "data"
COMMAND = str(Path(sys.executable).with_name("sidecat"))


class User:
    def __init__(self, folder: Path, command: str = COMMAND) -> None:
        self.folder, self.command = folder, command
        self.home = Home(folder / "sidecat data")
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
        self.environment = inherited | {"HOME": str(folder), "SIDECAT_HOME": str(self.home.folder)}

    def run(self, *arguments: object, stdin: str = "") -> subprocess.CompletedProcess[str]:
        words = [self.command, *map(str, arguments)]
        return subprocess.run(words, input=stdin, env=self.environment, capture_output=True, text=True, timeout=600)

    def ask(self, *arguments: object, stdin: str = "") -> Any:
        """The JSON answer of a command that must succeed."""
        done = self.run(*arguments, "--json", stdin=stdin)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    def start(self) -> daemon.Daemon:
        return daemon.start(self.home, "--port", "0")

    def leave_the_usual_ports(self) -> None:
        """There are few, and the tests that run meanwhile need them."""
        if (running := daemon.find(self.home)) and running.port in daemon.USUAL_PORTS:
            self.stop()
            self.start()

    def stop(self) -> None:
        daemon.stop(self.home)
