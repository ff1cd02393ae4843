"""The sidebar learns from its user."""

import json

from tests.rig.results import CARS, CATS, GUITARS, JAGUAR, TEAM, result_page
from tests.rig.sidebar import (
    ROW,
    chips,
    choose,
    count_in,
    drag,
    host_box,
    is_folded,
    page_shows,
    rows,
    search,
    select,
)
from tests.rig.waiting import becomes, until


def open_menu(browser, result):
    if not browser.sidebar.texts("#listing li"):
        browser.sidebar.click("#toggle-list")
    browser.sidebar.click(f'[aria-label="Why here, move or hide: {result["title"]}"]')
    browser.sidebar.shows(result["title"], "#panel")


def undo(browser):
    browser.sidebar.click("#toast button", "Undo")
    browser.sidebar.shows("Undone", "#toast")


def move(browser, result, typed, whole_site=False):
    open_menu(browser, result)
    if whole_site:
        browser.sidebar.click("#panel input[type=checkbox]")
    browser.sidebar.type("#panel input[type=search]", typed)
    browser.sidebar.press("Enter")
    browser.sidebar.shows("Moved", "#toast")


def prefer(browser, action):
    """Of what is selected."""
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
    until(lambda: any("Biology" in row and int(row.split()[-1]) > 3 for row in rows(chromium)))

    select(chromium, "Ball Sports")
    chromium.sidebar.click("#toggle-list")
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
    browser.sidebar.click("#panel button", "Delete topic", times=2)
    browser.sidebar.click("#panel button", "Delete it and its examples?")
    becomes(lambda: (count_in(browser, "Garage"), count_in(browser, "Vehicles")), (0, 3))
    undo(browser)
    becomes(lambda: count_in(browser, "Garage"), 3)


def test_a_pinned_topic_comes_first_and_the_undo_of_a_mute_brings_the_pin_back(browser):
    search(browser)
    select(browser, "Ball Sports")
    prefer(browser, "Pin Sports")
    until(lambda: "Sports" in rows(browser)[1] and "pinned" in rows(browser)[1])

    prefer(browser, "Mute Sports")
    becomes(lambda: count_in(browser, "All"), 6)
    undo(browser)
    until(lambda: "Sports" in rows(browser)[1] and "pinned" in rows(browser)[1])


def test_a_muted_topic_folds_away_at_once_and_on_every_search_but_never_a_whole_page(browser):
    search(browser)
    select(browser, "Ball Sports")
    prefer(browser, "Mute Sports")
    unmuted = [result for result in JAGUAR if result not in TEAM]
    page_shows(browser, unmuted)
    assert (count_in(browser, "All"), chips(browser)[-1]) == (6, "Sports muted 2")
    select(browser, "Biology")
    page_shows(browser, CATS[:3])
    browser.sidebar.press("Escape", "Escape")
    page_shows(browser, unmuted)
    choose(browser, "muted")
    page_shows(browser, TEAM[:2])

    other_search = "https://www.google.com/search?q=jaguars"
    search(browser, [*GUITARS, *TEAM], other_search)
    page_shows(browser, GUITARS)
    browser.sidebar.shows("3 muted results", "#status")
    browser.sidebar.click("#fold")
    until(lambda: is_folded(browser))
    browser.sidebar.click("#tab-note", "3 hidden")
    page_shows(browser, [*GUITARS, *TEAM])

    # The pool of this query has other topics, but this page has not.
    search(browser, TEAM, f"{other_search}&start=10")
    browser.sidebar.shows("none is folded", "#status")
    page_shows(browser, TEAM)


def test_a_kind_is_corrected_and_muted_and_a_site_is_hidden(browser):
    search(browser)
    open_menu(browser, CARS[1])
    browser.sidebar.click('[aria-label="Change the kind"]')
    browser.sidebar.click("#panel .chip", "Shops")
    choose(browser, "Shops")
    until(lambda: CARS[1]["title"] in (shown := browser.page.texts("[data-sidecat-result] h3")) and len(shown) < 4)
    prefer(browser, "Mute Shops")
    until(lambda: CARS[1]["title"] not in (shown := browser.page.texts("[data-sidecat-result] h3")) and len(shown) > 4)
    undo(browser)
    page_shows(browser, JAGUAR)

    open_menu(browser, TEAM[0])
    browser.sidebar.click('[aria-label="Hide gridiron.example"]')
    page_shows(browser, [result for result in JAGUAR if result is not TEAM[0]])
    choose(browser, "gridiron.example")
    prefer(browser, "Unhide gridiron.example")
    page_shows(browser, JAGUAR)


def test_a_like_result_says_where_its_topic_came_from_and_cannot_remove_that_correction(browser):
    twin = CATS[0] | {"url": "https://elsewhere.example/", "title": "The jaguar, Panthera onca: its range and diet"}
    search(browser, [twin, *JAGUAR])
    move(browser, CATS[0], "animals")
    until(lambda: count_in(browser, "Animals") > 1)
    open_menu(browser, twin)
    browser.sidebar.shows(f"It is like “{CATS[0]['title']}”", "#panel")
    assert "Remove" not in browser.sidebar.texts("#panel")[0]
    browser.sidebar.click("#panel button", "Not this one")
    browser.sidebar.shows("by itself", "#toast")
    select(browser, "Animals")
    until(lambda: twin["title"] not in browser.page.texts("[data-sidecat-result] h3"))
    assert CATS[0]["title"] in browser.page.texts("[data-sidecat-result] h3")


def test_the_topic_of_the_typed_name_comes_first_and_undo_returns_to_the_move_before(chromium):
    search(chromium)
    open_menu(chromium, CARS[1])
    for typed, first in (("History", "History"), ("art", "Arts"), ("Eat", "")):
        chromium.sidebar.type("#panel input[type=search]", typed)
        assert [name.split(" › ")[-1] for name in chromium.sidebar.texts(".choices button")][:1] == first.split()
    chromium.sidebar.press("Escape")
    for topic in ("Humor", "Travel"):
        move(chromium, CARS[1], topic)
        until(lambda topic=topic: count_in(chromium, topic))
    undo(chromium)
    until(lambda: count_in(chromium, "Humor") and not count_in(chromium, "Travel"))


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
    assert not firefox.user.home.database.exists()
