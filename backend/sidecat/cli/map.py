import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sidecat.cli.corpus_options import check_output, existing, new_file, print_notes, take_layout, text_options
from sidecat.cli.output import json_option, plain, report
from sidecat.errors import SidecatError

if TYPE_CHECKING:
    from sidecat.item import Item
    from sidecat.workbench.corpora import Layout
    from sidecat.workbench.corpora.layout import Row

_LONGEST_TITLE, _READ, _AT_A_TIME = 140, 600, 100
_HEADERS = re.compile(r"(?:[A-Z][\w-]*:.*\n(?:[ \t]+\S.*\n)*){2,}\r?\n")
_SUBJECT = re.compile(r"^Subject: *(.*\n)", re.M)


def _item(row: "Row") -> "Item":
    """A document goes by its first line, a message by its subject, and a page by its first stretch of text."""
    from sidecat.item import Item
    from sidecat.model.trained.terms import passages_of

    document = row.text
    if (headers := _HEADERS.match(document)) and (subject := _SUBJECT.search(headers[0])):
        document = subject[1] + document[headers.end() :]
    lines = [line for _, text in passages_of(document) for line in text[: 10 * _READ].split("\n") if line.strip()]
    first, *rest = (" ".join(plain(line).split()) for line in lines[:50] or [""])
    title = first if len(first) <= _LONGEST_TITLE else first[:_LONGEST_TITLE].rsplit(" ", 1)[0]
    return Item(title, " ".join([first[len(title) :], *rest]).strip()[:_READ], plain(row.url[:2000]) or None)


def _own_labels(corpus: Path, layout: "Layout") -> dict[str, str]:
    """By source. A corpus need not have labels, unless their column is named."""
    from sidecat.workbench.corpora import read_corpus

    try:
        labelled = read_corpus(corpus, layout)
    except SidecatError as error:
        if layout.label:
            raise
        print_notes([f"The shipped model’s topics name the regions, since no labels were read: {error}"])
        return {}
    return {source: topics[0] for source, topics in zip(labelled.sources, labelled.topics, strict=True)}


@click.command("map")
@click.argument("corpus", type=existing)
@click.option("--out", metavar="MAP.html", required=True, type=new_file, help="The file to write.")
@click.option("--force", is_flag=True, help="Replace it if it exists.")
@click.option("--most", type=click.IntRange(1, 50_000), default=20_000, help="Of a larger corpus, a sample so large.")
@click.option("--label", metavar="COLUMN", help="The column of labels, to name the regions by.")
@text_options
@json_option
def command(corpus: Path, out: Path, force: bool, most: int, as_json: bool, **options: Any) -> None:
    """Draw a map of a corpus, on which like documents lie together, as one HTML file.

    CORPUS is anything that `train` reads. If it has no labels, the shipped model's topics name the regions.
    """
    check_output(out, force, corpus)

    import random

    import numpy as np

    from sidecat.files import written_whole
    from sidecat.jobs import finish
    from sidecat.maps.map_file import as_html
    from sidecat.maps.page_map import make_map
    from sidecat.maps.schema import MapPage
    from sidecat.model.model import shipped_model
    from sidecat.workbench.corpora import Account, read_documents
    from sidecat.workbench.corpora.splits import part_of
    from sidecat.workbench.progress import showing_progress, track

    layout, model, account = take_layout(options), shipped_model(), Account(str(corpus))
    source = (corpus.is_dir() and part_of(corpus, "train")) or corpus
    with showing_progress():
        rows = track(read_documents(source, layout, account), "Reading documents")
        if not (found := [(row.source, item) for row in rows if (item := _item(row)).title]):
            raise SidecatError(f"{corpus} has no document with a text.")
        print_notes(account.all_notes())
        # A corpus is often sorted by class, and a map takes its shape from the earlier documents.
        chosen, labels = random.Random(0).sample(found, min(most, len(found))), _own_labels(source, layout)
        pages, vectors, head = [], [], model.topics
        pieces = [chosen[start : start + _AT_A_TIME] for start in range(0, len(chosen), _AT_A_TIME)]
        for piece in track(pieces, "Encoding documents", len(chosen), len):
            prediction = finish(model.predict([item for _, item in piece], ["topic"], remember=False))
            vectors.append(prediction.vectors)
            for (name, item), probabilities in zip(piece, prediction.topics, strict=True):
                stock = next((head.taxonomy.paths[topic] for topic in head.decide(probabilities)), "")
                pages.append(MapPage(item.title, item.url or plain(name), labels.get(name, "") if labels else stock))
    page_map = finish(make_map(pages, np.concatenate(vectors), len(found) - len(chosen)))
    with written_whole(out, 0o666) as unfinished:
        unfinished.write_text(as_html(page_map, f"Map of {plain(corpus.resolve().name)}"), "utf-8")
    names = [region.name for region in page_map.regions]
    facts = {"map": str(out), "documents": len(pages), "left_out": page_map.left_out, "regions": names}
    sample = f", a sample of {len(found):,}," if page_map.left_out else ""
    report(as_json, facts, f"Wrote {plain(str(out))}: {len(pages):,} documents{sample} in {len(names)} regions.")
