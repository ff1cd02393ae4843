"""A choice shows its results, and only them."""

from tests.rig.results import CARS, CATS, JAGUAR, JAGUAR_PAGE_TWO, result_page
from tests.rig.sidebar import (
    ROW,
    SEARCH,
    chips,
    choose,
    count_in,
    first_result_is_in_view,
    page_shows,
    results_shown,
    search,
    select,
    settle,
)
from tests.rig.waiting import becomes, until

PAGE_TWO = f"{SEARCH}&start=10"
ADS = '<div class="clutter" style="height: 1500px">Sponsored</div>'
FOCUS = "() => document.hasFocus() && document.activeElement.innerText"


def test_clutter_folds_until_show_all_and_the_pager_stays(browser):
    page = result_page(JAGUAR, above=ADS, next_page=PAGE_TWO)
    asked = '<div class="clutter" style="height: 200px">People also ask</div>'
    page = page.replace('<div class="MjjYud">', f'{asked}<div class="MjjYud">', 2)
    in_result = '<div id="rhs" class="clutter" style="float: none; height: 90px">See results about</div>'
    page = page.replace(f"{CARS[1]['snippet']}</div>", f"{CARS[1]['snippet']}</div>{in_result}")
    carousel = '<div style="height: 160px"><nav class="clutter">Related</nav></div>'
    browser.open(SEARCH, page.replace('<a id="pnnext"', f'{carousel}<a id="pnnext"'))
    browser.sidebar.click(ROW, "All")
    browser.page.js("() => scrollTo(0, 900)")
    browser.sidebar.press("ArrowDown", "ArrowDown", "Enter")
    page_shows(browser, CARS[:3])
    assert first_result_is_in_view(browser)
    assert browser.page.texts(".clutter, #pnnext") == ["Next"]
    assert browser.page.js("() => document.querySelector('header input').checkVisibility()")
    browser.others.click("#show-all")
    page_shows(browser, JAGUAR)
    assert len(browser.page.texts(".clutter")) == 5
    becomes(lambda: browser.page.js("() => scrollY"), 900)


def test_results_of_other_pages_continue_the_list_in_the_engines_type_and_have_their_menu(browser):
    browser.web.pages[PAGE_TWO] = result_page(JAGUAR_PAGE_TWO)
    # As on Bing, the pager is inside the list, and that is an inline block.
    page = result_page(JAGUAR, above=f"{ADS}<style>#rso {{ display: inline-block }}</style>", next_page=PAGE_TWO)
    browser.open(SEARCH, page.replace('</div><a id="pnnext"', '<a id="pnnext"').replace("Next</a>", "Next</a></div>"))
    browser.sidebar.click("#more")
    becomes(lambda: len(results_shown(browser)), 12)

    select(browser, "Music")
    page_shows(browser, [])
    becomes(lambda: len(results_shown(browser)), count_in(browser, "Music"))
    until(lambda: first_result_is_in_view(browser))
    type_of = "() => (({ color, font }) => [color, font])(getComputedStyle(document.querySelector('h3')))"
    assert browser.others.js(type_of) == browser.page.js(type_of)

    select(browser, "Biology")
    becomes(lambda: browser.others.texts("h3"), [CATS[3]["title"]])
    in_order = """() => {
        const [list, others, pager] = ["#rso > :not([data-sidecat-hidden]):nth-child(7)", "#sidecat-others", "#pnnext"]
            .map((selector) => document.querySelector(selector).getBoundingClientRect());
        return list.bottom <= others.top && others.bottom <= pager.top + 1;
    }"""
    until(lambda: browser.page.js(in_order))
    assert CATS[3]["title"] not in browser.page.js("() => document.documentElement.outerHTML")
    browser.others.click(".menu")
    browser.sidebar.shows(CATS[3]["title"], "#panel")


def test_a_kind_and_a_topic_are_selected_together_and_counts_stay_true(browser):
    search(browser)
    select(browser, "Vehicles")
    page_shows(browser, CARS[:3])
    count = int(next(chip for chip in chips(browser) if "Reviews" in chip).split()[-1])
    choose(browser, "Reviews")
    until(lambda: len(results_shown(browser)) == count_in(browser, "Vehicles") == count)
    assert (0 < count < 3, count_in(browser, "Biology"), count_in(browser, "All")) == (True, 0, 8)
    select(browser, "Biology")
    page_shows(browser, CATS[:3])


def test_the_selection_survives_back_and_next_unseen_by_the_page(browser):
    browser.web.pages[PAGE_TWO] = result_page(JAGUAR_PAGE_TWO)
    browser.web.pages[CATS[0]["url"]] = "<title>A cat</title><p>Spots</p>"
    search(browser, next_page=PAGE_TWO)
    select(browser, "Biology")
    page_shows(browser, CATS[:3])
    browser.page.click("#pnnext")
    page_shows(browser, [CATS[3]])
    readable = "() => JSON.stringify([localStorage, sessionStorage, history.state, document.cookie, location.href])"
    assert "Biology" not in browser.page.js(readable)

    browser.others.click("h3 a", CATS[0]["title"])
    becomes(lambda: browser.page.js("() => location.href"), CATS[0]["url"])
    browser.page.js("() => { setTimeout(() => history.back()) }")
    page_shows(browser, [CATS[3]])
    search(browser, url=f"{SEARCH}s")
    page_shows(browser, JAGUAR)


def test_one_key_leads_to_the_results_and_back_but_not_from_the_search_box(browser):
    search(browser)
    browser.page.click("header input")
    browser.page.press("Alt+Shift+S")
    settle(browser)
    assert browser.page.js("() => document.activeElement.name") == "q"

    select(browser, "Vehicles")
    page_shows(browser, CARS[:3])
    browser.sidebar.press("Alt+Shift+S")
    until(lambda: CARS[0]["title"] in browser.page.js(FOCUS))
    browser.page.press("Alt+Shift+S")
    until(lambda: "Vehicles" in browser.sidebar.js(FOCUS))
    browser.sidebar.click("#status button", "Show all")
    page_shows(browser, JAGUAR)
    assert browser.sidebar.js("() => document.activeElement.role") == "treeitem"


def test_a_results_menu_is_beside_it_under_all_too(chromium):
    search(chromium)
    chromium.tab.hover(f"text={CARS[0]['snippet']}")
    chromium.tab.click(f'#sidecat-menus [aria-label$="{CARS[0]["title"]}"]')
    chromium.sidebar.shows(CARS[0]["title"], "#panel")
