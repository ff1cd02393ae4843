"""the time from results on the page to a painted sidebar, in both browsers"""

import json
import statistics
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any
from urllib.parse import quote_plus

from playwright.sync_api import sync_playwright

from benchmarks.measuring import print_table
from benchmarks.speed import new_user, searches
from benchmarks.versions import versions
from tests.rig.browser import Browser
from tests.rig.chromium import Chromium
from tests.rig.firefox import Firefox
from tests.rig.results import result_blocks, result_page
from tests.rig.user import User
from tests.rig.waiting import until
from tests.rig.web import Web

_SEARCHES = 25
# The host turns visible only once its frame has drawn the tree; the next animation frame puts both on the screen.
_STOPWATCH = """<script>
    const arrived = performance.now();
    window.stopwatch = { arrived };
    (function look() {
        const isShown = document.querySelector("#sidecat")?.style.visibility === "visible";
        if (isShown) stopwatch.took = performance.now() - stopwatch.arrived;
        else requestAnimationFrame(look);
    })();
</script>"""
_FILL = "(html) => { document.querySelector('#rso').innerHTML = html; stopwatch.arrived = performance.now(); }"


def _times(browser: Browser, some: list[dict[str, Any]], late: bool) -> Iterator[float]:
    for number, search in enumerate(some):
        results = [{key: value or "" for key, value in result.items()} for result in search["results"]]
        # A query that came before would bring its pool along.
        query = f"{search['query'] or 'search'} {number}{' late' * late} {len(results)}"
        url = f"https://www.google.com/search?q={quote_plus(query)}"
        browser.open(url, result_page([] if late else results).replace("</body>", f"{_STOPWATCH}</body>"))
        time.sleep(0.5)
        if late:
            browser.page.js(_FILL, result_blocks(results))
            time.sleep(0.3)
        yield until(partial(browser.page.js, "() => stopwatch.took"))


def _script_cost(browser: Chromium, data: Path) -> Iterator[list[str]]:
    """The saved pages have no scripts of their own, so all script time is the content script's."""
    session = browser.context.new_cdp_session(browser.tab)

    def script_time() -> float:
        metrics = session.send("Performance.getMetrics")["metrics"]
        return float(next(metric["value"] for metric in metrics if metric["name"] == "ScriptDuration")) * 1000

    loading, still = [], []
    for path in sorted((data / "serp").glob("*/*.json")):
        listed = json.loads(path.read_text("utf-8"))
        if listed["results"] and listed.get("styled_offline"):
            browser.web.pages[listed["page_url"]] = path.with_suffix(".html").read_text("utf-8")
            session.send("Performance.enable", {"timeDomain": "threadTicks"})
            browser.go(listed["page_url"])
            time.sleep(1.5)
            loading.append(script_time())
            time.sleep(0.7)
            still.append(script_time() - loading[-1])
            session.send("Performance.disable")
    for name, times in (("until the sidebar stands", loading), ("while the page is still", still)):
        yield [name, f"{statistics.median(times):.1f} ms", f"{max(times):.1f} ms"]


def run(data: Path) -> None:
    tens = [search for search in searches(data, 10) if all(result["url"] for result in search["results"])]
    web, rows = Web(), []
    with sync_playwright() as playwright:
        launchers: list[Callable[[User, Web, Path], Browser]] = [partial(Chromium, playwright), Firefox]
        for launch, version in product(launchers, versions()):
            with new_user(version.command) as user:
                user.ask("setup")
                browser = launch(user, web, version.extension)
                try:
                    browser.await_first_run()
                    browser.close_other_tabs()
                    time.sleep(5)  # A browser is busy with itself at first.
                    at_once = list(_times(browser, tens[:_SEARCHES], late=False))
                    late = list(_times(browser, tens[_SEARCHES : 2 * _SEARCHES], late=True))
                    many = list(_times(browser, searches(data, 100)[-7:], late=True))
                    medians = (f"{statistics.median(times):.0f} ms" for times in (at_once, late, many))
                    rows.append([f"{browser.name}, {version.name}", *medians])
                    if isinstance(browser, Chromium) and version is versions()[0]:
                        print_table(["content script on real pages", "median", "most"], _script_cost(browser, data))
                finally:
                    browser.close()
    web.close()
    print_table(
        ["browser", "10 results that come with the page", "10 that come after it", "100 that come after it"], rows
    )
