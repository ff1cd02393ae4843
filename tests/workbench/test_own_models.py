"""Own models at work: Other, `model add`, tables written back, and honest figures."""

import csv
import json
import random
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from python_calamine import CalamineWorkbook

from sidecat.app import App
from sidecat.cli import sidecat
from sidecat.errors import SidecatError
from sidecat.item import Item
from sidecat.jobs import finish
from sidecat.search.schema import Result, SortRequest
from sidecat.search.sorting import sort
from sidecat.workbench import TextClassifier, read_corpus
from sidecat.workbench.passages import encoded
from tests.workbench.samples import documents, write_table

AILMENTS = {
    "Heart": [
        "Beta blockers after a myocardial infarction lower mortality in older patients",
        "Atrial fibrillation: symptoms, stroke risk and anticoagulant treatment",
        "Coronary artery disease and angina in patients with high blood pressure",
        "Heart failure with reduced ejection fraction: diagnosis and therapy",
        "Aortic valve stenosis and the timing of cardiac surgery",
        "Ventricular arrhythmia and sudden cardiac arrest in cardiomyopathy",
    ],
    "N/A": [
        "Inhaled steroids for the treatment of asthma in children",
        "Chronic obstructive pulmonary disease: symptoms and oxygen therapy",
        "Antibiotics for patients with community-acquired pneumonia",
        "Lung function and breathlessness in pulmonary fibrosis",
        "Acute bronchitis and a persistent cough: diagnosis and treatment",
        "Tuberculosis of the lungs and drug resistance in patients",
    ],
}
ANGINA, ASTHMA = "Treating angina and coronary heart disease", "Asthma symptoms and inhaler treatment for the lungs"
UNLIKE = ["Two-bedroom flats to rent in Leeds", "Premier League football scores and fixtures", "", "?!"]


@pytest.fixture(scope="module")
def medical(tmp_path_factory):
    folder = tmp_path_factory.mktemp("medical")
    labels = [label for label, texts in AILMENTS.items() for _ in texts]
    table = write_table(folder / "train.csv", [text for texts in AILMENTS.values() for text in texts], labels)
    done = CliRunner().invoke(sidecat, ["train", str(table), "--out", str(folder / "medical.model")])
    assert f"Read 12 documents from {table}: text from “text”, labels from “label”." in done.stdout
    assert "Held-out estimate: accuracy" in done.stdout
    return folder / "medical.model"


def topics(home, texts):
    app = App(home)
    return [[topic.path for topic in filed.topics] for filed in finish(app.filer.file(list(map(Item, texts))))]


def test_unlike_and_empty_texts_are_other(ask, medical, tmp_path):
    answers = ask("classify", "--model", medical, ANGINA, ASTHMA, *UNLIKE)
    assert [[topic["path"] for topic in answer["topics"]] for answer in answers] == [["Heart"], ["N/A"], [], [], [], []]
    assert list(TextClassifier.load(medical).predict([ASTHMA, *UNLIKE])) == ["N/A", *["Other"] * 4]
    ask("--home", tmp_path, "model", "use", medical)
    assert topics(tmp_path, [ANGINA, *UNLIKE]) == [["Heart"], [], [], [], []]
    corpus = read_corpus(medical.with_name("train.csv"))
    assert "Other" not in TextClassifier(never_other=True).fit(corpus.texts, corpus.labels).predict(UNLIKE)


def test_an_added_model_speaks_only_of_its_own_subject(ask, medical, tmp_path):
    texts = [ANGINA, ASTHMA, *UNLIKE[:2], "Chocolate chip biscuits recipe"]
    stock, home = topics(tmp_path, texts), ("--home", tmp_path, "model")
    ask(*home, "add", medical)
    assert topics(tmp_path, texts) == [["Heart", *stock[0]], ["N∕A", *stock[1]], *stock[2:]]
    assert [(each["in_use"], each["added"]) for each in ask(*home, "list")] == [(True, False), (False, True)]
    ask(*home, "remove", "medical")
    assert topics(tmp_path, texts) == stock


@pytest.mark.parametrize(
    ("chances", "filed"),
    [
        ({"Heart": 0.45, "Science": 0.4}, ["Heart", "Science"]),
        ({"Heart": 0.42, "Science": 0.48}, ["Heart", "Science"]),
        ({"Heart": 0.2, "Science": 0.16}, ["Science"]),
    ],
)
def test_added_topics_and_stock_ones_do_not_vie_for_an_unsure_result(
    ask, medical, tmp_path, monkeypatch, chances, filed
):
    ask("--home", tmp_path, "model", "add", medical)
    filer = App(tmp_path).filer
    head = filer.model.topics
    row = np.array([chances.get(path, 0) for path in head.taxonomy.paths], np.float32)
    monkeypatch.setattr(head, "predict_proba", lambda batch: np.tile(row, (len(batch.texts), 1)))
    answer = finish(sort(filer, SortRequest(results=[Result(ANGINA), Result(f"{ANGINA} at home")])))
    assert [[topic.path for topic in result.topics] for result in answer.results] == [filed, filed]


def test_a_model_without_vectors_is_added_by_its_keywords(ask, tmp_path):
    ask("--home", tmp_path, "model", "add", Path(__file__).with_name("format-1.model"))
    near, far = topics(tmp_path, ["The leopard, a spotted predator of the rainforest", "Mortgage rates at full speed"])
    assert near[0] == "Nature/Cats" and not any(path.startswith(("Nature", "Machines")) for path in far)


def test_the_first_format_of_the_choice_still_opens(ask, medical, tmp_path):
    ask("--home", tmp_path, "model", "use", medical)
    (kept,) = (tmp_path / "models").glob("*.model")
    kept.with_name("in-use.json").write_text(json.dumps({"format": 1, "file": kept.name}))
    assert topics(tmp_path, [ANGINA]) == [["Heart"]]


def test_a_table_is_written_back_as_text(run, medical, tmp_path):
    (table := tmp_path / "new.csv").write_text(f"id;text;label;note\n007;{ANGINA};;=1+1\n008;;x;-5\n")
    classify = ("classify", "--model", medical, "--file", table, "--out")
    run(*classify, out := tmp_path / "out.csv")
    header, first, second = csv.reader(out.read_text().splitlines(), delimiter=";")
    assert header == ["id", "text", "label", "note", "predicted_label", "predicted_confidence"]
    assert first[:5] == ["007", ANGINA, "", "'=1+1", "Heart"] and 0.5 < float(first[5]) <= 1
    assert second == ["008", "", "x", "-5", "Other", ""]
    run(*classify, book := tmp_path / "out.xlsx")
    assert CalamineWorkbook.from_path(book).get_sheet_by_index(0, load_merged_cells=False).to_python()[1][:4] == [
        "007",
        ANGINA,
        "",
        "=1+1",
    ]
    for path, more, cause in ((out, (), "--force"), (table, ("--force",), "never overwritten")):
        with pytest.raises(SidecatError, match=cause):
            run(*classify, path, *more)


def test_evaluate_writes_its_mistakes_and_knows_its_training_rows(run, medical, tmp_path):
    test = write_table(tmp_path / "test.csv", [AILMENTS["Heart"][0], ANGINA, ASTHMA], ["Heart", "N/A", "N/A"])
    done = run("evaluate", medical, test, "--errors", errors := tmp_path / "errors.csv")
    assert "1 of the 3 were training documents" in done.stderr and "accuracy is 0.500" in done.stderr
    assert "By level" not in done.stdout and "N/A → Heart" in done.stdout
    (wrong,) = csv.DictReader(errors.read_text("utf-8-sig").splitlines())
    assert list(wrong.values())[:4] == [f"{test}:3", ANGINA, "N/A", "Heart"]


def test_the_encoder_reads_past_a_long_opening():
    opening = "Sent from the mail server of the university by way of the usual relay, with the usual headers. " * 3
    texts = [opening + " ".join(texts[at:] + texts[:at]) for texts in AILMENTS.values() for at in range(6)]
    fitted = TextClassifier(representation="encoder").fit(texts, ["Heart"] * 6 + ["Lungs"] * 6)
    assert list(fitted.predict([opening + f"{text}. " * 8 for text in (ANGINA, ASTHMA)])) == ["Heart", "Lungs"]


@pytest.mark.parametrize(("is_titled", "passages"), [(True, 1), (False, 4)])
def test_a_large_corpus_is_read_in_passages_only_where_that_pays(is_titled, passages):
    filler = "Sent from the mail server of the university by way of the usual relay, with the usual headers. " * 7
    bodies = {" ".join(texts[at:] + texts[:at]): (label,) for label, texts in AILMENTS.items() for at in range(6)}
    texts = [body + filler if is_titled else filler + body for body in bodies]
    encoder, vectors = encoded(texts * 90, list(bodies.values()) * 90)
    assert encoder.passages == passages
    assert vectors[-len(texts) :].tolist() == encoder.vectors(texts).tolist()


def test_the_estimate_is_not_fooled_by_copies(ask, tmp_path):
    texts, labels = documents()
    random.Random(0).shuffle(labels)
    table = write_table(tmp_path / "noise.csv", texts * 3, labels * 3)
    estimate = ask("train", table, "--out", tmp_path / "m", "--learner", "knn")["estimate"]
    assert estimate["low"] < estimate["accuracy"] < 0.35
