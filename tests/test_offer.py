"""What the sidebar offers on an everyday search: kinds, sites, only the rows that are right, and muting."""

import pytest

from sidecat.item import Item
from sidecat.jobs import finish
from sidecat.search.rows import Row, worth_offering
from sidecat.search.schema import Result, SortRequest
from tests.rig.results import CATS, GUITARS, JAGUAR, MANY_SUBJECTS
from tests.test_sorting import every_row

# Model-written, on sites that the model has never met unless they are well known.
TABLETS = [
    ("Shops", "https://www.inkwelldepot.example/products/sketchpad-pro-12", "SketchPad Pro 12 Drawing Tablet | Inkwell Depot", "$189.00. In stock. Free shipping on orders over $50. Battery-free pen with 8192 pressure levels. Add to cart."),
    ("Forums", "https://forum.pixelpushers.example/threads/which-tablet.48213/", "Which drawing tablet should I get? | Pixel Pushers Forum", "Mar 3, 2024 — Hi all, I'm a beginner and my old tablet died. Anyone tried the cheap ones? Thanks in advance ... 14 replies"),
    ("Shops", "https://www.bestbuy.com/site/drawing-tablets/pcmcat1.c?id=pcmcat1", "Drawing Tablets - Best Buy", "Shop Best Buy for drawing tablets. Find low everyday prices and buy online for delivery or in-store pick-up."),
    ("Reviews", "https://gearverdict.example/best-drawing-tablets", "The 7 Best Drawing Tablets of 2025, Tested and Reviewed", "We tested 23 drawing tablets for pen feel and value. Our top pick is the best for most artists, and we have a budget pick."),
    ("Forums", "https://www.reddit.com/r/DigitalArt/comments/1abcde/tablet_for_a_beginner/", "Drawing tablet for a beginner? : r/DigitalArt", "I have been drawing on paper for years and want to go digital. What do you all use?"),
    ("Shops", "https://www.amazon.com/Graphics-Drawing-Tablet/dp/B07ABCDEFG", "Amazon.com: Graphics Drawing Tablet, 10x6 Inch", "Buy Graphics Drawing Tablet with battery-free stylus: Graphics Tablets - FREE DELIVERY possible on eligible purchases."),
    ("Forums", "https://old.reddit.com/r/wacom/comments/2bcdef/tablet_pen_lag/", "My drawing tablet's pen lags : r/wacom", "Since the last driver update my pen lags. Has anyone else had this?"),
    ("Forums", "https://www.reddit.com/r/learnart/comments/3cdefg/screen_or_not/", "Drawing tablet with a screen or not? : r/learnart", "Is a screen worth the money? I can't decide."),
]  # fmt: skip
PAGE = [Result(title, snippet, url) for _, url, title, snippet in TABLETS]
SHOPS, FORUMS = [0, 2, 5], [1, 4, 6, 7]


def sort(app, results=PAGE, query="drawing tablet", **more):
    return finish(app.sort(SortRequest(results, query, **more)))


def chips(some):
    return {chip.name: chip.results for chip in some}


def test_a_page_on_one_subject_is_split_by_kind_and_site(app):
    answer = sort(app)
    assert [result.kinds[0].name for result in answer.results] == [kind for kind, *_ in TABLETS]
    assert (chips(answer.kinds), chips(answer.sites)) == ({"Shops": SHOPS, "Forums": FORUMS}, {"reddit.com": [4, 6, 7]})
    assert not [row.name for row in every_row(answer.tree) if row.name.startswith("Shopping")]


def test_kinds_are_told_from_a_sites_name_and_the_text(app):
    names = ["Inkwell Depot", "Pixel Pushers", "Best Buy", "Gear Verdict", "Reddit · r/DigitalArt", "Amazon.com"]
    hidden = [Item(result.title, result.snippet, site=name) for result, name in zip(PAGE, names, strict=False)]
    assert [filing.kinds[0].name for filing in finish(app.filer.file(hidden))] == [kind for kind, *_ in TABLETS[:6]]


def test_a_topic_that_covers_the_page_is_named_and_gets_no_row(app):
    answer = sort(app, [Result(**result) for result in CATS], "jaguar")
    assert answer.about == "Science/Biology"
    assert not [row for row in every_row(answer.tree) if row.kind == "topic"]


def test_the_one_odd_sense_gets_its_row(app):
    answer = sort(app, [Result(**result) for result in [*CATS, GUITARS[0]]], "jaguar")
    assert (["Arts", "Arts/Music"], [len(CATS)]) in [(row.paths, row.results) for row in answer.tree]


@pytest.mark.parametrize(
    ("rows", "offered"),
    [
        ([("A", range(9), 1), ("B", [9], 0.5)], []),
        ([("A", range(5), 0.9), ("A/x", range(4), 0.8), ("B", [6, 7], 0.5)], ["A/x"]),
        ([("A", range(9), 1), ("A/x", [3], 0.95)], []),
        ([("A", [0, 1], 0.3), ("B", [2, 3], 0.5), ("C", [4, 5], 0.4)], ["B"]),
    ],
    ids=["nearly all, and one misfiled", "repeats its parent", "no sense of its own", "only the best of the doubtful"],
)
def test_rows_that_are_not_offered(rows, offered):
    candidates = [Row("topic", label, list(results), chance, False) for label, results, chance in rows]
    assert [row.label for row in worth_offering(candidates, 10, is_foreign=False)] == offered


@pytest.mark.parametrize(("chances", "offered"), [((0.65, 0.9), ["B"]), ((0.3, 0.65), [])])
def test_a_foreign_page_gets_only_surer_rows(chances, offered):
    candidates = [Row("kind", "A", [0, 1], chances[0], False), Row("kind", "B", [2, 3], chances[1], False)]
    assert [row.label for row in worth_offering(candidates, 10, is_foreign=True)] == offered


def test_what_is_selected_stays_on_offer(app):
    assert "Reviews" not in chips(sort(app).kinds)
    assert chips(sort(app, selected=["Reviews"]).kinds)["Reviews"] == [3]


def test_many_results_fold_their_small_rows_together(app):
    tree = sort(app, [Result(**result) for result in MANY_SUBJECTS], None).tree
    assert tree[-1].kind == "more" and len(every_row(tree[:-1])) < 10
    assert tree[-1].results == sorted({index for row in tree[-1].children for index in row.results})


@pytest.mark.parametrize(
    ("facet", "name", "folded"),
    [("kind", "Forums", FORUMS), ("site", "reddit.com", [4, 6, 7]), ("topic", "Shopping", SHOPS)],
)
def test_muting_folds_all_that_it_names_and_no_row_counts_them(app, facet, name, folded):
    app.teaching.prefer(name, "muted", facet)
    answer = sort(app)
    (muted,) = answer.muted
    assert muted.results == [index for index, result in enumerate(answer.results) if result.muted == name]
    assert set(folded) <= set(muted.results) and len(muted.results) <= len(folded) + 1
    offered = [*answer.kinds, *answer.sites, *every_row(answer.tree)]
    assert not {index for each in offered for index in each.results}.intersection(muted.results)


def test_a_muted_topic_folds_its_whole_row_but_never_the_whole_page(app):
    results = [Result(**result) for result in JAGUAR]
    (row,) = [row for row in sort(app, results, "jaguar").tree if row.paths[0] == "Sports"]
    app.teaching.prefer("Sports", "muted")
    assert sort(app, results, "jaguar").muted[0].results == row.results
    assert sort(app, [results[index] for index in row.results], "jaguar").muted == []


def test_a_pinned_site_gets_a_chip_and_is_never_folded(app):
    app.teaching.prefer("www.bestbuy.com", "pinned", "site")
    app.teaching.prefer("Shops", "muted", "kind")
    answer = sort(app)
    assert (answer.sites[0].name, answer.sites[0].results, answer.muted[0].results) == ("bestbuy.com", [2], [0, 5])


def test_the_row_that_a_result_is_moved_to_grows_and_gets_no_twin(app):
    results = [Result(**result) for result in JAGUAR]
    app.teaching.correct(results[1:2], "Science/Biology")
    finish(app.catch_up())
    (row,) = [row for row in sort(app, results, "jaguar").tree if row.paths[-1:] == ["Science/Biology"]]
    assert {0, 1, 3, 6} <= set(row.results)
