from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sidecat.cli.corpus_options import corpus_options, existing, print_notes, take_layout
from sidecat.cli.output import json_option, report, topic_name

if TYPE_CHECKING:
    from sidecat.workbench.metrics import Evaluation


@click.command("evaluate")
@click.argument("model", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("corpus", type=existing)
@click.option("--classes", is_flag=True, help="Also print each class's scores.")
@corpus_options
@json_option
def command(model: Path, corpus: Path, classes: bool, as_json: bool, **options: Any) -> None:
    """Measure a trained model on labelled documents that it has not seen."""
    import msgspec

    from sidecat.model.trained import model_file
    from sidecat.workbench.choosing import cut
    from sidecat.workbench.corpora import read_corpus
    from sidecat.workbench.metrics import evaluate
    from sidecat.workbench.progress import showing_progress, track

    classifier, layout = model_file.load(model), take_layout(options)
    with showing_progress():
        documents = read_corpus(corpus, layout, "test", classifier.tree.topics)
        truth = cut(documents.labels, classifier.depth)
        if unknown := {label for labels in truth for label in labels} - set(classifier.tree.topics):
            documents.notes.append(f"{len(unknown):,} labels, such as “{min(unknown)}”, are unknown to the model.")
        print_notes(documents)
        predicted = cut(list(classifier.labels(track(documents.texts, "Classifying"))), layout.depth)
    evaluation = evaluate(truth, predicted)
    report(as_json, msgspec.to_builtins(evaluation), "\n".join(_lines(evaluation, classes)))


def _lines(found: "Evaluation", with_classes: bool) -> list[str]:
    is_deep = len(found.accuracy_by_level) > 1
    lines = [f"Accuracy {found.accuracy:.3f} on {found.documents:,} documents"]
    if is_deep:
        lines.append("By level: " + ", ".join(f"{share:.3f}" for share in found.accuracy_by_level))
    if found.other:
        lines.append(f"Filed under Other: {found.other:.1%}")
    lines += ["", f"{'':12}  precision     recall         F1         F2"]
    for average in ("micro", "macro", "hierarchical")[: 2 + is_deep]:
        scores = (getattr(found, f"{average}_{measure}") for measure in ("precision", "recall", "f1", "f2"))
        lines.append(f"{average:12}" + "".join(f"{score:11.3f}" for score in scores))
    if found.confusions:
        lines += ["", "Commonest confusions (true → predicted)"]
        lines += [f"{c.count:7,}  {topic_name(c.true)} → {topic_name(c.predicted)}" for c in found.confusions]
    if with_classes:
        lines += ["", "documents  precision  recall     F1"]
        lines += [
            f"{c.documents:9,}{c.precision:11.3f}{c.recall:8.3f}{c.f1:7.3f}  {topic_name(c.label)}"
            for c in found.classes
        ]
    return lines
