import click

from sidecat.cli.output import json_option, report
from sidecat.launcher import daemon
from sidecat.launcher.home import Home


@click.command("stop")
@json_option
@click.pass_obj
def command(home: Home, as_json: bool) -> None:
    """Stop the daemon."""
    stopped = daemon.stop(home)
    report(as_json, {"stopped": stopped}, "Sidecat has stopped." if stopped else "Sidecat was not running.")
