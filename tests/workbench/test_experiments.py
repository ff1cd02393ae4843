import csv
import random
import shlex
import shutil

import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import RepeatedStratifiedKFold, cross_validate
from sklearn.naive_bayes import ComplementNB
from sklearn.pipeline import make_pipeline

from sidecat.errors import SidecatError
from sidecat.model.trained.terms import Analysis
from sidecat.workbench.experiments.grid import read_grid
from sidecat.workbench.experiments.running import load_datasets
from tests.rig.user import REPOSITORY
from tests.workbench.samples import FILLER, documents, write_table

PARTS = 'representations = ["m-norm-tf"]\nlearners = ["cnb"]\n'
SMALL = f'corpora = ["train.csv"]\nruns = 2\nfolds = 2\n{PARTS}'
FULL = """
title = "<b>Mine</b>"
runs = 2
folds = 2
representations = ["m-norm-tf", "m-norm-tfidf"]
selections = ["chi", "relieff"]
sizes = [2, "all"]
learners = ["svm"]
[[corpus]]
name = "=1+1 <script>alert(1)</script> $x^$"
path = "train.csv"
"""


@pytest.fixture
def grid(table, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def grid(text):
        (path := tmp_path / "grid.toml").write_text(text)
        return path

    return grid


def rows_of(path):
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def test_an_experiment_ranks_reports_and_names_the_command(grid, ask, tmp_path, playwright):
    found = ask("experiment", grid(FULL), "--jobs", 1)
    out = tmp_path / "grid-results"
    ranking = rows_of(out / "ranking.csv")
    assert [row["size"] for row in ranking] == ["all"] * 2 + ["2"] * 4
    assert (ranking[0]["f1_wl"], ranking[0]["f1_wl_in_family"]) == ("4", "2")
    assert sum(int(row["f2_wl"]) for row in ranking) == 0
    assert len(folds := rows_of(out / "folds.csv")) == 6 * 4
    assert folds[0]["corpus"].startswith("'=1+1")
    assert found["command"] == ranking[0]["command"]
    assert ask(*shlex.split(found["command"])[1:])["recipe"] in found["command"]

    with playwright.chromium.launch(executable_path=shutil.which("chromium")) as browser:
        page, requests = browser.new_page(), []
        page.on("request", lambda request: requests.append(request.url))
        page.goto((out / "report.html").as_uri())
        assert page.inner_text("h1") == "<b>Mine</b>"
        assert "<script>alert(1)</script>" in page.inner_text("body")
        assert found["command"] in page.inner_text("pre")
        assert page.locator("caption").count() == 2 * 5
        assert page.evaluate("[...document.images].map((image) => image.naturalWidth > 0)") == [True] * 6
        assert [url for url in requests if not url.startswith("data:")] == [page.url]


def test_it_resumes_and_any_number_of_processes_gives_the_same_files(grid, ask, table, tmp_path):
    path = grid(SMALL.replace('"cnb"', '"svm", "perceptron"'))
    ask("experiment", path, "--out", "whole", "--jobs", 2)
    ask("experiment", path, "--out", "broken", "--jobs", 1)
    journal = tmp_path / "broken" / "journal.jsonl"
    journal.write_bytes(b"\n".join(journal.read_bytes().splitlines()[:-1])[:-9])
    assert ask("experiment", path, "--out", "broken", "--jobs", 1)["resumed"] == 4
    for name in ("folds.csv", "means.csv", "ranking.csv", "report.html"):
        assert (tmp_path / "whole" / name).read_bytes() == (tmp_path / "broken" / name).read_bytes()
    write_table(table, *documents(seed=5))
    assert ask("experiment", path, "--out", "broken", "--jobs", 1)["resumed"] == 0


def test_the_scores_are_those_of_a_scikit_learn_pipeline(grid, ask, table, tmp_path):
    texts, labels = documents()
    texts = [" ".join(text.split()[:2]) for text in texts]
    write_table(table, texts, labels)
    ask("experiment", grid(SMALL), "--jobs", 1)
    pipeline = make_pipeline(TfidfVectorizer(analyzer=Analysis(stem=True).terms, use_idf=False), ComplementNB())
    folds = RepeatedStratifiedKFold(n_splits=2, n_repeats=2, random_state=0)
    expected = cross_validate(pipeline, texts, labels, cv=folds, scoring="f1_macro")["test_score"]
    assert expected.max() < 0.9
    assert [float(row["f1"]) for row in rows_of(tmp_path / "grid-results" / "folds.csv")] == pytest.approx(
        expected, abs=1e-5
    )


def test_nothing_is_fitted_on_test_folds(grid, ask, table):
    """Features selected on all the documents would predict even random labels."""
    chance = random.Random(0)
    words = [first + second + third for first in FILLER for second in FILLER for third in FILLER]
    write_table(table, [" ".join(chance.sample(words, 100)) for _ in range(100)], ["a", "b"] * 50)
    (row,) = ask("experiment", grid(SMALL + 'selections = ["chi"]\nsizes = [50]'), "--jobs", 1)["ranking"]
    assert row["accuracy"] < 0.62


def test_two_classes_groups_and_scarce_data(grid, table):
    (table.parent / "sites.csv").write_text(
        "text,label,site\n" + "".join(f"owl {n},{n % 2},s{n % 3}\n" for n in range(12))
    )
    sources = """
    [[corpus]]\npath = "train.csv"\npositive = "Nature/Cats"
    [[corpus]]\npath = "train.csv"\npositive = "Sport"\nsample = 16
    [[corpus]]\npath = "train.csv"\ntrain_per_class = 3
    [[corpus]]\npath = "sites.csv"\ngroup = "site"\ntest_groups = ["s0", "s2"]
    """
    cats, sport, scarce, sites = load_datasets(read_grid(grid(PARTS + sources)))
    original = dict(zip(*documents(), strict=True))
    assert {original[text] for text in cats.texts} == {"Nature/Cats", "Nature/Birds"}
    tops = sorted(original[text].split("/")[0] for text in sport.texts)
    assert tops == ["Machines"] * 4 + ["Nature"] * 4 + ["Sport"] * 8
    assert {(len(training), len(test)) for training, test in scarce.splits} == {(15, 30)}
    assert not any(np.intersect1d(*split).size for split in scarce.splits)
    assert [test.tolist() for _, test in sites.splits] == [[0, 3, 6, 9], [2, 5, 8, 11]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SMALL + "sizes = [10", "Unclosed array"),
        (SMALL + "leaners = []", "unknown field `leaners`"),
        (SMALL + 'selections = ["chy"]', "no feature selection called “chy”"),
        (SMALL + "sizes = [10]", "need a way to rank"),
        (SMALL + 'selections = ["ig"]\nsizes = [0]', r"sizes\[0\]"),
        (SMALL + "format = 2", "newer version"),
        (SMALL.replace("m-norm", "m-nrom"), "“nrom”"),
        (SMALL.replace("folds = 2", "folds = 50"), "at least 50 documents"),
        (SMALL + '[[corpus]]\npath = "missing.csv"', "missing.csv does not exist"),
        (SMALL + '[[corpus]]\npath = "train.csv"\nname = "b"\nlabel = "kind"', "Corpus “b”.*no column called “kind”"),
        (SMALL + '[[corpus]]\npath = "train.csv"\npositive = "Art"', "under the topic “Art”"),
        (PARTS, "names no corpus"),
    ],
    ids=lambda value: value if len(value) < 40 else "",
)
def test_a_mistake_is_reported_before_any_work(grid, run, tmp_path, text, cause):
    with pytest.raises(SidecatError, match=cause):
        run("experiment", grid(text))
    assert not (tmp_path / "grid-results").exists()


def test_a_folder_with_other_files_is_left_alone(grid, run, tmp_path):
    with pytest.raises(SidecatError, match="holds other files"):
        run("experiment", grid(SMALL), "--out", tmp_path)


def test_the_studies_are_sound_grids(outside_data):
    studies = {path.stem: read_grid(path, outside_data) for path in (REPOSITORY / "studies").glob("*.toml")}
    assert len(studies["chapter-5"].settings()) == 7 * 31 + 15
