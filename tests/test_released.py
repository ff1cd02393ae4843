"""What users stored with release 0.1.0 opens whole."""

import json
import shutil
from pathlib import Path

import pytest

from sidecat.app import App
from sidecat.bookmarks.predictions import Predictions
from sidecat.bookmarks.tree import Node
from sidecat.item import Item
from sidecat.jobs import finish
from sidecat.store.spelling import Term
from sidecat.store.visits import Period
from tests.rig.articles import BAKING
from tests.rig.results import CATS, TEAM

RELEASED = Path(__file__).with_name("released")
LESSONS = json.loads((RELEASED / "lessons.json").read_bytes())
MET_AGAIN = [
    (Item(**CATS[0]), "News"),
    (Item("Other words", url="https://board.example/item?id=4"), "Arts/Music"),
    (Item("Owls at night", url="https://stadt.example/Brücken"), ""),
    (Item("Hidden address", site="Motor Weekly"), "Health"),
    (Item("Owls at night", url="https://whole.example/b"), "Society"),
    (Item(**TEAM[0] | {"url": "https://mirror.example/"}), "Touchdowns"),
]


def topics_when_met_again(user):
    app = App(user.home.folder)
    finish(app.catch_up())
    return [filing.topic for filing in finish(app.filer.file([item for item, _ in MET_AGAIN]))]


def test_the_database(user):
    user.home.create()
    shutil.copy(RELEASED / "sidecat.db", user.home.database)
    now = user.ask("corrections", "export")
    assert [each | {"facet": "topic"} for each in LESSONS["corrections"]] == now["corrections"]
    assert all(now[part] == LESSONS[part] for part in ("own_topics", "pinned", "muted"))
    assert user.ask("history", "export") == json.loads((RELEASED / "history.json").read_bytes())
    assert topics_when_met_again(user) == [topic for _, topic in MET_AGAIN]
    app = App(user.home.folder)
    assert finish(app.history.search("bread", Period(), None))[0].url in {page["url"] for page in BAKING}
    assert app.history.store.with_words([Term([BAKING[0]["title"].upper()], [])], 5)
    app.feedback_store.remove_corrections([LESSONS["corrections"][1]["id"]])
    assert topics_when_met_again(user)[0] == "Science/Biology", "the correction that it had overridden came back"


def test_exported_lessons(user):
    daemon = user.start()
    daemon.call("POST", "/v1/lessons", LESSONS)
    now = daemon.call("GET", "/v1/lessons")
    assert all(now[part] == LESSONS[part] for part in ("own_topics", "pinned", "muted"))
    assert topics_when_met_again(user) == [topic for _, topic in MET_AGAIN]


@pytest.mark.parametrize("name", ["with-encoder.model", "without-encoder.model"])
def test_trained_models_answer_as_they_did(user, name):
    wanted = json.loads((RELEASED / "model-answers.json").read_bytes())[name]
    lines = user.run("classify", "--json", "--model", RELEASED / name, *wanted).stdout.splitlines()
    assert [[answer["topics"], answer["best"]] for answer in map(json.loads, lines)] == list(wanted.values())


def test_bookmark_readings(app, monkeypatch):
    pages, predictions = [Node("", result["title"], result["url"]) for result in CATS[:3]], Predictions(app.filer)
    predictions.load(RELEASED / "bookmark-readings.npz")
    monkeypatch.setattr(app.model.encoder, "encode", None)
    finish(predictions.read(pages))
    assert predictions.topic(pages[0]) == "Science/Biology"
