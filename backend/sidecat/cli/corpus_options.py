"""What the commands that read and write the user's tables share: their options, and saying what was read."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sidecat.cli.output import plain
from sidecat.errors import SidecatError

if TYPE_CHECKING:
    from sidecat.workbench.corpora import Corpus, Layout

Command = Callable[..., None]
existing = click.Path(exists=True, path_type=Path)
new_file = click.Path(dir_okay=False, path_type=Path)


def file_options(command: Command) -> Command:
    command = click.option("--sheet", metavar="NAME", help="Of a workbook that has several tables.")(command)
    return click.option("--encoding", metavar="NAME", help="Such as cp1252.  [default: told from the file]")(command)


def text_options(command: Command) -> Command:
    column = "A column of text, by name, or by number in a table without a header. Repeat it for several."
    return click.option("--text", metavar="COLUMN", multiple=True, help=column)(file_options(command))


def corpus_options(command: Command) -> Command:
    for option in (
        click.option("--skip", metavar="TOPIC", multiple=True, help="Leave out this topic and all under it."),
        click.option("--only", metavar="TOPIC", multiple=True, help="Keep only this topic and all under it."),
        click.option("--depth", type=click.IntRange(1), help="Cut paths to this many levels."),
        click.option("--path-separator", metavar="MARK", help="Between the steps of a path.  [default: / or >]"),
        click.option("--label-separator", metavar="MARK", help="Between a document's labels.  [default: | or ;]"),
        click.option("--label", metavar="COLUMN", help="The column of labels, or a,b,c for columns of yes and no."),
    ):
        command = option(command)
    return text_options(command)


def take_layout(options: dict[str, Any]) -> "Layout":
    """Takes its options out of the dictionary."""
    from sidecat.workbench.corpora import Layout

    return Layout(**{name: options.pop(name) for name in Layout.__struct_fields__ if name in options})


def print_notes(notes: Iterable[str]) -> None:
    for note in notes:
        click.echo(f"Note: {plain(note)}", err=True)


def account_for(corpus: "Corpus", as_json: bool) -> dict[str, object]:
    """Says what was read, before the long work, and gives the same as facts."""
    account, rows = corpus.account, len(corpus.texts)
    click.echo(plain(f"Read {rows:,} documents from {account.source}: {account.how}."), err=as_json)
    print_notes(corpus.notes)
    columns = {"text_columns": account.text_columns, "label_columns": account.label_columns}
    return {"read": {"file": account.source, "rows": rows, **columns, "notes": corpus.notes}}


def check_output(out: Path, force: bool, *inputs: Path) -> None:
    if out.exists() and any(map(out.samefile, inputs)):
        raise SidecatError(f"{out} is the input, which is never overwritten. Choose another name.")
    if out.exists() and not force:
        raise SidecatError(f"{out} exists. Choose another name, or give --force to replace it.")
    if not os.access(out.parent, os.W_OK) or not out.parent.is_dir():
        raise SidecatError(f"Cannot write in {out.parent}: the folder is missing or read-only.")


def check_table_output(out: Path, force: bool, *inputs: Path) -> None:
    from sidecat.inputs.writing import WRITTEN

    if out.suffix.lower() not in WRITTEN:
        raise SidecatError(f"Cannot write {out}: end its name in one of {', '.join(WRITTEN)}.")
    check_output(out, force, *inputs)
