"""The self-organising map and the ring of words."""

import json
from collections import Counter
from xml.etree import ElementTree

import numpy as np
import pytest
from click.testing import CliRunner

from sidecat.cli import sidecat
from sidecat.errors import SidecatError
from sidecat.jobs import finish
from sidecat.maps.names import telling_words
from sidecat.maps.page_map import make_map
from sidecat.maps.ring import make_ring
from sidecat.maps.schema import MapPage
from sidecat.maps.som import Grid
from tests.rig.articles import article
from tests.rig.bookmarks import RECIPES
from tests.workbench.samples import write_table

SUBJECTS = {"owls": "Science/Biology", "whales": "Science/Biology", "pasta": "Home/Cooking", "tennis": ""}


def map_of(count):
    random, subjects = np.random.default_rng(0), list(SUBJECTS)
    middles = random.normal(size=(4, 256))
    middles[1] = middles[0] + middles[1] * 0.7
    vectors = middles[np.arange(count) % 4] + random.normal(size=(count, 256)) * 0.3
    pages = [
        MapPage(f"Note {n} on {subjects[n % 4]} | Gazette", f"https://gazette.example/{n}", SUBJECTS[subjects[n % 4]])
        for n in range(count)
    ]
    return finish(make_map(pages, vectors.astype(np.float32)))


def test_like_lies_near_like_in_regions_that_are_whole_and_named():
    found = map_of(200)
    grid = Grid(found.columns, found.rows)
    assert sorted(cell for region in found.regions for cell in region.cells) == list(range(grid.columns * grid.rows))
    for region in found.regions:
        (subject,) = {page.title.split()[3] for page in found.pages if page.cell in region.cells}
        assert region.words == [subject]
        touching = grid.squared_distances()[np.ix_(region.cells, region.cells)] < 1.1
        assert np.linalg.matrix_power(touching, len(region.cells)).all()
    assert {"Biology", "Cooking", "Tennis"} <= {region.name for region in found.regions}
    at = {word: grid.places()[[p.cell for p in found.pages if word in p.title]].mean(0) for word in SUBJECTS}
    assert min(["whales", "pasta", "tennis"], key=lambda word: np.linalg.norm(at[word] - at["owls"])) == "whales"


def test_regions_of_foreign_titles_get_whole_words_that_say_something():
    regions = [
        ["Die Kuckucksuhr aus dem Schwarzwald", "Eine Kuckucksuhr aus dem Laden", "Holz aus dem Wald"],
        ["Garden owls", "Barn owls", "Owls at night"],
        ["汽车电池的寿命", "汽车电池的费用", "汽车电池多少钱"],
    ]
    words = finish(telling_words([[MapPage(title, "", "") for title in titles] for titles in regions]))
    assert [next(iter(each)) for each in words] == ["Kuckucksuhr", "owls", "汽车电池"]


def test_new_pages_move_no_others():
    before, after = map_of(180), map_of(200)
    assert after.pages[20:] == before.pages
    assert [region.cells for region in after.regions] == [region.cells for region in before.regions]


@pytest.mark.parametrize("count", [0, 1, 2, 7])
def test_a_few_pages_make_a_map_too(count):
    found = map_of(count)
    assert len(found.pages) == count
    assert all(any(page.cell in region.cells for page in found.pages) for region in found.regions)


def test_a_page_without_a_vector_is_counted_and_copies_share_a_cell():
    found = finish(
        make_map([MapPage("", "", "") for _ in range(9)], np.float32(np.arange(9) > 0)[:, None] * np.ones(256))
    )
    assert (found.left_out, Counter(page.cell for page in found.pages).most_common(1)[0][1]) == (1, 8)


def test_words_lie_towards_where_they_are_used(model):
    quarters = [
        "The kestrel hunts voles. ",
        "A <kestrel> & so on, and so on. ",
        "So it is, and so it was. ",
        "Two owls. ",
    ]
    text = "".join(sentence * (300 // len(sentence)) for sentence in quarters)
    ring = finish(make_ring("Birds\0 & <b>", text, model))
    groups = ElementTree.fromstring(ring.svg).findall("{*}g[@class='word']")
    at = {label.text: (float(label.get("x")), float(label.get("y"))) for label in (g.find("{*}text") for g in groups)}
    assert list(at) == [word.word for word in ring.words]
    assert set(at) == {"kestrel", "hunts", "voles", "owls"}
    assert at["voles"][0] > 30 > -30 > max(at["voles"][1], *at["owls"])
    for word, group in zip(ring.words, groups, strict=True):
        assert word.count == text.count(word.word) == len(group.findall("{*}line"))
        assert all(use.before + use.word + use.after in text for use in word.uses)


def test_the_command_writes_a_ring_and_overwrites_nothing(tmp_path):
    def draw(html):
        (tmp_path / "page.html").write_text(html, "utf-8")
        words = ["page", str(tmp_path / "page.html"), "--words", str(tmp_path / "out.svg")]
        return CliRunner().invoke(sidecat, words, catch_exceptions=False)

    with pytest.raises(SidecatError, match="too little text"):
        draw("<p>")
    assert "Saturn" in draw(article()).stdout
    assert "rings" in {label.text for label in ElementTree.parse(tmp_path / "out.svg").findall(".//{*}text")}
    with pytest.raises(SidecatError, match="exists"):
        draw(article())


def test_a_map_says_when_it_could_not_choose_the_labels(tmp_path):
    rows = (f"{title},team{n % 2},desk{n % 3}\n" for n, (title, _) in enumerate(RECIPES * 2))
    (table := tmp_path / "a.csv").write_text("text,Team,Desk\n" + "".join(rows), "utf-8")
    done = CliRunner().invoke(sidecat, ["map", str(table), "--out", str(tmp_path / "map.html")], catch_exceptions=False)
    assert "could be the label: “Team” and “Desk”" in done.stderr


def test_a_corpus_names_its_own_regions_and_messages_go_by_their_subjects(tmp_path):
    texts = [f"From: ann@example.org\nSubject: {title}\n\nSee the title." for title, _ in RECIPES]
    table, out = write_table(tmp_path / "mail.csv", texts, ["Suppers"] * len(texts)), tmp_path / "map.html"
    done = CliRunner().invoke(sidecat, ["map", str(table), "--out", str(out), "--json"], catch_exceptions=False)
    assert set(json.loads(done.stdout)["regions"]) == {"Suppers"}
    assert f'"title":"{RECIPES[0][0]}"' in out.read_text("utf-8")
