"""Which topics and kinds are worth offering on a page.

A row is a promise: most of what it shows belongs there, and it hides little that does. On a page with one topic, the
rows that split it are the model's mistakes, so a row is judged as a whole and not by its results one at a time.
"""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from sidecat.item import Facet
from sidecat.model.head import Head
from sidecat.model.taxonomy import Matrix, lineage
from sidecat.search.schema import SortedResult

# The share of a row that must belong, and the share of what belongs that it must show.
_KEPT_PROMISE = 0.75
# A row with this share of the page narrows nothing, and two that share this much of their results repeat each other.
NEARLY_ALL = 0.8
_DRAWS = 400


@dataclass
class Row:
    facet: Facet
    label: str
    results: list[int]
    # That it keeps its promise.
    chance: float
    # Pinned, selected, or filled by the user's own hand, and so shown whatever its chance.
    is_wanted: bool


def labels_of(result: SortedResult, facet: Facet) -> list[str]:
    return [topic.path for topic in result.topics] if facet == "topic" else [kind.name for kind in result.kinds]


def repeats(one: list[int], other: list[int]) -> bool:
    return len(set(one).intersection(other)) >= NEARLY_ALL * len({*one, *other})


def candidate_rows(
    facet: Facet, head: Head, results: dict[int, SortedResult], probabilities: Matrix, wanted: list[str]
) -> list[Row]:
    """One for each label under which some of `results` are filed, in the order of their best result."""
    members: dict[str, dict[int, None]] = defaultdict(dict)
    by_hand = set(wanted)
    for index, result in results.items():
        for label in labels_of(result, facet):
            for path in lineage(label):
                members[path][index] = None
            if facet in result.taught:
                by_hand.add(label)
    judged = [index for index, result in results.items() if labels_of(result, facet) or facet not in result.taught]
    rows = []
    for label, inside in members.items():
        column = head.taxonomy.number.get(label)
        own = np.zeros(len(judged)) if column is None else probabilities[judged, column].clip(0, 1)
        shown = np.array([index in inside for index in judged])
        own = np.where([facet in results[index].taught for index in judged], shown, own)
        chance = _chance_of_keeping_promise(own, np.array([head.confidence(each) for each in own.tolist()]), shown)
        rows.append(Row(facet, label, list(inside), chance, label in by_hand))
    return rows


def _chance_of_keeping_promise(best: np.ndarray, acceptable: np.ndarray, shown: np.ndarray) -> float:
    """For each result: the probability that the label is its best one, and that it is at least acceptable."""
    draws = np.random.default_rng(0).random((_DRAWS, len(best)))
    is_best, is_acceptable = draws < best, draws < acceptable
    shows_what_belongs = is_acceptable[:, shown].mean(1) >= _KEPT_PROMISE
    hides_little = is_best[:, shown].sum(1) >= _KEPT_PROMISE * is_best.sum(1)
    return float((shows_what_belongs & hides_little).mean())
