"""What `classify` does with a batch of texts, whichever kind of model it has."""

import codecs
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from sidecat.cli.opening import open_app
from sidecat.cli.output import plain
from sidecat.errors import SidecatError
from sidecat.launcher.home import Home

if TYPE_CHECKING:
    from sidecat.app import App
    from sidecat.model.trained.classifier import Classifier

Answer = dict[str, Any]
_READ_AT_A_TIME, _LONGEST_LINE = 1 << 18, 16 << 20
_MOST_EXPLAINED = 5000


class Batch(NamedTuple):
    texts: list[str]
    # Where each came from, if from a file.
    sources: list[str]


class Labeller(NamedTuple):
    label: Callable[[list[str]], list[Answer]]
    # Cuts a stream of documents into the pieces that `label` is to get.
    batches: Callable[[Iterable[str]], Iterator[list[str]]]


def lines_as_they_come(encoding: str) -> Iterator[Batch]:
    """Whatever has arrived on standard input, so that a flood goes in batches and a trickle gets prompt answers."""
    pieces = iter(partial(sys.stdin.buffer.read1, _READ_AT_A_TIME), b"")  # type: ignore[union-attr]
    unfinished = ""
    try:
        for piece in codecs.iterdecode(pieces, encoding):
            *lines, unfinished = (unfinished + piece).replace("\r", "\n").split("\n")
            if len(unfinished) > _LONGEST_LINE:
                raise SidecatError(f"A line of standard input is longer than {_LONGEST_LINE >> 20} MiB.")
            yield Batch([line for line in lines if line.strip()], [])
    except (UnicodeError, LookupError) as error:
        raise SidecatError(f"Cannot read standard input ({error}). Send UTF-8, or name the --encoding.") from error
    yield Batch([unfinished] if unfinished.strip() else [], [])


def labeller(home: Home, model: str | None, explain: bool) -> Labeller:
    """The shipped model and the one in use answer as in the sidebar, with the user's corrections."""
    from sidecat.model.shelf import Shelf, names_the_shipped_model

    if model is not None and not names_the_shipped_model(model):
        from sidecat.model.trained.model_file import load

        classifier = load(Shelf(home.folder).file_of(model))
        return Labeller(partial(_by_classifier, classifier, explain), classifier.batches)

    from sidecat.model.model import shipped_model

    return Labeller(partial(_by_filer, open_app(home, shipped_model() if model else None), explain), _batches)


def _batches(documents: Iterable[str]) -> Iterator[list[str]]:
    from sidecat.model.trained.classifier import batches  # Texts that are typed need not wait for scikit-learn.

    return batches(documents)


def _readable(text: str) -> str:
    if type(text) is not str:  # It is Html. Plain text need not wait for the parser to be imported.
        from sidecat.model.trained.terms import visible_text

        text = " ".join(visible_text(text).split())
    return plain(text[:_MOST_EXPLAINED])


def _by_filer(app: "App", explain: bool, texts: list[str]) -> list[Answer]:
    import msgspec

    from sidecat.item import Item
    from sidecat.jobs import finish

    items, answers = [Item(_readable(text)) for text in texts], []
    for item, filed in zip(items, finish(app.filer.file(items)), strict=True):
        facts = {name: getattr(filed, name) for name in ("topics", "best", "kinds", "language", "english", "readable")}
        if explain and filed.readable:
            known = [topic.path for topic in filed.topics if topic.path in app.model.topics.taxonomy.number]
            facts["words"] = finish(app.explain(item, (known or [filed.best.path])[0])).words
        answers.append(msgspec.to_builtins(facts))
    return answers


def _by_classifier(classifier: "Classifier", explain: bool, texts: list[str]) -> list[Answer]:
    import msgspec

    from sidecat.filing.explain import explain_by

    if not texts:
        return []
    tree, (table, is_other, _) = classifier.tree, classifier.judge(texts)
    bests = tree.taxonomy.leaves[table[:, tree.taxonomy.leaves].argmax(1)].tolist()
    answers: list[Answer] = []
    for text, probabilities, best, other in zip(texts, table, bests, is_other, strict=True):
        topics = [best] if other else [*tree.file(probabilities), best]
        *filed, nearest = ({"path": tree.topics[topic], "p": round(probabilities.item(topic), 3)} for topic in topics)
        answers.append({"topics": filed, "best": nearest})
        if explain:
            answers[-1]["words"] = msgspec.to_builtins(explain_by(classifier.probabilities, _readable(text), topics[0]))
    if explain and "--learner foil" in classifier.recipe:
        from sidecat.workbench.rule_text import fired_rules

        paths = [(answer["topics"] or [answer["best"]])[0]["path"] for answer in answers]
        for answer, rules in zip(answers, fired_rules(classifier, texts, paths), strict=True):
            answer["rules"] = [rule.sentence() for rule in rules]
    return answers
