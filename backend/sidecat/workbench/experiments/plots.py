"""The thesis's Figures 5.2 to 5.4: a curve for each feature selection, over the number of features."""

import base64
import io
from collections.abc import Iterator, Mapping
from itertools import cycle
from typing import NamedTuple

from matplotlib import rc_context
from matplotlib.figure import Figure

from sidecat.workbench.experiments.grid import Setting
from sidecat.workbench.experiments.ranking import Ranking
from sidecat.workbench.experiments.running import Results
from sidecat.workbench.metrics import MEASURES
from sidecat.workbench.recipe import parse_representation

# Each curve has its own marker too, since several selections often lie on top of each other.
_MARKERS = "osD^vPX"
_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#555555")
_MOST_BARS = 20


class Plot(NamedTuple):
    title: str
    # An SVG as a data: address.
    image: str


def _finished(figure: Figure, title: str) -> Plot:
    drawn = io.BytesIO()
    with rc_context({"svg.hashsalt": "sidecat", "svg.fonttype": "none"}):
        figure.savefig(drawn, format="svg", metadata={"Date": None})
    return Plot(title, "data:image/svg+xml;base64," + base64.b64encode(drawn.getvalue()).decode())


def _curves(title: str, values: Mapping[Setting, float], axis: str, limits: tuple[float, float]) -> Plot:
    sizes: list[int | str] = [*sorted({setting.size for setting in values if isinstance(setting.size, int)})]
    sizes += [size for size in ("auto", "all") if any(setting.size == size for setting in values)]
    selections = dict.fromkeys(setting.selection for setting in values if setting.selection != "none")
    figure = Figure(figsize=(4.8, 3.3), layout="constrained")
    axes = figure.subplots()
    for selection, marker, colour in zip(selections, cycle(_MARKERS), cycle(_COLOURS), strict=False):
        points = sorted(
            (sizes.index(s.size), value) for s, value in values.items() if s.selection in (selection, "none")
        )
        axes.plot(*zip(*points, strict=True), marker=marker, color=colour, label=selection, fillstyle="none", lw=1.2)
    margin = (limits[1] - limits[0]) * 0.06 or 1
    axes.set(xlabel="Number of features", ylabel=axis, ylim=(limits[0] - margin, limits[1] + margin))
    axes.set_xticks(range(len(sizes)), list(map(str, sizes)))
    axes.grid(axis="y", color="#e4e4e4")
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside upper center", ncols=min(len(selections), 5), frameon=False, fontsize=9, columnspacing=1)
    return _finished(figure, title)


def _by_family(values: Mapping[Setting, float], axis: str) -> list[Plot]:
    """On one scale, so that they can be compared."""
    families: dict[str, dict[Setting, float]] = {}
    for setting, value in values.items():
        families.setdefault(setting.family, {})[setting] = value
    limits = min(values.values(), default=0), max(values.values(), default=0)
    return [_curves(family, own, axis, limits) for family, own in families.items() if len(own) > 1]


def _idf_effects(net: Mapping[Setting, float]) -> dict[Setting, float]:
    """For each setting with idf that has a twin without: how many more wins minus losses it has."""

    def apart_from_idf(setting: Setting) -> tuple[object, ...]:
        analysis, weighting, *rest = parse_representation(setting.representation)
        return setting._replace(representation=""), analysis, weighting.frequency, weighting.normalise, *rest

    has_idf = {setting: parse_representation(setting.representation).weighting.idf for setting in net}
    without = {apart_from_idf(setting): value for setting, value in net.items() if not has_idf[setting]}
    twins = {setting: without.get(apart_from_idf(setting)) for setting in net if has_idf[setting]}
    return {setting: net[setting] - twin for setting, twin in twins.items() if twin is not None}


def _dots(results: Results, ranking: Ranking, axis: str) -> Plot:
    order, at = ranking.order(results.grid.measure)[:_MOST_BARS], MEASURES.index(results.grid.measure)
    figure = Figure(figsize=(9.6, 1.3 + 0.26 * len(order)), layout="constrained")
    axes = figure.subplots()
    for dataset, means, marker, colour in zip(
        results.datasets, ranking.means, cycle(_MARKERS), cycle(_COLOURS), strict=False
    ):
        name = dataset.name[-30:].replace("$", r"\$").lstrip("_")
        axes.plot(
            means[order, at] * 100,
            range(len(order)),
            marker,
            color=colour,
            label=" ".join(name.split()),
            fillstyle="none",
        )
    axes.set_yticks(range(len(order)), [results.settings[number].name for number in order])
    axes.set(xlabel=axis, ylim=(len(order) - 0.5, -0.5))
    axes.grid(axis="y", color="#e4e4e4")
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside upper center", ncols=4, frameon=False, fontsize=9)
    return _finished(figure, "The leading settings, best first")


def plots(results: Results, ranking: Ranking, measure: str) -> Iterator[tuple[str, list[Plot]]]:
    """Headings, each with its plots. `measure` is the grid's, as it is printed."""
    at = MEASURES.index(results.grid.measure)
    means = dict(zip(results.settings, (ranking.means[:, :, at].mean(0) * 100).tolist(), strict=True))
    net = dict(zip(results.settings, ranking.in_family[:, :, at].sum(0).tolist(), strict=True))
    yield f"{measure} on each corpus", [_dots(results, ranking, f"{measure} (%)")]
    yield f"{measure} by number of features", _by_family(means, f"{measure} (%)")
    yield f"{measure} wins−losses by number of features", _by_family(net, "Wins−losses")
    yield f"Effect of idf on {measure} wins−losses", _by_family(_idf_effects(net), "With idf, less without")
