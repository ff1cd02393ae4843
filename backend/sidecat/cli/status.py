import click

from sidecat.cli.output import json_option, report
from sidecat.errors import SidecatError
from sidecat.launcher import daemon
from sidecat.launcher.home import Home


def report_running(running: daemon.Daemon, as_json: bool) -> None:
    facts = {"running": True, "port": running.port, "pid": running.pid, "version": running.version}
    report(as_json, facts, f"Sidecat {running.version} is running at {running.address}")


@click.command("status")
@json_option
@click.pass_context
def command(context: click.Context, as_json: bool) -> None:
    """Say whether the daemon is running. Exits with 1 if it is not."""
    home: Home = context.obj
    if running := daemon.find(home):
        report_running(running, as_json)
    elif daemon.hung_pid(home):
        raise SidecatError(daemon.HUNG)
    else:
        report(as_json, {"running": False}, "Sidecat is not running. Start it with `sidecat start`.")
        context.exit(1)
