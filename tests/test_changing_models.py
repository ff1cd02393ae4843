"""A change of head or encoder loses nothing, and mixes nothing up."""

import copy
from dataclasses import replace

import msgspec
import pytest

from sidecat.app import App
from sidecat.item import Item
from sidecat.jobs import finish
from sidecat.model.encoder import Encoding
from sidecat.model.trained import model_file
from sidecat.model.trained.head import TrainedHead
from sidecat.pages.extraction import extract
from sidecat.pages.schema import Page, Source
from sidecat.store.visits import Period
from sidecat.workbench import TextClassifier
from tests.rig.articles import BAKING, plain_page
from tests.rig.results import CARS, CATS
from tests.test_released import RELEASED

OWN = RELEASED / "without-encoder.model"
# Its title says nothing of baking, so only the whole page can be filed rightly.
VAGUE = BAKING[0] | {"url": "https://notes.example/17", "title": "Jaguar leopard cubs"}


def opened(folder, model):
    finish((app := App(folder, model)).catch_up())
    return app


def stored(app):
    return [tuple(row) for row in app.database.read("SELECT topic, probabilities, vector FROM visits")]


@pytest.fixture
def own(model):
    return model.with_head("topic", TrainedHead(model_file.load(OWN), "own"))


def with_another_encoder(model):
    encoder = copy.copy(model.encoder)
    encoder.about = msgspec.structs.replace(encoder.about, id="another")
    encoder.encode = lambda *given: Encoding(-(found := model.encoder.encode(*given)).vectors, found.features)
    return replace(model, encoders=[encoder])


def test_going_to_another_head_and_back_changes_nothing(app, model, own, tmp_path):
    finish(app.assistant.learn(extract(Source(plain_page(VAGUE), VAGUE["url"])), None))
    before = stored(app)
    ((topic, _, vector),) = stored(opened(tmp_path, own))
    assert (topic, vector) == ("Nature/Cats", before[0][2])
    assert stored(App(tmp_path, model)) == before


@pytest.mark.parametrize("head", ["model", "own"])
def test_a_new_encoder_keeps_topics_corrections_and_the_profile(head, request, tmp_path):
    app = opened(tmp_path, request.getfixturevalue(head))
    finish(app.assistant.learn(extract(Source(plain_page(VAGUE), VAGUE["url"])), None))
    app.teaching.make_topic("Mine", [Item(**CARS[0])])
    finish(app.catch_up())
    before, later = stored(app), opened(tmp_path, with_another_encoder(app.model))
    assert stored(later)[0][:2] == before[0][:2]
    assert finish(later.history.sample()).titles == [VAGUE["title"]]
    assert finish(later.history.search("big cats", Period(), None))
    assert finish(later.filer.file([Item(**CARS[0] | {"url": "https://mirror.example/"})]))[0].topic == "Mine"


def test_an_own_topic_stays_apart_from_a_models_of_the_same_name(app, own, tmp_path):
    app.teaching.make_topic("Sport", [Item(**CATS[0])])
    later = opened(tmp_path, own)
    later.teaching.correct([Item(**CARS[0])], "Sport")
    assert [each.topic for each in finish(later.filer.file([Item(**CATS[0]), Item(**CARS[0])]))] == [
        "Sport (mine)",
        "Sport",
    ]
    later.teaching.remove_topic("Sport (mine)")
    assert [each.topic for each in later.feedback_store.everything().corrections] == ["Sport"]


def test_a_correction_captures_no_unrelated_text_in_a_language_that_only_the_own_model_reads(model, tmp_path):
    texts = {
        "Как испечь пирог с яблоками дома": "Еда",
        "Рецепт борща со свёклой и капустой": "Еда",
        "Сборная выиграла финал чемпионата по хоккею": "Спорт",
        "Тренер объявил состав команды на матч": "Спорт",
        "Новый телефон получил быстрый процессор": "Техника",
        "Обзор ноутбука с большим экраном": "Техника",
    }
    TextClassifier(recipe="cats").fit(list(texts) * 3, list(texts.values()) * 3).save(tmp_path / "m")
    app = opened(tmp_path, model.with_head("topic", TrainedHead(model_file.load(tmp_path / "m"), "own")))
    app.teaching.correct([(items := list(map(Item, texts)))[0]], "Спорт")
    finish(app.catch_up())
    assert [each.topic for each in finish(app.filer.file(items))] == ["Спорт", *list(texts.values())[1:]]


def test_an_own_models_probability_is_shown_as_it_is(own, tmp_path):
    page = finish(opened(tmp_path, own).assistant.categorise(Page(title="jaguar engine")))
    (probabilities,) = model_file.load(OWN).probabilities(["jaguar engine"])
    assert page.best.p == pytest.approx(probabilities[own.topics.taxonomy.number[page.best.path]], abs=0.001)


def test_using_a_model_again_mends_its_damaged_copy_and_shipped_is_a_name(user):
    user.ask("model", "use", OWN)
    (kept,) = (user.home.folder / "models").glob("*.model")
    kept.write_bytes(kept.read_bytes()[:100])
    assert (
        next(found["check"] for found in msgspec.json.decode(user.run("doctor", "--json").stdout) if not found["ok"])
        == "Model"
    )
    user.ask("model", "use", OWN)
    assert user.ask("classify", "leopard cubs")["best"]["path"] == "Nature/Cats"
    user.ask("model", "use", "shipped")
    assert user.ask("classify", "leopard cubs")["best"]["path"] == "Science/Biology"
