"""Whole HTTP calls to a daemon that is warm."""

import time
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any

from benchmarks.interfaces.inputs import Newswire
from benchmarks.measuring import milliseconds
from sidecat.launcher.daemon import Daemon, find
from tests.rig.user import User

_PAGES_AN_IMPORT = 500


def _call(daemon: Daemon, path: str, body: object) -> None:
    answer = daemon.call("POST", f"/v1/{path}", body)
    while "job" in answer:
        answer = daemon.call("POST", "/v1/bookmarks/continue", {"job": answer["job"]})


def _calls(news: Newswire, scale: float) -> Iterator[tuple[str, str, int, list[Any]]]:
    """Each path, with what its size counts, its usual size, and its bodies."""
    few, some, many = (max(round(size * scale), 1) for size in (10, 100, 300))
    yield "sort", "results", 10, [news.search(few)]
    yield "page", "paragraphs", 100, [{"url": "https://example.org/", "html": news.page(some)}]
    links = [{"url": story.url, "text": story.title} for story in news.stories(some)]
    yield "links", "links", 100, [{"page": {"title": "News", "text": news.stories(1)[0].text}, "links": links}]
    yield "assist", "links", 100, [{"url": "https://example.org/", "html": news.page(some)}]
    visits = ({"url": story.url, "title": story.title, "time": int(time.time())} for story in news.stories(many))
    batches = iter(lambda: list(islice(visits, _PAGES_AN_IMPORT)), [])
    yield "history/import", "pages", 300, [{"pages": batch, "also_forgotten": True} for batch in batches]
    yield "history/find", "stored pages", 300, [{"query": "oil prices"}]
    yield "history/forget", "pages", 300, [{"site": "example.org"}]
    bookmarks = [{"id": story.url, "title": story.title, "url": story.url} for story in news.stories(many)]
    yield "bookmarks/plan", "bookmarks", 300, [{"roots": [{"id": "1", "role": "unfiled", "children": bookmarks}]}]


def times(user: User, news: Newswire, scale: int) -> Iterator[tuple[str, int, float]]:
    user.ask("start")
    daemon = find(user.home)
    assert daemon

    def timed(path: str, bodies: list[Any]) -> float:
        return sum(milliseconds(partial(_call, daemon, path, body)) for body in bodies)

    # A small round first loads what each call needs.
    for path, _, _, bodies in _calls(news, 0.1):
        timed(path, bodies)
    for path, unit, size, bodies in _calls(news, scale):
        yield f"POST /v1/{path}: {unit}", size, timed(path, bodies)
