"""The settings that depend on the weights: thresholds for filing and for likeness, and the calibration."""

import json
import random
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import optimize, special

from recipe.rows import Row
from sidecat.item import Item
from sidecat.jobs import finish
from sidecat.model.description import Likeness, Thresholds
from sidecat.model.model import Model
from sidecat.model.taxonomy import OTHER, ROOT, Matrix, Taxonomy, lineage
from sidecat.search.context import in_context

# A step of filing is taken where it is more likely right than this.
_WORTH_TAKING = Thresholds(first=0.55, second=0.75, deeper=0.58)
# The share of all pairs of examples that are alike enough for each use.
_SHARE_OF_PAIRS = Likeness(correction=1e-5, own_topic=5e-5, context=3.2e-2, query=3.2e-2, related=1.3e-3)
_EXAMPLES_FOR_LIKENESS = 4000
_QUERIES_HELD_OUT = 600


class Case(NamedTuple):
    """A page of results that the model has not been trained on, and the topics that are right for each."""

    query: str | None
    results: list[Item]
    accepted: list[list[str]]


def cases_and_rest(written: list[Row], data: Path | None) -> tuple[list[Case], list[Row]]:
    """Real pages from the outside data. Without it, some of the examples are held out of training."""
    if data:
        pages = map(json.loads, (data / "topics" / "pages.jsonl").read_text("utf-8").splitlines())
        return [
            Case(
                page["query"],
                [Item(each["title"], each["snippet"], each["url"]) for each in page["results"]],
                [each["accepted"] for each in page["results"]],
            )
            for page in pages
        ], written
    by_query = defaultdict(list)
    for row in written:
        by_query[row.query].append(row)
    held_out = random.Random(0).sample(sorted(by_query.keys() - {""}), _QUERIES_HELD_OUT)
    cases = [
        Case(
            query,
            [Item(row.title, row.snippet, site=row.address) for row in by_query[query]],
            [[topic for topic in (row.topic, row.also) if topic not in ("", OTHER)] for row in by_query.pop(query)],
        )
        for query in held_out
    ]
    return cases, [row for rows in by_query.values() for row in rows]


def fit_likeness(vectors: Matrix) -> Likeness:
    some = vectors[np.random.default_rng(0).permutation(len(vectors))[:_EXAMPLES_FOR_LIKENESS]]
    cosines = (some @ some.T)[np.triu_indices(len(some), 1)]
    shares = [getattr(_SHARE_OF_PAIRS, use) for use in Likeness.__struct_fields__]
    return Likeness(*(round(float(cosine), 2) for cosine in np.quantile(cosines, 1 - np.array(shares))))


def _probabilities(model: Model, case: Case) -> Matrix:
    read = finish(model.predict([*case.results, *([Item(case.query)] if case.query else [])], ["topic"]))
    return in_context(read.vectors, read.topics, model.encoder.about.likeness.context)[: len(case.results)]


def _fit(guesses: list[tuple[float, bool]]) -> tuple[float, float]:
    """The slope and the offset of a logistic curve, from a probability to the chance of being right."""
    probabilities, right = np.array(guesses).T

    def loss(curve: np.ndarray) -> float:
        return float(-special.log_expit((2 * right - 1) * (curve[0] * probabilities + curve[1])).mean())

    slope, offset = optimize.minimize(loss, [1, 0]).x
    return slope, offset


def _calibration(guesses: list[tuple[float, bool]]) -> float:
    probabilities, right = np.array(guesses).T
    best = optimize.minimize_scalar(
        lambda power: np.square(1 - (1 - probabilities).clip(0) ** power - right).mean(), bounds=(0.5, 8)
    )
    return round(float(best.x), 2)


def _guesses(taxonomy: Taxonomy, row: Matrix, accepted: list[str]) -> dict[str, tuple[float, bool]]:
    """What each step of filing would choose: its probability, and whether it is right."""
    right = {taxonomy.number[path] for topic in accepted for path in lineage(topic)}
    first, second, *_ = sorted(taxonomy.children[ROOT], key=row.item, reverse=True)
    steps = {"first": first}
    if accepted:
        deeper = max(taxonomy.children[first], key=row.item)
        steps |= {"second": second, "deeper": deeper, "best": taxonomy.best_leaf(row)}
    return {step: (row.item(topic), topic in right) for step, topic in steps.items()}


def fit_filing(model: Model, cases: list[Case]) -> tuple[Thresholds, float]:
    """With the calibration. Results are read in their context, as a search's are."""
    guesses = defaultdict(list)
    for case in cases:
        for row, accepted in zip(_probabilities(model, case), case.accepted, strict=True):
            for step, guess in _guesses(model.topics.taxonomy, row, accepted).items():
                guesses[step].append(guess)
    thresholds = {}
    for step in Thresholds.__struct_fields__:
        slope, offset = _fit(guesses[step])
        thresholds[step] = round(float((special.logit(getattr(_WORTH_TAKING, step)) - offset) / slope), 2)
    return Thresholds(**thresholds), _calibration(guesses["best"])
