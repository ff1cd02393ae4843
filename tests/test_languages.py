"""Languages other than English, with the shipped model."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from tokenizers import Tokenizer

from sidecat.app import App
from sidecat.bookmarks.predictions import Predictions
from sidecat.bookmarks.tree import Node
from sidecat.filing.explain import explain
from sidecat.item import Item
from sidecat.jobs import finish
from sidecat.model.encoder import Encoder, Network
from sidecat.model.language import language_of
from sidecat.model.model import Model
from sidecat.model.tokens import token_reader
from sidecat.pages.schema import Extract, Link, LinksRequest, Page
from sidecat.search.phrases import stems_in, tokens_of
from sidecat.search.schema import Result, SortRequest
from sidecat.store.visits import Period
from tests.rig.faults import megabytes
from tests.rig.results import CATS
from tests.rig.user import REPOSITORY
from tests.rig.waiting import until

TRANSLATIONS = REPOSITORY / "models" / "translations"
RELEASED = Path(__file__).with_name("released")
# How to bake an apple cake.
CAKE = {
    "de": "Apfelkuchen backen: ein einfaches Rezept mit Zimt und Butter",
    "fr": "Gâteau aux pommes : une recette facile à la cannelle et au beurre",
    "es": "Tarta de manzana: una receta fácil con canela y mantequilla",
    "pt": "Bolo de maçã: uma receita fácil com canela e manteiga",
    "it": "Torta di mele: una ricetta facile con cannella e burro",
    "nl": "Appeltaart bakken: een makkelijk recept met kaneel en boter",
    "pl": "Ciasto z jabłkami: łatwy przepis z cynamonem i masłem",
    "tr": "Elmalı kek: tarçınlı ve tereyağlı kolay bir tarif",
    "ru": "Яблочный пирог: простой рецепт с корицей и маслом",
    "ja": "りんごケーキの焼き方：シナモンとバターの簡単レシピ",
    "zh": "苹果蛋糕的做法：肉桂黄油简单食谱",
    "ko": "사과 케이크 굽는 법: 계피와 버터를 넣은 쉬운 레시피",
    "ar": "كعكة التفاح: وصفة سهلة بالقرفة والزبدة",
}
FINNISH = ["Omenapiirakka on helppo leipoa, ja se maistuu kaikille", "Näin teet hyvän omenapiirakan kotona itse"]


def sort(app, titles, query=None):
    return finish(app.sort(SortRequest([Result(title) for title in titles], query)))


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Creamy mushroom risotto recipe", "en"),
        ("Kindergeld beantragen", "de"),
        ("Nachrichten", "de"),
        ("Kimi Räikkönen wins in Austin", "en"),
        ("Panthera onca", None),
        ("π", None),
        ("404", None),
        ("Як приготувати борщ", "uk"),
        ("قیمت دلار امروز", "fa"),
        ("Hur man bakar kanelbullar", "sv"),
        ("Mae'r tywydd yn braf ac mae hi wedi bod yn gynnes", "cy"),
        ("iPhone 15 Pro の価格と発売日", "ja"),
        ("天気予報", "ja"),
        ("東京大学", "ja"),
        ("天气预报", "zh"),
        ("天氣預報", "zh"),
        ("อาหารไทย", "th"),
    ],
)
def test_short_texts_are_told(text, language):
    assert language_of(Item(text)) == language


def test_each_language_is_filed_by_itself_and_lies_near_the_english(app):
    items = list(map(Item, ["Apple cake: an easy recipe with cinnamon and butter", *CAKE.values(), CATS[0]["title"]]))
    filed = finish(app.filer.file(items))[1:-1]
    assert [each.language for each in filed] == list(CAKE)
    assert sum(each.topic == "Home/Cooking" for each in filed) >= len(CAKE) - 2
    english, *foreign, cat = finish(app.model.predict(items)).vectors
    assert np.median(foreign @ english) > app.model.encoder.about.likeness.related > max(foreign @ cat)


def test_a_mixed_page_has_chips_and_sets_aside_what_cannot_be_read(app):
    german = [CAKE["de"], "Die besten Kuchen aus dem Ofen, mit Äpfeln und Streuseln"]
    answer = sort(app, [*german, CAKE["fr"], *FINNISH])
    assert [(chip.name, chip.results) for chip in answer.languages] == [("de", [0, 1]), ("fi", [3, 4])]
    assert [bool(result.topics) for result in answer.results] == [True, True, True, False, False]
    assert (answer.tree[-1].name, answer.tree[-1].results) == ("Other languages", [3, 4])
    assert sort(app, [*german * 4, CAKE["fr"]]).languages == []


@pytest.mark.parametrize(
    ("language", "text", "telling"),
    [
        ("de", "Oder bitte nicht: Gebrauchtwagen günstig kaufen", ["Gebrauchtwagen"]),
        ("fr", "L'assurance d'un locataire", ["assurance", "locataire"]),
        ("tr", "Kapadokya'da balon", ["Kapadokya", "balon"]),
        ("ja", "賃貸マンションの家賃について", ["賃貸", "マンション", "家賃"]),
        ("ja", "中古車の販売店とネコ科の生息地", ["中古車", "販売店", "ネコ科", "生息地"]),
        ("ja", "南アメリカの家電新製品", ["南アメリカ", "家電", "新製品"]),
        ("zh", "二手房的价格和時刻表", ["二手房", "价格", "時刻表"]),
        ("ko", "아파트를 찾습니다", ["아파트"]),
        ("ko", "배숙을 만드는 방법", ["배숙", "만드는"]),
        ("ar", "التهاب وجفاف", ["التهاب", "جفاف"]),
        ("ar", "وجبات", ["وجبات"]),
    ],
)
def test_labels_are_made_of_whole_words_that_say_something(language, text, telling):
    assert [word for word in tokens_of(text, language) if stems_in(word, language)] == telling


def test_a_russian_label_has_the_form_that_opens_a_title(app):
    archery = ["Стрельба из лука для начинающих", "Блочный лук для стрельбы", "Секция стрельбы из лука в Москве"]
    cooking = ["Маринованный лук: рецепт закуски", "Жареный лук: простой рецепт", "Печёный лук: рецепт в духовке"]
    assert "Стрельба" in [group.label for group in sort(app, [*archery, *cooking], "лук").groups]


def test_a_joined_particle_makes_no_other_word():
    assert stems_in("치료는 맹장염을", "ko") == stems_in("치료 맹장염", "ko")


@pytest.mark.parametrize("language", ["ja", "zh"])
def test_why_names_words_where_there_are_no_spaces(model, language):
    words = [each.word for each in explain(model, Item(CAKE[language]), "Home/Cooking").words]
    assert words
    assert set(words) <= set(tokens_of(CAKE[language], language))


def test_a_correction_reaches_a_like_page_in_its_language(app):
    app.teaching.correct([Item(CAKE["ru"])], "Health/Nutrition")
    finish(app.catch_up())
    alike, unlike = finish(
        app.filer.file([Item("Простой рецепт яблочного пирога с корицей"), Item("Расписание поездов")])
    )
    assert (alike.topic, unlike.correction) == ("Health/Nutrition", None)


def test_an_encoder_is_loaded_when_needed_and_let_go_when_idle(model, tmp_path):
    english, multilingual = encoders = [Encoder(each.folder) for each in model.encoders]
    app = App(tmp_path, Model(encoders, model.heads))
    # The query alone would pass for Dutch.
    sort(app, ["The forces that hold molecules together, and how they work"], "van der waals")
    assert english.is_loaded and not multilingual.is_loaded
    hasty = Encoder(english.folder, idle_seconds=0.05)
    before = hasty.encode(["owls"], remember=False).vectors
    until(lambda: not hasty.is_loaded)
    assert (hasty.encode(["owls"]).vectors == before).all()


def test_the_multilingual_tokens_are_those_of_the_whole_vocabulary(model):
    described = (model.encoders[1].folder / "tokenizer.json").read_text("utf-8")
    ids_of, whole = token_reader(described), Tokenizer.from_str(described)
    texts = [line for path in TRANSLATIONS.glob("*.tsv") for line in path.read_text("utf-8").splitlines()[:40]]
    texts += ["", " ", "<s>", "ሰላም ዓለም abc𠀀𠀁x", "猫" * 600, "a " * 300]
    assert len(texts) > 500
    assert list(map(ids_of, texts)) == [whole.encode(text).ids for text in texts]


def test_a_mapped_network_is_the_one_that_own_models_copy(model):
    for encoder in model.encoders:
        tokenizer = (encoder.folder / "tokenizer.json").read_text("utf-8")
        whole = Network((encoder.folder / "network.onnx").read_bytes(), tokenizer, ["vector"])
        assert (encoder.encode(["Jaguar 2024"], remember=False).vectors == whole.run(["Jaguar 2024"])).all()


def test_a_foreign_result_keeps_an_english_users_daemon_under_250_mb(user):
    daemon = user.start()
    results = [*CATS, {"title": "Der Jaguar ist die größte Katze Amerikas und lebt im Regenwald"}]
    last = daemon.call("POST", "/v1/sort", {"query": "jaguar", "results": results})["results"][-1]
    assert (last["language"], last["best"]["path"].partition("/")[0]) == ("de", "Science")
    assert megabytes(daemon, "VmHWM") < 250


def test_foreign_pages_and_corrections_that_the_release_stored_are_read_again(tmp_path):
    (app := App(tmp_path)).database.close()
    with closing(sqlite3.connect(shutil.copy(RELEASED / "sidecat.db", app.home.database))) as stored, stored:
        emptied, misread, kept = (id_ for (id_,) in stored.execute("SELECT id FROM visits LIMIT 3").fetchall())
        stored.execute(
            "UPDATE visits SET title = ?, topic = '', vector = zeroblob(256) WHERE id = ?", [CAKE["ru"], emptied]
        )
        stored.execute("UPDATE visits SET title = 'Wohnung mieten', topic = 'Health' WHERE id = ?", [misread])
        stored.execute("UPDATE corrections SET title = ?, snippet = '' WHERE topic = 'Arts/Music'", [CAKE["de"]])
        (vector,) = stored.execute("SELECT vector FROM visits WHERE id = ?", [kept]).fetchone()
    finish(app.catch_up())
    rows = {row["id"]: row for row in app.database.read("SELECT * FROM visits")}
    assert rows[emptied]["topic"] == "Home/Cooking" and rows[misread]["topic"] != "Health"
    assert rows[kept]["vector"] == vector, "an English page keeps what was made of its whole text"
    assert CAKE["ru"] in [visit.title for visit in finish(app.history.search("apple pie", Period(), None))]
    assert finish(app.filer.file([Item(CAKE["de"], url="https://board.example/other")]))[0].topic == "Arts/Music"


def test_a_foreign_bookmark_that_the_release_had_read_is_read_again(app, tmp_path):
    (first := Predictions(app.filer)).load(RELEASED / "bookmark-readings.npz")
    finish(first.read(pages := [Node("", CAKE["de"], "https://kuchen.example/")]))
    first.save(file := tmp_path / "readings.npz", pages)
    with np.load(RELEASED / "bookmark-readings.npz") as released, np.load(file) as saved:
        old = dict(released) | {"keys": saved["keys"], "rows": released["rows"][:1]}
    np.savez(file, **old)
    (second := Predictions(app.filer)).load(file)
    finish(second.read(pages))
    assert second.topic(pages[0]) == "Home/Cooking"


def test_cars_that_are_split_between_shopping_and_recreation_get_a_row(app):
    results = [
        "Der Jaguar (Panthera onca) ist eine Art aus der Familie der Katzen und in Südamerika verbreitet",
        "Jaguar Deutschland: Entdecken Sie unsere Limousinen und Sportwagen, und vereinbaren Sie eine Probefahrt",
        "Jaguare: Die größte Raubkatze Südamerikas ist durch die Abholzung des Regenwaldes bedroht",
        "Jaguar Gebrauchtwagen kaufen: günstige Angebote für Gebrauchtwagen und Neuwagen vom Händler",
        "Jaguar im Tierlexikon: Wo lebt die Großkatze, was frisst sie und wie zieht sie ihre Jungen auf?",
        "Jaguar F-Pace im Test. Motor, Verbrauch und Fahrwerk: So fährt sich das britische SUV mit 400 PS",
        "Jaguar I-Pace: Reichweite, Daten, Preis. Wie weit kommt das Elektroauto mit einer Ladung?",
    ]
    assert [row.results for row in sort(app, results, "Jaguar").tree] == [[0, 2, 4], [1, 3, 5, 6]]


def test_foreign_links_that_act_or_are_small_print_are_not_offered(app):
    texts = ["Выйти", "Отписаться от рассылки", "ログアウト", "Sepete ekle", "前の記事", "Política de privacidad"]
    texts += ["Завершить сеанс", "Выйти из профиля (Иван)", "Abmelden (Anna)", "Sitzung beenden", "Sair da conta"]
    texts += ["Выход в открытый космос", "Impressum richtig erstellen"]
    links = [Link(f"https://daily.example/{number}", text, wanted=0.9) for number, text in enumerate(texts)]
    answer = finish(app.assistant.assist(Extract(Page(title="Чёрная дыра"), links, False, ""), personal=False))
    assert [link.text for link in answer.links] == texts[-2:]


def test_of_many_links_only_a_shortlist_is_encoded_and_it_serves_page_and_reader(app, monkeypatch):
    texts = [*(f"Parish council minutes {number}" for number in range(200)), "Homemade bread", "Telescope mirrors"]
    links = [Link(f"https://daily.example/{number}", text, wanted=0.9) for number, text in enumerate(texts)]
    visited = [Page(title=f"How to bake {bread}") for bread in ("rye bread", "a baguette", "dinner rolls")]
    encoded, encode = [], app.model.encoder.encode
    monkeypatch.setattr(app.model.encoder, "encode", lambda some, keep: encoded.extend(some) or encode(some, keep))
    answer = finish(app.assistant.suggest(LinksRequest(Page(title="Astronomy from your garden"), links, visited)))
    assert (answer.read_next[0].index, answer.for_you[0].index) == (201, 200) and len(encoded) < 70
