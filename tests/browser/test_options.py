"""The options page."""

import json

from tests.rig.assistant import new_tab, return_to
from tests.rig.results import CARS, CATS, JAGUAR, TEAM, result_page
from tests.rig.sidebar import ROW, SEARCH, count_in, has_sidebar, host_box, page_shows, rows, search, settle
from tests.rig.user import REPOSITORY
from tests.rig.waiting import becomes, until

OPTIONS = "options/options.html"


def choose(browser, selector, value):
    browser.page.js(
        """([selector, value]) => {
            const control = document.querySelector(selector);
            control.value = value;
            control.dispatchEvent(new Event("change"));
        }""",
        [selector, value],
    )


def setting(browser, name):
    return browser.page.js("(name) => chrome.storage.local.get(name).then((found) => found[name])", name)


def open_options(browser):
    browser.open_extension_page(OPTIONS)
    browser.page.shows("Corrections", "#lessons")


def teach_one_of_each(browser):
    daemon = browser.user.start()
    daemon.call("POST", "/v1/own-topics", {"name": "Felines", "examples": CATS[:2]})
    daemon.call("POST", "/v1/corrections", {"results": [CARS[0]], "topic": "Games"})
    daemon.call("POST", "/v1/corrections", {"results": [CARS[1]], "topic": None})
    daemon.call("POST", "/v1/corrections", {"results": [TEAM[0]], "topic": "Forums", "facet": "kind"})
    for facet, name, state in (
        ("topic", "Felines", "pinned"),
        ("kind", "Shops", "muted"),
        ("site", "a.example", "muted"),
    ):
        daemon.call("POST", "/v1/preferences", {"facet": facet, "topic": name, "state": state})
    return lambda: daemon.call("GET", "/v1/lessons")


def rename(browser, new_name):
    browser.page.type("#own-topics input", new_name)
    browser.page.press("Enter")


def test_every_change_has_an_undo_that_restores_exactly(browser):
    lessons = teach_one_of_each(browser)
    before = lessons()
    open_options(browser)
    assert browser.page.texts("#preferences li") == [
        "Felines pinned Unpin",
        "Shops kind of page, muted Unmute",
        "a.example site, muted Unmute",
    ]
    browser.page.shows("of the kind Forums", "#corrections")
    browser.page.shows("not this one", "#corrections")
    lists = browser.page.texts("#lessons li")
    choose(browser, "#topic", "Felines")
    for act, said in (
        (lambda: browser.page.click("#mute"), "Felines is muted"),
        (lambda: browser.page.click("#preferences button", "Unmute"), "Shops is no longer muted"),
        (lambda: browser.page.click("#own-topics button", "Delete"), "Deleted “Felines” and its 2 examples"),
        (lambda: rename(browser, "Cats"), "Renamed “Felines” to “Cats”"),
    ):
        act()
        browser.page.shows(said, "#message")
        assert lessons() != before
        until(lambda: browser.page.texts("#lessons li") != lists)
        browser.page.click("#message button", "Undo")
        becomes(lessons, before)
        becomes(lambda: browser.page.texts("#lessons li"), lists)

    # A double click removes one, and each Undo brings the one before it within reach.
    for left in (4, 3):
        browser.page.click("#corrections button", "Remove", times=2)
        becomes(lambda: len(browser.page.texts("#corrections li")), left)
    browser.page.shows(CARS[1]["title"], "#message")
    for title in (CARS[1]["title"], TEAM[0]["title"]):
        browser.page.shows(title, "#message")
        browser.page.click("#message button", "Undo")
    becomes(lessons, before)


def test_an_older_export_leaves_newer_choices_and_its_import_is_undone(browser, tmp_path):
    lessons = teach_one_of_each(browser)
    before = lessons()
    older = [result | {"id": 1, "topic": "Arts", "created": "2020-01-01T00:00:00+00:00"} for result in CARS[::2]]
    file = tmp_path / "sidecat.json"
    exported = {"format": 1, "corrections": older, "own_topics": [], "pinned": [], "muted": []}
    file.write_text(json.dumps(exported | {"settings": {"format": 1, "width": 400, "sites": ["https://b.example"]}}))
    browser.change_settings(width=300, sites=["https://a.example"])
    open_options(browser)
    browser.page.choose_file("#file", file)
    browser.page.shows("Imported 1 correction and 2 options. Kept 1 newer choice", "#message")
    assert (setting(browser, "width"), len(setting(browser, "sites"))) == (400, 2)
    browser.page.click("#message button", "Undo")
    browser.page.shows("Undone", "#message")
    assert (lessons(), setting(browser, "width"), setting(browser, "sites")) == (before, 300, ["https://a.example"])


def test_what_is_taught_in_the_options_reaches_an_open_search(browser):
    browser.user.start().call("POST", "/v1/own-topics", {"name": "Felines", "examples": CATS[:3]})
    search(browser)
    search_tab = new_tab(browser)
    open_options(browser)
    rename(browser, "Panthers")
    until(lambda: "Panthers" in browser.page.js("() => document.querySelector('#topic').textContent"))
    choose(browser, "#topic", "Sports")
    browser.page.click("#mute")
    browser.page.shows("Sports muted", "#preferences")
    return_to(browser, search_tab)
    browser.sidebar.shows("Panthers")
    page_shows(browser, [result for result in JAGUAR if result not in TEAM])


def test_the_settings_of_release_0_1_0_open_whole(browser):
    stored = {
        "format": 1,
        "paused": True,
        "closed": True,
        "badges": True,
        "side": "left",
        "width": 340,
        "shortcut": "Ctrl+KeyC",
        "enginesOff": ["bing", "yahoo"],
        "sites": ["https://search.example.org", "http://localhost:8888"],
        "learning": True,
        "excludedSites": ["bank.example"],
        "frameKey": "2f1b5c1e-6a53-4b0c-9d7e-3c8f0a1d4e62",
    }
    browser.change_settings(**stored)
    open_options(browser)
    controls = """() => Object.fromEntries([...document.querySelectorAll("input[id], select")]
        .map(({ id, type, checked, value }) => [id, type === "checkbox" ? checked : value]))"""
    shown = {"paused": True, "badges": True, "side": "left", "width": "340", "shortcut": "Ctrl+C"}
    assert browser.page.js(controls).items() >= shown.items()
    assert browser.page.texts("#engines label:has(:not(:checked))") == ["Bing", "Yahoo"]
    assert browser.page.texts("#sites .grow") == stored["sites"]
    browser.page.shows("The browser needs Ctrl+C", "#shortcut-objection")
    assert json.loads(browser.page.download("#export"))["settings"]["excludedSites"] == ["bank.example"]
    browser.page.click("#paused")
    becomes(lambda: {name: setting(browser, name) for name in stored}, stored | {"paused": False})


def test_a_site_on_this_computer_is_switched_off_without_the_daemon(firefox):
    """Chromium would refuse to give that permission back."""
    firefox.change_settings(sites=["http://127.0.0.1:8888"])
    open_options(firefox)
    firefox.page.click("#sites button", "Switch off")
    firefox.page.shows("Switched off", "#message")
    search(firefox)


def test_an_engine_is_switched_off(browser):
    open_options(browser)
    browser.page.click("#engines label", "Google")
    becomes(lambda: setting(browser, "enginesOff"), ["google"])
    browser.open(SEARCH, result_page(JAGUAR))
    settle(browser)
    assert not has_sidebar(browser)


def test_side_width_and_shortcut(browser):
    open_options(browser)
    choose(browser, "#side", "left")
    choose(browser, "#width", "340")
    browser.page.click("#shortcut")
    for keys, objection in (("Control+c", "needs Ctrl+C"), ("Shift+K", "alone"), ("Alt+ArrowLeft", "needs Alt+Arrow")):
        browser.page.press(keys)
        browser.page.shows(objection, "#shortcut-objection")
    assert setting(browser, "shortcut") is None
    browser.page.press("Alt+k")
    becomes(lambda: setting(browser, "shortcut"), "Alt+KeyK")
    search(browser, above="<style>#center_col { margin-left: 400px }</style>")
    assert (host_box(browser)["width"], host_box(browser)["right"] < 400) == (340, True)
    browser.page.click("header input")
    browser.page.press("Alt+k", "End", "s")
    assert browser.page.js("() => document.activeElement.value").endswith("s")
    browser.page.click("header")
    browser.page.press("Alt+k")
    until(lambda: browser.sidebar.js("() => document.hasFocus() && document.activeElement.role === 'treeitem'"))


def test_another_site_is_switched_on_and_off(firefox):
    """test_headed.py does so in Chromium."""
    page = REPOSITORY / "tests" / "pages" / "custom.html"
    url = json.loads(page.with_suffix(".json").read_text())["page_url"]
    open_options(firefox)
    firefox.page.type("#site", url.split("/")[2])
    firefox.page.click("#add-site button")
    until(lambda: firefox.page.js("() => chrome.scripting.getRegisteredContentScripts().then((all) => all.length)"))
    firefox.open(url, page.read_text())
    until(lambda: firefox.sidebar.js(f"() => document.querySelectorAll('{ROW}').length") > 2)

    open_options(firefox)
    firefox.page.click("#sites button", "Switch off")
    becomes(lambda: setting(firefox, "sites"), [])
    firefox.go(url)
    settle(firefox)
    assert not has_sidebar(firefox)


def test_everything_is_exported_and_imported_as_one_file(browser, running, tmp_path):
    open_options(browser)
    choose(browser, "#width", "300")
    for topic, action in (("Sports", "#pin"), ("Shopping", "#mute")):
        choose(browser, "#topic", topic)
        browser.page.click(action)
        browser.page.shows(topic, "#preferences")
    browser.user.start().call("POST", "/v1/own-topics", {"name": "Felines", "examples": [CATS[0]]})
    file = tmp_path / "sidecat.json"
    file.write_bytes(b"\xef\xbb\xbf" + browser.page.download("#export").replace("\n", "\r\n").encode())

    browser = running(browser.name)
    open_options(browser)
    for report in ("Imported 1 correction, 1 own topic, 1 pin, 1 mute and 1 option.", "Nothing in the file is new."):
        browser.page.choose_file("#file", file)
        browser.page.shows(report, "#message")
    becomes(lambda: browser.page.texts("#preferences li"), ["Sports pinned Unpin", "Shopping muted Unmute"])
    assert len(browser.page.texts("#corrections li")) == 1
    search(browser)
    assert (host_box(browser)["width"], "Sports" in rows(browser)[1]) == (300, True)
    assert count_in(browser, "Felines") >= 1


def test_a_wrong_file_changes_nothing(browser, tmp_path):
    open_options(browser)
    lessons = {"format": 1, "corrections": [], "own_topics": [], "pinned": ["Arts"], "muted": []}
    for text, complaint in (
        ("<html>", "not a Sidecat export"),
        (json.dumps(lessons | {"settings": {"width": "wide"}}), "“width”"),
        (json.dumps(lessons | {"format": 99, "settings": {"width": 400}}), "Update Sidecat"),
    ):
        file = tmp_path / f"{len(text)}.json"
        file.write_text(text)
        browser.page.choose_file("#file", file)
        browser.page.shows(complaint, "#message")
    assert setting(browser, "width") is None
    assert not browser.user.home.database.exists()


def test_the_controls_stay_in_place_when_the_daemon_answers(browser):
    top = "() => document.querySelector('#badges').getBoundingClientRect().top"
    browser.open_extension_page(OPTIONS)
    browser.page.shows("All set", "#checks")
    connected = browser.page.js(top)
    browser.page.js(
        """async () => {
            const waiting = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
            document.querySelector("#checks").replaceWith(waiting.querySelector("#checks"));
        }"""
    )
    browser.page.shows("Looking for the daemon", "#checks")
    assert browser.page.js(top) == connected
