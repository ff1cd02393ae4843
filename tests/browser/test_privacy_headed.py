"""The popup's links and the permissions behind learning, with the real toolbar button and prompts."""

from tests.rig.articles import ARTICLE, BAKING, CONTENT_LINKS, article, plain_page
from tests.rig.assistant import addresses_read, open_interests
from tests.rig.results import JAGUAR, result_page
from tests.rig.sidebar import ROW, SEARCH, search
from tests.rig.waiting import becomes, until

TABS = "async () => (await chrome.windows.getAll({ populate: true })).map((each) => [each.incognito, each.tabs.length])"
FOCUSED_LINK = "() => document.activeElement.href"


def test_links_open_beside_their_page_and_a_private_one_stays_private(headed):
    headed.web.pages.update(dict.fromkeys(CONTENT_LINKS, plain_page(BAKING[0])))
    headed.open(ARTICLE, article())
    popup = headed.open_popup()
    popup.shows("Read next")
    first = popup.js("() => document.querySelector('#suggested a').href")
    popup.click("#suggested a")
    until(lambda: first in headed.tab_addresses() and not popup.is_open())

    headed.close_other_tabs()
    headed.open(ARTICLE, article())
    headed.open_popup().shows("Read next")
    until(lambda: headed.page.texts("[data-sidecat-link]"))
    popup.press("Alt+ArrowUp")
    current = until(lambda: headed.page.js("() => document.querySelector('[data-sidecat-link=current]')?.href"))
    becomes(lambda: popup.js(FOCUSED_LINK), current)
    popup.press("Enter")
    until(lambda: current in headed.tab_addresses())

    headed.close_other_tabs()
    open_interests(headed)
    headed.page.click("#switch", "Switch on")
    headed.answer_prompt()
    headed.page.shows("Learning is on")
    interests = headed.tab
    headed.use_private_window()
    headed.open(ARTICLE, article())
    headed.open_popup().click("#suggested a")
    becomes(lambda: interests.evaluate(TABS), [[False, 1], [True, 2]])
    assert addresses_read(headed.user) == []


def test_switching_learning_off_gives_sites_back_and_one_button_mends_lost_access(headed):
    open_interests(headed)
    headed.page.click("#switch", "Switch on")
    headed.answer_prompt()
    headed.page.click("#switch", "Switch off")
    until(lambda: not headed.page.js("() => chrome.permissions.contains({ origins: ['https://daily.example/*'] })"))
    search(headed)

    # As release 0.1.0 left it after Switch off.
    open_interests(headed)
    headed.page.js("() => chrome.permissions.remove({ origins: ['*://*/*'] })")
    for path in ("interests/interests.html", "options/options.html"):
        headed.open_extension_page(path)
        headed.page.shows("Allow access", "button")
    headed.open(ARTICLE, article())
    headed.open_popup().shows("Allow access", "#state button")
    headed.close_popup()
    headed.open(SEARCH, result_page(JAGUAR))
    headed.sidebar.click("button", "Allow access")
    headed.answer_prompt()
    headed.sidebar.shows("All", ROW)
