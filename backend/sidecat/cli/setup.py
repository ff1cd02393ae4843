import click

from sidecat.bundled import EXTENSION
from sidecat.cli.output import json_option, report
from sidecat.launcher import autostart, browsers, daemon
from sidecat.launcher.home import Home

_NEXT_STEPS = """Sidecat is set up for {browsers}.{at_login}

Load the extension:
  Chrome, Chromium, Brave, Edge
    Open chrome://extensions, switch on Developer mode, choose Load unpacked and pick
    {extension}
  Firefox
    Open about:debugging#/runtime/this-firefox, choose Load Temporary Add-on and pick
    {manifest}

Then search for "jaguar" on your usual engine."""


@click.command("setup")
@click.option("--autostart", "at_login", is_flag=True, help="Also start the daemon at login.")
@click.option("--undo", is_flag=True, help="Remove what setup added, and stop the daemon. Your data stays.")
@json_option
@click.pass_obj
def command(home: Home, at_login: bool, undo: bool, as_json: bool) -> None:
    """Let your browsers find and start the daemon."""
    if undo:
        browsers.unregister(home)
        autostart.disable()
        daemon.stop(home)
        report(as_json, {"browsers": []}, f"Sidecat's set-up is undone. What you taught it is still in {home.folder}.")
        return
    browsers.register(home)
    if at_login:
        autostart.enable(home)
    names = [browser.name for browser in browsers.BROWSERS]
    starts = autostart.entry_path().exists()
    sentence = _NEXT_STEPS.format(
        browsers=", ".join(names),
        at_login=" It starts when you log in." if starts else "",
        extension=EXTENSION,
        manifest=EXTENSION / "manifest.json",
    )
    report(as_json, {"browsers": names, "autostart": starts, "extension": str(EXTENSION)}, sentence)
