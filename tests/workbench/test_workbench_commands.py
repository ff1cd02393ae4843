import json
import subprocess
import sys

import pytest

from sidecat.errors import SidecatError
from tests.rig.results import CATS, TEAM
from tests.rig.user import COMMAND
from tests.workbench.samples import documents, write_table


def paths(answers):
    return [[topic["path"] for topic in answer["topics"]] for answer in answers]


def test_train_evaluate_and_classify(run, ask, table, tmp_path):
    model, test = tmp_path / "m", write_table(tmp_path / "test.csv", *documents(8, seed=1))
    trained = ask("train", table, "--out", model)
    assert (trained["documents"], trained["topics"]) == (120, 7)
    found = ask("evaluate", model, test)
    assert min(found["accuracy"], found["micro_f1"], found["macro_f1"], found["hierarchical_f2"]) > 0.9
    assert "Machines › Cars" in run("evaluate", model, test, "--classes").stdout
    assert paths(ask("classify", "--model", model, "owl eggs", "jet pilot")) == [["Nature/Birds"], ["Machines/Planes"]]


def test_the_printed_recipe_trains_the_same_model(ask, table, tmp_path):
    recipe = ask("train", table, "--out", tmp_path / "a", "--recipe", "cats", "--selection", "chi2")["recipe"]
    ask("train", table, "--out", tmp_path / "b", *recipe.split())
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()


def test_a_model_cut_to_a_depth_is_measured_at_that_depth(ask, table, tmp_path):
    ask("train", table, "--out", tmp_path / "m", "--learner", "svm", "--depth", 1)
    assert ask("evaluate", tmp_path / "m", table)["accuracy"] == 1


def test_train_overwrites_nothing_unasked(run, table, tmp_path):
    (out := tmp_path / "m").write_text("precious")
    with pytest.raises(SidecatError, match="--force"):
        run("train", table, "--out", out)
    with pytest.raises(SidecatError, match="another name"):
        run("train", table, "--out", table, "--force")
    with pytest.raises(SidecatError, match="no column called “kind”"):
        run("train", table, "--out", out, "--force", "--label", "kind")
    assert out.read_text() == "precious"
    assert run("train", table, "--out", out, "--force", "--recipe", "cats").exit_code == 0


def test_classify_reads_a_stream_files_and_tables(run, ask, cats_model, table, tmp_path):
    classify = ("classify", "--model", cats_model)
    assert paths(ask(*classify, "-", stdin="\ufeffowl eggs\r\n\r\nunheardof")) == [["Nature/Birds"], []]
    (page := tmp_path / "a.html").write_text("<style>coach</style><h1>Leopard cubs</h1>")
    for options in (classify, ("classify",)):
        (answer,) = ask(*options, "--file", page, "--explain")
        assert answer["source"] == str(page)
        assert {word["word"] for word in answer["words"]} <= {"Leopard", "cubs"}
    rows = ask(*classify, "--file", table)
    assert (len(rows), rows[1]["source"], paths(rows)[1][0]) == (120, f"{table}:3", "Nature/Birds")
    assert run(*classify, "unheardof").stdout.startswith("Other (nearest: ")
    assert "because of: owl" in run(*classify, "--explain", "the owl").stdout


def test_labels_cannot_steer_the_terminal(run, tmp_path):
    table = write_table(tmp_path / "a.csv", ["owl", "jet"], ["\x1b[2Ja", "b\x07"])
    run("train", table, "--out", tmp_path / "m", "--learner", "svm")
    printed = (
        run("evaluate", tmp_path / "m", table, "--classes").output
        + run("classify", "--model", tmp_path / "m", "owl").output
    )
    assert "[2Ja" in printed
    assert not set(printed) & {"\x1b", "\x07"}


def test_a_stream_is_answered_before_it_ends(cats_model):
    words = [COMMAND, "classify", "--model", str(cats_model), "--json", "-"]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        print("owl eggs", file=process.stdin, flush=True)
        assert paths([json.loads(process.stdout.readline())]) == [["Nature/Birds"]]


def test_the_daemon_follows_the_choice_of_model_and_keeps_what_it_was_taught(user, ask, run, cats_model, monkeypatch):
    monkeypatch.setenv("SIDECAT_HOME", str(user.home.folder))
    daemon = user.start()
    daemon.call("POST", "/v1/own-topics", {"name": "Mine", "examples": [TEAM[0]]})

    def first_topics():
        return [
            found[0] for found in paths(daemon.call("POST", "/v1/sort", {"results": [CATS[0], TEAM[0]]})["results"])
        ]

    assert first_topics() == ["Science/Biology", "Mine"]
    (moved := user.folder / "mine.model").write_bytes(cats_model.read_bytes())
    used = ask("model", "use", moved)
    moved.unlink()
    assert first_topics() == ["Nature/Cats", "Mine"]
    assert daemon.call("GET", "/v1/status")["model"]["id"] == used["id"]
    assert "Machines/Planes" in daemon.call("GET", "/v1/topics")["stock"]
    assert [(each["name"], each["in_use"]) for each in ask("model", "list")] == [("shipped", False), ("mine", True)]
    assert paths(ask("classify", "owl eggs")) == [["Nature/Birds"]]
    with pytest.raises(SidecatError, match="in use"):
        run("model", "remove", "mine")

    ask("model", "reset")
    assert first_topics() == ["Science/Biology", "Mine"]
    ask("model", "use", "mine")
    assert first_topics() == ["Nature/Cats", "Mine"]
    ask("model", "reset")
    ask("model", "remove", "mine")
    assert len(ask("model", "list")) == 1


def test_a_bad_model_changes_nothing_and_a_lost_one_names_the_way_out(run, ask, table, cats_model, tmp_path):
    with pytest.raises(SidecatError, match="not a Sidecat model"):
        run("model", "use", table)
    assert [each["in_use"] for each in ask("model", "list")] == [True]
    ask("model", "use", cats_model)
    next(tmp_path.rglob("mine.*.model")).unlink()
    with pytest.raises(SidecatError, match="model reset"):
        run("classify", "owl")


def test_the_shipped_model_answers_without_the_workbenchs_libraries():
    script = (
        "import sys; from sidecat.cli import sidecat; sidecat(['classify', 'owls'], standalone_mode=False);"
        "import sidecat.server.worker; print({'sklearn', 'nltk'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout.endswith("set()\n")
