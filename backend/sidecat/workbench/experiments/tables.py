"""An experiment's figures as CSV, and the command that builds its winner."""

import csv
import io
import shlex
from collections.abc import Iterable

from sidecat.inputs.writing import inert
from sidecat.workbench.corpora import Layout
from sidecat.workbench.experiments.grid import Setting, Source
from sidecat.workbench.experiments.ranking import Ranking
from sidecat.workbench.experiments.running import Results
from sidecat.workbench.metrics import MEASURES


def train_command(setting: Setting, source: Source, seed: int) -> str:
    """It trains on the whole corpus and all of its classes, whatever sample the experiment took."""
    words = ["sidecat", "train", source.path, "--out", "winner.model"]
    for name in Layout.__struct_fields__:
        if name != "group" and (value := getattr(source, name)) != getattr(Layout(), name):
            for each in value if isinstance(value, tuple) else [value]:
                words += ["--" + name.replace("_", "-"), str(each)]
    return f"{shlex.join(words)} {setting.recipe(seed).options()}"


def _cell(value: object) -> object:
    if isinstance(value, float):
        return round(value, 6)
    return inert(value) if isinstance(value, str) else value


def _csv(heading: list[str], rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([heading, *(map(_cell, row) for row in rows)])
    return text.getvalue()


def folds_csv(results: Results) -> str:
    rows = (
        [dataset.name, *setting, fold, *scores]
        for dataset, table in zip(results.datasets, results.scores, strict=True)
        for setting, folds in zip(results.settings, table.tolist(), strict=True)
        for fold, scores in enumerate(folds, start=1)
    )
    return _csv(["corpus", *Setting._fields, "fold", *MEASURES], rows)


def means_csv(results: Results, ranking: Ranking) -> str:
    rows = (
        [
            dataset.name,
            *setting,
            *ranking.means[number, at].tolist(),
            *ranking.wins[number, at],
            *ranking.losses[number, at],
        ]
        for number, dataset in enumerate(results.datasets)
        for at, setting in enumerate(results.settings)
    )
    counts = [f"{measure}_{outcome}" for outcome in ("wins", "losses") for measure in MEASURES]
    return _csv(["corpus", *Setting._fields, *MEASURES, *counts], rows)


def ranking_csv(results: Results, ranking: Ranking) -> str:
    grid, means = results.grid, ranking.means.mean(0).tolist()
    net, in_family = (ranking.wins - ranking.losses).sum(0), ranking.in_family.sum(0)
    rows = (
        [
            place,
            *(setting := results.settings[at]),
            *means[at],
            *net[at],
            *in_family[at],
            train_command(setting, grid.corpus[0], grid.seed),
        ]
        for place, at in enumerate(ranking.order(grid.measure), start=1)
    )
    counts = [f"{measure}_{scope}" for scope in ("wl", "wl_in_family") for measure in MEASURES]
    return _csv(["rank", *Setting._fields, *MEASURES, *counts, "command"], rows)
