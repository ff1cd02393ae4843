"""Fitting the head for kinds of page."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
from scipy import optimize, sparse, special

from recipe.export import write_description
from recipe.fitting import fit_calibration, fit_threshold
from recipe.rows import MODELS, read_table
from sidecat.item import Item
from sidecat.model.description import FORMAT, HeadDescription, Thresholds
from sidecat.model.head import Batch
from sidecat.model.kinds import KindHead, cues_of, digests
from sidecat.model.taxonomy import Matrix
from sidecat.urls import registrable_domain, site_of

KINDS = [row["kind"] for row in read_table(MODELS / "kinds.tsv")]
_SECOND_KIND_SHARE = 0.3
_FEWEST_USES = 4
_MOST_CUES = 80_000
_SITES_FOR_ONE_HELD_OUT = 5
# A second kind is given where it is more likely right than wrong.
_WORTH_A_SECOND_KIND = 0.5


class Settings(NamedTuple):
    decay: float = 0.5
    feature_scale: float = 2.0
    # The examples that have no whole address are short, and were labelled from little.
    weight_of_short: float = 0.15
    weight_of_pages: float = 1.5


class Example(NamedTuple):
    item: Item
    kinds: list[str]
    source: str


def _example(row: dict[str, str], address: str, second: str, source: str) -> Example:
    url = f"https://{address.removeprefix('https://').removeprefix('http://')}" if source != "short" else None
    return Example(Item(row["title"], row["snippet"], url, address), [row["kind"], *filter(None, [second])], source)


def examples(data: Path | None) -> Iterator[Example]:
    for path in sorted((MODELS / "examples").rglob("*.tsv")):
        for row in read_table(path):
            if row.get("kind"):
                yield _example(
                    row, row["site"], row["also_kind"], "pages" if path.parent.name == "everyday" else "short"
                )
    # The outside rows stay outside, so the project's own labels for them go by a digest of the address.
    labelled = {row["digest"]: row for row in read_table(MODELS / "web-result-kinds.tsv")}
    for row in read_table(data / "train" / "web-results.tsv.xz") if data else ():
        row |= labelled.pop(hashlib.sha256(row["url"].encode()).hexdigest()[:12], {})
        if row["kind"]:
            yield _example(row, row["url"], row["also"], "real")


def _as_engines_show_it(number: int, example: Example) -> Iterator[tuple[Item, float]]:
    """Also without its address: with its host, or with no more than a name."""
    item, host = example.item, site_of(example.item.address)
    shown = host if number % 3 else registrable_domain(host).partition(".")[0]
    if item.url:
        yield item, 1
    yield Item(item.title, item.snippet, site=shown), 0.5 if item.url else 1


def fit(rows: list[Example], features: Matrix, settings: Settings) -> dict[str, np.ndarray]:
    """Multinomial logistic regression, with soft labels where an example has a second kind."""
    shown = [(n, item, weight) for n, row in enumerate(rows) for item, weight in _as_engines_show_it(n, row)]
    numbers, cues = np.array([n for n, _, _ in shown]), [cues_of(item) for _, item, _ in shown]
    uses = Counter(cue for each in cues for cue in each)
    columns = {cue: column for column, cue in enumerate(sorted(cue for cue in uses if uses[cue] >= _FEWEST_USES))}
    kept = [{columns[cue]: value for cue, value in each.items() if cue in columns} for each in cues]
    values = np.array([value for each in kept for value in each.values()], np.float32)
    starts = np.cumsum([0, *map(len, kept)])
    table = sparse.csr_array((values, [column for each in kept for column in each], starts), (len(kept), len(columns)))
    dense = np.hstack([features * settings.feature_scale, np.ones((len(rows), 1), np.float32)])[numbers]
    wanted = np.zeros((len(rows), len(KINDS)), np.float32)
    for number, row in enumerate(rows):
        wanted[number, KINDS.index(row.kinds[0])] = 1 - _SECOND_KIND_SHARE
        wanted[number, KINDS.index(row.kinds[-1])] += _SECOND_KIND_SHARE
    wanted, by_source = (
        wanted[numbers],
        {"real": 1, "short": settings.weight_of_short, "pages": settings.weight_of_pages},
    )
    weights = np.array([[weight * by_source[rows[n].source]] for n, _, weight in shown], np.float32)
    # Dividing by each column's curvature makes the problem well conditioned.
    curvature = np.concatenate([table.power(2).T @ weights, np.square(dense).T @ weights]) / len(KINDS)
    scale = (1 / np.sqrt(curvature + settings.decay)).astype(np.float32)

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        matrix = flat.reshape(-1, len(KINDS)).astype(np.float32) * scale
        logs = special.log_softmax(table @ matrix[: len(columns)] + dense @ matrix[len(columns) :], axis=1)
        errors = (np.exp(logs) - wanted) * weights
        slope = np.concatenate([table.T @ errors, dense.T @ errors]) + settings.decay * matrix
        size = settings.decay / 2 * np.square(matrix).sum(dtype=float)
        return float(size - (weights * wanted * logs).sum(dtype=float)), (slope * scale).ravel().astype(float)

    start = np.zeros(len(scale) * len(KINDS))
    found = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 60, "maxcor": 5}).x
    matrix = (found.reshape(-1, len(KINDS)) * scale).astype(np.float32)
    strongest = np.argsort(-np.abs(matrix[: len(columns)]).max(1), kind="stable")[:_MOST_CUES]
    known, first = np.unique(digests(columns)[strongest], return_index=True)
    return {
        "cues": known,
        "cue_weights": matrix[strongest[first]].astype(np.float16),
        "weights": matrix[len(columns) : -1] * settings.feature_scale,
        "bias": matrix[-1],
    }


def _write(arrays: dict[str, np.ndarray], second: float, calibration: float, folder: Path) -> None:
    np.savez(folder / "kinds.npz", **arrays)  # type: ignore[arg-type]
    labels_id = hashlib.sha256("\n".join(KINDS).encode()).hexdigest()[:12]
    # Every page is of some kind, and no kind has others under it.
    thresholds = Thresholds(first=0, second=second, deeper=1)
    write_description(HeadDescription(FORMAT, labels_id, KINDS, thresholds, calibration), folder / "kinds.json")


def _second_and_calibration(rows: list[Example], features: Matrix) -> tuple[float, float]:
    """From what a head that has not seen some of the sites makes of their results."""
    sites = (registrable_domain(site_of(row.item.address)) for row in rows)
    is_held_out = digests(sites) % _SITES_FOR_ONE_HELD_OUT == 0
    seen = np.flatnonzero(~is_held_out)
    unseen = [n for n in np.flatnonzero(is_held_out) if rows[n].source != "short"]
    with TemporaryDirectory() as folder:
        _write(fit([rows[n] for n in seen], features[seen], Settings()), 0, 1, Path(folder))
        head = KindHead(Path(folder, "kinds"))
    firsts: list[tuple[float, bool]] = []
    seconds: list[tuple[float, bool]] = []
    for n, row in zip(
        unseen, head.predict_proba(Batch([rows[n].item for n in unseen], [], features[unseen])), strict=True
    ):
        for guesses, label in zip((firsts, seconds), np.argsort(-row), strict=False):
            guesses.append((row.item(label), head.taxonomy.paths[label] in rows[n].kinds))
    return fit_threshold(seconds, _WORTH_A_SECOND_KIND), fit_calibration(firsts)


def write_kinds(data: Path | None, features_of: Callable[[list[Item]], Matrix], folder: Path) -> None:
    rows = list(examples(data))
    features = features_of([row.item for row in rows])
    _write(fit(rows, features, Settings()), *_second_and_calibration(rows, features), folder)
