from pathlib import Path
from typing import TYPE_CHECKING

import click

from sidecat.cli.output import export_to, json_option, plain, report, topic_name
from sidecat.errors import SidecatError
from sidecat.launcher.home import Home

if TYPE_CHECKING:
    from sidecat.store.feedback import FeedbackStore


def _store(home: Home) -> "FeedbackStore":
    from sidecat.store.database import Database
    from sidecat.store.feedback import FeedbackStore

    return FeedbackStore(Database(home.database))


@click.group("corrections", invoke_without_command=True)
@json_option
@click.pass_context
def command(context: click.Context, as_json: bool) -> None:
    """List, export or remove your corrections."""
    if not context.invoked_subcommand:
        context.invoke(list_, as_json=as_json)


@command.command("list")
@json_option
@click.pass_obj
def list_(home: Home, as_json: bool) -> None:
    """List them, oldest first."""
    import msgspec

    from sidecat.urls import site_of

    corrections = _store(home).everything().corrections
    rows = []
    for correction in corrections:
        site = site_of(correction.url, correction.site)
        moved = f"All of {site}" if correction.whole_site else f"{correction.title} ({site or 'no site'})"
        where = "as the model files it" if correction.topic is None else topic_name(correction.topic)
        rows.append(f"{correction.id:>5}  {plain(moved)} → {where}")
    report(as_json, msgspec.to_builtins(corrections), "\n".join(rows) or "No corrections yet.")


@command.command("export")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path), required=False)
@json_option
@click.pass_obj
def export(home: Home, file: Path | None, as_json: bool) -> None:
    """Write them, with your own topics, pins and mutes, to a new FILE or standard output.

    The options page imports the file.
    """
    from sidecat.filing.schema import Lessons

    lessons = Lessons.of(_store(home).everything())
    export_to(file, lessons)
    if file:
        count = len(lessons.corrections)
        report(as_json, {"exported": count}, f"Corrections written to {file}: {count}")


@command.command("remove")
@click.argument("ids", metavar="ID...", type=int, nargs=-1)
@click.option("--all", "everything", is_flag=True, help="Remove every correction.")
@json_option
@click.pass_obj
def remove(home: Home, ids: tuple[int, ...], everything: bool, as_json: bool) -> None:
    """Remove the corrections with these ids."""
    if bool(ids) == everything:
        raise click.UsageError("Give either the ids from the list of corrections, or --all.")
    store = _store(home)
    known = {correction.id for correction in store.everything().corrections}
    if unknown := set(ids) - known:
        raise SidecatError(f"There is no correction {min(unknown)}. Nothing was removed.")
    count = len(store.remove_corrections(ids or known).removed.corrections)
    report(as_json, {"removed": count}, f"Corrections removed: {count}")
