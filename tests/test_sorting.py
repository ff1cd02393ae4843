"""Topics, groups and the tree, with the shipped model."""

import json
import subprocess

import msgspec
import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as some
from scipy.cluster.hierarchy import fcluster, linkage

from sidecat.bundled import SHIPPED_MODEL
from sidecat.item import Item
from sidecat.jobs import finish
from sidecat.model.description import Thresholds
from sidecat.model.head import from_the_top_down
from sidecat.model.taxonomy import ROOT, Taxonomy, is_under
from sidecat.model.text import result_text
from sidecat.search.linkage import average_link
from sidecat.search.schema import Earlier, Result, SortRequest
from tests.rig.results import CARS, CATS, GIBBERISH, GUITARS, JAGUAR, SERVLETS, TEAM
from tests.rig.user import COMMAND, REPOSITORY

GERMAN = [
    {"title": "Jaguar Gebrauchtwagen kaufen", "snippet": "Gepflegte Gebrauchtwagen mit Garantie finden Sie bei uns im Autohaus."},
    {"title": "Der Jaguar im Regenwald", "snippet": "Die größte Raubkatze des Kontinents jagt nachts und lebt allein im Regenwald."},
    {"title": "Günstige Gebrauchtwagen von Jaguar", "snippet": "Jetzt im Autohaus einen geprüften Wagen mit Garantie sichern."},
    {"title": "Jaguar: Steckbrief der Raubkatze", "snippet": "Wo die Raubkatze lebt, was sie frisst und warum der Regenwald schwindet."},
]  # fmt: skip
EVERYTHING = [*CATS, *CARS, *TEAM, *GUITARS, *GIBBERISH, *SERVLETS, *GERMAN]


def sort(app, results, query="jaguar"):
    return finish(app.sort(SortRequest([Result(**result) for result in results], query)))


def paths(answer):
    return [[topic.path for topic in result.topics] for result in answer.results]


def every_row(rows):
    return [each for row in rows for each in (row, *every_row(row.children))]


def test_the_shipped_files_are_small_hold_no_pickle_and_follow_the_taxonomy(model):
    files = [path for path in SHIPPED_MODEL.rglob("*") if path.is_file()]
    assert max(sizes := [path.stat().st_size for path in files]) < 50_000_000 and sum(sizes) < 100_000_000
    assert {path.suffix for path in files} == {".json", ".npz", ".onnx", ".tsv"}
    assert all(array.dtype != object for path in SHIPPED_MODEL.rglob("*.npz") for array in np.load(path).values())
    listed = [line.split("\t")[0] for line in (REPOSITORY / "models/topics.tsv").read_text().splitlines()[1:]]
    assert model.topics.taxonomy.paths == listed


def test_a_parents_chance_is_shared_among_its_subtopics(model):
    (probabilities,) = finish(model.predict([Item("Violin lessons for children")])).topics
    for parent, children in model.topics.taxonomy.children.items():
        total = probabilities[children].sum()
        assert total <= 1.0001 if parent == ROOT else total == pytest.approx(probabilities[parent], abs=1e-5)


@pytest.mark.parametrize(
    ("probabilities", "filed"),
    [
        ([0.9, 0.8, 0.1, 0.1, 0.1], ["A/x"]),
        ([0.55, 0.5, 0.05, 0.45, 0.45], ["A/x", "B/z"]),
        ([0.6, 0.3, 0.3, 0.1, 0.1], ["A"]),
        ([0.2, 0.1, 0.1, 0.25, 0.25], []),
    ],
    ids=["one topic", "two", "stops at the parent", "Other"],
)
def test_filing(probabilities, filed):
    taxonomy = Taxonomy(["A/x", "A/y", "B/z"])
    assert [
        taxonomy.paths[n] for n in from_the_top_down(np.array(probabilities), taxonomy, Thresholds(0.3, 0.4, 0.35))
    ] == filed


def test_the_text_has_the_site_and_the_new_words_of_the_address():
    address = "https://user@www.Zoo.example:8080/wiki/big-cats/Jaguar_facts/2024/a1b2c3/index.html?id=7"
    assert result_text("Jaguar", "Spotted\n cat", address) == "Jaguar (zoo.example big cats facts) Spotted cat"


def test_context_does_not_swamp_the_one_odd_result(app):
    assert paths(sort(app, [*CATS, *CATS, GUITARS[0]]))[-1] == ["Arts/Music"]


def test_context_settles_a_result_that_says_little_by_itself(app):
    terse = {"title": "Jaguar XK specs"}
    alone, among_cars = sort(app, [terse], None).results[0], sort(app, [terse, *CARS], None).results[0]
    assert among_cars.best.path == "Recreation/Vehicles"
    assert among_cars.best != alone.best


def test_an_error_page_goes_to_other(app):
    answer = sort(app, JAGUAR + GIBBERISH)
    assert paths(answer)[-1] == [] and all(8 not in row.results for row in answer.tree)


def test_other_languages_are_filed_and_grouped_under_their_own_words(app):
    answer = sort(app, GERMAN)
    assert json.loads(msgspec.json.encode(answer.results[0]))["english"] is False
    assert paths(answer)[1] == paths(answer)[3] == ["Science/Biology"]
    assert [group.results for group in answer.groups] == [[0, 2], [1, 3]]
    assert "Gebrauchtwagen" in answer.groups[0].label


def test_average_link_agrees_with_scipy():
    for seed in range(20):
        points = np.random.default_rng(seed).normal(size=(60, 5)).astype(np.float32)
        points /= np.linalg.norm(points, axis=1, keepdims=True)
        theirs = fcluster(linkage(points, "average", "cosine"), 0.6, "distance")
        assert sorted(average_link(points @ points.T, 0.4, [])) == sorted(
            np.flatnonzero(theirs == n).tolist() for n in set(theirs)
        )


odd_results = some.fixed_dictionaries(
    {"title": some.text(), "snippet": some.none() | some.text(), "url": some.none() | some.text()}
)
result_lists = some.lists(some.sampled_from(EVERYTHING) | odd_results, max_size=25)
seeded = settings(
    max_examples=60, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)


@seeded
@given(result_lists, some.none() | some.text())
def test_every_count_is_true(app, results, query):
    answer = sort(app, results, query)
    for row in every_row(answer.tree):
        assert all(set(child.results) <= set(row.results) for child in row.children)
        if row.kind == "topic":
            filed = [n for n, own in enumerate(paths(answer)) if any(is_under(path, row.paths[-1]) for path in own)]
            assert row.results == filed
    for chip in answer.kinds:
        assert chip.results == [
            n for n, result in enumerate(answer.results) if chip.name in [k.name for k in result.kinds]
        ]
    assert all(result.kinds for result in answer.results)
    grouped = [index for group in answer.groups for index in group.results]
    assert len(grouped) == len(set(grouped))
    assert all(len(group.results) > 1 and group.label for group in answer.groups)
    assert len({group.label for group in answer.groups}) == len(answer.groups)


@seeded
@given(some.permutations(EVERYTHING), some.integers(3, 20))
def test_more_results_never_take_a_result_out_of_its_topic_or_group(app, results, first):
    before = sort(app, results[:first])
    label_of = {index: group.label for group in before.groups for index in group.results}
    known = [r | {"earlier": Earlier(before.results[n].stock, label_of.get(n))} for n, r in enumerate(results[:first])]
    after = sort(app, known + results[first:])
    for was, now in zip(paths(before), paths(after), strict=False):
        assert all(any(is_under(path, earlier) for path in now) for earlier in was)
    for group in before.groups:
        if len(group.results) < 0.8 * first:
            assert any(set(group.results) <= set(now.results) for now in after.groups)


@pytest.mark.parametrize(
    ("task", "floors", "ceilings"),
    [
        ("topics", {"top_level": 0.88, "subtopic": 0.78, "filing_precision": 0.86, "filing_recall": 0.91}, {"calibration_error": 0.05}),
        ("everyday", {"kind": 0.86, "pages_helped": 0.62, "row_precision": 0.82}, {"pages_misled": 0.25}),
        ("groups", {"ari_10": 0.7, "ari_30": 0.7, "ari_100": 0.7}, {"stray_share": 0.21}),
    ],
)  # fmt: skip
def test_accuracy_on_the_measuring_sets_has_not_slipped(outside_data, task, floors, ceilings):
    scorer = outside_data.parent / "tools" / "score.py"
    figures = json.loads(subprocess.run([scorer, task, "--command", COMMAND], capture_output=True, check=True).stdout)
    assert [name for name, floor in floors.items() if figures[name] < floor] == []
    assert [name for name, ceiling in ceilings.items() if figures[name] > ceiling] == []
