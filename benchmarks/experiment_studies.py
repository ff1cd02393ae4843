"""The grids in studies/: the thesis's chapter 5 and the lecture's claims. The full reports go to build/studies."""

from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from benchmarks.measuring import print_table
from tests.rig.user import REPOSITORY

if TYPE_CHECKING:
    from sidecat.workbench.experiments.ranking import Ranking
    from sidecat.workbench.experiments.running import Results

_TABLE_5_2 = ["cnb m-norm-tf", "svm m-norm-logtf", "perceptron m-logtf", "knn m-norm-logtf", "tree m-logtf"]
_MEASURES = ["accuracy", "precision", "recall", "f1", "f2"]


def _chapter_five(results: "Results", ranking: "Ranking") -> None:
    settings, means, net = results.settings, ranking.means.mean(0) * 100, ranking.in_family.sum(0)
    number = {setting.name: at for at, setting in enumerate(settings)}
    sizes = list(dict.fromkeys(setting.size for setting in settings))

    def best(family: str, column: int) -> str:
        at = next(at for at in ranking.order(_MEASURES[column], in_family=True) if settings[at].family == family)
        return f"{settings[at].features} {means[at, column]:.1f}"

    def along(family: str, selection: str) -> list[int]:
        return [number[f"{family} {'' if size == 'all' else selection}{size}"] for size in sizes]

    def tenths(values: np.ndarray) -> list[str]:
        return [f"{value:.1f}" for value in values]

    print_table(["corpus", "documents"], ([dataset.name, len(dataset.texts)] for dataset in results.datasets))
    print_table(
        ["first by wins−losses", *_MEASURES], ([name, *(best(name, at) for at in range(5))] for name in _TABLE_5_2)
    )
    whole = [at for at, setting in enumerate(settings) if setting.size == "all"]
    print_table(["all features", *_MEASURES], ([settings[at].family, *tenths(means[at])] for at in whole))
    families = [f"{learner} m-norm-{weights}" for learner in ("cnb", "svm") for weights in ("tf", "tfidf")]
    curves = {family: along(family, "chi") for family in [*families, _TABLE_5_2[1]]}
    print_table(["F1, chi", *map(str, sizes)], ([name, *tenths(means[at, 3])] for name, at in curves.items()))
    print_table(["F1 wins−losses, chi", *map(str, sizes)], ([name, *net[at, 3]] for name, at in curves.items()))

    def gaps(one: str, other: str) -> list[str]:
        pairs = [(at, number[f"{s.family} {other}{s.size}"]) for at, s in enumerate(settings) if s.selection == one]
        found = np.array([abs(means[at, 3] - means[twin, 3]) for at, twin in pairs])
        return [f"{one} and {other}", f"{found.mean():.2f}", f"{found.max():.2f}"]

    selections = combinations(["chi", "ig", "su", "gr", "relieff"], 2)
    print_table(["selections", "mean F1 gap", "largest"], (gaps(*pair) for pair in selections))


def _claim(results: "Results") -> None:
    from sidecat.workbench.experiments.ranking import victories

    for measure in dict.fromkeys(["accuracy", results.grid.measure]):
        at, rows = _MEASURES.index(measure), []
        for dataset, scores in zip(results.datasets, results.scores, strict=True):
            won = victories(scores[:, :, at], dataset.test_to_training, results.grid.significance)
            # A mark is a significant difference from the setting to the left.
            marks = ["", *(["", " ▲", " ▼"][outcome] for outcome in won.diagonal(-1))]
            rows.append(
                [
                    dataset.name,
                    *(f"{m * 100:.1f}{mark}" for m, mark in zip(scores[:, :, at].mean(1), marks, strict=True)),
                ]
            )
        print_table([measure, *(setting.name.removesuffix(" all") for setting in results.settings)], rows)


def study(name: str, data: Path, processes: int = -1) -> None:
    from sidecat.workbench.experiments.folder import run_in
    from sidecat.workbench.experiments.grid import read_grid
    from sidecat.workbench.progress import showing_progress

    grid = read_grid(REPOSITORY / "studies" / f"{name}.toml", data)
    print(f"### {grid.title}\n", flush=True)
    with showing_progress():
        results, ranking = run_in(REPOSITORY / "build" / "studies" / name, grid, processes)
    if results.resumed:
        print(f"{results.resumed:,} fits are from an earlier run. Delete build/studies to repeat them.\n")
    if name == "chapter-5":
        _chapter_five(results, ranking)
    else:
        _claim(results)


def run(data: Path) -> None:
    for grid in sorted((REPOSITORY / "studies").glob("*.toml")):
        study(grid.stem, data)
