from collections.abc import Callable, Sequence
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sidecat.cli.opening import catch_up, open_app
from sidecat.cli.output import export_to, json_option, plain, report, topic_name
from sidecat.launcher.home import Home

if TYPE_CHECKING:
    from sidecat.store.visits import Period, Visit, VisitStore

_MOMENT = click.DateTime(["%Y-%m-%d", "%Y-%m-%dT%H:%M", "%Y-%m-%d %H:%M"])
_NOTHING = "No pages. Learning is switched on in the extension, on its Interests page."
_topic_option = click.option("--topic", help="Only pages under this topic, such as Science/Biology.")
_limit_option = click.option("--limit", type=click.IntRange(1, 10**9), default=30, show_default=True)


def period_options(command: Callable[..., None]) -> Callable[..., None]:
    since = click.option("--since", type=_MOMENT, metavar="TIME", help="From this local time, as 2026-03-01[T14:30].")
    until = click.option("--until", type=_MOMENT, metavar="TIME", help="Up to but not including this local time.")
    return since(until(command))


def period_of(since: datetime | None, until: datetime | None) -> "Period":
    from sidecat.store.visits import Period

    given = {"since": since, "until": until}
    return Period(**{name: int(max(time, datetime(1970, 1, 2)).timestamp()) for name, time in given.items() if time})


def visit_store(home: Home) -> "VisitStore":
    from sidecat.store.database import Database
    from sidecat.store.visits import VisitStore

    return VisitStore(Database(home.database))


def filed_visits(home: Home) -> "VisitStore":
    """With the topics of the model in use."""
    catch_up(app := open_app(home))
    return app.history.store


def _passage(pieces: list[str]) -> str:
    marked = "".join(click.style(plain(piece), bold=place % 2 == 1) for place, piece in enumerate(pieces))
    return marked and f"\n{'':18}{marked}"


def _print(visits: "Sequence[Visit]", as_json: bool, when_empty: str) -> None:
    import msgspec

    rows = [
        f"{visit.time.astimezone():%Y-%m-%d %H:%M}  {plain(visit.title) or 'Untitled'} ({topic_name(visit.topic)})\n"
        f"{'':18}{plain(visit.url)}{_passage(getattr(visit, 'passage', []))}"
        for visit in visits
    ]
    report(as_json, msgspec.to_builtins(visits), "\n".join(rows) or when_empty)


@click.group("history", invoke_without_command=True)
@json_option
@click.pass_context
def command(context: click.Context, as_json: bool) -> None:
    """List, search, sum up or export the pages that you have read."""
    if not context.invoked_subcommand:
        context.invoke(list_, as_json=as_json)


@command.command("list")
@_topic_option
@period_options
@_limit_option
@json_option
@click.pass_obj
def list_(
    home: Home, topic: str | None, since: datetime | None, until: datetime | None, limit: int, as_json: bool
) -> None:
    """List them, newest first."""
    _print(filed_visits(home).newest(period_of(since, until), topic, limit), as_json, _NOTHING)


@command.command("search")
@click.argument("words", metavar="WORD...", nargs=-1, required=True)
@_topic_option
@period_options
@_limit_option
@json_option
@click.pass_obj
def search(
    home: Home,
    words: tuple[str, ...],
    topic: str | None,
    since: datetime | None,
    until: datetime | None,
    limit: int,
    as_json: bool,
) -> None:
    """Find pages by meaning, and by their words if those are remembered. Best first."""
    from sidecat.jobs import finish

    if not (query := plain(" ".join(words)).strip()):
        raise click.UsageError("Give some words to search for.")
    catch_up(app := open_app(home))
    found = finish(app.history.search(query, period_of(since, until), topic, most=limit))
    _print(found, as_json, "Nothing that you read is like that.")


@command.command("topics")
@period_options
@json_option
@click.pass_obj
def topics(home: Home, since: datetime | None, until: datetime | None, as_json: bool) -> None:
    """Count the pages of each topic. The JSON also has them over time."""
    import msgspec

    from sidecat.history.overview import overview
    from sidecat.jobs import finish

    found = finish(overview(filed_visits(home), period_of(since, until)))
    rows = [f"{count:>7,}  {topic_name(topic)}" for topic, count in found.counts.items()]
    report(as_json, msgspec.to_builtins(found), "\n".join(rows) or _NOTHING)


@command.command("export")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path), required=False)
@period_options
@json_option
@click.pass_obj
def export(home: Home, file: Path | None, since: datetime | None, until: datetime | None, as_json: bool) -> None:
    """Write them as JSON to a new FILE or standard output."""
    from sidecat.history import forgetting

    exported = forgetting.export(filed_visits(home), period_of(since, until))
    export_to(file, exported)
    if file:
        report(as_json, {"exported": len(exported.pages)}, f"Pages written to {file}: {len(exported.pages):,}")
