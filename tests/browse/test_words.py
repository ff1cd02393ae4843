"""Finding a page again by a word that stood in it."""

import pytest

from sidecat.history.forgetting import Forget
from sidecat.item import Item
from sidecat.jobs import finish
from sidecat.pages.extraction import extract
from sidecat.pages.schema import Source
from sidecat.store.visits import Period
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
        ("Этот хлеб пекут в Ярославле.", "ЯРОСЛАВЛЬ", ["Ярославле"]),
        ("Его подают с борщом и кашей.", "борщ", ["борщом"]),
        ("このパンは東京の小さな店で焼かれます。", "東京", ["東京"]),
        ("이 빵은 서울에서 굽습니다.", "서울", ["서울"]),
        ("يخبز هذا بالقاهرة كل يوم", "القاهرة", ["بالقاهرة"]),
    ],
)
def test_a_word_is_found_with_its_passage(app, sentence, query, marked):
    read(app, BAKING[0], sentence)
    read(app, MATCHES[0], "")
    ((url, passage),) = passages(app, query).items()
    assert (url, passage[1::2]) == (BAKING[0]["url"], marked) and sentence.rstrip(".。") in "".join(passage)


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
        assert app.history.words.erase() == 4
        assert len(app.history.store.newest(Period(), None, 10)) == 4
    else:
        what = Forget(url=BAKING[0]["url"]) if how == "the page" else Forget(site=BAKING[0]["url"])
        app.history.forget(what, app.feedback_store)
    assert b"uillf" not in on_disk(app)
    assert bool(passages(app, "zwiebelturm")) == (how != "all words")


def test_results_that_were_read_are_known_by_address_or_by_title_and_site(app):
    page = BAKING[0]
    read(app, page, "")
    results = [
        Item("", url=f"{page['url']}?utm_source=x"),
        Item(page["title"], site="Oven"),
        Item(page["title"], site="Else"),
    ]
    assert list(map(bool, app.history.store.times_read(results))) == [True, True, False]
