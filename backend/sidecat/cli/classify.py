import json
import os
import sys
from collections.abc import Iterator
from itertools import chain, islice, tee
from pathlib import Path
from typing import Any

import click

from sidecat.cli.corpus_options import existing, take_layout, text_options
from sidecat.cli.labelling import Answer, Batch, labeller, lines_as_they_come
from sidecat.cli.output import json_option, plain, topic_name
from sidecat.launcher.home import Home


@click.command("classify")
@click.argument("texts", metavar="[TEXT]...", nargs=-1)
@click.option("--model", metavar="MODEL", help="A model file, or a name from `model list`.  [default: the one in use]")
@click.option(
    "--file", "files", type=existing, multiple=True, help="A text, HTML or mail file, a folder of them, or a table."
)
@click.option("--explain", is_flag=True, help="Name the words that weighed most.")
@text_options
@json_option
@click.pass_obj
def command(
    home: Home,
    /,
    texts: tuple[str, ...],
    model: str | None,
    files: tuple[Path, ...],
    explain: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Give the topics of each TEXT, of each --file, or with - of each line of standard input."""
    if not texts and not files:
        raise click.UsageError("Give a TEXT, a --file, or - for the lines of standard input.")
    if len(texts) == 1 and "." in texts[0] and os.path.isfile(texts[0]):  # noqa: PTH113  Path raises on a long text.
        click.echo("Note: classifying these words. To read the file of that name, put --file before it.", err=True)
    label = labeller(home, model, explain)
    given = lines_as_they_come(options["encoding"]) if texts == ("-",) else [Batch(list(map(plain, texts)), [])]
    for batch in chain(given, _batches_in(files, options) if files else ()):
        answers = label(batch.texts)
        for answer, source in zip(answers, batch.sources, strict=False):
            answer["source"] = source
        sys.stdout.write("".join((json.dumps(answer) if as_json else _sentence(answer)) + "\n" for answer in answers))
        sys.stdout.flush()


def _batches_in(files: tuple[Path, ...], options: dict[str, Any]) -> Iterator[Batch]:
    from sidecat.model.trained.classifier import batches
    from sidecat.workbench.corpora import read_documents

    layout = take_layout(options)
    rows, again = tee(row for file in files for row in read_documents(file, layout))
    for texts in batches(row.text for row in rows):
        yield Batch(texts, [row.source for row in islice(again, len(texts))])


def _sentence(answer: Answer) -> str:
    def shown(chance: dict[str, Any]) -> str:
        return f"{topic_name(chance['path'])} {chance['p']:.0%}"

    sentence = ", ".join(map(shown, answer["topics"]))
    if not sentence:
        sentence = f"Other (nearest: {shown(answer['best'])})" if answer.get("readable", True) else "Other languages"
    if kinds := answer.get("kinds"):
        sentence += f" · {kinds[0]['name']}"
    if "words" in answer:
        sentence += f"\n  because of: {', '.join(plain(word['word']) for word in answer['words']) or 'no one word'}"
    return f"{plain(answer['source'])}: {sentence}" if "source" in answer else sentence
