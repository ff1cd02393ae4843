"""The commands that messages name can be run as they are shown, and do what is promised."""

import os
import re
import subprocess

import pytest

from sidecat.errors import SidecatError
from sidecat.launcher import daemon
from tests.rig.faults import frozen


def advice(user, *arguments):
    done = user.run(*arguments)
    return re.search("`(.+?)`", done.stdout + done.stderr)[1]


def test_a_checkouts_user_can_run_what_is_advised(user):
    user.environment["PATH"] = os.defpath
    other_home = user.folder / "another home"
    for command in advice(user, "doctor"), advice(user, "--home", other_home, "model", "use", "no such model"):
        subprocess.run(command, shell=True, check=True, cwd=user.folder, env=user.environment)
    assert "another home" in command
    assert user.run("doctor").returncode == 0


def test_a_command_on_the_path_keeps_its_short_name(user):
    (user.folder / "sidecat").symlink_to(user.command)
    user.environment["PATH"] = str(user.folder)
    user.environment.pop("VIRTUAL_ENV", None)
    assert advice(user, "status") == "sidecat start"


def test_a_hung_daemon_is_not_said_to_be_off_and_can_be_stopped(user, monkeypatch):
    hung = user.start()
    with frozen(hung), monkeypatch.context() as impatient:
        impatient.setattr(daemon, "_GREETING_SECONDS", 0.1)
        with pytest.raises(SidecatError, match="is running, but does not answer"):
            user.start()
        assert daemon.stop(user.home)
    assert user.start().pid != hung.pid
