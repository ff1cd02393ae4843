"""The options that say how to read a corpus, shared by train, evaluate and classify."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sidecat.cli.output import plain

if TYPE_CHECKING:
    from sidecat.workbench.corpora import Corpus, Layout

Command = Callable[..., None]
existing = click.Path(exists=True, path_type=Path)


def text_options(command: Command) -> Command:
    column = "A column of text, by name, or by number in a table without a header. Repeat it for several."
    command = click.option("--encoding", default="utf-8-sig", help="If the files are not in UTF-8.")(command)
    return click.option("--text", metavar="COLUMN", multiple=True, help=column)(command)


def corpus_options(command: Command) -> Command:
    for option in (
        click.option("--skip", metavar="TOPIC", multiple=True, help="Leave out this topic and all under it."),
        click.option("--only", metavar="TOPIC", multiple=True, help="Keep only this topic and all under it."),
        click.option("--depth", type=click.IntRange(1), help="Cut paths to this many levels."),
        click.option("--path-separator", metavar="MARK", help="Between the steps of a path.  [default: / or >]"),
        click.option("--label-separator", metavar="MARK", help="Between a document's labels.  [default: | or ;]"),
        click.option("--label", metavar="COLUMN", help="The column of labels."),
    ):
        command = option(command)
    return text_options(command)


def take_layout(options: dict[str, Any]) -> "Layout":
    """Takes its options out of the dictionary."""
    from sidecat.workbench.corpora import Layout

    return Layout(**{name: options.pop(name) for name in Layout.__struct_fields__ if name in options})


def print_notes(corpus: "Corpus") -> None:
    for note in corpus.notes:
        click.echo(f"Note: {plain(note)}", err=True)
