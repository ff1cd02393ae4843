"""`sidecat train` with no options, then `evaluate`, on the classic corpora."""

from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measuring import print_table
from benchmarks.workbench_timing import sidecat

CORPORA = ["20newsgroups", "r8", "r52", "ohsumed", "search-snippets", "reuters21578"]


def measure(corpus: Path) -> list[object]:
    with TemporaryDirectory() as scratch:
        trained = sidecat("train", corpus, "--out", model := Path(scratch, "model"))
        found = sidecat("evaluate", model, corpus).answer
        scores = [found[name] for name in ("accuracy", "micro_f1", "macro_f1")]
        return [corpus.name, *scores, round(trained.seconds), trained.megabytes, model.stat().st_size >> 20]


def run(data: Path) -> None:
    heading = ["corpus", "accuracy", "micro F1", "macro F1", "training, s", "peak MB", "model MB"]
    print_table(heading, (measure(data / "corpora" / name) for name in CORPORA))
