from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sidecat.cli.corpus_options import file_options, print_notes
from sidecat.cli.opening import open_app
from sidecat.cli.output import json_option, plain, report
from sidecat.errors import SidecatError
from sidecat.launcher.home import Home

if TYPE_CHECKING:
    from sidecat.bookmarks.outline import Branch, Entry
    from sidecat.bookmarks.plan import Plan, Scope
    from sidecat.bookmarks.tree import Node

_SHOWN = 10
_LONGEST_TITLE = 100
# The share of an earlier copy that may have been deleted since, for it to be the same collection.
_MOST_DELETED = 0.1


@click.command("bookmarks")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), help="Write the organised copy, as HTML.")
@click.option("--folder", metavar="NAME", help="File this folder's entries, not the unfiled ones. Also A/B.")
@click.option("--inside", is_flag=True, help="Keep them inside that folder.")
@click.option("--toolbar", is_flag=True, help="File the toolbar's own entries too.")
@click.option("--all", "show_all", is_flag=True, help=f"Print every bookmark, not {_SHOWN} for each folder.")
@file_options
@click.option("--day-first/--month-first", default=None, help="How to read a date such as 3/5/2024.")
@click.option("--force", is_flag=True, help="Replace an --out file that is not an earlier copy of these bookmarks.")
@json_option
@click.pass_obj
def command(
    home: Home,
    file: Path,
    out: Path | None,
    folder: str | None,
    inside: bool,
    toolbar: bool,
    show_all: bool,
    encoding: str | None,
    sheet: str | None,
    day_first: bool | None,
    force: bool,
    as_json: bool,
) -> None:
    """File the bookmarks of an export by topic, and write a copy that browsers import.

    FILE is a browser's HTML export, Chrome's or Firefox's JSON, the export of a service such as Pocket, Raindrop,
    wallabag or OneTab, or a table with a column of addresses. It is never changed. Without --out, the plan is only
    printed.
    """
    from sidecat.bookmarks.exports import read_export
    from sidecat.bookmarks.exports.writing import write_export
    from sidecat.bookmarks.plan import Scope, applied

    if inside and folder is None:
        raise click.UsageError("--inside needs --folder.")
    if out:
        _check_output(out, file)
    root, notes = read_export(file, encoding, sheet, day_first)
    if out and not force and out.exists() and out.stat().st_size:
        _check_is_earlier_copy(out, root)
    print_notes(notes)
    plan = _plan(home, root, Scope(None if folder is None else _folder_id(root, folder), inside, toolbar))
    (organised,) = applied([root], plan.folders, plan.moves)
    if out:
        write_export(organised, out.resolve())
    _print(organised, plan, out, None if show_all else _SHOWN, as_json)


def _check_output(out: Path, file: Path) -> None:
    if out.exists() and out.samefile(file):
        raise SidecatError(f"{out} is the input, which is never overwritten. Give --out another name.")
    if not out.resolve().parent.is_dir():
        raise SidecatError(f"Cannot write {out}: its folder does not exist.")
    if out.exists() and not out.is_file():
        raise SidecatError(f"Cannot write {out}: it is not an ordinary file.")


def _check_is_earlier_copy(out: Path, root: "Node") -> None:
    from sidecat.bookmarks.exports import read_export
    from sidecat.bookmarks.exports.writing import is_organised_copy
    from sidecat.bookmarks.tree import walk

    way_out = "Give --out another name, or add --force."
    if not is_organised_copy(out):
        raise SidecatError(f"{out} exists, and Sidecat did not write it. {way_out}")
    old, new = ({node.url for node in walk([top]) if node.url} for top in (read_export(out).root, root))
    if len(lost := old - new) > _MOST_DELETED * len(old):
        raise SidecatError(f"{out} holds another collection: {len(lost):,} of its bookmarks would be lost. {way_out}")


def _folder_id(root: "Node", name: str) -> str:
    """A folder that is otherwise left alone, such as Safari's Reading List, becomes an ordinary one when named."""
    from sidecat.bookmarks.outline import folder_paths
    from sidecat.bookmarks.tree import open_folders

    above, wanted = folder_paths(root), name.strip("/").casefold()
    for folder in root.subfolders:
        if folder.role == "locked" and folder.title.casefold() == wanted.partition("/")[0]:
            folder.role = None
            folder.attributes.pop("id", None)  # Safari's mark for its Reading List, which cannot hold folders.
    paths = {folder.id: f"{above[folder.id]}/{folder.title}".lstrip("/") for folder in open_folders(root.subfolders)}
    found = [id_ for id_, path in paths.items() if path.casefold() == wanted]
    found = found or [id_ for id_, path in paths.items() if path.casefold().endswith(f"/{wanted}")]
    if not found:
        raise SidecatError(f"The export has no folder called “{name}”.")
    if len(found) > 1:
        raise SidecatError(f"Several folders are called “{name}”: {', '.join(paths[id_] for id_ in found[:_SHOWN])}.")
    return found[0]


def _plan(home: Home, root: "Node", scope: "Scope") -> "Plan":
    from rich.console import Console
    from rich.progress import Progress

    from sidecat import jobs
    from sidecat.bookmarks.planner import make_plan
    from sidecat.bookmarks.predictions import Predictions

    console, tenths_logged = Console(stderr=True), set[int]()
    with Progress(console=console, transient=True, disable=not console.is_terminal, refresh_per_second=4) as bar:
        task = bar.add_task("Loading the model", total=None)

        def show(now: jobs.Progress) -> None:
            bar.update(task, description=now.stage, completed=now.done, total=now.total)
            # A log cannot redraw a bar, so it gets a line for each tenth of long work.
            if bar.disable and now.total >= 2000 and (tenth := 10 * now.done // now.total) not in tenths_logged:
                tenths_logged.add(tenth)
                click.echo(f"{now.stage}: {now.done:,} of {now.total:,}", err=True)

        return jobs.finish(make_plan([root], scope, Predictions(open_app(home).filer)), show)


def _print(organised: "Node", plan: "Plan", out: Path | None, most: int | None, as_json: bool) -> None:
    import msgspec

    from sidecat.bookmarks.outline import entry_of, folder_paths, outline
    from sidecat.bookmarks.tree import walk

    bookmarks, paths = {node.id: node for node in walk([organised]) if node.url is not None}, folder_paths(organised)
    tree, stays = outline(organised, plan), [entry_of(bookmarks[id_]) for id_ in plan.stays]
    copies = [(bookmarks[ids[0]].url or "", [paths[id_] for id_ in ids]) for ids in plan.duplicates]
    lines = list(_branch_lines(tree, "", most))
    if stays:
        lines += [
            _heading("Left in place: unclear, or too few for a folder", f"({len(stays):,})"),
            *_listed(_titles(stays), "  ", most),
        ]
    if copies:
        twice = [f"{url[:_LONGEST_TITLE]} in {', '.join(p or 'the top level' for p in at[:5])}" for url, at in copies]
        lines += [_heading("Duplicates, all kept", f"({len(copies):,})"), *_listed(twice, "  ", most)]
    counts = {"bookmarks": len(bookmarks), "moved": len(plan.moves), "new_folders": len(plan.folders)}
    lines.append("\nBookmarks: {bookmarks:,}. Moved: {moved:,}. New folders: {new_folders:,}.".format(**counts))
    lines.append(f"Written to {plain(str(out))}." if out else "Nothing was written: add --out NEW.html.")
    duplicates = [{"url": url, "folders": folders} for url, folders in copies]
    facts = counts | {"out": out and str(out), "tree": tree, "stays": stays, "duplicates": duplicates}
    report(as_json, msgspec.to_builtins(facts), "\n".join(lines).lstrip())


def _heading(name: str, count: str) -> str:
    return f"{click.style(plain(name) or '(no name)', bold=True)} {count}"


def _titles(entries: "list[Entry]") -> list[str]:
    return [(entry.title or entry.url)[:_LONGEST_TITLE] for entry in entries]


def _listed(texts: list[str], indent: str, most: int | None) -> Iterator[str]:
    yield from (f"{indent}- {plain(text)}" for text in texts[:most])
    if most and len(texts) > most:
        yield f"{indent}… and {len(texts) - most:,} more"


def _branch_lines(branches: "list[Branch]", indent: str, most: int | None) -> Iterator[str]:
    for branch in branches:
        yield indent + _heading(branch.name, f"(new, {branch.gains:,})" if branch.new else f"(+{branch.gains:,})")
        yield from _branch_lines(branch.children, indent + "  ", most)
        yield from _listed(_titles(branch.bookmarks), indent + "  ", most)
