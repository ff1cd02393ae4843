"""Searching, and reading the sidebar and the page as a user would."""

from typing import Any

from tests.rig.browser import Browser
from tests.rig.results import JAGUAR, Result, result_page
from tests.rig.waiting import becomes, until

SEARCH = "https://www.google.com/search?q=jaguar"
ROW = '[role="treeitem"]'
CHOICE = f":is({ROW}, [data-choice])"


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


def chips(browser: Browser) -> list[str]:
    return browser.sidebar.texts("[data-choice]")


def choose(browser: Browser, name: str) -> None:
    """A chip of the card or the strip."""
    browser.sidebar.click("[data-choice]", name)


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
    return bool(browser.sidebar.texts("#reopen")) and host_box(browser)["width"] < 90


def form_of(browser: Browser) -> str:
    host_box(browser)
    classes = browser.sidebar.js("() => [...document.body.classList]")
    return "floating strip" if "floats" in classes else str(classes[0])


def choices_in_sight(browser: Browser) -> list[str]:
    """The labels of the rows and chips that can be read whole, with no click or scroll."""
    box = host_box(browser)
    is_on_top = """({ left, right, top }) => [left + 20, right - 20]
        .every((x) => document.elementFromPoint(x, top + 14)?.id === "sidecat")"""
    if not browser.page.js(is_on_top, box):
        return []
    labels: list[str] = browser.sidebar.js(
        """([selector, host, window]) => [...document.querySelectorAll(selector)].filter((choice) => {
            const { left, right, top, bottom } = choice.getBoundingClientRect();
            const isInWindow = host.top + top >= 0 && host.top + bottom <= window[1] && host.left + right <= window[0];
            const corners = [[left + 9, top + 5], [right - 9, bottom - 5]];
            return isInWindow && corners.every((corner) => choice.contains(document.elementFromPoint(...corner)));
        }).map((choice) => choice.ariaLabel)""",
        [CHOICE, box, browser.page.js("() => [innerWidth, innerHeight]")],
    )
    return labels


def covered(browser: Browser) -> list[str]:
    """The page's text and pictures that lie under the sidebar. It asks the browser, not the extension's own survey."""
    found: list[str] = browser.page.js(
        """() => {
            const host = document.querySelector("#sidecat"), over = host.getBoundingClientRect(), found = [];
            function visit(node) {
                const isText = node.nodeType === Node.TEXT_NODE, range = document.createRange();
                if (isText ? node.data.trim() : node.matches?.("img, svg, video, canvas, input, button")) {
                    range.selectNode(node);
                    for (const box of (isText ? range : node).getClientRects()) {
                        const [left, right] = [Math.max(box.left, over.left), Math.min(box.right, over.right)];
                        const [top, bottom] = [Math.max(box.top, over.top), Math.min(box.bottom, over.bottom)];
                        if (right - left < 2 || bottom - top < 2) continue;
                        const stack = node.getRootNode().elementsFromPoint((left + right) / 2, (top + bottom) / 2);
                        const element = isText ? node.parentElement : node;
                        const isUnder = stack.indexOf(element) > stack.indexOf(host);
                        if (isUnder && element.checkVisibility({ opacityProperty: true }))
                            found.push(node.textContent.trim() || node.localName);
                    }
                }
                for (const child of [...(node.shadowRoot?.childNodes ?? []), ...node.childNodes]) visit(child);
            }
            visit(document.body);
            return found;
        }"""
    )
    return found


def results_shown(browser: Browser) -> list[str]:
    """The engine's own, then those of other pages."""
    return browser.page.texts("[data-sidecat-result]") + browser.others.texts("#results li")


def first_result_is_in_view(browser: Browser) -> bool:
    return bool(
        browser.page.js(
            """() => {
                const first = [...document.querySelectorAll("[data-sidecat-result], #sidecat-others")]
                    .find((element) => element.checkVisibility());
                const { left, top } = first.getBoundingClientRect();
                const isUncovered = first.contains(document.elementFromPoint(left + 40, top + 20));
                return top >= 0 && top < innerHeight / 2 && isUncovered;
            }"""
        )
    )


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
