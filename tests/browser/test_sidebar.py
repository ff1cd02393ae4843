"""The main job, end to end: a real browser, the native host, the daemon and the shipped model."""

import json

import pytest

from tests.rig.results import CARS, CATS, JAGUAR, JAGUAR_PAGE_TWO, TEAM, result_blocks, result_page
from tests.rig.sidebar import (
    ROW,
    SEARCH,
    count_in,
    has_sidebar,
    page_shows,
    search,
    select,
    settle,
)
from tests.rig.user import REPOSITORY
from tests.rig.waiting import becomes, until
from tests.rig.web import Reply

PAGES = REPOSITORY / "tests" / "pages"
ENGINE_PAGES = sorted(path.stem for path in PAGES.glob("*.html") if path.stem != "custom")


def test_jaguar_splits_and_a_click_narrows_the_page(browser):
    search(browser)
    assert [count_in(browser, name) for name in ("All", "Science › Biology", "Vehicles", "Ball Sports")] == [8, 3, 3, 2]
    nodes = browser.page.js("() => document.body.querySelectorAll('*').length")
    browser.user.stop()

    select(browser, "Biology")
    page_shows(browser, CATS[:3])
    browser.sidebar.shows("5 hidden")
    assert browser.user.run("status").returncode == 1, "filtering must not call the daemon"
    assert browser.page.js("() => document.body.querySelectorAll('*').length") == nodes
    assert not browser.page.js("() => document.body.contains(document.querySelector('#sidecat'))")

    browser.sidebar.click("#status button", "Show all")
    page_shows(browser, JAGUAR)


def test_escape_restores_the_page_from_the_sidebar_or_the_page(browser):
    search(browser)
    for document in (browser.sidebar, browser.page):
        select(browser, "Vehicles")
        page_shows(browser, CARS[:3])
        if document is browser.page:
            browser.page.click("header")
        document.press("Escape")
        page_shows(browser, JAGUAR)


def test_it_works_by_keyboard_as_an_aria_tree(browser):
    search(browser)
    browser.page.click("header")
    browser.page.press("Alt+Shift+S")
    becomes(
        lambda: browser.sidebar.js("() => document.hasFocus() && document.activeElement.ariaLabel"), "All, 8 results"
    )
    browser.sidebar.press("ArrowDown", "ArrowDown", "Enter")
    page_shows(browser, CARS[:3])
    states = browser.sidebar.js(
        """() => [...document.querySelectorAll('[role="tree"] > [role="treeitem"]')]
            .map((row) => [row.ariaSelected, row.tabIndex, row.ariaLevel])"""
    )
    assert states == [["false", -1, "1"], ["false", -1, "1"], ["true", 0, "1"], ["false", -1, "1"]]
    browser.sidebar.press("End", " ")
    page_shows(browser, TEAM[:2])


@pytest.mark.parametrize("name", ENGINE_PAGES)
def test_every_engine_gets_a_tree(browser, name):
    listed = json.loads((PAGES / f"{name}.json").read_text())
    browser.open(listed["page_url"], (PAGES / f"{name}.html").read_text())
    count = len(listed["results"])
    becomes(lambda: browser.page.js("() => document.querySelectorAll('[data-sidecat-result]').length"), count)
    first_row = f"() => document.querySelector('{ROW}')?.ariaLabel"
    becomes(lambda: browser.sidebar.js(first_row), f"All, {count} results")


@pytest.mark.parametrize("path", sorted((PAGES / "without-results").glob("*.html")), ids=lambda path: path.stem)
def test_pages_without_results_get_no_sidebar(chromium, path):
    chromium.open(json.loads(path.with_suffix(".json").read_text())["page_url"], path.read_text())
    settle(chromium)
    assert not has_sidebar(chromium)


def test_late_results_added_results_and_a_new_query_without_a_page_load(browser):
    browser.open(SEARCH, result_page([]))
    settle(browser)
    assert not has_sidebar(browser)
    add = "(html) => document.querySelector('#rso').insertAdjacentHTML('beforeend', html)"
    browser.page.js(add, result_blocks(JAGUAR))
    select(browser, "Biology")
    browser.page.js(add, result_blocks([CARS[3], CATS[3]]))
    page_shows(browser, CATS[:4])

    browser.page.js("() => { history.pushState(null, '', '/search?q=jaguars'); document.title = 'jaguars' }")
    settle(browser)
    browser.page.js("(html) => { document.querySelector('#rso').innerHTML = html }", result_blocks(TEAM + CARS[:2]))
    becomes(lambda: (count_in(browser, "All"), count_in(browser, "Biology")), (5, 0))
    page_shows(browser, TEAM + CARS[:2])

    browser.page.js("() => { history.pushState(null, '', '/search?q=jaguars&udm=2'); document.title = 'images' }")
    until(lambda: not has_sidebar(browser))


def test_markup_in_a_title_stays_text(browser):
    title = '<img src=x onerror="alert(1)"> <b>Jaguar</b> big cat'
    search(browser, [CATS[0] | {"title": title}, *JAGUAR[1:]])
    browser.sidebar.click("#toggle-list")
    browser.sidebar.shows(title, "#listing")
    assert browser.sidebar.js("() => document.querySelectorAll('#content img, #content b').length") == 0
    search(browser, JAGUAR_PAGE_TWO, f"{SEARCH}&start=10")
    select(browser, "All")
    browser.others.shows(title, "#results")
    assert browser.others.js("() => document.querySelectorAll('img, b').length") == 0


def test_it_works_under_a_strict_content_security_policy(browser):
    policy = "default-src 'none'; style-src 'nonce-a'; frame-src 'none'; require-trusted-types-for 'script'"
    page = result_page(JAGUAR).replace("<style>", '<style nonce="a">')
    browser.open(SEARCH, Reply(page, headers={"Content-Security-Policy": policy}))
    select(browser, "Vehicles")
    page_shows(browser, CARS[:3])
    browser.others.shows("3 of 8 results")


def test_it_follows_the_pages_light_or_dark_look(browser):
    search(browser, dark=True)
    background = "() => getComputedStyle(document.body).backgroundColor"
    becomes(lambda: browser.sidebar.js(background), "rgb(31, 31, 31)")
    assert browser.sidebar.js("() => getComputedStyle(document.body).color") == "rgb(230, 231, 234)"
    browser.page.js("() => { document.body.className = '' }")
    becomes(lambda: browser.sidebar.js(background), "rgb(255, 255, 255)")


def test_pausing_and_resuming(browser):
    search(browser)
    browser.sidebar.click("#pause")
    browser.sidebar.click("#notice button", "Resume")
    browser.sidebar.shows("Biology", ROW)
    browser.sidebar.click("#pause")
    browser.sidebar.shows("paused")
    browser.go(SEARCH)
    settle(browser)
    assert not has_sidebar(browser)
    assert browser.page.texts("[data-sidecat-result]") == []
    browser.open_extension_page("popup/popup.html")
    browser.page.click("#pause", "Resume")
    browser.page.shows("Pause", "#pause")
    search(browser)


def test_a_changed_layout_falls_back_and_an_unreadable_one_is_reported(browser):
    renamed = result_page(JAGUAR)
    for name in ("MjjYud", "Ww4FFb", "LC20lb", "VwiC3b", "rso", "center_col"):
        renamed = renamed.replace(name, f"x{name[::-1]}")
    browser.open(SEARCH, renamed.replace("h3", "h4"))
    becomes(lambda: count_in(browser, "All"), 8)

    prose = " ".join(f'{r["snippet"]} <a href="{r["url"]}">{r["title"]}</a>' for r in JAGUAR)
    browser.open(SEARCH, f"<!doctype html><title>jaguar</title><p style='width: 600px'>{prose}</p>")
    browser.sidebar.shows("cannot find the results")


def test_a_page_can_neither_drive_the_sidebar_nor_fill_a_copy_of_it(browser):
    search(browser)
    select(browser, "Biology")
    page_shows(browser, CATS[:3])
    readable = browser.page.js(
        """() => {
            const frame = document.querySelector("#sidecat").shadowRoot.querySelector("iframe");
            const { port1, port2 } = new MessageChannel();
            frame.contentWindow.postMessage("a guess", "*", [port2]);
            port1.postMessage({ type: "show", search: 9, sorted: null, trouble: { problem: "Forged", fix: "" } });
            document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape", bubbles: true }));
            return frame.contentDocument !== null;
        }"""
    )
    settle(browser)
    assert not readable
    assert browser.sidebar.texts("#notice") in ([], [""])
    page_shows(browser, CATS[:3])
