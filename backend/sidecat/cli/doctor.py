import os
from collections.abc import Callable
from pathlib import Path

import click

from sidecat.cli.output import json_option, report
from sidecat.errors import SidecatError
from sidecat.launcher import autostart, browsers, daemon
from sidecat.launcher.home import Home

# Browsers in these sandboxes often cannot run a native messaging host.
_SANDBOXES = (
    "snap/firefox",
    "snap/chromium",
    "snap/brave",
    ".var/app/org.mozilla.firefox",
    ".var/app/org.chromium.Chromium",
    ".var/app/com.google.Chrome",
    ".var/app/com.brave.Browser",
    ".var/app/com.microsoft.Edge",
)


def _data_folder(home: Home) -> str:
    nearest = next(folder for folder in (home.folder, *home.folder.parents) if folder.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise SidecatError(f"cannot write to {nearest}. Fix its permissions, or set SIDECAT_HOME to another folder.")
    return str(home.folder)


def _model(home: Home) -> str:
    from sidecat.app import App
    from sidecat.jobs import finish

    finish((app := App(home.folder)).warm_up())
    return f"{len(app.model.topics.taxonomy.paths)} topics"


def _database(home: Home) -> str:
    from sidecat.store.database import Database

    findings = Database(home.database).read("PRAGMA quick_check")
    if findings and findings[0][0] != "ok":
        raise SidecatError(f"{home.database} is damaged. Move it aside, and import an export if you have one.")
    return "sound" if findings else "nothing stored yet"


def _native_host(home: Home) -> str:
    if missing := [browser.name for browser in browsers.BROWSERS if not browser.is_registered(home)]:
        raise SidecatError(f"not registered for {', '.join(missing)}. Run `sidecat setup`.")
    script = browsers.host_script(home)
    if not os.access(script, os.X_OK) or script.read_text("utf-8") != browsers.host_script_text(home):
        raise SidecatError("its script is missing, or belongs to another installation. Run `sidecat setup`.")
    return "registered for " + ", ".join(browser.name for browser in browsers.BROWSERS)


def _daemon(home: Home) -> str:
    running = daemon.find(home)
    if not running and daemon.hung_pid(home):
        raise SidecatError(daemon.HUNG)
    if not running:
        return "not running; a browser starts it when it is needed, and so does `sidecat start`"
    if not running.is_ours:
        raise SidecatError(f"another installation's, of version {running.version}, is running. Run `sidecat start`.")
    running.call("GET", "/v1/status")
    return f"running at {running.address}"


def _sandboxes(_: Home) -> str:
    found = [folder for folder in _SANDBOXES if (Path.home() / folder).is_dir()]
    if not found:
        return "no Snap or Flatpak browser found"
    at_login = "" if autostart.entry_path().exists() else " and `sidecat setup --autostart`"
    return f"found ~/{found[0]}; if that browser cannot connect, run `sidecat pair`{at_login}"


_CHECKS: dict[str, Callable[[Home], str]] = {
    "Data folder": _data_folder,
    "Model": _model,
    "Database": _database,
    "Native host": _native_host,
    "Daemon": _daemon,
    "Sandboxes": _sandboxes,
}


@click.command("doctor")
@json_option
@click.pass_context
def command(context: click.Context, as_json: bool) -> None:
    """Check the set-up, and name the fix for what is wrong."""
    findings = []
    for name, check in _CHECKS.items():
        try:
            findings.append({"check": name, "ok": True, "detail": check(context.obj)})
        except (SidecatError, OSError) as error:
            findings.append({"check": name, "ok": False, "detail": str(error)})
    table = "\n".join(f"{'ok ' if found['ok'] else 'FIX'}  {found['check']}: {found['detail']}" for found in findings)
    report(as_json, findings, table)
    context.exit(0 if all(found["ok"] for found in findings) else 1)
