"""the topics of whole pages"""

import json
import lzma
import tempfile
from pathlib import Path
from statistics import mean
from typing import Any

from benchmarks.measuring import print_table
from sidecat.app import App
from sidecat.jobs import finish
from sidecat.pages.extraction import extract
from sidecat.pages.schema import Page, Source


def real_pages(data: Path) -> list[dict[str, Any]]:
    with lzma.open(data / "pages" / "pages.jsonl.xz", "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def run(data: Path) -> None:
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
