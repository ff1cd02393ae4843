"""whole commands and Python calls, on a usual input and on ten times as much"""

import json
import statistics
from collections.abc import Callable, Iterator
from functools import partial
from html import escape
from pathlib import Path

from benchmarks.measuring import milliseconds, print_table
from benchmarks.speed import new_user
from tests.rig.user import User

Row = tuple[str, str]  # A text and its label.


def _write(path: Path, text: str) -> Path:
    path.write_text(text, "utf-8")
    return path


def _links(rows: list[Row]) -> list[str]:
    return [f'<a href="https://example.org/{n}">{escape(text[:70])}</a>' for n, (text, _) in enumerate(rows)]


def _command(user: User, *words: object) -> Callable[[], object]:
    def run_it() -> None:
        done = user.run(*words)
        assert done.returncode == 0, done.stderr

    return run_it


def _jobs(user: User, rows: list[Row], scale: int) -> Iterator[tuple[str, int, Callable[[], object]]]:
    from sidecat.workbench import TextClassifier

    def first(count: int) -> list[Row]:
        return rows[: count * scale]

    folder = user.folder
    search = json.dumps({"query": "news", "results": [{"title": text} for text, _ in first(10)]})
    yield "sidecat sort: results", 10, _command(user, "sort", _write(folder / "search.jsonl", search))
    yield "sidecat classify: texts", 10, _command(user, "classify", *(text for text, _ in first(10)))
    paragraphs = (f"<p>{escape(text)} {link}</p>" for (text, _), link in zip(rows, _links(first(100)), strict=False))
    page = _write(folder / "page.html", f"<html><title>News</title><article>{''.join(paragraphs)}</article></html>")
    for name, unit in (("page", "paragraphs"), ("links", "links")):
        yield f"sidecat {name}: {unit}", 100, _command(user, name, page, "--url", "https://example.org/")
    entries = "".join(f"<DT>{link}\n" for link in _links(first(300)))
    export = _write(folder / "export.html", f"<!DOCTYPE NETSCAPE-Bookmark-file-1><DL>{entries}</DL>")
    yield "sidecat bookmarks: entries", 300, _command(user, "bookmarks", export, "--out", folder / "new.html")
    corpus = _write(folder / "corpus.jsonl", "\n".join(json.dumps({"text": t, "label": y}) for t, y in first(300)))
    yield "sidecat train: documents", 300, _command(user, "train", corpus, "--out", folder / "m.model", "--force")
    yield "sidecat evaluate: documents", 300, _command(user, "evaluate", folder / "m.model", corpus)
    texts, labels = map(list, zip(*first(300), strict=True))
    classifier = TextClassifier()
    yield "TextClassifier.fit: documents", 300, partial(classifier.fit, texts, labels)
    yield "TextClassifier.predict: documents", 300, partial(classifier.predict, texts)


def run(data: Path) -> None:
    from sidecat.workbench import read_corpus

    # Newswire, which nothing here was tuned on for speed.
    corpus = read_corpus(data / "corpora/r8")
    rows = [(" ".join(text.split()[:40]), labels[0]) for text, labels in zip(corpus.texts, corpus.labels, strict=True)]
    table: dict[tuple[str, int], list[str]] = {}
    with new_user() as user:
        for scale, runs in ((1, 3), (10, 1)):
            for name, size, job in _jobs(user, rows, scale):
                seconds = statistics.median(milliseconds(job) for _ in range(runs)) / 1000
                table.setdefault((name, size), []).append(f"{seconds:.2f} s")
    print_table(["what", "usual size", "time", "ten times as many"], ([*key, *times] for key, times in table.items()))
