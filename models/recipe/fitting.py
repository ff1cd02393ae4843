"""The settings that depend on the weights: thresholds for filing and for likeness, and the calibration."""

import json
import random
from collections import defaultdict
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import numpy as np
from msgspec.structs import asdict
from scipy import optimize, special

from recipe.rows import Row, written_rows
from recipe.switching import Switcher
from sidecat.item import Item
from sidecat.jobs import finish
from sidecat.model.description import Likeness, Thresholds
from sidecat.model.model import Model, Prediction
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


def _real_cases(path: Path) -> list[Case]:
    return [
        Case(
            page["query"],
            [Item(each["title"], each["snippet"], each["url"]) for each in page["results"]],
            [each["accepted"] for each in page["results"]],
        )
        for page in map(json.loads, path.read_text("utf-8").splitlines())
    ]


def cases_and_rest(written: list[Row], data: Path | None) -> tuple[list[Case], list[Row]]:
    """Real pages from the outside data. Without it, some of the examples are held out of training."""
    if data:
        return _real_cases(data / "topics" / "pages.jsonl"), written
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


def foreign_cases(data: Path | None, switchers: list[Switcher]) -> list[Case]:
    """Real pages from the outside data. Without it, the held-out examples are put into other languages."""
    if data:
        return _real_cases(data / "languages" / "pages.jsonl")
    chance = random.Random(0)

    def switched(item: Item, switcher: Switcher) -> Item:
        row = switcher.switched(Row(item.title, item.snippet or "", item.address, ""), chance)
        return Item(row.title, row.snippet, site=row.address)

    return [
        Case(None, [switched(result, switcher) for result in case.results], case.accepted)
        for case, switcher in zip(cases_and_rest(written_rows(), None)[0], cycle(switchers), strict=False)
    ]


def fit_likeness(vectors: Matrix) -> Likeness:
    some = vectors[np.random.default_rng(0).permutation(len(vectors))[:_EXAMPLES_FOR_LIKENESS]]
    cosines = (some @ some.T)[np.triu_indices(len(some), 1)]
    shares = [getattr(_SHARE_OF_PAIRS, use) for use in Likeness.__struct_fields__]
    return Likeness(*(round(float(cosine), 2) for cosine in np.quantile(cosines, 1 - np.array(shares))))


def _read(model: Model, case: Case) -> Prediction:
    return finish(model.predict([*case.results, *([Item(case.query)] if case.query else [])], ["topic"]))


def fit_context(model: Model, cases: list[Case]) -> float:
    """The threshold for context at which the accepted topics are likeliest."""
    readings, number = [_read(model, case) for case in cases], model.topics.taxonomy.number

    def log_likelihood(threshold: float) -> float:
        return sum(
            float(np.log(row[[number[topic] for topic in accepted]].sum().clip(1e-6, 1)))
            for case, read in zip(cases, readings, strict=True)
            for row, accepted in zip(in_context(read.vectors, read.topics, threshold), case.accepted, strict=False)
            if accepted
        )

    return max((hundredths / 100 for hundredths in range(50)), key=log_likelihood)


def _probabilities(model: Model, case: Case) -> Matrix:
    read = _read(model, case)
    return in_context(read.vectors, read.topics, model.encoder.about.likeness.context)[: len(case.results)]


def fit_threshold(guesses: list[tuple[float, bool]], chance: float) -> float:
    """The probability at which a guess has this chance of being right, by a logistic curve."""
    probabilities, right = np.array(guesses).T

    def loss(curve: np.ndarray) -> float:
        return float(-special.log_expit((2 * right - 1) * (curve[0] * probabilities + curve[1])).mean())

    slope, offset = optimize.minimize(loss, [1, 0]).x
    return round(float((special.logit(chance) - offset) / slope), 2)


def fit_calibration(guesses: list[tuple[float, bool]]) -> float:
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
    thresholds = {step: fit_threshold(guesses[step], chance) for step, chance in asdict(_WORTH_TAKING).items()}
    return Thresholds(**thresholds), fit_calibration(guesses["best"])
