import click

from sidecat.cli.output import json_option
from sidecat.cli.serve import port_option
from sidecat.cli.status import report_running
from sidecat.errors import SidecatError
from sidecat.launcher import daemon
from sidecat.launcher.home import Home


@click.command("start")
@port_option
@json_option
@click.pass_obj
def command(home: Home, port: int | None, as_json: bool) -> None:
    """Start the daemon in the background, unless it is running."""
    running = daemon.start(home, *([] if port is None else ["--port", str(port)]))
    if port and running.port != port:
        raise SidecatError(f"Sidecat is already running on port {running.port}. Run `sidecat stop` first.")
    report_running(running, as_json)
