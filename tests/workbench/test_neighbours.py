"""Pages whose own text cannot tell their class, but whose links can."""

import csv
import json

import pytest

from sidecat.errors import SidecatError
from sidecat.model.trained import classifier
from sidecat.model.trained.neighbours import Graph
from sidecat.workbench import TextClassifier, WebPage
from sidecat.workbench.recipe import LEARNERS
from tests.workbench.samples import documents
from tests.workbench.test_learners import ODD_TEXTS


def site(name, count):
    """Only a link's text tells a course from a project, and only those labels tell the pages that they link to."""
    pages = []
    for number in range(count):
        for label, anchor, below in (("course", "lectures", "homework"), ("project", "research", "paper")):
            here = f"https://{name}.example/{label[0]}{number}"
            pages += [
                (WebPage(f"<p>directory <a href='{here}/index.html#top'>{anchor}</a>", f"{here}-list"), "list"),
                (WebPage("<p>welcome <a href='a.html'>next</a>", f"{here}/"), label),
                (WebPage("<p>document", f"{here}/a.html"), below),
            ]
    return [page for page, _ in pages], [label for _, label in pages]


@pytest.mark.parametrize("learner", LEARNERS)
def test_links_tell_what_the_text_cannot(learner, tmp_path):
    training, (pages, labels) = site("one", 30), site("two", 2)
    assert TextClassifier(learner=learner).fit(*training).score(pages, labels) < 0.7
    for name in ("one", "two"):
        (fitted := TextClassifier(learner=learner, neighbours=True).fit(*training)).save(tmp_path / name)
    assert (tmp_path / "one").read_bytes() == (tmp_path / "two").read_bytes()
    assert list(fitted.predict(pages)) == labels
    assert list(fitted.predict(pages[::-1])) == labels[::-1]
    odd = [*pages, *ODD_TEXTS, WebPage("<a href='http://['>broken</a>", "https://two.example/"), WebPage("", "x")]
    assert (TextClassifier.load(tmp_path / "one").predict_proba(odd) == fitted.predict_proba(odd)).all()
    assert fitted.predict([]).shape == (0,)


def test_with_every_kind_of_part_at_once():
    parts = {"representation": "norm-tf-tags-lsi20-encoder", "selection": "ig", "features": 30, "reduction": "ecoc"}
    pages, labels = site("one", 12)
    fitted = TextClassifier(hierarchy="best-first", neighbours=True, **parts).fit(pages, [f"a/{x}" for x in labels])
    assert fitted.score(pages, [f"a/{label}" for label in labels]) == 1


def test_a_base_counts_and_a_link_to_itself_does_not():
    first = WebPage("<base href='/b/'><a href='two'>there</a><a href='/one#top'>up</a>", "https://x.example/one")
    assert Graph.of([first, "text", WebPage("<p>", "http://www.x.example/b/two")]).links == [(0, 2, "there")]


def test_a_corpus_without_links_is_refused():
    with pytest.raises(SidecatError, match="“url” and “html”"):
        TextClassifier(learner="svm", neighbours=True).fit(*documents())


def test_the_commands_see_all_the_pages_at_once(ask, tmp_path, monkeypatch):
    monkeypatch.setattr(classifier, "_MOST_DOCUMENTS", 2)
    for name in ("one", "two"):
        rows = ({"url": page.url, "html": page, "label": label} for page, label in zip(*site(name, 20), strict=True))
        (tmp_path / f"{name}.jsonl").write_text("\n".join(map(json.dumps, rows)))
    one, two, model, table = (tmp_path / name for name in ("one.jsonl", "two.jsonl", "m", "out.csv"))
    assert ask("train", one, "--out", model, "--learner", "foil", "--neighbours")["recipe"].endswith("--neighbours")
    assert ask("evaluate", model, two)["accuracy"] == 1
    _, course, homework, *_ = ask("classify", "--model", model, "--file", two, "--explain")
    assert "“lectur” in a link to it" in course["rules"][0]
    assert "homework if it has a link from a page labelled course" in homework["rules"][0]
    ask("classify", "--model", model, "--file", two, "--out", table)
    assert all(row["label"] == row["predicted_label"] for row in csv.DictReader(table.read_text().splitlines()))

    grid = 'corpora = ["one.jsonl"]\nlearners = ["svm"]\nrepresentations = ["tf"]\nneighbours = [false, true]\nruns = 1'
    (tmp_path / "grid.toml").write_text(grid)
    found = ask("experiment", tmp_path / "grid.toml", "--out", tmp_path / "results", "--jobs", 1)
    linked, plain = found["ranking"]
    assert linked["accuracy"] > 0.9 > 0.7 > plain["accuracy"]
    assert found["command"].endswith("--neighbours")
