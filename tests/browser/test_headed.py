"""The extension as it ships, on a screen: the real toolbar button, permission prompts and a private window."""

import json

from tests.rig.articles import ARTICLE, article
from tests.rig.assistant import new_tab, open_interests, return_to
from tests.rig.sidebar import has_sidebar, search
from tests.rig.user import REPOSITORY
from tests.rig.waiting import becomes, until

OWN_PAGE = REPOSITORY / "tests" / "pages" / "custom.html"
OWN_SEARCH = json.loads(OWN_PAGE.with_suffix(".json").read_text())["page_url"]
OWN_SITE = "/".join(OWN_SEARCH.split("/")[:3])
OPTIONS = "options/options.html"


def test_the_button_and_its_keys_read_a_page_in_a_normal_and_a_private_window(headed):
    headed.open(ARTICLE, article())
    popup = headed.open_popup()
    popup.shows("Science", "#topics")
    popup.click("#show-all")
    popup.shows("Cooking", "#by-topic")
    headed.close_popup()

    headed.use_private_window()
    search(headed)
    headed.open(ARTICLE, article())
    headed.screen.press("Alt+Shift+K")
    popup.shows("Science", "#topics")
    assert not popup.texts("#interests")


def test_a_site_switched_on_and_off_in_the_options_follows_in_its_open_tab(headed):
    headed.change_settings(sites=[OWN_SITE])  # As an import leaves it.
    headed.open(OWN_SEARCH, OWN_PAGE.read_text())
    search_tab = new_tab(headed)
    options_tab = headed.tab
    headed.open_extension_page(OPTIONS)
    headed.page.click("#sites button", "Allow access")
    headed.answer_prompt(allow=False)
    headed.page.shows("did not let", "#message")
    headed.page.click("#sites button", "Allow access")
    headed.answer_prompt()
    becomes(lambda: headed.page.texts("#sites li"), [f"{OWN_SITE} Switch off"])

    for selector, text, is_on in (("#sites button", "Switch off", False), ("#message button", "Undo", True)):
        return_to(headed, search_tab)
        becomes(lambda: has_sidebar(headed), not is_on)
        return_to(headed, options_tab)
        headed.page.click(selector, text)
    becomes(lambda: headed.page.texts("#sites li"), [f"{OWN_SITE} Switch off"])
    return_to(headed, search_tab)
    headed.sidebar.shows("All")


def test_after_learning_was_on_and_off_a_search_still_gets_its_sidebar(headed):
    headed.open(OWN_SEARCH, OWN_PAGE.read_text())
    headed.open_popup().click("#site", "Sort searches")
    headed.answer_prompt()
    until(lambda: has_sidebar(headed))

    open_interests(headed)
    headed.page.click("#switch", "Switch on")
    headed.answer_prompt()
    headed.page.click("#switch", "Switch off")
    headed.page.shows("Learning is off")
    headed.go(OWN_SEARCH)
    headed.sidebar.shows("All")

    open_interests(headed)
    headed.page.click("#switch", "Switch on")
    headed.page.shows("Learning is on")
    headed.open_extension_page(OPTIONS)
    headed.page.shows("All set", "#checks")
    headed.page.click("#sites button", "Switch off")
    headed.page.shows("Switched off", "#message")
    open_interests(headed)
    headed.page.click("#switch", "Switch off")
    headed.page.shows("Learning is off")
    headed.stop_background()
    search(headed)
