"""Reading labelled documents, in whichever form they come."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from sidecat.errors import SidecatError
from sidecat.workbench.corpora.curlie import curlie_rows, is_curlie
from sidecat.workbench.corpora.files import Allowance, check_size, kind_of
from sidecat.workbench.corpora.folders import documents_in, folder_rows
from sidecat.workbench.corpora.labels import LabelReader, Labels
from sidecat.workbench.corpora.layout import Layout, Row
from sidecat.workbench.corpora.tables import TABLES, table_rows
from sidecat.workbench.progress import track

__all__ = ["Corpus", "Labels", "Layout", "read_corpus", "read_documents"]


@dataclass
class Corpus:
    texts: list[str]
    labels: list[Labels]
    # Each document's value in the layout's group column.
    groups: list[str]
    # What was left out, and why.
    notes: list[str]


def read_corpus(
    path: Path | str, layout: Layout | None = None, split: str = "train", known: Sequence[str] = ()
) -> Corpus:
    """Of a folder of tables, the one with `split` in its name is read. `known` topics lend labels their spelling."""
    path, layout, left_out = Path(path), layout or Layout(), Counter[str]()
    corpus, reader, textless = Corpus([], [], [], []), LabelReader(layout, list(known)), set[str]()
    for row in track(_labelled_rows(path, layout, split, left_out), "Reading documents"):
        if (labels := reader.read(row.label)) is None:
            continue
        if not labels:
            left_out["without a label"] += 1
        elif not row.text.strip():
            left_out["without text"] += 1
            textless.update(labels)
        else:
            corpus.texts.append(row.text)
            corpus.labels.append(labels)
            corpus.groups.append(row.group)
    corpus.notes = [f"Left out {count:,} {note}." for note, count in left_out.items()]
    if not corpus.texts:
        cause = " under the topics asked for" if layout.only or layout.skip else ""
        raise SidecatError(" ".join([f"{path} has no document with a text and a label{cause}.", *corpus.notes]))
    classes = {label for labels in set(corpus.labels) for label in labels}
    # In a multi-label corpus a rare label may well hang on one blank document, which is no reason to stop.
    if split == "train" and (empty := textless - classes) and max(map(len, corpus.labels)) == 1:
        raise SidecatError(f"The class “{min(empty)}” in {path} is empty: none of its rows has any text.")
    listed = sorted(
        label for label in classes if "," in label and all(part.strip() in classes for part in label.split(","))
    )
    if listed and not layout.label_separator:
        corpus.notes.append(f"“{listed[0]}” was read as one label. If commas part labels, give --label-separator ,")
    return corpus


def _labelled_rows(path: Path, layout: Layout, split: str, notes: Counter[str]) -> Iterator[Row]:
    allowance = Allowance(path)
    if path.is_file():
        check_size(path)
    if is_curlie(path):
        return curlie_rows(path, allowance, notes)
    if path.is_dir():
        inside = [found for found in sorted(path.iterdir()) if not found.name.startswith(".")]
        tables = [found for found in inside if kind_of(found) in TABLES]
        if not tables or any(found.is_dir() for found in inside):
            return folder_rows(path, layout, True, allowance, notes)
        chosen = [table for table in tables if split in table.name.lower()] or tables
        if len(chosen) > 1:
            raise SidecatError(f"{path} holds several tables. Name one, such as {chosen[0]}.")
        return _labelled_rows(chosen[0], layout, split, notes)
    return table_rows(path, layout, True, allowance)


def read_documents(path: Path, layout: Layout) -> Iterator[Row]:
    """The rows of a table, the files in a folder, or one file, as a stream of any length."""
    allowance = Allowance(path, is_limited=False)
    if path.is_dir():
        yield from folder_rows(path, layout, False, allowance, Counter())
    elif kind_of(path) in TABLES:
        yield from table_rows(path, layout, False, allowance)
    else:
        count = 0
        for count, text in enumerate(documents_in(path, layout.encoding, allowance), start=1):
            yield Row(text, None, str(path) if count == 1 else f"{path}:{count}")
        if not count:
            raise SidecatError(f"{path} is not a text, HTML or mail file.")
