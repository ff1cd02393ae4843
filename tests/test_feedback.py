"""What the user teaches: how it applies, how it is undone, and how it is kept."""

import json
import sqlite3
from contextlib import closing

import pytest
from msgspec.structs import replace

from sidecat.app import App
from sidecat.bookmarks.plan import Scope
from sidecat.bookmarks.planner import make_plan
from sidecat.bookmarks.predictions import Predictions
from sidecat.bookmarks.tree import Node
from sidecat.errors import SidecatError
from sidecat.filing.schema import Lessons
from sidecat.item import Item
from sidecat.jobs import finish
from sidecat.pages.schema import Page
from sidecat.search.schema import Result, SortRequest
from sidecat.store import database
from sidecat.store.feedback import Correction
from tests.rig.results import CARS, CATS, JAGUAR, TEAM

TWIN = CATS[0] | {"url": "https://mirror.example/"}


def sort(app, results):
    finish(app.catch_up())
    return finish(app.sort(SortRequest([Result(**result) for result in results], "jaguar")))


def firsts(app, results):
    return [result.topic for result in sort(app, results).results]


def move(app, result, label, **how):
    return app.teaching.correct([Item(**result)], label, **how)


def exported(app):
    return Lessons.of(app.feedback_store.everything())


def test_a_correction_finds_its_result_under_another_address_or_none(app):
    move(app, CATS[0], "Games")
    tracked = {"title": "Untitled", "url": "http://www.wildcats.example/jaguar/?utm_source=x#top"}
    hidden = [{"title": CATS[0]["title"].upper(), "site": site} for site in ("wildcats.example", "Wild Cats")]
    other_page = {"title": "Our football team's fixtures", "url": "https://wildcats.example/jaguar?id=2"}
    answer = sort(app, [tracked, *hidden, other_page])
    assert [result.taught["topic"].by for result in answer.results[:3]] == ["page"] * 3
    assert [result.topic for result in answer.results] == ["Games", "Games", "Games", "Sports/Ball Sports"]


def test_a_correction_in_the_sidebar_reaches_the_popup(app):
    move(app, {"title": "Item four", "url": "https://board.example/item?id=4&ref=home"}, "Games")
    page = finish(app.assistant.categorise(Page("https://board.example/item?id=4&ref=home", "A thread", "Owls hunt")))
    assert (page.topic, page.taught["topic"].by) == ("Games", "page")


@pytest.mark.parametrize(
    ("taught", "met"),
    [
        ({"url": "https://en.wikipedia.org/wiki/Owl"}, {"site": "Wikipedia"}),
        ({"url": "https://www.nytimes.com/a"}, {"site": "The New York Times"}),
        ({"site": "Reddit · r/cats"}, {"url": "https://www.reddit.com/r/cars"}),
    ],
)
def test_a_whole_sites_correction_reaches_results_that_show_only_its_name(app, taught, met):
    move(app, {"title": "Owls"} | taught, "Games", whole_site=True)
    elsewhere = {"title": CARS[1]["title"], "site": "Motor Weekly"}
    assert firsts(app, [{"title": CARS[0]["title"]} | met, elsewhere]) == ["Games", "Recreation/Vehicles"]


def test_it_leaves_the_other_senses_alone_and_takes_its_result_out_of_its_group(app):
    move(app, CARS[0], "")
    answer = sort(app, JAGUAR)
    assert [bool(answer.results[index].correction) for index in (0, 1, 2)] == [False, True, False]
    assert (answer.results[1].topics, answer.results[1].stock) == ([], ["Recreation/Vehicles"])
    assert all(1 not in group.results for group in answer.groups)
    assert answer.tree[-1].name == "Other" and 1 in answer.tree[-1].results


def test_a_like_result_says_where_its_topic_came_from_and_can_be_left_out(app):
    move(app, CATS[0], "Games")
    origin = sort(app, [TWIN]).results[0].taught["topic"]
    assert (origin.by, origin.title) == ("likeness", CATS[0]["title"])
    move(app, TWIN, None)
    assert firsts(app, [CATS[0], TWIN]) == ["Games", "Science/Biology"]


def test_a_kind_is_corrected_apart_from_the_topic_and_not_for_like_results(app):
    move(app, CATS[0], "Games")
    move(app, CATS[0], "Code", facet="kind")
    answer = sort(app, [CATS[0], TWIN, *CARS])
    assert [(r.topic, r.kinds[0].name == "Code") for r in answer.results[:2]] == [("Games", True), ("Games", False)]
    assert ("Code", [0]) in [(chip.name, chip.results) for chip in answer.kinds]
    with pytest.raises(SidecatError, match="no kind called"):
        move(app, CATS[0], "Games", facet="kind")


def test_removing_a_correction_goes_back_to_the_model_and_not_to_an_earlier_one(app):
    move(app, CATS[0], "Games")
    (later,) = move(app, CATS[0], "News").added.corrections
    assert firsts(app, CATS[:1]) == ["News"]
    app.feedback_store.remove_corrections([later.id])
    assert firsts(app, CATS[:1]) == ["Science/Biology"]


ACTIONS = {
    "the same correction again": lambda app: move(app, CATS[0], "Games"),
    "another correction": lambda app: move(app, CATS[0], "News"),
    "its whole site": lambda app: move(app, CATS[0], "News", whole_site=True),
    "removal": lambda app: app.feedback_store.remove_corrections([1]),
    "a mute over a pin": lambda app: app.teaching.prefer("Sports", "muted"),
    "unpinning": lambda app: app.teaching.prefer("Sports", None),
    "a new topic": lambda app: app.teaching.make_topic("Spotted", [Item(**CATS[0])]),
    "renaming": lambda app: app.teaching.rename_topic("Mine", "Ours"),
    "deleting a topic": lambda app: app.teaching.remove_topic("Mine"),
    "an import": lambda app: app.teaching.take_in(
        Lessons(1, [Correction(**CATS[0], topic="New", created="2999")], ["New"], ["New"], [])
    )[0],
}


@pytest.mark.parametrize("action", ACTIONS.values(), ids=ACTIONS)
def test_undo_restores_exactly_the_state_before(app, action):
    move(app, CATS[0], "Games")
    app.teaching.make_topic("Mine", [Item(**CARS[0])])
    app.teaching.make_topic("Later", [])
    for topic in ("Sports", "Mine", "Arts"):
        app.teaching.prefer(topic, "pinned")
    before = exported(app)
    change = action(app)
    assert exported(app) != before
    app.teaching.undo(change)
    assert exported(app) == before


def test_an_undo_that_would_lose_something_later_is_refused(app):
    first, made = move(app, CATS[0], "Games"), app.teaching.make_topic("Mine", [])
    removal = app.feedback_store.remove_corrections([first.added.corrections[0].id])
    move(app, CATS[0], "Mine")
    before = exported(app)
    for stale in (first, removal, made):
        with pytest.raises(SidecatError, match="since"):
            app.teaching.undo(stale)
    assert exported(app) == before


def test_importing_an_older_export_keeps_what_is_newer(app):
    move(app, CATS[0], "Games")
    (gone,) = move(app, CARS[0], "Arts").added.corrections
    app.teaching.prefer("Sports", "pinned")
    older = exported(app)
    app.feedback_store.remove_corrections([gone.id])
    move(app, CATS[0], "News")
    app.teaching.prefer("Sports", "muted")
    change, kept_newer = app.teaching.take_in(older)
    assert (firsts(app, [CATS[0], CARS[0]]), exported(app).muted) == (["News", "Arts"], ["Sports"])
    assert (len(change.added.corrections), kept_newer) == (1, 2)


def test_a_results_own_correction_outranks_its_sites(app):
    move(app, CATS[0], "Games")
    move(app, TEAM[0] | {"url": "https://wildcats.example/team"}, "News", whole_site=True)
    assert firsts(app, [CATS[0], CARS[0] | {"url": "https://wildcats.example/cars"}]) == ["Games", "News"]


def test_bookmarks_follow_corrections_and_own_topics(app):
    pages = [Node(f"p{n}", result["title"], result["url"]) for n, result in enumerate([*CATS[:3], *CARS[:3], TEAM[0]])]
    app.teaching.make_topic("Garage", [Item(**result) for result in CARS])
    move(app, TEAM[0], "Games/Gambling")
    own = [Node("bets", "Gambling", children=[]), Node("cars", "Cars", children=[replace(pages[3], id="copy")])]
    plan = finish(make_plan([Node("root", children=[*own, *pages], role="unfiled")], Scope(), Predictions(app.filer)))
    titles = {folder.id: folder.title for folder in plan.folders} | {folder.id: folder.title for folder in own}
    went = {each.id: titles[each.to] for each in plan.moves}
    assert [went[page.id] for page in pages[3:]] == ["Garage"] * 3 + ["Gambling"]


@pytest.mark.parametrize("name", ["", "a/b", "x" * 41, "science", "Other", "MINE"])
def test_a_topics_name_must_be_usable(app, name):
    app.teaching.make_topic("Mine", [])
    with pytest.raises(SidecatError):
        app.teaching.make_topic(name, [Item(**CATS[0])])
    assert exported(app).corrections == []


@pytest.mark.parametrize("topic", ["/other", "a//b", "a/" * 5000 + "a"], ids=["rooted", "a gap", "endless"])
def test_an_import_with_a_malformed_path_adds_nothing(app, topic):
    with pytest.raises(SidecatError, match="not a topic's path"):
        app.teaching.take_in(Lessons(1, [Correction(topic=topic, **CATS[0])], ["Mine"], [], []))
    assert exported(app).own_topics == []


def test_a_pinned_subtopic_stands_at_the_top(app):
    app.teaching.prefer("Sports/Ball Sports", "pinned")
    names = [row.name for row in sort(app, JAGUAR).tree]
    assert names == ["Sports › Ball Sports", "Science › Biology", "Recreation › Vehicles"]


def test_a_migration_keeps_what_is_stored_and_a_failed_one_changes_nothing(app, monkeypatch):
    def failing(connection):
        connection.execute("DELETE FROM corrections")
        connection.execute("NOT SQL")

    move(app, CATS[0], "Games")
    app.database.close()
    released = database.MIGRATIONS
    monkeypatch.setattr(database, "MIGRATIONS", [*released, failing])
    with pytest.raises(SidecatError):
        exported(app)
    monkeypatch.setattr(database, "MIGRATIONS", [*released, lambda it: it.execute("CREATE TABLE later (x)")])
    assert len(exported(app).corrections) == 1
    assert app.database.read("PRAGMA user_version")[0][0] == len(released) + 1


@pytest.mark.parametrize("fault", ["damaged", "newer"])
def test_an_unusable_database_is_left_alone_and_filing_goes_on_with_a_warning(user, fault):
    user.home.create()
    path = user.home.database
    if fault == "damaged":
        path.write_bytes(b"rubbish" * 1000)
    else:
        with closing(sqlite3.connect(path)) as connection:
            connection.execute("PRAGMA user_version = 999")
    before, app = path.read_bytes(), App(user.home.folder)
    answer = finish(app.sort(SortRequest([Result(**result) for result in JAGUAR])))
    assert (len(answer.tree), str(path) in answer.notice) == (3, True)
    with pytest.raises(SidecatError):
        move(app, CATS[0], "Games")
    classified = user.run("classify", "--json", "Owls hunt mice at night")
    assert json.loads(classified.stdout)["topics"] and str(path) in classified.stderr
    assert path.read_bytes() == before


@pytest.mark.parametrize("fate", ["moved aside", "deleted"])
def test_a_database_that_is_taken_away_is_let_go(app, fate):
    move(app, CATS[0], "Games")
    assert firsts(app, CATS[:1]) == ["Games"]
    path = app.database.path
    path.rename(path.with_name("aside")) if fate == "moved aside" else path.unlink()
    assert firsts(app, CATS[:1]) == ["Science/Biology"]
    move(app, CARS[0], "News")
    assert [each.topic for each in exported(App(path.parent)).corrections] == ["News"]
