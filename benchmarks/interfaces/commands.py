"""Whole commands, with their starting up."""

import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.interfaces.inputs import Newswire
from benchmarks.measuring import milliseconds
from tests.rig.user import User


def _run(user: User, *words: object) -> None:
    done = user.run(*words)
    assert done.returncode == 0, done.stderr


def times(user: User, news: Newswire, scale: int) -> Iterator[tuple[str, int, float]]:
    def timed(*words: object) -> float:
        return milliseconds(partial(_run, user, *words))

    def saved(name: str, text: str) -> Path:
        (user.folder / name).write_text(text, "utf-8")
        return user.folder / name

    yield "sidecat sort: results", 10, timed("sort", saved("search.jsonl", json.dumps(news.search(10 * scale))))
    yield "sidecat classify: texts", 10, timed("classify", *(story.text for story in news.stories(10 * scale)))
    page = saved("page.html", news.page(100 * scale))
    for name, unit in (("page", "paragraphs"), ("links", "links")):
        yield f"sidecat {name}: {unit}", 100, timed(name, page, "--url", "https://example.org/")
    stories = news.stories(300 * scale)
    entries = "".join(f"<DT>{story.link}\n" for story in stories)
    export = saved("export.html", f"<!DOCTYPE NETSCAPE-Bookmark-file-1><DL>{entries}</DL>")
    yield "sidecat bookmarks: entries", 300, timed("bookmarks", export, "--out", user.folder / "new.html")
    corpus = saved("corpus.jsonl", "\n".join(json.dumps({"text": it.text, "label": it.label}) for it in stories))
    yield "sidecat train: documents", 300, timed("train", corpus, "--out", user.folder / "m.model")
    yield "sidecat evaluate: documents", 300, timed("evaluate", user.folder / "m.model", corpus)
