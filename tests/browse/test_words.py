"""Finding a page again by a word that stood in it."""

import pytest

from sidecat.history.forgetting import Forget
from sidecat.item import Item
from sidecat.jobs import finish
from sidecat.pages.extraction import extract
from sidecat.pages.schema import Source
from sidecat.store.spelling import Term
from sidecat.store.visits import Period, Row, StoredTopics, StoredVector
from sidecat.store.words import remember
from tests.rig.articles import BAKING, MATCHES, plain_page

RARE = "Quillfeather"


def read(app, page, sentence, remember_words=True):
    page = page | {"text": f"{page['text']} {sentence}"}
    finish(app.assistant.learn(extract(Source(plain_page(page), page["url"])), None, remember_words))


def passages(app, query):
    return {match.url: match.passage for match in finish(app.history.search(query, Period(), None)) if match.passage}


def on_disk(app):
    return app.database.path.read_bytes().lower()


@pytest.mark.parametrize(
    ("sentence", "query", "marked"),
    [
        (f"The {RARE} mills grind it.", "the quillfeather MILL", [RARE, "mills"]),
        ("Ein Gruß aus dem Café Müller.", "cafe muller", ["Café", "Müller"]),
        ("Der Laden an der Straße.", "STRASSE", ["Straße"]),
        ("Der Laden an der Strasse.", "Straße", ["Strasse"]),
        ("Его любит и ёжик.", "Ежик", ["ёжик"]),
        ("Его любит и ежик.", "ёжик", ["ежик"]),
        ("Ψήνεται στην Αθήνα.", "ΑΘΗΝΑ", ["Αθήνα"]),
        ("Этот хлеб пекут в Ярославле.", "ЯРОСЛАВЛЬ", ["Ярославле"]),
        ("Его подают с борщом и кашей.", "борщ", ["борщом"]),
        ("このパンは東京の小さな店で焼かれます。", "東京", ["東京"]),
        ("이 빵은 서울에서 굽습니다.", "서울", ["서울"]),
        ("يخبز هذا بالقاهرة كل يوم", "القاهرة", ["بالقاهرة"]),
        ("يباع في الإسكندرية مع الأرز", "اسكندريه الارز", ["الإسكندرية", "الأرز"]),
        ("Une belle présentation.", "présentation", ["présentation"]),
        ("Les gâteaux aux œufs de l’enfance.", "gateau oeufs d'enfance", ["gâteaux", "œufs", "enfance"]),
        ("Für Mannschaften aus Köln.", "die Mannschaft in Koeln", ["Mannschaften", "Köln"]),
        ("Z kiełbasą we Wrocławiu.", "kiełbasa wroclaw", ["kiełbasą", "Wrocławiu"]),
        ("Kadıköy'de IŞIKLI otellerde.", "KADIKÖY ışıklı otel", ["Kadıköy", "IŞIKLI", "otellerde"]),
        ("Подают без рыбы.", "рыба", ["рыбы"]),
        ("嵐山には古いホテルがある。", "ホテルと嵐山", ["嵐山", "ホテル"]),
        ("加入花椒，再放豆腐。", "豆腐花椒", ["花椒", "豆腐"]),
        ("두부와 함께 먹습니다.", "두부를", ["두부"]),
    ],
)
def test_a_word_is_found_with_its_passage(app, sentence, query, marked):
    read(app, BAKING[0], sentence)
    read(app, MATCHES[0], "")
    ((url, passage),) = passages(app, query).items()
    assert (url, passage[1::2]) == (BAKING[0]["url"], marked) and sentence.rstrip(".。") in "".join(passage)


def test_vowel_signs_and_widths_do_not_count_and_a_name_is_not_cut_short(app):
    read(app, BAKING[0], "مُسْتَشْفَى ＪＲ ｶﾞｲﾄﾞ redirect")
    assert [bool(passages(app, query)) for query in ("مستشفى", "jr", "ガイド", "Redis")] == [True, True, True, False]


@pytest.mark.parametrize("query", ['"', "a OR", "text:*", "NEAR(", "- ^", "\x00"])
def test_a_query_stays_text(app, query):
    read(app, BAKING[0], RARE)
    assert passages(app, f"{query} zzzz") == passages(app, "?!") == {}


def test_words_are_kept_only_when_asked_for(app):
    read(app, BAKING[0], RARE, remember_words=False)
    assert b"quillf" not in on_disk(app)


@pytest.mark.parametrize("how", ["the page", "its site", "all words"])
def test_erased_words_leave_no_bytes(app, how):
    for page, word in zip([*BAKING, *MATCHES], [RARE, "Aa", "Bb", "Zwiebelturm"], strict=False):
        read(app, page, word)
    read(app, BAKING[0], f"{RARE} again")
    assert b"uillf" in on_disk(app)
    if how == "all words":
        assert finish(app.history.words.erase()) == 4
        assert len(app.history.store.newest(Period(), None, 10)) == 4
    else:
        what = Forget(url=BAKING[0]["url"]) if how == "the page" else Forget(site=BAKING[0]["url"])
        finish(app.history.forget(what, app.feedback_store))
    assert b"uillf" not in on_disk(app)
    assert bool(passages(app, "zwiebelturm")) == (how != "all words")


def store_many(app):
    """Two eras' worth, on 40 sites, of which one has ten pages. Their addresses come in no order."""
    app.history.store.add([])
    app.database.read("INSERT INTO sqlite_sequence VALUES ('visits', 7700)")
    nothing = StoredTopics("", "", b""), StoredVector("", b"")
    sites = ["gone" if number % 100 == 0 and number < 1000 else f"kept{number % 39}" for number in range(1100)]
    rows = [
        Row(f"https://{site}.example/{n * 7919 % 1103}", "A title", 9, *nothing, text=f"bread {site}word{n} " * 9)
        for n, site in enumerate(sites)
    ]
    return app.history.store.add(rows)


def test_forgetting_rebuilds_only_its_own_shards_in_steps_and_is_finished_later_if_cut_short(app):
    ids = store_many(app)
    app.database.read("INSERT INTO first_hand VALUES (?, '', '', x'', NULL)", ids[1])
    schema = "SELECT name, sql FROM sqlite_master ORDER BY name"
    before = app.database.read(schema)
    steps = app.history.forget(Forget(site="gone.example"), app.feedback_store)
    next(steps)
    assert b"gone.example" not in on_disk(app) and b"goneword" in on_disk(app)
    assert app.history.words.count() == 1090 and not passages(app, "goneword900")
    steps.close()
    assert len(list(app.history.words.purge())) == 1
    assert b"goneword" not in on_disk(app) and len(app.history.words.matching([Term(["bread"], [])])) == 1090
    assert app.database.read(schema) == before and app.database.read("SELECT * FROM first_hand")

    # No id is given twice, or the words of a forgotten page could pass for a new one's.
    next(app.history.forget(Forget(url=f"https://kept7.example/{1099 * 7919 % 1103}"), app.feedback_store))
    read(app, BAKING[0], "")
    assert app.database.read("SELECT id FROM visits WHERE id >= ?", ids[-1])[0][0] == ids[-1] + 1


def test_a_page_fits_a_query_alike_in_any_shard(app):
    first, *_, last = store_many(app)
    with app.database.transaction() as connection:
        for id_, site in connection.execute("SELECT id, site FROM visits WHERE id = ? OR id > ?", [first, last - 200]):
            remember(connection, id_, site, "kestrel bread " * 9)
    fits = app.history.words.matching([Term(["kestrel"], [])])
    assert fits[first] == pytest.approx(fits[last], abs=0.02)


def test_of_too_many_matches_the_newest_are_weighed(app, monkeypatch):
    ids = store_many(app)
    monkeypatch.setattr("sidecat.store.words._MOST_WEIGHED", 700)
    assert sorted(app.history.words.matching([Term(["bread"], [])])) == ids[-700:]


def test_results_that_were_read_are_known_by_address_or_by_title_and_site(app):
    page = BAKING[0]
    read(app, page, "")
    results = [
        Item("", url=f"{page['url']}?utm_source=x"),
        Item(page["title"], site="Oven"),
        Item(page["title"], site="Else"),
    ]
    assert list(map(bool, app.history.store.times_read(results))) == [True, True, False]
