"""The pool of results, and "More results", against stand-in engines."""

import csv
import io
import json
import re
from itertools import pairwise

import pytest

from tests.rig.results import CARS, CATS, GUITARS, JAGUAR, JAGUAR_PAGE_TWO, SERVLETS, TEAM, result_blocks, result_page
from tests.rig.sidebar import ROW, SEARCH, chips, count_in, page_shows, rows, search, select, settle
from tests.rig.user import REPOSITORY
from tests.rig.waiting import becomes, until
from tests.rig.web import Reply

PAGES = REPOSITORY / "tests" / "pages"
CHALLENGE = '<title>Sorry</title><form id="captcha-form">Our systems have detected unusual traffic.</form>'


def page_at(start):
    return f"{SEARCH}&start={start}"


def topics_of_rows(browser):
    return [row.split()[-2] for row in rows(browser)]


def open_tree(browser):
    until(lambda: browser.sidebar.texts(f"#unfold, {ROW}"))
    browser.page.press("Alt+Shift+S")


def on_bing(browser, results):
    items = "".join(
        f'<li class="b_algo"><h2><a href="{r["url"]}">{r["title"]}</a></h2><p>{r["snippet"]}</p></li>' for r in results
    )
    browser.open("https://www.bing.com/search?q=Jaguar", f'<ol id="b_results" style="width: 640px">{items}</ol>')


def test_results_accumulate_over_pages_and_engines_and_duplicates_merge(browser):
    search(browser)
    search(browser, JAGUAR_PAGE_TWO, page_at(10))
    becomes(lambda: count_in(browser, "All"), 12)
    tracked = CATS[0] | {"url": "http://www.wildcats.example/jaguar/?utm_source=bing", "title": "Another title"}
    on_bing(browser, [tracked, CATS[4], TEAM[2]])
    becomes(lambda: count_in(browser, "All"), 14)

    select(browser, "Biology")
    becomes(lambda: len(browser.others.texts("#results li")), 3)
    listed = browser.others.texts("#results li")
    assert CATS[1]["title"] in listed[0] and "Google #4" in listed[0]
    assert CATS[3]["title"] in listed[2] and "Google #11" in listed[2]
    assert CATS[1]["title"] not in browser.page.js("() => document.documentElement.outerHTML")


def test_results_with_hidden_addresses_merge_by_site_and_title(browser):
    page = result_page(JAGUAR)
    for number, result in enumerate(JAGUAR):
        page = page.replace(f'href="{result["url"]}"', f'href="/goto?url=CAES{number}"')
    browser.open(SEARCH, page)
    becomes(lambda: count_in(browser, "All"), 8)
    cut = CATS[0] | {"title": CATS[0]["title"][:36] + " ..."}
    signed = CARS[0] | {"title": CARS[0]["title"] + " | Roadtest"}
    namesake = TEAM[0] | {"url": "https://copies.example/jaguars"}
    on_bing(browser, [cut, signed, namesake])
    becomes(lambda: count_in(browser, "All"), 9)


def test_letter_case_in_an_address_is_passed_over_only_under_one_title(chromium):
    search(chromium)
    upper = [result | {"url": result["url"].replace("/jaguar", "/Jaguar")} for result in CATS[:2]]
    on_bing(chromium, [upper[0], upper[1] | {"title": "Another page on the big cat"}])
    becomes(lambda: count_in(chromium, "All"), 9)


def test_more_results_come_only_on_a_click_paced_and_keep_the_tree_steady(browser):
    later = [JAGUAR_PAGE_TWO, [TEAM[2], CARS[0]], [CATS[4]], [GUITARS[0]]]
    for number, results in enumerate(later, start=1):
        browser.web.pages[page_at(number * 10)] = result_page(results, next_page=page_at(number * 10 + 10))
    search(browser, next_page=page_at(10))
    select(browser, "Biology")
    settle(browser)
    before = topics_of_rows(browser)
    assert [visit.url for visit in browser.web.visits] == [SEARCH]

    browser.sidebar.click("#more")
    becomes(lambda: count_in(browser, "All"), 14)
    becomes(lambda: browser.sidebar.texts("#more-note"), [""])
    fetched = browser.web.visits[1:]
    assert [visit.url for visit in fetched] == [page_at(10), page_at(20), page_at(30)]
    assert all(second.time - first.time > 1 for first, second in pairwise(fetched))
    assert topics_of_rows(browser)[: len(before)] == before
    assert [count_in(browser, name) for name in ("Biology", "Vehicles", "Ball Sports", "Music")] == [5, 4, 3, 2]
    assert "Biology" in browser.sidebar.texts('[aria-selected="true"]')[0]
    page_shows(browser, CATS[:3])


@pytest.mark.parametrize("challenge", [Reply(CHALLENGE), Reply("Slow down", 429)], ids=["captcha", "429"])
def test_it_stops_at_the_first_challenge(browser, challenge):
    browser.web.pages[page_at(10)] = result_page(JAGUAR_PAGE_TWO, next_page=page_at(20))
    browser.web.pages[page_at(20)] = challenge
    search(browser, next_page=page_at(10))
    browser.sidebar.click("#more")
    browser.sidebar.shows("asked for a check", "#more-note")
    assert browser.sidebar.texts("#more") == []
    assert [visit.url for visit in browser.web.visits] == [SEARCH, page_at(10), page_at(20)]
    assert count_in(browser, "All") == 12


def test_an_empty_shell_leads_to_the_next_page_with_the_pool_and_the_selection(browser):
    shell = "<!doctype html><title>Google Search</title><noscript>Turn on JavaScript</noscript>"
    browser.web.pages[page_at(10)] = lambda visit: Reply(result_page(JAGUAR_PAGE_TWO) if visit.is_navigation else shell)
    search(browser, next_page=page_at(10))
    select(browser, "Biology")
    browser.sidebar.click("#more")
    becomes(lambda: browser.page.js("() => location.href"), page_at(10))
    becomes(lambda: count_in(browser, "All"), 12)
    page_shows(browser, [CATS[3]])


def test_a_search_with_other_filters_is_another_pool(browser):
    search(browser)
    search(browser, JAGUAR_PAGE_TWO, f"{SEARCH}&tbs=qdr:w")
    assert count_in(browser, "All") == 4
    search(browser, TEAM, f"{page_at(10)}&tbs=qdr:w")
    assert count_in(browser, "All") == 7
    search(browser)
    assert count_in(browser, "All") == 8


def test_after_a_reload_it_goes_on_and_ends_without_leaving_for_an_empty_page(browser):
    for start, results in {10: JAGUAR_PAGE_TWO, 20: [TEAM[2]], 30: [CATS[4]], 40: []}.items():
        browser.web.pages[page_at(start)] = result_page(results, next_page=page_at(start + 10))
    search(browser, next_page=page_at(10))
    browser.sidebar.click("#more")
    becomes(lambda: count_in(browser, "All"), 14)

    # The link to the next page has another token each time.
    search(browser, next_page=f"{page_at(10)}&ei=new")
    browser.web.visits.clear()
    browser.sidebar.click("#more")
    browser.sidebar.shows("There are no more results", "#more-note")
    assert [(visit.url, visit.is_navigation) for visit in browser.web.visits] == [(page_at(40), False)]
    search(browser, next_page=page_at(10))
    browser.sidebar.shows("There are no more results", "#more-note")
    assert (browser.sidebar.texts("#more"), count_in(browser, "All")) == ([], 14)


def test_a_posted_duckduckgo_search_goes_on_after_a_reload(chromium):
    def item(result):
        return f"""<li data-layout="organic"><article><h2><a href="{result["url"]}">{result["title"]}</a></h2>
            <div data-result="snippet">{result["snippet"]}</div></article></li>"""

    page = f"""<title>jaguar at DuckDuckGo</title><ol style="width: 600px">{"".join(map(item, JAGUAR))}</ol>
        <button id="more-results">More</button><script>
        const later = {json.dumps([item(result) for result in JAGUAR_PAGE_TWO])};
        document.querySelector("button").onclick = ({{ target }}) => {{
            document.querySelector("ol").insertAdjacentHTML("beforeend", later.shift());
            if (later.length === 0) target.remove();
        }};</script>"""
    for count in (11, 12):
        chromium.open("https://duckduckgo.com/", page)
        open_tree(chromium)
        chromium.sidebar.click("#more")
        becomes(lambda: count_in(chromium, "All"), count)
    chromium.sidebar.shows("There are no more results", "#more-note")


PAGED = "google bing duckduckgo duckduckgo-html duckduckgo-lite brave startpage ecosia yahoo mojeek scholar"


@pytest.mark.parametrize("name", PAGED.split())
def test_more_results_on_each_engine(browser, name):
    listed, page = json.loads((PAGES / f"{name}.json").read_text()), (PAGES / f"{name}.html").read_text()
    way, count = listed["next"], len(listed["results"])
    second = re.sub(r"https://www.bing.com/ck/a\S*u=a1", "https://other.test/", page).replace(".example", ".test")
    browser.open(listed["page_url"], page)
    if "button" in way:
        browser.page.js(
            """() => document.querySelector("#more-results").addEventListener("click", ({ target }) => {
                for (const item of document.querySelectorAll("li[data-layout=organic]")) {
                    item.parentNode.insertAdjacentHTML("beforeend", item.outerHTML.replaceAll(".example", ".test"));
                }
                target.remove();
            })"""
        )
    else:
        browser.web.pages[way["url"]] = second
    open_tree(browser)
    browser.sidebar.click("#more")
    until(lambda: count_in(browser, "All") > count)
    if "url" in way:
        assert (browser.web.visits[1].url, browser.web.visits[1].body) == (way["url"], way["body"] or "")


def test_groups_split_a_topic_that_holds_everything(browser):
    search(browser, SERVLETS, "https://www.google.com/search?q=java+servlets", query="java servlets")
    select(browser, "ession")
    page_shows(browser, [result for result in SERVLETS if "ession" in result["title"]])


def test_the_full_view_lists_maps_and_exports_the_pool(browser):
    formula = CATS[0] | {"title": '=HYPERLINK("x") [jaguar](y) <b>big cat</b>'}
    search(browser, [formula, *JAGUAR[1:]])
    browser.page.js(
        "(html) => document.querySelector('#rso').insertAdjacentHTML('beforeend', html)", result_blocks(GUITARS)
    )
    becomes(lambda: count_in(browser, "All"), 10)
    offered = chips(browser)
    select(browser, "Vehicles")
    browser.sidebar.click("#full")
    browser.use_newest_tab()
    becomes(lambda: browser.page.texts("#results .title"), [result["title"] for result in CARS[:3]])
    browser.page.click(ROW, "All")
    becomes(lambda: len(browser.page.texts("#results li")), 10)
    assert "jaguar" not in browser.page.js("() => location.href")

    areas = browser.page.js(
        "() => [...document.querySelectorAll('.tile:not(.inner)')].map((t) => t.offsetWidth * t.offsetHeight)"
    )
    assert [round(10 * area / sum(areas)) for area in areas] == [3, 3, 2, 2]

    def exported(name):
        return browser.page.download("#exports button", name)

    records = list(csv.DictReader(io.StringIO(exported("CSV"))))
    assert (len(records), records[0]["title"], records[0]["sources"]) == (10, "'" + formula["title"], "Google #1")
    everything = json.loads(exported("JSON"))["results"]
    assert everything[0]["topics"] == ["Science/Biology"]
    assert [record["kinds"].split("; ") for record in records] == [result["kinds"] for result in everything]
    assert everything[0]["kinds"][0] in browser.page.texts("#results small")[0]
    assert r"\[jaguar\](y) \<b\>big cat" in exported("Markdown")

    assert browser.page.texts("[data-choice]") == offered
    kind = offered[0].rpartition(" ")[0]
    of_kind = [result["title"] for result in everything if kind in result["kinds"]]
    browser.page.click("[data-choice]", kind)
    becomes(lambda: browser.page.texts("#results .title"), of_kind)
    assert re.findall("^#.*", exported("Markdown"), re.MULTILINE) == ["# jaguar", f"## {kind}"]
    assert json.loads(exported("JSON"))["selection"] == kind
    browser.page.press("Escape")
    (row,) = [row for row in browser.page.texts(f"{ROW} .name") if "Vehicles" in row]
    browser.page.click(".tile", row.removesuffix("Recreation › Vehicles").strip() or "Vehicles")
    becomes(lambda: browser.page.texts("#results .title"), [result["title"] for result in CARS[:3]])


def test_the_pool_is_forgotten_when_the_browser_closes(launch, user):
    user.ask("setup")
    for results in (JAGUAR, JAGUAR_PAGE_TWO):
        browser = launch("chromium", user)
        try:
            browser.await_first_run()
            search(browser, results)
            assert count_in(browser, "All") == len(results)
        finally:
            browser.close()
