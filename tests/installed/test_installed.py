"""Sidecat as users install it. tools/check_install.sh installs it, and runs these without a network."""

import os
import socket
import zipfile
from pathlib import Path

import pytest

from sidecat.launcher import browsers, daemon
from tests.rig.chromium import Chromium
from tests.rig.firefox import Firefox
from tests.rig.results import CATS
from tests.rig.sidebar import page_shows, search, select
from tests.rig.user import REPOSITORY, User
from tests.rig.web import Web


def test_there_is_no_network():
    assert [name for _, name in socket.if_nameindex() if Path("/proc/self/net/route").read_text().count(name)] == []


@pytest.mark.parametrize(("source", "name"), [("wheel", "chromium"), ("wheel", "firefox"), ("git", "chromium")])
def test_setup_the_sidebar_and_uninstalling(playwright, tmp_path, source, name):
    installed = Path(os.environ["INSTALLED_IN"])
    user, web = User(tmp_path, str(installed / source / "bin" / "sidecat")), Web()
    extension = Path(user.ask("setup")["extension"])
    assert extension.is_relative_to(installed)
    if source == "wheel":
        extension = REPOSITORY / "dist" / f"sidecat-{name}.zip"
    if extension.suffix == ".zip" and name == "chromium":
        zipfile.ZipFile(extension).extractall(tmp_path / "unpacked")
        extension = tmp_path / "unpacked"
    browser = Chromium(playwright, user, web, extension) if name == "chromium" else Firefox(user, web, extension)
    try:
        browser.await_first_run()
        search(browser)
        select(browser, "Biology")
        page_shows(browser, CATS[:3])
        assert str(installed) in Path(f"/proc/{daemon.find(user.home).pid}/cmdline").read_text()
    finally:
        browser.close()
        web.close()
        user.ask("setup", "--undo")
    assert (list(tmp_path.rglob(f"{browsers.HOST_NAME}.json")), daemon.find(user.home)) == ([], None)
