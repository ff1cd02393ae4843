"""Forget finds what the user means, says what is left, and what it erased stays away."""

import resource
import signal
import sqlite3
import subprocess
import time

import pytest

from sidecat.history.forgetting import Forget, count
from sidecat.history.terms import terms_of
from sidecat.item import Item
from sidecat.jobs import finish
from sidecat.pages.extraction import extract
from sidecat.pages.schema import PastPage, Source
from sidecat.store import visits
from sidecat.store.database import Database
from sidecat.store.feedback import Change, Correction, Entries, FeedbackStore
from sidecat.store.migrations import MIGRATIONS
from sidecat.store.visits import Period, Row, VisitStore
from sidecat.urls import by_address

NOW = int(time.time())
RYE, MUFFINS, DERBY = "https://oven.example/rye", "https://sub.oven.example/muffins", "https://pitch.example/derby"


def take_in(app, urls, when=NOW - 60, **options):
    return finish(app.assistant.learn_titles([PastPage(url, f"Page {url[-3:]}", when) for url in urls], **options))


def forget(app, **what):
    return finish(app.history.forget(Forget(**what), app.feedback_store))


def kept(app):
    return {visit.url for visit in app.history.store.newest(Period(), None, 100)}


def test_an_address_is_found_as_the_browser_shows_it_and_a_public_suffix_is_no_site(app):
    hmrc, gov = "https://www.hmrc.gov.uk/tax", "https://www.gov.uk/visas"
    take_in(app, ["https://de.wiki.example/wiki/Abbr%C3%BCche", "https://xn--bcher-kva.example/a", hmrc, gov])
    take_in(app, ["https://shop.xn--bcher-kva.example/b"])
    assert count(app.history.store, app.feedback_store, Forget(site="gov.uk")).site == "www.gov.uk"
    for what in (
        {"url": "de.wiki.example/wiki/Abbrüche"},
        {"url": "bücher.example/a?ref=home"},
        {"site": "Bücher.example"},
        {"site": "www.gov.uk"},
    ):
        assert forget(app, **what).forgotten == 1, what
    assert kept(app) == {hmrc}


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("ПОГОДА москве", {1: True}),
        ("погода Москва", {1: False}),
        ("über", {2: True}),
        ("STRASSE", {3: True}),
        ("creme brulee", {4: True}),
        ("lodz kadikoy", {5: True}),
        ("京都ホテル", {6: True}),
    ],
)
def test_a_title_is_found_in_any_letter_case_without_accents_and_by_its_stems(app, query, found):
    titles = ["Погода в Москве", "x", "Die Straße", "Crème brûlée", "Łódź – Kadıköy", "京都の安いホテル"]
    pages = [PastPage(f"https://a.example/{'%C3%9Cber' if t == 'x' else n}", t, NOW) for n, t in enumerate(titles)]
    finish(app.assistant.learn_titles(pages))
    assert app.history.store.with_words(terms_of(query)[0], 10) == found


@pytest.mark.parametrize(
    ("what", "comes_in"),
    [
        ({"url": f"{RYE}?utm_source=a"}, {MUFFINS, DERBY, "https://oven.example/new"}),
        ({"site": "oven.example"}, {DERBY}),
        ({"since": NOW - 3600}, set()),
        ({"everything": True}, {"https://oven.example/new"}),
    ],
)
def test_an_import_brings_nothing_forgotten_back_unless_it_is_asked_to(app, what, comes_in):
    take_in(app, [RYE, MUFFINS, DERBY])
    gone = forget(app, **what).forgotten
    assert b"oven.example/rye" not in app.database.path.read_bytes()
    assert "url" in what or b"oven.example" not in app.database.path.read_bytes()
    assert take_in(app, [RYE, MUFFINS, DERBY], when=NOW - 7200).forgotten == gone
    take_in(app, ["https://oven.example/new"])
    assert kept(app) == comes_in
    take_in(app, [RYE], also_forgotten=True)
    assert RYE in kept(app)


def test_the_memory_of_forgetting_ends_when_no_import_could_reach_the_pages(app, monkeypatch):
    take_in(app, [RYE])
    forget(app, everything=True)
    monkeypatch.setattr(time, "time", lambda: NOW + 200 * 86400)
    take_in(app, [DERBY])
    assert app.database.read("SELECT * FROM forgotten") == []


def test_corrections_are_counted_left_or_erased(app):
    take_in(app, [RYE, DERBY])
    hidden_address = Item("Page rye", site="Oven")
    app.teaching.correct([Item("Rye", url=f"{RYE}?ref=home"), hidden_address, Item("Derby", url=DERBY)], "Games")
    assert count(app.history.store, app.feedback_store, Forget(url=RYE)).corrections == 2
    assert forget(app, url=RYE).corrections_left == 2
    assert forget(app, site="oven.example", corrections=True).corrections_erased == 2
    assert b"oven" not in app.database.path.read_bytes().lower()
    rye, derby = finish(app.filer.file([Item("Rye", url=RYE), Item("Derby", url=DERBY)]))
    assert not rye.taught and derby.taught


def store_pages(user, urls):
    database, nothing = Database(user.home.database), (visits.StoredTopics("", "", b""), visits.StoredVector("", b""))
    VisitStore(database).add([Row(url, "A title " * 40, NOW, *nothing) for url in urls])
    database.close()


def test_the_command_says_what_is_left(user):
    store_pages(user, [RYE])
    correction = Correction("Rye", url=RYE, topic="Games")
    FeedbackStore(Database(user.home.database)).apply(Change(Entries(), Entries([correction])))
    assert "forget --site oven.example" in user.run("forget", "oven.example").stdout
    assert "Corrections left, each with its address and title: 1" in user.run("forget", "--all").stdout
    assert user.ask("forget", "--all", "--corrections")["corrections_erased"] == 1
    assert b"oven.example" not in user.home.database.read_bytes()


@pytest.mark.parametrize(("room", "said", "left"), [(0, "Nothing was forgotten", 1), (0.5, "Pages forgotten: 1.", 0)])
def test_on_a_full_disk_it_says_what_changed(user, room, said, left):
    store_pages(user, [RYE, *(f"{DERBY}/{number}" for number in range(2000))])
    # Deleting the first row writes only near the start of the file. Rewriting needs all of it.
    limit = int(user.home.database.stat().st_size * room)

    def fill_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))

    command = [user.command, "forget", RYE]
    done = subprocess.run(command, env=user.environment, preexec_fn=fill_disk, capture_output=True, text=True)
    assert done.returncode != 0 and said in done.stderr and ("left as it is" in done.stderr) == bool(left)
    assert user.ask("forget", RYE)["forgotten"] == left


def test_rows_of_the_first_release_all_stay_and_match_their_pages(app):
    """It stored `?state=CA` and `#/guide` without those parts, and took two spellings for two pages."""
    parks, guide, spellings = "https://parks.example/list", "https://app.example/", ["?a=1&b=2", "?b=2&a=1"]
    old = [parks, guide, *(RYE + query for query in spellings), "https://form.example/done?ssn=1"]
    app.database.path.parent.mkdir(exist_ok=True)
    with sqlite3.connect(app.database.path) as connection:
        for migrate in MIGRATIONS[:2]:
            migrate(connection)
        connection.executemany(
            "INSERT INTO visits VALUES (NULL, ?1, '', ?1, 'Page =CA', 9, '', '', x'', '', x'', NULL, NULL)", zip(old)
        )
        columns = "identity, topic, taxonomy, whole_site, title, snippet, url, created"
        connection.execute(f"INSERT INTO corrections ({columns}) VALUES ('', 'Games', '', 0, 'CA', '', ?, '')", [parks])
        connection.execute("PRAGMA user_version = 2")
    connection.close()
    assert kept(app) == set(old)
    assert app.history.store.ids_of([by_address(f"{parks}?state=CA"), by_address(f"{parks}?page=2")]).keys() == {
        by_address(f"{parks}?state=CA")
    }
    filed = finish(app.filer.file([Item(state, url=f"{parks}?state={state}") for state in ("CA", "TX")]))
    assert [filing.taught["topic"].by if filing.taught else None for filing in filed] == ["page", None]

    finish(app.assistant.learn(extract(Source("<title>Page =CA</title>", f"{parks}?state=CA")), None))
    assert kept(app) == {f"{parks}?state=CA", *old[1:]}
    named = [f"{parks}?state=TX", f"{guide}#/guide", old[2], f"{old[4]}&token=a"]
    assert [forget(app, url=url).forgotten for url in named] == [0, 1, 2, 1]


@pytest.mark.parametrize(
    ("markup", "counts"),
    [
        ('<form style="display: none"><input type="password"></form>', False),
        ('<dialog><input type="password"></dialog><div class="modal"><input type="password"></div>', False),
        ('<dialog open><input type="password"></dialog>', True),
        ('<form hidden><input type="password"></form><input type="password" class="hide-caret">', True),
    ],
)
def test_only_a_password_field_that_shows_counts(markup, counts):
    assert extract(Source(f"<h1>A thread</h1>{markup}"), with_links=False).has_password == counts
