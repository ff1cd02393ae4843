"""The sidebar on a model that the user trained."""

from tests.rig.results import CARS, CATS, GUITARS, TEAM
from tests.rig.sidebar import SEARCH, count_in, page_shows, search, select
from tests.workbench.samples import documents, write_table


def test_the_sidebar_follows_a_cats_model_and_goes_back(browser, tmp_path):
    user, model = browser.user, tmp_path / "mine.model"
    user.ask("train", write_table(tmp_path / "train.csv", *documents()), "--recipe", "cats", "--out", model)
    search(browser)
    assert count_in(browser, "Biology") == 3
    daemon = user.start()
    daemon.call("POST", "/v1/own-topics", {"name": "Mine", "examples": [TEAM[0]]})

    try:
        user.ask("model", "use", model)
        stray = {"url": "https://bread.example/", "title": "Sourdough recipe", "snippet": "Flour, water and salt."}
        search(browser, [*CATS[:3], *CARS[:3], TEAM[0], stray], SEARCH + "s", query="jaguars")
        assert [count_in(browser, name) for name in ("Cats", "Cars", "Mine", "Biology")] == [3, 3, 1, 0]
        select(browser, "Cars")
        page_shows(browser, CARS[:3])

        user.ask("model", "add", model)
        search(browser, [*CATS[:3], *GUITARS[:2], stray], SEARCH + "+guitar", query="jaguar guitar")
        assert [count_in(browser, name) for name in ("Cats", "Music", "Machines")] == [3, 2, 0]
    finally:
        user.ask("model", "reset")

    search(browser)
    assert (count_in(browser, "Biology"), count_in(browser, "Mine") > 0) == (3, True)
    assert user.start() == daemon, "the daemon must not have restarted"
