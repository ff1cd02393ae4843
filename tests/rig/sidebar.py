"""Searching, and reading the sidebar and the page as a user would."""

from typing import Any

from tests.rig.browser import Browser
from tests.rig.results import JAGUAR, Result, result_page
from tests.rig.waiting import becomes, until

SEARCH = "https://www.google.com/search?q=jaguar"
ROW = '[role="treeitem"]'


def search(browser: Browser, results: list[Result] = JAGUAR, url: str = SEARCH, **page: Any) -> None:
    """Open a result page, and wait for the tree."""
    browser.open(url, result_page(results, **page))
    browser.sidebar.shows("All", ROW)
    until(lambda: host_box(browser)["height"] > 60)


def rows(browser: Browser) -> list[str]:
    return browser.sidebar.texts(ROW)


def count_in(browser: Browser, name: str) -> int:
    """The count of the first row that holds the name, or 0."""
    return next((int(row.split()[-1]) for row in rows(browser) if name in row), 0)


def select(browser: Browser, name: str) -> None:
    browser.sidebar.click(f"{ROW} .name", name)


def page_shows(browser: Browser, results: list[Result]) -> None:
    """Wait until just these results are visible."""
    becomes(lambda: browser.page.texts("[data-sidecat-result] h3"), [result["title"] for result in results])


def host_box(browser: Browser) -> dict[str, float]:
    measure = """() => {
        const host = document.querySelector("#sidecat");
        return host?.checkVisibility({ visibilityProperty: true }) ? host.getBoundingClientRect().toJSON() : null;
    }"""
    box: dict[str, float] = until(lambda: browser.page.js(measure))
    return box


def is_folded(browser: Browser) -> bool:
    return bool(browser.sidebar.texts("#unfold")) and host_box(browser)["width"] < 90


def has_sidebar(browser: Browser) -> bool:
    return bool(browser.page.js('() => document.querySelector("#sidecat") !== null'))


def settle(browser: Browser) -> None:
    """Before a check that something did not happen, give it time to."""
    browser.page.js("() => new Promise((resolve) => setTimeout(resolve, 900))")


def drag(browser: Browser, start: tuple[float, float], end: tuple[float, float]) -> None:
    """With the real mouse, which only Chromium's driver can hold down for a drag."""
    mouse = browser.tab.mouse  # type: ignore[attr-defined]
    mouse.move(*start)
    mouse.down()
    mouse.move(*end, steps=12)
    mouse.move(end[0] + 2, end[1])
    until(lambda: browser.sidebar.texts(".target"))
    mouse.up()
