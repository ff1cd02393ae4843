"""The interest profile: what it keeps, how it fades and how it forgets."""

import random
import sqlite3
import time

import pytest

from sidecat.errors import SidecatError
from sidecat.history.forgetting import Forget, forget
from sidecat.history.overview import overview
from sidecat.item import Item
from sidecat.jobs import finish
from sidecat.pages.extraction import extract
from sidecat.pages.schema import Choice, Link, LinksRequest, Page, PastPage, Source
from sidecat.store import visits
from sidecat.store.database import Database
from sidecat.store.feedback import FeedbackStore
from sidecat.store.migrations import MIGRATIONS
from sidecat.store.visits import Period, Row, VisitStore
from tests.rig.articles import ARTICLE, BAKING, CONTENT_LINKS, FOOD, FOOTBALL, MATCHES, OTHERS, plain_page

LINKS = [Link(url, text) for url, text in CONTENT_LINKS.items()]
DAY = 86400


def read(assistant, page, choice=None, extra=""):
    return finish(assistant.learn(extract(Source(plain_page(page, extra), page["url"])), choice))


def remember(assistant, pages, days_ago=0):
    when = int(time.time()) - days_ago * DAY
    return finish(assistant.learn_titles([PastPage(page["url"], page["title"], when) for page in pages])).added


def erase(assistant, what):
    return finish(assistant.history.forget(what, FeedbackStore(assistant.store.database))).forgotten


def for_you(assistant):
    answer = finish(assistant.suggest(LinksRequest(Page(ARTICLE, "The Daily"), LINKS)))
    return [LINKS[each.index].url for each in answer.for_you]


def search(assistant, query):
    return [visit.url for visit in finish(assistant.history.search(query, Period(), None))]


def kept(assistant, topic=None):
    return [visit.url for visit in assistant.store.newest(Period(), topic, 10_000)]


def test_a_page_is_kept_once_and_without_its_text(assistant):
    page = BAKING[0]
    for _ in range(2):
        assert read(assistant, page | {"url": page["url"] + "?utm_source=a&token=hidden"}) is None
    (visit,) = assistant.store.newest(Period(), None, 10)
    assert (visit.url, visit.title, visit.topic) == (page["url"], page["title"], "Home/Cooking")
    stored = assistant.store.database.path.read_bytes()
    assert b"Knead" not in stored and b"hidden" not in stored


def test_private_pages_are_skipped(assistant):
    assert "password" in read(assistant, BAKING[0], extra="<nav><input type=PASSWORD></nav>")
    assert "local" in read(assistant, BAKING[0] | {"url": "http://10.0.0.2/rye"})
    assert remember(assistant, [BAKING[0] | {"url": "https://mail.post.example/"}]) == 0
    assert not assistant.store.database.exists()


@pytest.mark.parametrize(("old", "new", "wanted"), [(BAKING, MATCHES, FOOTBALL), (MATCHES, BAKING, FOOD)])
def test_old_interests_fade(assistant, old, new, wanted):
    remember(assistant, old, days_ago=300)
    remember(assistant, new)
    assert set(for_you(assistant)) == set(wanted)


@pytest.mark.parametrize("followed", [FOOD, FOOTBALL])
def test_links_that_are_followed_rise_above_those_passed_over(assistant, followed):
    (passed,) = [links for links in (FOOD, FOOTBALL) if links is not followed]
    remember(assistant, BAKING + MATCHES)
    choice = Choice(BAKING[0]["url"], Link(*next(iter(followed.items()))), [Link(*link) for link in passed.items()])
    for number in range(8):
        read(assistant, {"url": f"https://news.example/{number}", "title": "Untitled", "text": ""}, choice)
    assert set(for_you(assistant)[:2]) == set(followed)
    erase(assistant, Forget(url=BAKING[0]["url"]))
    assert not finish(assistant.history.sample()).leaning.any()


def test_a_small_interest_is_served_beside_a_large_one(assistant):
    remember(assistant, [page | {"url": f"{page['url']}/{n}"} for page in BAKING for n in range(200)])
    remember(assistant, [page | {"url": f"{page['url']}/{n}"} for page in MATCHES for n in range(10)])
    offered = set(for_you(assistant))
    assert offered & set(FOOD) and offered & set(FOOTBALL) and not offered & set(OTHERS)


def test_reading_is_searched_by_meaning_and_by_its_words(assistant):
    foreign = {"url": "https://blatt.example/1", "title": "Warum die Ringe des Planeten verschwinden werden"}
    remember(assistant, [*BAKING, *MATCHES, foreign])
    assert search(assistant, "soccer")[0] in {page["url"] for page in MATCHES}
    assert search(assistant, "verschwinden")[0] == foreign["url"]


def test_a_correction_refiles_the_page_in_the_profile_until_it_is_undone(assistant, app):
    remember(assistant, BAKING)
    rye, brioche, muffins = (page["url"] for page in BAKING)
    site = app.teaching.correct([Item("", url=muffins)], "Arts", whole_site=True)
    page = app.teaching.correct([Item("", url=brioche)], "Science/Chemistry")
    assert (set(kept(assistant, "Arts")), kept(assistant, "Science")) == ({rye, muffins}, [brioche])
    app.teaching.undo(page)
    app.teaching.undo(site)
    assert finish(overview(assistant.store, Period())).counts == {"Home/Cooking": 3}


def test_the_stream_counts_every_page_once(assistant):
    for age, page in enumerate(BAKING + MATCHES):
        remember(assistant, [page], days_ago=age * 97)
    stream = finish(overview(assistant.store, Period())).stream
    assert len(stream) <= 60 and sum(sum(span.counts.values()) for span in stream) == 6
    assert (stream[0].counts, stream[-1].counts) == ({"Sports": 1}, {"Home": 1})


def test_what_is_forgotten_leaves_no_bytes_on_disk(assistant, tmp_path):
    (stored,) = finish(assistant.history.from_titles([("", "A title")]))
    chance = random.Random(0)
    sites = chance.choices(["gone.example", "sub.gone.example", "kept.example.org"], k=3000)
    rows = [
        Row(f"https://{site}/{chance.getrandbits(64)}", site.upper(), n + 1, *stored) for n, site in enumerate(sites)
    ]
    assistant.history.add(rows)
    assert erase(assistant, Forget(site="https://www.gone.example/a")) == 3000 - sites.count("kept.example.org")
    assert b"gone.example" not in b"".join(file.read_bytes() for file in tmp_path.glob("sidecat.db*")).lower()
    assert erase(assistant, Forget(since=100, until=200)) == sites[99:199].count("kept.example.org")
    assistant.history.add([Row("https://bygone.example/", "Another site", 5000, *stored)])
    assert erase(assistant, Forget(site="gone.example")) == 0
    erase(assistant, Forget(everything=True))
    assert b"example" not in assistant.store.database.path.read_bytes().lower()


@pytest.mark.parametrize(
    "what", [Forget(), Forget(site=""), Forget(url=""), Forget(site="com"), Forget(site="a.example", everything=True)]
)
def test_an_unclear_request_forgets_nothing(assistant, what):
    remember(assistant, BAKING)
    with pytest.raises(SidecatError):
        erase(assistant, what)
    assert len(kept(assistant)) == 3


def test_what_another_process_forgets_is_no_longer_used(assistant):
    remember(assistant, BAKING + MATCHES)
    assert set(FOOD) < set(for_you(assistant))
    other = Database(assistant.store.database.path)
    for site in ("oven.example", "crumbs.example"):
        finish(forget(VisitStore(other), FeedbackStore(other), Forget(site=site)))
    assert set(for_you(assistant)) == set(FOOTBALL)


def test_the_oldest_pages_make_room(assistant, monkeypatch):
    monkeypatch.setattr(visits, "MOST_VISITS", 3)
    remember(assistant, BAKING, days_ago=1)
    remember(assistant, MATCHES)
    assert set(kept(assistant)) == {page["url"] for page in MATCHES}


def test_a_database_from_before_the_profile_keeps_its_feedback(tmp_path):
    with sqlite3.connect(tmp_path / "old.db") as old:
        MIGRATIONS[0](old)
        old.executescript("INSERT INTO own_topics VALUES ('Mine'); PRAGMA user_version=1")
    database = Database(tmp_path / "old.db")
    assert (FeedbackStore(database).own_topics()[0].name, VisitStore(database).first_time()) == ("Mine", None)
