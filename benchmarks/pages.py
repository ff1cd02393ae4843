"""the topics and kinds of whole pages"""

import json
import lzma
import tempfile
from pathlib import Path
from statistics import mean
from typing import Any

import numpy as np

from benchmarks.measuring import print_table
from sidecat.app import App
from sidecat.jobs import finish
from sidecat.model.model import shipped_model
from sidecat.pages.extraction import extract
from sidecat.pages.page_kind import kind_probabilities
from sidecat.pages.schema import Page, Source

# The kinds that are right for each of WCXB's types.
ACCEPTED = {
    "article": {"Articles", "Reviews", "News", "Reference"},
    "collection": {"Shops"},
    "documentation": {"Docs", "Reference"},
    "forum": {"Forums"},
    "listing": {"Listings", "Reviews"},
    "product": {"Shops"},
    "service": {"Official sites"},
}


def real_pages(data: Path) -> list[dict[str, Any]]:
    with lzma.open(data / "pages" / "pages.jsonl.xz", "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def kinds(data: Path) -> None:
    """The shipped markup model has learned these pages, so it is fitted again for each fifth of their sites."""
    from recipe.markup import PAGE_TYPES, examples
    from recipe.stack import cross_validated

    found, model = examples(data), shipped_model()
    names, types = model.heads["kind"].taxonomy.paths, [page.label for page in found.pages]
    by_head = finish(model.predict(found.items, ["kind"])).probabilities["kind"]
    by_markup = [dict(zip(ACCEPTED, row, strict=True)) for row in cross_validated(found.pages, PAGE_TYPES)]
    by_both = np.array([kind_probabilities(row, names, each) for row, each in zip(by_head, by_markup, strict=True)])

    def figures(table: np.ndarray) -> list[float]:
        right = np.array([names[kind] in ACCEPTED[name] for kind, name in zip(table.argmax(1), types, strict=True)])
        each = [float(right[np.array(types) == name].mean()) for name in ACCEPTED]
        return [float(right.mean()), mean(each), *each]

    print_table(
        [f"{len(types):,} pages, read by", "all", "mean of the types", *ACCEPTED],
        [["address, title and description", *figures(by_head)], ["those and the markup", *figures(by_both)]],
    )


def run(data: Path) -> None:
    topics(data)
    kinds(data)


def topics(data: Path) -> None:
    cases = real_pages(data)
    whole = [extract(Source(case["html"], case["url"])).page for case in cases]
    with tempfile.TemporaryDirectory() as folder:
        assistant = App(Path(folder)).assistant

        def figures(pages: list[Page]) -> list[float]:
            bests = [finish(assistant.categorise(page)).best for page in pages]
            pairs = [(best.path, case["accepted"]) for best, case in zip(bests, cases, strict=True)]
            return [
                mean(path.split("/")[0] in {each.split("/")[0] for each in accepted} for path, accepted in pairs),
                mean(path in accepted for path, accepted in pairs),
                mean(best.p for best in bests),
            ]

        readings = {"title and address": [Page(page.url, page.title) for page in whole], "the whole page": whole}
        print_table(
            [f"{len(cases)} pages, read by", "top level", "subtopic", "mean confidence"],
            ([name, *figures(pages)] for name, pages in readings.items()),
        )
