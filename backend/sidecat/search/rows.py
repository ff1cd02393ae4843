"""Which topics and kinds are worth offering on a page.

A row is a promise: most of what it shows belongs there, and it hides little that does. On a page with one topic, the
rows that split it are the model's mistakes, so a row is judged as a whole and not by its results one at a time.
"""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from sidecat.item import Facet
from sidecat.model.head import Head
from sidecat.model.model import Prediction
from sidecat.model.taxonomy import is_under, lineage
from sidecat.search.schema import SortedResult

# The share of a row that must belong, and the share of what belongs that it must show.
KEPT_PROMISE = 0.75
# A row with more of the page than this narrows too little.
_MOST_OF_A_PAGE = 0.75
# A topic with this share covers the page, and two rows that share this much of their results repeat each other.
NEARLY_ALL = 0.8
# The least chance of keeping its promise: for a row, for the only one on a page, and for the row of a single result.
# The estimate takes the results' errors as independent, and so runs low. Chosen by cross-validation over pages.
_LIKELY, _BETTER_THAN_NONE, _SURE = 0.6, 0.2, 0.8
# In other languages the estimate runs high, and a row that is only better than none is mostly wrong.
_LIKELY_IF_FOREIGN = 0.7
_DRAWS = 400
_KIND_OF_TOPIC = {"Shopping": "Shops", "News": "News", "Reference": "Reference"}


@dataclass
class Row:
    facet: Facet
    label: str
    results: list[int]
    # That it keeps its promise.
    chance: float
    # Pinned, selected, or filled by the user's own hand or model, and so shown whatever its chance.
    is_wanted: bool


def labels_of(result: SortedResult, facet: Facet) -> list[str]:
    return [topic.path for topic in result.topics] if facet == "topic" else [kind.name for kind in result.kinds]


def repeats(one: list[int], other: list[int]) -> bool:
    return len(set(one).intersection(other)) >= NEARLY_ALL * len({*one, *other})


def candidate_rows(
    facet: Facet, head: Head, results: dict[int, SortedResult], prediction: Prediction, wanted: list[str]
) -> list[Row]:
    """One for each label under which some of `results` are filed, in the order of their best result."""
    members: dict[str, dict[int, None]] = defaultdict(dict)
    by_hand = set(wanted)
    for index, result in results.items():
        for label in labels_of(result, facet):
            for path in lineage(label):
                members[path][index] = None
            if facet in result.taught or label in head.added_labels:
                by_hand.add(label)
    indexes, rows = np.array(list(results)), []
    is_taught = np.array([facet in result.taught for result in results.values()])
    is_read = np.array([facet != "topic" or result.readable for result in results.values()])
    draws = np.random.default_rng(0).random((_DRAWS, len(results)), np.float32)
    for label, inside in members.items():
        shown, column = np.isin(indexes, list(inside)), head.taxonomy.number.get(label)
        guessed = 0 if column is None else prediction.probabilities[facet][indexes, column].clip(0, 1) * is_read
        best = np.where(is_taught, shown, guessed)
        chance = _chance_of_keeping_promise(draws < best, draws < head.confidence(best), shown)
        rows.append(Row(facet, label, list(inside), chance, label in by_hand))
    return rows


def worth_offering(candidates: list[Row], count: int, is_foreign: bool) -> list[Row]:
    """In the order given. `count` is the number of results on the page."""
    narrowing = [row for row in candidates if len(row.results) <= _MOST_OF_A_PAGE * count]
    several = [row for row in narrowing if len(row.results) > 1]
    enough, if_alone = (_LIKELY_IF_FOREIGN, _LIKELY_IF_FOREIGN) if is_foreign else (_LIKELY, _BETTER_THAN_NONE)
    likely = [row for row in several if row.chance >= enough]
    if not likely and several and (best := max(several, key=lambda row: row.chance)).chance >= if_alone:
        likely = [best]
    # The one odd sense of an ambiguous query. A lone result in another subtopic of the page's own topic is no sense.
    odd = [row for row in narrowing if row.facet == "topic" and len(row.results) == 1 and row.chance >= _SURE]
    tops = {row.label for row in odd if "/" not in row.label}
    likely += [row for row in odd if row.label.partition("/")[0] in tops]
    offered = [row for row in candidates if row.is_wanted]
    likely = [row for row in likely if not any(_echoes(row, other) for other in likely + offered)]
    # Of rows that repeat each other, a topic stays before a kind, and a subtopic before its parent.
    for row in sorted(likely, key=lambda row: (row.facet != "topic", -row.label.count("/"), -row.chance)):
        if not any(repeats(row.results, other.results) or _adds_one(row, other) for other in offered):
            offered.append(row)
    return [row for row in candidates if row in offered]


def _adds_one(parent: Row, child: Row) -> bool:
    is_parent = parent.facet == child.facet and is_under(child.label, parent.label)
    return is_parent and len(parent.results) - len(child.results) <= 1


def _echoes(topic: Row, kind: Row) -> bool:
    """Shopping beside Shops reads as the same choice twice, unless their results are mostly different."""
    namesake = _KIND_OF_TOPIC.get(topic.label.partition("/")[0])
    is_namesake = (topic.facet, kind.facet, kind.label) == ("topic", "kind", namesake)
    return is_namesake and 2 * len(set(topic.results).intersection(kind.results)) >= len(topic.results)


def _chance_of_keeping_promise(is_best: np.ndarray, is_acceptable: np.ndarray, shown: np.ndarray) -> float:
    """From draws (rows) of whether the label is each result's best one, and whether it is at least acceptable."""
    shows_what_belongs = is_acceptable[:, shown].mean(1) >= KEPT_PROMISE
    hides_little = is_best[:, shown].sum(1) >= KEPT_PROMISE * is_best.sum(1)
    return float((shows_what_belongs & hides_little).mean())
