"""what the sidebar offers and how results are filed, with the shipped model and with other classifiers in its place"""

import copy
import csv
import lzma
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import numpy as np
from msgspec.structs import replace
from scipy.optimize import minimize_scalar
from scipy.special import softmax

from benchmarks.choosing import FOLDS, Setting, around, held_out, trials
from benchmarks.judging import Marks, Page, calibration_error, judge, share, with_interval
from benchmarks.measuring import print_table, read_pages, request_for
from benchmarks.peers import TRAINERS, Peer
from sidecat.app import App
from sidecat.item import Facet, Item
from sidecat.jobs import finish
from sidecat.model.head import ShippedHead
from sidecat.model.model import shipped_model
from sidecat.model.text import text_of
from sidecat.search import context, rows

# SearchSnippets' classes, and the top-level topics under which this taxonomy keeps each one's subjects.
_SNIPPET_TOPICS = {
    "business": ["Business"],
    "computers": ["Computers"],
    "culture-arts-entertainment": ["Arts"],
    "education-science": ["Science", "Reference"],
    "engineering": ["Science", "Business", "Recreation"],
    "health": ["Health"],
    "politics-society": ["Society"],
    "sports": ["Sports"],
}
_CONTEXT = Setting(context, "_MOST_FROM_CONTEXT", 0.3, 1)
_CARD = ["filed topics right", "filed under a right top level", "filed under a subtopic", "first kind right"]
_CARD += ["top level acceptable", "subtopic acceptable", "subtopic the best"]


class Outcome(NamedTuple):
    """Marks for each page. The first two are with the settings that are best for that purpose on the other folds."""

    sidebar: list[Marks]
    filing: list[Marks]
    without_context: list[Marks]
    search_snippets: float


def _shipped_head(facet: Facet) -> ShippedHead:
    head = shipped_model().heads[facet]
    assert isinstance(head, ShippedHead)
    return head


def _marks(apps: list[App], pages: list[Page]) -> list[Marks]:
    """The apps take turns, as the folds do."""
    return [judge(page, finish(apps[n % len(apps)].sort(request_for(page)))) for n, page in enumerate(pages)]


def _sharpness(peer: Peer, pages: list[Page]) -> float:
    """At which the best labels are likeliest."""
    leaves = [peer.taxonomy.paths[leaf] for leaf in peer.taxonomy.leaves]
    results = [each for page in pages for each in page["results"] if each["accepted"] and each["accepted"][0] in leaves]
    scores = np.array([peer.scores_of(text_of(Item(each["title"], each["snippet"], each["url"]))) for each in results])
    best = range(len(results)), [leaves.index(each["accepted"][0]) for each in results]
    found = minimize_scalar(lambda log: -np.log(softmax(np.exp(log) * scores, 1)[best] + 1e-9).sum(), bounds=(-3, 5))
    return float(np.exp(found.x))


def _fitted_apps(head: ShippedHead, pages: list[Page], data: Path, folder: Path) -> Iterator[App]:
    """For each fold, with the thresholds and the calibration that the recipe fits on the others."""
    from recipe.fitting import cases_and_rest, fit_filing

    cases, _ = cases_and_rest([], data)
    for fold in range(FOLDS):
        others, own = [n for n in range(len(pages)) if n % FOLDS != fold], copy.copy(head)
        if isinstance(own, Peer):
            own.sharpness = _sharpness(own, [pages[n] for n in others])
        model = shipped_model().with_head("topic", own)
        thresholds, calibration = fit_filing(model, [cases[n] for n in others])
        own.about = replace(own.about, thresholds=thresholds, calibration=calibration)
        yield App(folder, model)


def _search_snippets(head: ShippedHead, data: Path) -> float:
    with lzma.open(data / "corpora/search-snippets/test.tsv.xz", "rt", encoding="utf-8") as lines:
        snippets = list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))
    items = [Item("", snippet["text"]) for snippet in snippets]
    found = finish(shipped_model().with_head("topic", head).predict(items, ["topic"], languages=["en"] * len(items)))
    tops = (head.taxonomy.paths[head.taxonomy.best_leaf(row)].split("/")[0] for row in found.topics)
    return float(np.mean([top in _SNIPPET_TOPICS[each["label"]] for top, each in zip(tops, snippets, strict=True)]))


def _by_accuracy(tried: list[list[Marks]]) -> list[Marks]:
    return held_out(tried, lambda marks: share(marks, "subtopic acceptable"))


def _by_net_help(tried: list[list[Marks]]) -> list[Marks]:
    return held_out(tried, lambda marks: share(marks, "pages helped") - share(marks, "pages misled"))


def _measure(head: ShippedHead, pages: list[Page], data: Path, folder: Path) -> Outcome:
    apps, kinds = list(_fitted_apps(head, pages, data, folder)), _shipped_head("kind").about
    settings = [_CONTEXT, Setting(rows, "_LIKELY", 0.3, 0.9), *around(rows, "_BETTER_THAN_NONE")]
    settings += [*around(kinds, "calibration"), *around(kinds.thresholds, "second")]
    tried = trials(settings, lambda: _marks(apps, pages))
    with patch.object(context, _CONTEXT.name, 0):
        without_context = _marks(apps, pages)
    return Outcome(_by_net_help(tried), _by_accuracy(tried), without_context, _search_snippets(head, data))


def _heads(data: Path) -> Iterator[tuple[str, ShippedHead]]:
    from recipe.rows import real_rows, written_rows

    yield "Sidecat", _shipped_head("topic")
    training = [row for row in written_rows() + real_rows(data, seed=0) if "/" in row.topic]
    for name, train in TRAINERS.items():
        print(f"Training {name} on {len(training):,} texts\n", flush=True)
        yield name, Peer(train([row.text for row in training], [row.topic for row in training]))


def _print_card(app: App, english: list[list[Marks]], data: Path) -> None:
    """The model card's tables. `english` has the marks as shipped and cross-validated."""
    pages = read_pages(data / "languages/pages.jsonl")
    settings = [_CONTEXT, Setting(app.model.encoders[1].about.likeness, "context", 0.01, 0.5)]
    foreign = [_marks([app], pages), _by_accuracy(trials(settings, lambda: _marks([app], pages)))]
    print_table(
        ["measure", "English, as shipped", "cross-validated", "other languages, as shipped", "cross-validated"],
        [
            *([name, *(share(marks, name) for marks in english + foreign)] for name in _CARD),
            ["calibration error", *map(calibration_error, english + foreign)],
        ],
    )
    tried = trials([Setting(rows, "_LIKELY_IF_FOREIGN", 0.3, 0.95)], lambda: _marks([app], pages))
    shares = ["pages helped", "pages misled", "choices right"]
    print_table(
        ["in other languages", *shares],
        (
            [name, *(with_interval(marks, each) for each in shares)]
            for name, marks in (("as shipped", foreign[0]), ("cross-validated", _by_net_help(tried)))
        ),
    )
    by_language: dict[str, list[Marks]] = {}
    for page, marks in zip(pages, foreign[1], strict=True):
        by_language.setdefault(page["language"], []).append(marks)
    print_table(
        ["language", "pages", "results", *_CARD[:2]],
        (
            [name, len(own), sum(len(marks["confidence"]) for marks in own), *(share(own, m) for m in _CARD[:2])]
            for name, own in sorted(by_language.items())
        ),
    )


def run(data: Path) -> None:
    pages = read_pages(data / "topics/pages.jsonl")
    with tempfile.TemporaryDirectory() as folder:
        shipped = _marks([app := App(Path(folder))], pages)
        outcomes = {name: _measure(head, pages, data, Path(folder)) for name, head in _heads(data)}
        sidebars = {"Sidecat, as shipped": shipped} | {name: each.sidebar for name, each in outcomes.items()}
        shares = ["pages helped", "helped by a topic", "pages misled", "choices right"]
        print_table(
            ["topics by", *shares, "choices a page"],
            (
                [name, *(with_interval(marks, each) for each in shares), f"{share(marks, 'choices a page'):.1f}"]
                for name, marks in sidebars.items()
            ),
        )
        shares = ["filed topics right", "filed under a right top level", "subtopic the best", "subtopic acceptable"]
        print_table(
            ["classifier", *shares, "the same, without context", "SearchSnippets"],
            (
                [
                    name,
                    *(with_interval(each.filing, measure) for measure in shares),
                    f"{share(each.without_context, shares[-1]):.2f}",
                    f"{each.search_snippets:.2f}",
                ]
                for name, each in outcomes.items()
            ),
        )
        _print_card(app, [shipped, outcomes["Sidecat"].filing], data)
