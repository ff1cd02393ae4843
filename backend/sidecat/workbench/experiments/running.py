"""Running a grid. Each step is done once: a corpus is counted once, a fold weighted once, a ranking made once."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
from joblib import Parallel, delayed
from scipy.sparse import csr_array
from threadpoolctl import threadpool_limits

from sidecat import __version__
from sidecat.errors import SidecatError
from sidecat.model.model import shipped_model
from sidecat.model.taxonomy import Matrix
from sidecat.model.trained.neighbours import Graph
from sidecat.model.trained.scorers import Array
from sidecat.workbench.corpora import Labels, Layout, read_corpus
from sidecat.workbench.experiments.datasets import Dataset, prepare
from sidecat.workbench.experiments.grid import Grid, Setting
from sidecat.workbench.experiments.journal import Journal
from sidecat.workbench.features import Vocabulary, count_terms
from sidecat.workbench.metrics import measures
from sidecat.workbench.neighbours import grow_linked
from sidecat.workbench.passages import encoded
from sidecat.workbench.progress import track
from sidecat.workbench.recipe import parse_representation
from sidecat.workbench.trees import Grower

_TESTED_AT_A_TIME = 5000


@dataclass
class Results:
    grid: Grid
    settings: list[Setting]
    datasets: list[Dataset]
    # For each dataset: settings × folds × measures.
    scores: list[Array]
    # How many of the fits an earlier run had finished.
    resumed: int


class _Job(NamedTuple):
    """The settings of one representation that are still to be tried on one fold."""

    dataset: int
    representation: str
    fold: int
    settings: list[Setting]


class _Material(NamedTuple):
    """What is known of a dataset's documents before anything is fitted."""

    counts: csr_array
    kinds: Array
    vectors: Matrix | None
    labels: list[Labels]
    positive: str | None
    graph: Graph | None


def load_datasets(grid: Grid) -> list[Dataset]:
    """Every corpus is read and split before the first fit, so that a mistake in the last one costs no work."""
    read, datasets = cache(read_corpus), []
    for source in grid.corpus:
        try:
            layout = Layout(**{name: getattr(source, name) for name in Layout.__struct_fields__})
            datasets.append(prepare(source, read(Path(source.path), layout), grid))
        except SidecatError as error:
            raise SidecatError(f"Corpus “{source.name}”: {error}") from error
    return datasets


def _try(job: _Job, material: _Material, split: tuple[Array, Array], seed: int) -> tuple[_Job, dict[str, list[float]]]:
    """Vocabulary, idf, ranking, LSI and learner all come from the training rows alone."""
    scheme, (training, test) = parse_representation(job.representation), split
    counts, kinds, vectors, labels, positive, graph = material
    vocabulary = Vocabulary(scheme, counts[training], kinds)

    def features(rows: Array) -> csr_array:
        return vocabulary.features(counts[rows], None if vectors is None else vectors[rows])

    dense = 0 if vectors is None else vectors.shape[1]
    own, known = features(training), [labels[row] for row in training]
    grower = Grower(own, known, dense, seed, remember=True)
    tests = [features(test[start : start + _TESTED_AT_A_TIME]) for start in range(0, len(test), _TESTED_AT_A_TIME)]
    truth, scores = [labels[row] for row in test], {}
    # Sums come out the same whatever the number of processes only if each runs on one thread.
    with threadpool_limits(1):
        for setting in job.settings:
            recipe = setting.recipe(seed)
            if graph and recipe.neighbours:
                links, tree = grow_linked(graph.among(training), own, vocabulary.kinds, known, recipe, calibrate=False)
                # A test page's neighbours may be in any fold. Their labels are predicted too.
                parts = [links.settled(graph, features(np.arange(graph.pages)), tree)[test]]
            else:
                tree, parts = grower.grow(recipe, calibrate=False), tests
            scores[setting.name] = measures(truth, [found for part in parts for found in tree.labels(part)], positive)
    return job, scores


def _calls(jobs: list[_Job], datasets: list[Dataset], seed: int) -> Iterator[object]:
    for number, of_dataset in groupby(jobs, lambda job: job.dataset):
        dataset = datasets[number]
        counts_by = cache(lambda analysis, texts=dataset.texts: count_terms(texts, analysis))
        vectors = cache(lambda own=dataset: encoded(own.texts, own.labels)[1])
        for job in of_dataset:
            scheme = parse_representation(job.representation)
            counts, _, kinds = counts_by(scheme.analysis)
            dense = vectors() if scheme.encoder else None
            material = _Material(counts, kinds, dense, dataset.labels, dataset.positive, dataset.graph)
            yield delayed(_try)(job, material, dataset.splits[job.fold], seed)


def run(grid: Grid, datasets: list[Dataset], journal: Journal, processes: int) -> Results:
    settings = grid.settings()
    representations = list(dict.fromkeys(setting.representation for setting in settings))
    uses_encoder = any(parse_representation(name).encoder for name in representations)
    setup = [__version__, grid.seed, shipped_model().encoder.about.id if uses_encoder else ""]
    keys = [msgspec.json.encode([dataset.digest(), *setup]).decode() for dataset in datasets]
    jobs = []
    for number, dataset in enumerate(datasets):
        for name in representations:
            for fold in range(len(dataset.splits)):
                done = journal.scores(keys[number], fold)
                if left := [each for each in settings if each.representation == name and each.name not in done]:
                    jobs.append(_Job(number, name, fold, left))

    to_do = sum(len(job.settings) for job in jobs)
    finished = Parallel(processes, return_as="generator_unordered", batch_size=1)(_calls(jobs, datasets, grid.seed))
    for job, found in track(finished, "Fitting", to_do, lambda each: len(each[1])):
        journal.add(keys[job.dataset], job.fold, found)
    scores = [
        np.array([[journal.scores(key, fold)[each.name] for fold in range(len(dataset.splits))] for each in settings])
        for key, dataset in zip(keys, datasets, strict=True)
    ]
    return Results(grid, settings, datasets, scores, sum(table[:, :, 0].size for table in scores) - to_do)
