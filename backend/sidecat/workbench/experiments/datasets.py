"""A grid's corpus, sampled and split into folds."""

import hashlib
import warnings
from collections import Counter
from dataclasses import dataclass

import msgspec
import numpy as np
from sklearn.model_selection import RepeatedStratifiedKFold
from sklearn.utils import resample

from sidecat.errors import SidecatError
from sidecat.model.taxonomy import OTHER, is_under
from sidecat.model.trained.neighbours import Graph
from sidecat.model.trained.scorers import Array
from sidecat.workbench.choosing import cut, usual_depth
from sidecat.workbench.corpora import Corpus, Labels
from sidecat.workbench.experiments.grid import Grid, Source
from sidecat.workbench.neighbours import links_among


@dataclass
class Dataset:
    name: str
    texts: list[str]
    labels: list[Labels]
    # The class that precision and recall are about, where there are two.
    positive: str | None
    # The training rows and the test rows of each fold.
    splits: list[tuple[Array, Array]]
    # Only if some setting uses the links.
    graph: Graph | None = None

    @property
    def test_to_training(self) -> float:
        """Of the whole training fold, even where only a few of its documents are learnt from."""
        tested = float(np.mean([len(test) for _, test in self.splits]))
        return tested / (len(self.texts) - tested)

    def digest(self) -> str:
        """Changes with anything that the scores depend on."""
        digest = hashlib.sha256(msgspec.json.encode([self.labels, self.positive]))
        for text in self.texts:
            digest.update(f"{type(text).__name__}{getattr(text, 'url', '')}{len(text)}:{text}".encode(errors="replace"))
        for training, test in self.splits:
            digest.update(training.tobytes() + b"|" + test.tobytes())
        return digest.hexdigest()[:16]


def _stratified(rows: Array, strata: list[str], count: int, seed: int) -> Array:
    if len(rows) <= count:
        return rows
    return np.sort(resample(rows, replace=False, n_samples=count, random_state=seed, stratify=strata))


def _two_classes(source: Source, corpus: Corpus, seed: int) -> tuple[Array, list[Labels], str]:
    """Thesis 5.1.1: the negatives are drawn evenly from the other topics under the same parent."""
    topic = (source.positive or "").casefold()
    parent, level = topic.rpartition("/")[0], topic.count("/") + 1
    strata: dict[bool, dict[int, str]] = {True: {}, False: {}}
    for row, labels in enumerate(corpus.labels):
        paths = [label.casefold() for label in labels]
        if inside := [path for path in paths if is_under(path, topic)]:
            strata[True][row] = "/".join(inside[0].split("/")[: level + 1])
        elif beside := [path for path in paths if not parent or path.startswith(parent + "/")]:
            strata[False][row] = "/".join(beside[0].split("/")[:level])
    if not (count := min(len(strata[True]), len(strata[False]), (source.sample or len(corpus.labels)) // 2)):
        raise SidecatError(f"No document is {'beside' if strata[True] else 'under'} the topic “{source.positive}”.")
    sides = [_stratified(np.array(list(side)), list(side.values()), count, seed) for side in strata.values()]
    rows, positive = np.sort(np.concatenate(sides)), "Positive"
    return rows, [(positive if row in strata[True] else OTHER,) for row in rows.tolist()], positive


def prepare(source: Source, corpus: Corpus, grid: Grid) -> Dataset:
    positive = None
    if source.positive:
        rows, labels, positive = _two_classes(source, corpus, grid.seed)
    else:
        everything = np.arange(len(corpus.labels))
        rows = _stratified(everything, [each[0] for each in corpus.labels], source.sample or len(everything), grid.seed)
        labels = [corpus.labels[row] for row in rows]
        labels = cut(labels, source.depth or usual_depth(labels))
    # A document with several labels is stratified by its first.
    strata = np.array([each[0] for each in labels])
    sizes = sorted(Counter(strata.tolist()).values(), reverse=True)
    if len(sizes) < 2 or (not source.group and sizes[1] < grid.folds):
        raise SidecatError(f"It needs two classes with at least {grid.folds} documents each, one for every fold.")
    if source.group:
        splits = _by_group(np.array([corpus.groups[row] for row in rows]), source)
    else:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", UserWarning)  # A rare class is simply missing from some test folds.
            folding = RepeatedStratifiedKFold(n_splits=grid.folds, n_repeats=grid.runs, random_state=grid.seed)
            splits = list(folding.split(strata, strata))
    if source.train_per_class:
        random = np.random.default_rng(grid.seed)
        splits = [(_few_each(training, strata, source.train_per_class, random), test) for training, test in splits]
    texts = [corpus.texts[row] for row in rows]
    graph = links_among(texts) if any(setting.neighbours for setting in grid.settings()) else None
    return Dataset(source.name, texts, labels, positive, splits, graph)


def _by_group(groups: Array, source: Source) -> list[tuple[Array, Array]]:
    present = np.unique(groups).tolist()
    if missing := set(source.test_groups) - set(present):
        raise SidecatError(f"No document has “{min(missing)}” in the column “{source.group}”.")
    if not 2 <= len(tested := list(dict.fromkeys(source.test_groups)) or present) <= 100:
        raise SidecatError(f"Leaving one group out needs 2 to 100 groups, and there are {len(tested):,}.")
    return [(np.flatnonzero(groups != group), np.flatnonzero(groups == group)) for group in tested]


def _few_each(rows: Array, strata: Array, count: int, random: np.random.Generator) -> Array:
    shuffled = random.permutation(rows)
    return np.sort(np.concatenate([shuffled[strata[shuffled] == name][:count] for name in np.unique(strata[rows])]))
