from datetime import datetime

import click

from sidecat.cli.history import period_of, period_options, visit_store
from sidecat.cli.output import json_option, report
from sidecat.launcher.home import Home


@click.command("forget")
@click.argument("url", required=False)
@click.option("--site", help="Every page of this site and its subdomains.")
@period_options
@click.option("--all", "everything", is_flag=True, help="Every page.")
@json_option
@click.pass_obj
def command(
    home: Home,
    url: str | None,
    site: str | None,
    since: datetime | None,
    until: datetime | None,
    everything: bool,
    as_json: bool,
) -> None:
    """Erase a page, a site, a period or all of your reading from the disk.

    It cannot be undone. Where several are given, a page must match them all.
    Your corrections stay; `sidecat corrections remove` takes those out.
    """
    from sidecat.history.forgetting import Forget, forget

    period = period_of(since, until)
    count = forget(visit_store(home), Forget(period.since, period.until, url, site, everything))
    report(as_json, {"forgotten": count}, f"Pages forgotten: {count:,}")
