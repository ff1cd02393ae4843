"""Fitting a `Stack`, and measuring one on sites that it has not seen."""

from collections import Counter
from collections.abc import Iterator, Sequence
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
from scipy import sparse
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.linear_model import LogisticRegression

from sidecat.model.description import FORMAT
from sidecat.model.stack import Features, Stack, StackDescription
from sidecat.model.taxonomy import Matrix

_FOLDS = 5


class Settings(NamedTuple):
    # The inverse of the linear model's weight decay.
    freedom: float
    # A cue that fewer sites have would only name them.
    fewest_sites: int
    trees: int
    depth: int
    # How much of the answer is the linear model's own, and not the trees'.
    linear_share: float
    # 0 counts every example alike, and 1 every label.
    balance: float = 0


class Example(NamedTuple):
    features: Features
    label: str
    site: str


def fold_of(site: str, salt: str = "") -> int:
    return int.from_bytes(sha256((salt + site).encode()).digest()[:4]) % _FOLDS


def _splits(examples: Sequence[Example], salt: str) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    folds = np.array([fold_of(example.site, salt) for example in examples])
    return ((np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)) for fold in np.unique(folds))


def _tree_arrays(boosted: GradientBoostingClassifier, share: float) -> dict[str, np.ndarray]:
    trees = [estimator.tree_ for estimator in boosted.estimators_.T.ravel()]
    starts = np.cumsum([0, *(tree.node_count for tree in trees)])[:-1]
    children = []
    for start, tree in zip(starts, trees, strict=True):
        pairs = np.stack([tree.children_left, tree.children_right], 1)
        children.append(start + np.where(pairs < 0, np.arange(len(pairs))[:, None], pairs))
    return {
        "roots": starts.reshape(boosted.n_classes_, -1).astype(np.int32),
        "children": np.concatenate(children).astype(np.int32),
        "column": np.concatenate([tree.feature for tree in trees]).clip(0).astype(np.int16),
        "threshold": np.concatenate([tree.threshold for tree in trees]).astype(np.float32),
        "value": (np.concatenate([t.value.ravel() for t in trees]) * boosted.learning_rate * share).astype(np.float32),
        "depth": np.array(boosted.max_depth),
    }


def fit(examples: Sequence[Example], settings: Settings) -> Stack:
    """For three labels or more. The trees learn from linear scores for sites that were left out, as in use."""
    sites = Counter(cue for cue, _ in {(cue, each.site) for each in examples for cue in each.features.cues})
    columns = {cue: column for column, cue in enumerate(sorted(c for c in sites if sites[c] >= settings.fewest_sites))}
    kept = [{columns[cue]: value for cue, value in each.features.cues.items() if cue in columns} for each in examples]
    parts = (
        [v for each in kept for v in each.values()],
        [c for each in kept for c in each],
        np.cumsum([0, *map(len, kept)]),
    )
    cues = sparse.csr_matrix(parts, (len(kept), len(columns)))
    names, (labels, wanted) = (
        list(examples[0].features.numbers),
        np.unique([e.label for e in examples], return_inverse=True),
    )
    weights = (len(wanted) / len(labels) / np.bincount(wanted)[wanted]) ** settings.balance

    def linear_model(rows: np.ndarray) -> LogisticRegression:
        return LogisticRegression(C=settings.freedom, max_iter=300).fit(cues[rows], wanted[rows], weights[rows])

    scores = np.zeros((len(examples), len(labels)))
    for known, unseen in _splits(examples, "stacking"):
        scores[unseen] = linear_model(known).decision_function(cues[unseen])
    linear = linear_model(np.arange(len(examples)))
    numbers = np.array([[each.features.numbers[name] for name in names] for each in examples], np.float32)
    boosted = GradientBoostingClassifier(
        init="zero", n_estimators=settings.trees, learning_rate=7 / settings.trees, max_depth=settings.depth,
        max_features=0.15, subsample=0.7, min_samples_leaf=8, random_state=0,
    ).fit(np.hstack([scores, numbers]), wanted, weights)  # fmt: skip
    arrays = _tree_arrays(boosted, 1 - settings.linear_share) | {
        "cues": np.frombuffer("\n".join(columns).encode(), np.uint8),
        "cue_weights": linear.coef_.T.astype(np.float16),
        "bias": linear.intercept_.astype(np.float32),
        "linear_share": np.array(settings.linear_share, np.float32),
    }
    digest = sha256(b"".join(array.tobytes() for array in arrays.values())).hexdigest()[:12]
    return Stack(StackDescription(FORMAT, digest, labels.tolist(), names), arrays)


def cross_validated(examples: Sequence[Example], settings: Settings) -> Matrix:
    """Each example's probabilities, from a model that saw nothing of its site. The labels are in alphabetical order."""
    found = np.zeros((len(examples), len({each.label for each in examples})), np.float32)
    for known, unseen in _splits(examples, "measuring"):
        found[unseen] = fit([examples[n] for n in known], settings).predict_proba(
            [examples[n].features for n in unseen]
        )
    return found


def write(model: Stack, stem: Path) -> None:
    np.savez_compressed(stem.with_suffix(".npz"), **model.arrays)  # type: ignore[arg-type]
    stem.with_suffix(".json").write_bytes(msgspec.json.format(msgspec.json.encode(model.about)) + b"\n")
