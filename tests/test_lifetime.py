"""The daemon does not outlive its code or its data folder."""

import json
import shutil
import subprocess
import sys

import pytest

from sidecat.bundled import EXTENSION, PACKAGE
from sidecat.launcher import daemon as launcher
from tests.rig.waiting import until


@pytest.fixture
def copied(user, tmp_path):
    """A daemon that runs from another checkout."""
    checkout = tmp_path / "checkout"
    shutil.copytree(PACKAGE, checkout / "backend" / "sidecat")
    for name in ("extension", "models"):
        (checkout / name).symlink_to(EXTENSION.with_name(name))
    environment = user.environment | {"PYTHONPATH": str(checkout / "backend")}
    with subprocess.Popen([sys.executable, "-m", "sidecat", "serve", "--port", "0"], env=environment) as process:
        until(lambda: launcher.find(user.home))
        yield checkout, process
        process.kill()


@pytest.mark.parametrize("moved", ["checkout", "data folder"])
def test_it_exits_when_what_it_runs_on_is_moved(user, copied, tmp_path, moved):
    checkout, process = copied
    (checkout if moved == "checkout" else user.home.folder).rename(tmp_path / "elsewhere")
    process.wait(60)


def test_doctor_names_a_daemon_of_another_checkout_and_start_replaces_it(user, copied):
    (finding,) = [found for found in json.loads(user.run("doctor", "--json").stdout) if found["check"] == "Daemon"]
    assert not finding["ok"] and "another installation" in finding["detail"]
    assert user.start().pid != copied[1].pid
