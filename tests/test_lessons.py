"""What the user teaches: how it applies, and how it is kept."""

import copy
import sqlite3
from contextlib import closing

import pytest

from sidecat.errors import SidecatError
from sidecat.search.schema import Result, SortRequest
from sidecat.search.sorter import Sorter
from sidecat.store import database
from sidecat.store.feedback import Correction, Lessons
from tests.rig.results import CARS, CATS, JAGUAR, TEAM


def sort(sorter, results):
    while sorter.personal.catch_up():
        pass
    return sorter.sort(SortRequest([Result(**result) for result in results], "jaguar"))


def firsts(sorter, results):
    return [result.topics[0].path if result.topics else "" for result in sort(sorter, results).results]


def move(sorter, result, topic, whole_site=False):
    return sorter.teaching.correct([Correction(topic=topic, whole_site=whole_site, **result)])


def test_a_correction_finds_its_result_under_another_address_or_none(sorter):
    move(sorter, CATS[0], "Games")
    tracked = {"title": "Untitled", "url": "http://www.wildcats.example/jaguar/?utm_source=x#top"}
    hidden = {"title": CATS[0]["title"].upper(), "site": "wildcats.example"}
    other_page = {"title": "Our football team's fixtures", "url": "https://wildcats.example/jaguar?id=2"}
    assert firsts(sorter, [tracked, hidden, other_page]) == ["Games", "Games", "Sports/Ball Sports"]


def test_it_leaves_the_other_senses_alone_and_takes_its_result_out_of_its_group(sorter):
    move(sorter, CARS[0], "")
    answer = sort(sorter, JAGUAR)
    assert [bool(answer.results[index].correction) for index in (0, 1, 2)] == [False, True, False]
    assert (answer.results[1].topics, answer.results[1].stock) == ([], ["Recreation/Vehicles"])
    assert all(1 not in group.results for group in answer.groups)


def test_the_later_correction_holds_and_undoing_it_restores_the_earlier(sorter):
    move(sorter, CATS[0], "Games")
    later = move(sorter, CATS[0], "News")
    assert firsts(sorter, CATS[:1]) == ["News"]
    sorter.store.remove_corrections(later)
    assert firsts(sorter, CATS[:1]) == ["Games"]


def test_a_results_own_correction_outranks_its_sites(sorter):
    neighbour = TEAM[0] | {"url": "https://wildcats.example/team"}
    move(sorter, CATS[0], "Games")
    move(sorter, neighbour, "News", whole_site=True)
    assert firsts(sorter, [CATS[0], CARS[0] | {"url": "https://wildcats.example/cars"}]) == ["Games", "News"]


def test_corrections_survive_a_model_upgrade(sorter):
    move(sorter, CATS[0], "Games")
    twin = CATS[0] | {"url": "https://mirror.example/"}
    assert firsts(sorter, [twin]) == ["Games"]
    upgraded = copy.copy(sorter.model)
    upgraded.encoder_id = "another"
    upgraded.read = lambda *texts, **options: (read := sorter.model.read(*texts, **options))._replace(
        vectors=-read.vectors
    )
    assert firsts(Sorter(upgraded, sorter.store), [CATS[0], twin, CARS[0]]) == ["Games", "Games", "Recreation/Vehicles"]


@pytest.mark.parametrize("name", ["", "a/b", "x" * 41, "science", "Other", "MINE"])
def test_a_topics_name_must_be_usable(sorter, name):
    sorter.teaching.make_topic("Mine", [])
    with pytest.raises(SidecatError):
        sorter.teaching.make_topic(name, [Correction(topic="", **CATS[0])])
    assert sorter.store.everything().corrections == []


@pytest.mark.parametrize("topic", ["/other", "a//b", "a/" * 5000 + "a"], ids=["rooted", "a gap", "endless"])
def test_an_import_with_a_malformed_path_adds_nothing(sorter, topic):
    with pytest.raises(SidecatError, match="not a topic's path"):
        sorter.teaching.take_in(Lessons(1, [Correction(topic=topic, **CATS[0])], ["Mine"], [], []))
    assert sorter.store.own_topics() == []


def test_only_a_confident_first_topic_mutes_and_never_a_whole_page(sorter):
    sorter.teaching.prefer("Sports", "muted")
    assert [result.muted for result in sort(sorter, [CATS[0], TEAM[0]]).results] == [None, "Sports"]
    assert [result.muted for result in sort(sorter, TEAM).results] == [None] * 3
    unsure = sort(sorter, [CATS[0], {"title": "Fantasy football board game"}]).results[1]
    assert unsure.muted is None


def test_a_pinned_subtopic_stands_at_the_top(sorter):
    sorter.teaching.prefer("Sports/Ball Sports", "pinned")
    names = [row.name for row in sort(sorter, JAGUAR).tree]
    assert names == ["Sports › Ball Sports", "Science › Biology", "Recreation › Vehicles"]


def test_a_migration_keeps_what_is_stored_and_a_failed_one_changes_nothing(sorter, monkeypatch):
    move(sorter, CATS[0], "Games")
    stored, released = sorter.store.database, database.MIGRATIONS
    stored.close()
    monkeypatch.setattr(database, "MIGRATIONS", [*released, ("DELETE FROM corrections", "NOT SQL")])
    with pytest.raises(SidecatError):
        sorter.store.everything()
    monkeypatch.setattr(database, "MIGRATIONS", [*released, ("CREATE TABLE later (x)",)])
    assert len(sorter.store.everything().corrections) == 1
    assert stored.read("PRAGMA user_version")[0][0] == len(released) + 1


@pytest.mark.parametrize("fault", ["damaged", "newer"])
def test_an_unusable_database_is_left_alone_and_searches_still_work(sorter, fault):
    path = sorter.store.database.path
    if fault == "damaged":
        path.write_bytes(b"rubbish" * 1000)
    else:
        with closing(sqlite3.connect(path)) as connection:
            connection.execute("PRAGMA user_version = 999")
    before = path.read_bytes()
    answer = sorter.sort(SortRequest([Result(**result) for result in JAGUAR]))
    assert (len(answer.tree), str(path) in answer.notice) == (3, True)
    with pytest.raises(SidecatError):
        move(sorter, CATS[0], "Games")
    assert path.read_bytes() == before
