"""The choices are always in sight, and the sidebar covers nothing."""

from tests.rig.results import CARS, CATS, JAGUAR, JAGUAR_PAGE_TWO, SERVLETS, result_page
from tests.rig.sidebar import (
    ROW,
    SEARCH,
    choices_in_sight,
    choose,
    covered,
    form_of,
    host_box,
    is_folded,
    page_shows,
    search,
    select,
    settle,
)
from tests.rig.waiting import becomes, until

WIDE_ANSWER = '<div id="answer" style="width: 1100px; height: 800px; border: 1px solid; margin-top: {}px">Answer</div>'
PANEL = "position: {}; left: 850px; top: 130px; width: 360px; height: 520px; border: 1px solid"


def box_of(browser, selector):
    return browser.page.js("(selector) => document.querySelector(selector).getBoundingClientRect().toJSON()", selector)


def test_the_card_stands_beside_the_results_and_gives_way_to_other_extensions_panels(browser):
    add_panel = """([style, mode]) => {
        const [host, panel] = [document.createElement("div"), document.createElement("div")];
        panel.style.cssText = style;
        (mode ? host.attachShadow({ mode }) : host).append(panel);
        document.documentElement.append(host);
    }"""
    for position, shadow in (("fixed", None), ("absolute", "closed")):
        search(browser)
        assert host_box(browser)["left"] > box_of(browser, "#rso")["right"]
        browser.page.js(add_panel, [PANEL.format(position), shadow])
        until(lambda: host_box(browser)["right"] < 850)
        until(lambda: len(choices_in_sight(browser)) > 3)


def test_the_card_stays_below_a_notice_at_any_scroll(browser):
    notice = '<p style="position: absolute; left: 900px; top: 100px; width: 400px; height: 120px">Looking for more?</p>'
    search(browser, JAGUAR + JAGUAR_PAGE_TWO, above=notice)
    top = host_box(browser)["top"]
    for scroll in (300, 0):
        browser.page.js("(top) => scrollTo(0, top)", scroll)
        settle(browser)
        assert (covered(browser), host_box(browser)["top"]) == ([], top)


def test_above_a_wide_answer_a_strip_takes_the_gap_moves_nothing_and_opens_the_tree(browser):
    browser.open(SEARCH, result_page(JAGUAR, above=WIDE_ANSWER.format(20)))
    until(lambda: len(choices_in_sight(browser)) > 3)
    strip, answer = host_box(browser), box_of(browser, "#answer")
    assert (form_of(browser), strip["bottom"] <= answer["top"]) == ("strip", True)
    assert answer["top"] == box_of(browser, "header")["bottom"] + 28 + 20, "as the page's own margins have it"

    browser.sidebar.click("#unfold")
    select(browser, "Vehicles")
    page_shows(browser, CARS[:3])
    becomes(lambda: host_box(browser), strip)
    assert covered(browser) == []
    choose(browser, "All")
    page_shows(browser, JAGUAR)
    browser.page.js("() => scrollTo(0, 800)")
    becomes(lambda: form_of(browser), "floating strip")


def test_the_strip_stands_beside_the_engines_tabs_and_a_selection_keeps_them(browser):
    tabs = "".join(f'<a href="/{tab}" style="margin-right: 20px">{tab}</a>' for tab in ("All", "Images", "News"))
    page = result_page(JAGUAR, above=WIDE_ANSWER.format(0))
    bar = f'<p id="tabs" style="margin: 16px 160px 0; position: relative; z-index: 1000">{tabs}</p>'
    browser.open(SEARCH, page.replace("</header>", f"</header>{bar}"))
    browser.sidebar.click("#unfold")
    select(browser, "Vehicles")
    page_shows(browser, CARS[:3])
    until(lambda: host_box(browser)["height"] < 40)
    strip, last_tab = host_box(browser), box_of(browser, "#tabs :last-child")
    assert strip["top"] < last_tab["top"] < strip["bottom"]
    assert (last_tab["right"] < strip["left"], browser.page.texts("#answer")) == (True, [])


def test_a_consent_dialog_stays_above_the_sidebar(chromium):
    dialog = """<div aria-modal="true" style="position: fixed; inset: 0; z-index: 9998; background: #0009">
        <div id="consent" style="position: relative; z-index: 9999; height: 100%; background: #fff"></div></div>"""
    chromium.open(SEARCH, result_page(JAGUAR).replace("</body>", f"{dialog}</body>"))
    chromium.sidebar.shows("All", ROW)
    settle(chromium)
    on_top = "({ left, top }) => document.elementFromPoint(left + 20, top + 14).id"
    assert chromium.page.js(on_top, host_box(chromium)) == "consent"
    chromium.page.js("() => document.querySelector('[aria-modal]').remove()")
    select(chromium, "Vehicles")
    page_shows(chromium, CARS[:3])


def test_the_strip_stands_beside_a_heading_and_neither_a_sticky_panel_nor_a_selection_moves_it(chromium):
    above = """<style>#center_col { margin-top: 4px }</style><p id="count" style="margin: 8px 0">About 80 results</p>
        <div style="width: 1100px; height: 1500px">
        <div style="position: sticky; top: 0; height: 500px; border: 1px solid">Answer</div></div>"""
    chromium.open(SEARCH, result_page(JAGUAR, above=above))
    until(lambda: len(choices_in_sight(chromium)) > 3)
    strip, count = host_box(chromium), box_of(chromium, "#count")
    assert (strip["top"] < count["top"] < strip["bottom"], covered(chromium)) == (True, [])

    chromium.page.js("() => { scrollTo(0, 600); dispatchEvent(new Event('resize')) }")
    settle(chromium)
    chromium.page.js("() => scrollTo(0, 0)")
    becomes(lambda: host_box(chromium), strip)
    chromium.sidebar.click("[data-facet=kind]")
    chromium.others.shows(" of ", "#summary")
    assert (host_box(chromium), chromium.page.texts("#count")) == (strip, ["About 80 results"])


def test_a_full_strip_counts_what_it_leaves_out_and_drops_its_note_first(chromium):
    page_two = f"{SEARCH}&start=10"
    chromium.web.pages[page_two] = result_page(JAGUAR_PAGE_TWO + SERVLETS)
    chromium.open(SEARCH, result_page(JAGUAR, above=WIDE_ANSWER.format(20), next_page=page_two))
    chromium.sidebar.click("#strip-more")
    chromium.sidebar.shows("no more", "#strip-note.unseen")
    chromium.sidebar.shows("+", "#unfold")
    assert chromium.sidebar.texts("#strip [data-facet=kind]"), "rows of one size must not take every place"


def test_the_strip_would_rather_squeeze_in_than_float_over_a_result(chromium):
    chromium.open(SEARCH, result_page(JAGUAR, above=WIDE_ANSWER.format(0)))
    until(lambda: len(choices_in_sight(chromium)) > 3)
    assert (form_of(chromium), covered(chromium)) == ("strip", [])


def test_without_a_gap_the_strip_floats_and_the_pages_end_scrolls_clear_of_it(browser):
    tight = "<style>#center_col { margin: 0 0 0 160px }</style>"
    browser.open(SEARCH, result_page(JAGUAR, above=tight + WIDE_ANSWER.format(0)))
    until(lambda: len(choices_in_sight(browser)) > 3)
    assert form_of(browser) == "floating strip"
    browser.page.js("() => scrollTo(0, 1e6)")
    assert box_of(browser, "#rso")["bottom"] < host_box(browser)["top"]


def test_left_means_left_even_where_only_the_right_has_room(chromium):
    chromium.change_settings(side="left")
    chromium.open(SEARCH, result_page(JAGUAR))
    until(lambda: choices_in_sight(chromium))
    chromium.sidebar.click("#unfold")
    chromium.sidebar.shows("All", ROW)
    assert host_box(chromium)["left"] + chromium.sidebar.js("() => card.getBoundingClientRect().right") < 500


def test_on_a_right_to_left_page_the_card_stands_on_the_left_and_adds_no_scrollbar(browser):
    mirrored = "<style>html { direction: rtl } #center_col { float: right; margin: 28px 160px 60px 0 }</style>"
    search(browser, above=mirrored)
    assert form_of(browser) == "card"
    assert host_box(browser)["right"] < box_of(browser, "#rso")["left"]
    assert browser.page.js("() => document.documentElement.scrollWidth - document.documentElement.clientWidth") == 0


def test_with_nothing_to_split_it_says_so_and_offers_more_results(browser):
    search(browser, CATS[:3], next_page=f"{SEARCH}&start=10")
    browser.sidebar.shows("All about Science › Biology", "#about")
    browser.sidebar.shows("More results", "#more")


def test_with_no_topic_and_no_choice_it_says_so(chromium):
    titles = ["Untitled", "404 Not Found", "Please sign in"]
    search(
        chromium, [{"title": title, "url": f"https://{n}.example/", "snippet": ""} for n, title in enumerate(titles)]
    )
    chromium.sidebar.shows("No clear way to split these results", "#about")


def test_a_page_with_one_odd_result_is_only_mostly_about_its_topic(chromium):
    search(chromium, [*CATS, CARS[0]])
    chromium.sidebar.shows("Mostly about Science › Biology", "#about")


def test_closing_it_lasts_for_one_search(browser):
    search(browser)
    select(browser, "Biology")
    browser.sidebar.click("#fold")
    page_shows(browser, JAGUAR)
    until(lambda: is_folded(browser))
    browser.sidebar.click("#reopen")
    browser.sidebar.click("#fold")
    until(lambda: is_folded(browser))
    search(browser, url=f"{SEARCH}s")
