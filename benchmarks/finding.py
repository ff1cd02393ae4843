"""searching 50,000 pages by their words and meaning, and erasing them"""

import csv
import random
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from benchmarks.measuring import milliseconds, print_table
from benchmarks.speed import new_user
from sidecat.app import App
from sidecat.jobs import finish
from sidecat.store.visits import Row
from tests.rig.user import REPOSITORY, User

_PAGES, _SNIPPETS_A_PAGE = 50_000, 60
_QUERIES = [
    "kestrel",
    "sourdough starter",
    "new",
    "how to bleed a radiator",
    "free online guide",
    "nothingatall",
    "чёрная дыра",
]
_NOW = int(time.time())
_ERASURES = {
    "a page": ("/v1/history/forget", {"url": "https://site9.example/9"}),
    "a site of 500 scattered pages": ("/v1/history/forget", {"site": "site0.example"}),
    "the last 200 pages": ("/v1/history/forget", {"since": _NOW - 200}),
    "all words": ("/v1/history/forget-words", {}),
}


def _fill(user: User) -> None:
    """Each page has about 800 words of the model-written examples. A few hundred predictions are reused."""
    files = sorted((REPOSITORY / "models" / "examples").glob("*.tsv"))
    rows = [row for file in files for row in csv.DictReader(file.open(), delimiter="\t", quoting=csv.QUOTE_NONE)]
    history, chance = App(user.home.folder).history, random.Random(0)
    stored = finish(history.from_titles(("", row["title"]) for row in rows[:300]))
    for start in range(0, _PAGES, 5000):
        texts = [" ".join(row["snippet"] for row in chance.sample(rows, _SNIPPETS_A_PAGE)) for _ in range(5000)]
        history.add(
            [
                Row(
                    f"https://site{n % 100 and n % 3000}.example/{n}",
                    rows[n % 300]["title"],
                    _NOW - _PAGES + n,
                    *stored[n % 300],
                    text=text,
                )
                for n, text in enumerate(texts, start)
            ]
        )
    history.store.database.close()


def _beside(erase: Callable[[], object], sort: Callable[[], object]) -> tuple[float, float]:
    with ThreadPoolExecutor() as threads:
        erasing, slowest = threads.submit(milliseconds, erase), 0.0
        while not erasing.done():
            time.sleep(0.05)
            slowest = max(slowest, milliseconds(sort))
        return erasing.result(), slowest


def run(_: Path) -> None:
    with new_user() as user:
        _fill(user)
        megabytes = user.home.database.stat().st_size / 1e6
        call = partial(user.start().call, "POST")
        searches = {query: partial(call, "/v1/history/find", {"query": query, "most": 20}) for query in _QUERIES}
        times = [statistics.median(milliseconds(work) for _ in range(5)) for work in searches.values()]
        print_table(
            ["pages with their words", "database", "fastest query", "slowest query"],
            [[f"{_PAGES:,}", f"{megabytes:.0f} MB", f"{min(times):.0f} ms", f"{max(times):.0f} ms"]],
        )
        sort = partial(call, "/v1/sort", {"results": [{"title": "Sourdough starter"}]})
        print_table(
            ["forgetting", "in all", "longest wait of a search"],
            (
                [name, *(f"{each / 1000:.1f} s" for each in _beside(partial(call, *asked), sort))]
                for name, asked in _ERASURES.items()
            ),
        )
