"""The report: one HTML file that needs nothing else."""

from collections.abc import Iterable
from html import escape

from sidecat.workbench.experiments.plots import plots
from sidecat.workbench.experiments.ranking import Ranking
from sidecat.workbench.experiments.running import Results
from sidecat.workbench.experiments.tables import train_command
from sidecat.workbench.metrics import MEASURES

_TOP, _MOST_ROWS = 5, 20
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_STYLE = """
body { font: 15px/1.5 system-ui, sans-serif; color: #1d232a; background: #fff; max-width: 1180px; margin: 2em auto;
  padding: 0 1em; }
h2 { margin-top: 2em; border-bottom: 1px solid #ddd; } h3 { margin-bottom: .3em; }
p { max-width: 52em; } .row { display: flex; flex-wrap: wrap; gap: 1em 1.6em; align-items: start; overflow-x: auto; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; font-size: 14px; }
caption, figcaption { font-weight: 600; text-align: left; font-size: 14px; }
th, td { padding: 2px 8px; text-align: right; white-space: nowrap; } th { border-bottom: 1px solid #888; }
th:first-child, td:first-child { text-align: left; } tbody tr:nth-child(even) { background: #f4f6f8; }
pre { background: #f4f6f8; padding: .8em; white-space: pre-wrap; overflow-wrap: anywhere; }
figure { margin: 0; flex: 0 1 370px; } figure:only-child { flex-basis: auto; } img { width: 100%; }
"""


def _table(heading: Iterable[str], rows: Iterable[Iterable[object]], caption: str = "") -> str:
    head = "".join(f"<th>{escape(cell)}</th>" for cell in heading)
    body = "".join("<tr>" + "".join(f"<td>{escape(str(cell))}</td>" for cell in row) + "</tr>" for row in rows)
    title = f"<caption>{escape(caption)}</caption>" if caption else ""
    return f"<table>{title}<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"


def _row(parts: Iterable[str]) -> str:
    return f'<div class="row">{"".join(parts)}</div>'


def _overall(results: Results, ranking: Ranking) -> list[str]:
    means, net = ranking.means.mean(0) * 100, (ranking.wins - ranking.losses).sum(0)
    order = ranking.order(results.grid.measure)
    rows = (
        [
            results.settings[at].name,
            *(cell for wl, mean in zip(net[at], means[at], strict=True) for cell in (f"{mean:.1f}", wl)),
        ]
        for at in order[:_MOST_ROWS]
    )
    more = f" These are the first {_MOST_ROWS}; ranking.csv has all {len(order):,}." * (len(order) > _MOST_ROWS)
    return [
        "<h2>Ranking</h2>",
        f"<p>Means in percent, and wins−losses (WL) against every other setting, summed over the corpora.{more}</p>",
        _row([_table(["Setting", *(cell for name in MEASURES for cell in (name.capitalize(), "WL"))], rows)]),
    ]


def _by_family(results: Results, ranking: Ranking) -> list[str]:
    """The thesis's Table 5.2."""
    families = dict.fromkeys(setting.family for setting in results.settings)
    if len(families) == len(results.settings):
        return []
    means, net = ranking.means.mean(0) * 100, ranking.in_family.sum(0)
    parts = [
        "<h2>The best feature selections for each learner</h2>",
        "<p>Here a setting meets only those with the same learner and representation.</p>",
    ]
    for column, measure in enumerate(MEASURES):
        order, tables = ranking.order(measure, in_family=True), []
        for family in families:
            best = [at for at in order if results.settings[at].family == family][:_TOP]
            rows = ([results.settings[at].features, net[at, column], f"{means[at, column]:.1f}"] for at in best)
            tables.append(_table(["Features", "WL", "%"], rows, family))
        parts += [f"<h3>{measure.capitalize()}</h3>", _row(tables)]
    return parts


def _method(results: Results) -> list[str]:
    grid, rows = results.grid, []
    for source, dataset in zip(grid.corpus, results.datasets, strict=True):
        folds = f"one {source.group} left out" if source.group else f"{grid.runs} × {grid.folds}, stratified"
        classes = len({label for labels in dataset.labels for label in labels})
        training = round(sum(len(training) for training, _ in dataset.splits) / len(dataset.splits))
        scored = "the positive class" if dataset.positive else "macro average"
        rows.append([dataset.name, f"{len(dataset.texts):,}", classes, folds, f"{training:,}", scored])
    return [
        "<h2>Method</h2>",
        f"<p>A win is a difference that the corrected resampled t-test finds significant at p = {grid.significance}. "
        f"Vocabulary, idf, feature selection and learner are fitted on the training folds alone. Seed {grid.seed}.</p>",
        _row([_table(["Corpus", "Documents", "Classes", "Folds", "Trained on", "Precision and recall"], rows)]),
    ]


def report(results: Results, ranking: Ranking) -> str:
    grid, measure = results.grid, results.grid.measure.capitalize()
    winner = results.settings[ranking.order(grid.measure)[0]]
    commands = dict.fromkeys(train_command(winner, source, grid.seed) for source in grid.corpus)
    parts = [
        f"<h1>{escape(grid.title)}</h1>",
        f"<p>Of {len(results.settings):,} settings, <b>{escape(winner.name)}</b> has the best wins−losses on "
        f"{measure}. To build it on the whole corpus:</p>",
        *(f"<pre>{escape(command)}</pre>" for command in commands),
        *_overall(results, ranking),
        *_by_family(results, ranking),
    ]
    for heading, drawn in plots(results, ranking, measure):
        figures = [
            f"<figure><figcaption>{escape(title)}</figcaption>"
            f'<img alt="{escape(heading)}: {escape(title)}" src="{image}"></figure>'
            for title, image in drawn
        ]
        parts += [f"<h2>{escape(heading)}</h2>", _row(figures)] if figures else []
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}"><title>{escape(grid.title)}</title>'
        f"<style>{_STYLE}</style>\n" + "\n".join([*parts, *_method(results)]) + "\n</html>\n"
    )
