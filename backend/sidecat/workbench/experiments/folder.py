"""An experiment from start to finish, in its own folder."""

from pathlib import Path

from filelock import FileLock, Timeout

from sidecat.errors import SidecatError
from sidecat.workbench.experiments.grid import Grid
from sidecat.workbench.experiments.journal import Journal
from sidecat.workbench.experiments.ranking import Ranking, rank
from sidecat.workbench.experiments.running import Results, load_datasets, run
from sidecat.workbench.experiments.tables import folds_csv, means_csv, ranking_csv

REPORT = "report.html"
_JOURNAL = "journal.jsonl"


def run_in(folder: Path, grid: Grid, processes: int) -> tuple[Results, Ranking]:
    journal = folder / _JOURNAL
    if folder.exists() and not journal.exists() and any(folder.iterdir()):
        raise SidecatError(f"{folder} holds other files than an experiment's. Give an empty or new folder with --out.")
    datasets = load_datasets(grid)
    folder.mkdir(parents=True, exist_ok=True)
    journal.touch()
    try:
        with FileLock(folder / ".lock", timeout=0):
            results = run(grid, datasets, Journal(journal), processes)
            ranking = rank(results)
            _write(folder, results, ranking)
    except Timeout as error:
        raise SidecatError(f"Another experiment is running in {folder}.") from error
    return results, ranking


def _write(folder: Path, results: Results, ranking: Ranking) -> None:
    from sidecat.workbench.experiments.report import report  # Matplotlib is slow to import, and needed only now.

    for name, text in {
        "folds.csv": folds_csv(results),
        "means.csv": means_csv(results, ranking),
        "ranking.csv": ranking_csv(results, ranking),
        REPORT: report(results, ranking),
    }.items():
        (folder / name).write_text(text, "utf-8")
