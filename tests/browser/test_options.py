"""The options page."""

import json

from tests.rig.results import CATS, JAGUAR, result_page
from tests.rig.sidebar import ROW, SEARCH, count_in, has_sidebar, host_box, rows, search, settle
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
    browser.page.press("Alt+k")
    becomes(lambda: setting(browser, "shortcut"), "Alt+KeyK")
    search(browser, above="<style>#center_col { margin-left: 400px }</style>")
    assert (host_box(browser)["width"], host_box(browser)["right"] < 400) == (340, True)
    browser.page.click("header")
    browser.page.press("Alt+k")
    until(lambda: browser.sidebar.js("() => document.hasFocus() && document.activeElement.role === 'treeitem'"))


def test_another_site_is_switched_on_and_off(firefox):
    """Only Firefox lets a test answer the permission prompt."""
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
    for _ in range(2):
        browser.page.choose_file("#file", file)
        browser.page.shows("Imported 1 correction", "#message")
    assert browser.page.texts("#preferences li") == ["Sports pinned Unpin", "Shopping muted Unmute"]
    assert len(browser.page.texts("#corrections li")) == 1
    search(browser)
    assert (host_box(browser)["width"], rows(browser)[1].split()[0]) == (300, "Sports")
    assert count_in(browser, "Felines") >= 1


def test_a_wrong_file_changes_nothing(browser, tmp_path):
    open_options(browser)
    lessons = {"format": 1, "corrections": [], "own_topics": [], "pinned": ["Arts"], "muted": []}
    for text, complaint in (
        ("<html>", "not a Sidecat export"),
        (json.dumps(lessons | {"settings": {"width": "wide"}}), "“width”"),
        (json.dumps(lessons | {"format": 2, "settings": {"width": 400}}), "Update Sidecat"),
    ):
        file = tmp_path / f"{len(text)}.json"
        file.write_text(text)
        browser.page.choose_file("#file", file)
        browser.page.shows(complaint, "#message")
    assert setting(browser, "width") is None
    assert not browser.user.home.database.exists()
