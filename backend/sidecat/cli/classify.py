import json
import os
import sys
from collections.abc import Iterator
from itertools import chain, islice, tee
from pathlib import Path
from typing import Any

import click

from sidecat.cli.corpus_options import check_table_output, existing, new_file, print_notes, take_layout, text_options
from sidecat.cli.labelling import Answer, Batch, Labeller, labeller, lines_as_they_come
from sidecat.cli.output import json_option, plain, report, topic_name
from sidecat.launcher.home import Home


@click.command("classify")
@click.argument("texts", metavar="[TEXT]...", nargs=-1)
@click.option("--model", metavar="MODEL", help="A model file, or a name from `model list`.  [default: the one in use]")
@click.option(
    "--file", "files", type=existing, multiple=True, help="A text, HTML or mail file, a folder of them, or a table."
)
@click.option("--out", metavar="TABLE", type=new_file, help="Write the --file's table with a label and a confidence.")
@click.option("--force", is_flag=True, help="Replace that table if it exists.")
@click.option("--explain", is_flag=True, help="Name the words that weighed most, or the rule that fired.")
@text_options
@json_option
@click.pass_obj
def command(
    home: Home,
    /,
    texts: tuple[str, ...],
    model: str | None,
    files: tuple[Path, ...],
    out: Path | None,
    force: bool,
    explain: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Give the topics of each TEXT, of each --file, or with - of each line of standard input."""
    if not texts and not files:
        raise click.UsageError("Give a TEXT, a --file, or - for the lines of standard input.")
    if len(texts) == 1 and "." in texts[0] and os.path.isfile(texts[0]):  # noqa: PTH113  Path raises on a long text.
        click.echo("Note: classifying these words. To read the file of that name, put --file before it.", err=True)
    if out:
        if texts or len(files) != 1:
            raise click.UsageError("--out needs one --file, and no TEXT.")
        check_table_output(out, force, *files)
        from sidecat.cli.labelled_table import write_labelled

        count = write_labelled(files[0], take_layout(options), labeller(home, model, explain), out)
        report(as_json, {"out": str(out), "rows": count}, f"Wrote {count:,} labelled rows to {plain(str(out))}.")
        return
    labelling = labeller(home, model, explain)
    given = (
        lines_as_they_come(options["encoding"] or "utf-8-sig")
        if texts == ("-",)
        else [Batch(list(map(plain, texts)), [])]
    )
    for batch in chain(given, _batches_in(files, options, labelling) if files else ()):
        answers = labelling.label(batch.texts)
        for answer, source in zip(answers, batch.sources, strict=False):
            answer["source"] = source
        sys.stdout.write("".join((_as_json(answer) if as_json else _sentence(answer)) + "\n" for answer in answers))
        sys.stdout.flush()


def _batches_in(files: tuple[Path, ...], options: dict[str, Any], labelling: Labeller) -> Iterator[Batch]:
    from sidecat.workbench.corpora import Account, read_documents

    layout = take_layout(options)
    for file in files:
        rows, again = tee(read_documents(file, layout, account := Account(str(file))))
        for texts in labelling.batches(row.text for row in rows):
            yield Batch(texts, [row.source for row in islice(again, len(texts))])
        print_notes(account.all_notes())


def _as_json(answer: Answer) -> str:
    from sidecat.model.taxonomy import as_written

    for topic in (*answer["topics"], answer["best"]):
        topic["path"] = as_written(topic["path"])
    return json.dumps(answer)


def _sentence(answer: Answer) -> str:
    def shown(chance: dict[str, Any]) -> str:
        return f"{topic_name(chance['path'])} {chance['p']:.0%}"

    sentence = ", ".join(map(shown, answer["topics"]))
    if not sentence:
        sentence = f"Other (nearest: {shown(answer['best'])})" if answer.get("readable", True) else "Other languages"
    if kinds := answer.get("kinds"):
        sentence += f" · {kinds[0]['name']}"
    if answer.get("rules"):
        sentence += "".join(f"\n  by the rule: {plain(rule)}" for rule in answer["rules"])
    elif "words" in answer:
        sentence += f"\n  because of: {', '.join(plain(word['word']) for word in answer['words']) or 'no one word'}"
    return f"{plain(answer['source'])}: {sentence}" if "source" in answer else sentence
