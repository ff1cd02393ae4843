from pathlib import Path

import click

from sidecat.cli.output import json_option, plain, report

_SHOWN = 10
_folder = click.Path(file_okay=False, path_type=Path)


@click.command("experiment")
@click.argument("file", metavar="GRID.toml", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--out", type=_folder, help="The folder for the results.  [default: GRID-results]")
@click.option("--data", type=_folder, help="Where the corpus paths start from.  [default: the grid's folder]")
@click.option("--jobs", type=click.IntRange(1), help="How many processes.  [default: one for each core]")
@json_option
def command(file: Path, out: Path | None, data: Path | None, jobs: int | None, as_json: bool) -> None:
    """Compare classifiers by cross-validation, and write CSV tables and an HTML report.

    Run it again to go on after an interruption, or after adding to the grid. A small GRID.toml:

    \b
    corpora = ["train.csv"]
    representations = ["m-norm-tf", "m-norm-tfidf"]
    selections = ["chi", "ig"]
    sizes = [100, 1000, "all"]
    learners = ["cnb", "svm"]
    """
    from sidecat.workbench.experiments.folder import REPORT, run_in
    from sidecat.workbench.experiments.grid import read_grid
    from sidecat.workbench.experiments.tables import train_command
    from sidecat.workbench.metrics import MEASURES
    from sidecat.workbench.progress import showing_progress

    grid, out = read_grid(file, data), out or Path(f"{file.stem}-results")
    with showing_progress():
        results, ranking = run_in(out, grid, jobs or -1)
    order, means, net = ranking.order(grid.measure), ranking.means.mean(0), (ranking.wins - ranking.losses).sum(0)
    at = MEASURES.index(grid.measure)
    build = train_command(results.settings[order[0]], grid.corpus[0], grid.seed)
    rows = [
        results.settings[row]._asdict()
        | dict(zip(MEASURES, means[row].tolist(), strict=True))
        | {"wl": int(net[row, at])}
        for row in order
    ]
    lines = [f"{results.resumed:,} fits were taken from an earlier run."] if results.resumed else []
    lines.append(f"{grid.measure + ' WL':>12}" + "".join(f"{measure:>10}" for measure in MEASURES))
    for row in order[:_SHOWN]:
        scores = "".join(f"{mean:10.3f}" for mean in means[row])
        lines.append(f"{net[row, at]:12}{scores}  {results.settings[row].name}")
    lines += ["", f"To build the winner: {plain(build)}", f"Report: {plain(str(out / REPORT))}"]
    facts = {"report": str(out / REPORT), "command": build, "resumed": results.resumed, "ranking": rows}
    report(as_json, facts, "\n".join(lines))
