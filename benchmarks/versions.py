"""The checkouts that are timed side by side: this one, and the installed one that BESIDE names, such as a release's."""

import os
import subprocess
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tests.rig.browser import EXTENSION
from tests.rig.user import COMMAND


class Version(NamedTuple):
    name: str
    command: str
    extension: Path


@cache
def versions() -> list[Version]:
    found = [Version("this version", COMMAND, EXTENSION)]
    if beside := os.environ.get("BESIDE"):
        checkout = Path(beside).resolve()
        if not (command := checkout / ".venv" / "bin" / "sidecat").exists():
            raise SystemExit(f"BESIDE must name a checkout in which `make install` has run, but there is no {command}.")
        number = subprocess.check_output([command, "--version"], text=True).split()[-1]
        found.append(Version(number, str(command), checkout / "extension"))
    return found
