"""Fitting the chance that two results share a sense, on the model-written pages in senses/."""

import hashlib
import random
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
from sklearn.linear_model import LogisticRegression

from recipe.rows import MODELS, read_table
from sidecat.item import Item
from sidecat.jobs import finish
from sidecat.model.description import FORMAT
from sidecat.model.model import Model
from sidecat.search.senses import Page, SenseModel, page_of, pair_features

_PART_SIZES = (10, 10, 15)
_FREEDOM = 0.1


class Settings(NamedTuple):
    """Chosen by cross-validation, which benchmarks/groups.py repeats."""

    unrelated: float = 0.1
    threshold: float = 0.45


class Example(NamedTuple):
    page: Page
    # For each result; "" for a stray, which shares its sense with no other.
    senses: list[str]


def examples(model: Model) -> Iterator[Example]:
    """Each page as written, and with a few words left of each snippet, since real ones often say less."""
    pages, chance = defaultdict(list), random.Random(0)
    for row in read_table(MODELS / "senses" / "pages.tsv"):
        pages[row["query"]].append(row)

    def scrap(snippet: str) -> str:
        words, length = snippet.split(), chance.choice([0, 3, 5])
        return " ".join(words[chance.randrange(max(len(words) - length, 1)) :][:length])

    for query, rows in pages.items():
        for shown in (str, scrap):
            items = [Item(row["title"], shown(row["snippet"]), f"https://{row['site']}") for row in rows]
            prediction = finish(model.predict([*items, Item(query)], ["topic"], languages=["en"] * (len(items) + 1)))
            yield Example(page_of(prediction, model.topics, query), [row["sense"] for row in rows])


def fit(pages: list[Example], settings: Settings) -> SenseModel:
    """Also on parts of each page, since a search starts with ten results."""
    chance, tables, same = random.Random(0), [], []
    for page, senses in pages:
        every = list(range(len(senses)))
        for rows in (every, *(chance.sample(every, size) for size in _PART_SIZES)):
            features, (one, other) = pair_features(page, rows, settings.unrelated), np.triu_indices(len(rows), 1)
            own = np.array(senses)[rows]
            tables.append(np.stack([table[one, other] for table in features.values()], 1))
            same.append((own[one] == own[other]) & (own[one] != ""))
    # Unscaled, so that the rare features, of which the pages show little, get small weights.
    fitted = LogisticRegression(C=_FREEDOM, max_iter=300).fit(np.concatenate(tables), np.concatenate(same))
    weights, bias = fitted.coef_[0].astype(float).round(4), round(float(fitted.intercept_[0]), 4)
    digest = hashlib.sha256(weights.tobytes()).hexdigest()[:12]
    return SenseModel(FORMAT, digest, dict(zip(features, weights.tolist(), strict=True)), bias, *settings)


def write_senses(model: Model, folder: Path) -> None:
    fitted = fit(list(examples(model)), Settings())
    (folder / "senses.json").write_bytes(msgspec.json.format(msgspec.json.encode(fitted)) + b"\n")
