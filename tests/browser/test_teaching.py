"""The sidebar learns from its user."""

import json

from tests.rig.results import CARS, CATS, GUITARS, JAGUAR, TEAM, result_page
from tests.rig.sidebar import ROW, SEARCH, count_in, drag, host_box, is_folded, page_shows, rows, search, select
from tests.rig.waiting import becomes, until


def open_menu(browser, result):
    select(browser, "All")
    if not browser.sidebar.texts("#listing li"):
        browser.sidebar.click("#toggle-list")
    browser.sidebar.click(f'[aria-label="Why here, or move: {result["title"]}"]')
    browser.sidebar.shows(result["title"], "#panel")


def move(browser, result, typed, whole_site=False):
    open_menu(browser, result)
    if whole_site:
        browser.sidebar.click("#panel input[type=checkbox]")
    browser.sidebar.type("#panel input[type=search]", typed)
    browser.sidebar.press("Enter")
    browser.sidebar.shows("Moved", "#toast")


def prefer(browser, row, action):
    select(browser, row)
    browser.sidebar.click("#topic-menu")
    browser.sidebar.click(f'[aria-label="{action}"]')
    browser.sidebar.shows(" is ", "#toast")


def middle(browser, document, selector, text):
    """In the window's coordinates."""
    box = document.js(
        """([selector, text]) => [...document.querySelectorAll(selector)]
            .find((element) => element.textContent.includes(text)).getBoundingClientRect().toJSON()""",
        [selector, text],
    )
    origin = host_box(browser) if document is browser.sidebar else {"x": 0, "y": 0}
    return origin["x"] + box["x"] + box["width"] / 3, origin["y"] + box["y"] + box["height"] / 2


def test_why_names_words_of_the_result(browser):
    search(browser)
    open_menu(browser, TEAM[0])
    browser.sidebar.shows("Why Sports › Ball Sports? Mostly for", "#panel")
    assert any(f"“{word}”" in browser.sidebar.texts("#panel")[0] for word in ("NFL", "football", "quarterback"))


def test_a_move_holds_at_once_carries_over_survives_a_restart_and_is_undone(browser):
    search(browser)
    move(browser, CATS[0], "animals")
    select(browser, "Animals")
    until(lambda: CATS[0]["title"] in browser.page.texts("[data-sidecat-result] h3"))

    browser.user.stop()
    twin = CATS[0] | {"url": "https://elsewhere.example/", "title": "The jaguar, Panthera onca: its range and diet"}
    search(browser, [CARS[0], twin, TEAM[0]], "https://www.google.com/search?q=jaguars")
    select(browser, "Animals")
    page_shows(browser, [twin])

    browser.open_extension_page("options/options.html")
    browser.page.shows(f"{CATS[0]['title']} to Recreation › Animals", "#corrections li")
    browser.page.click("#corrections button", "Remove")
    browser.page.shows("None yet", "#corrections")
    search(browser)
    assert (count_in(browser, "Animals"), count_in(browser, "Biology")) == (0, 3)


def test_a_whole_site_is_moved_and_the_toast_undoes_it(browser):
    same_site = TEAM[0] | {"url": "https://roadtest.example/sponsors"}
    search(browser, [*JAGUAR[:2], same_site, *JAGUAR[3:]])
    move(browser, CARS[0], "humor", whole_site=True)
    select(browser, "Humor")
    page_shows(browser, [CARS[0], same_site])
    browser.sidebar.click("#toast button", "Undo")
    becomes(lambda: count_in(browser, "Humor"), 0)
    page_shows(browser, JAGUAR)


def test_a_result_is_dragged_from_the_page_or_the_list_onto_a_topic(chromium):
    search(chromium)
    drag(chromium, middle(chromium, chromium.page, "h3", "F-Type"), middle(chromium, chromium.sidebar, ROW, "Biology"))
    chromium.sidebar.shows("Moved to Science › Biology", "#toast")
    until(lambda: count_in(chromium, "Biology") > 3)

    select(chromium, "Ball Sports")
    chromium.sidebar.shows("Titans", "#listing")
    start = middle(chromium, chromium.sidebar, "#listing small", "sportsdesk")
    drag(chromium, start, middle(chromium, chromium.sidebar, ROW, "Biology"))
    becomes(lambda: [c["title"] for c in chromium.user.ask("corrections")], [CARS[0]["title"], TEAM[1]["title"]])


def test_a_topic_of_ones_own_is_made_renamed_and_deleted(browser):
    search(browser)
    open_menu(browser, CARS[0])
    browser.sidebar.click("#panel button", "New topic")
    browser.sidebar.type("#panel input[type=text]", "Dream cars")
    browser.sidebar.click("#panel label", CARS[1]["title"])
    browser.sidebar.click("#panel button", "Make topic")
    select(browser, "Dream cars")
    page_shows(browser, CARS[:3])
    assert "Dream" not in browser.page.js("() => document.documentElement.outerHTML")

    browser.sidebar.click("#topic-menu")
    browser.sidebar.type("#panel input[type=text]", "Garage")
    browser.sidebar.press("Enter")
    select(browser, "Garage")
    browser.sidebar.click("#topic-menu")
    browser.sidebar.click("#panel button", "Delete topic")
    browser.sidebar.click("#panel button", "Delete it and its examples?")
    becomes(lambda: (count_in(browser, "Garage"), count_in(browser, "Vehicles")), (0, 3))


def test_a_pinned_topic_comes_first(browser):
    search(browser)
    prefer(browser, "Ball Sports", "Pin Sports")
    until(lambda: rows(browser)[1].startswith("Sports") and "pinned" in rows(browser)[1])


def test_a_muted_topic_folds_away_on_every_search_but_never_a_whole_page(browser):
    search(browser)
    prefer(browser, "Ball Sports", "Mute Sports")
    search(browser, [*GUITARS, *TEAM], "https://www.google.com/search?q=jaguars")
    page_shows(browser, GUITARS)
    browser.sidebar.shows("3 muted: Sports", "#status")
    browser.sidebar.click("#fold")
    until(lambda: is_folded(browser))
    browser.sidebar.click("#tab-note", "3 hidden")
    page_shows(browser, [*GUITARS, *TEAM])

    # The pool of this query has other topics, but this page has not.
    browser.open(f"{SEARCH}&start=10", result_page(TEAM))
    browser.sidebar.click("#unfold")
    becomes(lambda: count_in(browser, "All"), 9)
    page_shows(browser, TEAM)


def test_a_badge_shows_the_stock_topic_only_and_adds_no_node(browser):
    browser.open_extension_page("options/options.html")
    browser.page.click("#badges")
    search(browser)
    move(browser, CATS[0], "humor")
    until(lambda: count_in(browser, "Humor"))
    badge = browser.page.js(
        """() => {
            const result = document.querySelector("[data-sidecat-result]");
            return [result.dataset.sidecatBadge, parseFloat(getComputedStyle(result, "::after").width) > 50];
        }"""
    )
    assert badge == ["Science › Biology", True]
    assert "Humor" not in browser.page.js("() => document.documentElement.outerHTML")
    parsed = "(html) => new DOMParser().parseFromString(html, 'text/html').body.querySelectorAll('*').length"
    assert browser.page.js("() => document.body.querySelectorAll('*').length") == browser.page.js(
        parsed, result_page(JAGUAR)
    )


def test_a_private_window_sorts_but_stores_nothing(firefox):
    firefox.use_private_window()
    search(firefox)
    select(firefox, "Biology")
    page_shows(firefox, CATS[:3])
    assert firefox.sidebar.texts("#topic-menu, #full, #pause") == []
    open_menu(firefox, CATS[0])
    firefox.sidebar.shows("A private window stores no corrections")
    refused = firefox.sidebar.js(
        "() => chrome.runtime.sendMessage({ question: 'prefer', body: { topic: 'Sports', state: 'muted' } })"
    )
    assert "private window" in refused["trouble"]["problem"]
    firefox.sidebar.click("#fold")

    firefox.close_other_tabs()
    firefox.open_extension_page("options/options.html")
    stored = json.dumps(
        firefox.page.js("() => Promise.all([chrome.storage.local.get(), chrome.storage.session.get()])")
    )
    assert "jaguar" not in stored.lower()
    assert "closed" not in stored
    assert not firefox.user.home.database.exists()
