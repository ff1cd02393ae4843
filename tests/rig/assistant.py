"""Using the popup and the Interests page as a user would."""

import json
import shutil
from pathlib import Path
from typing import Any

from sidecat.launcher.browsers import CHROMIUM_EXTENSION_ID, FIREFOX_EXTENSION_ID
from sidecat.store.database import Database
from sidecat.store.visits import Period, VisitStore
from tests.rig.browser import EXTENSION, Browser
from tests.rig.chromium import Chromium
from tests.rig.firefox import Firefox
from tests.rig.user import User
from tests.rig.waiting import until

INTERESTS = "interests/interests.html"
# What a click on the toolbar button grants.
_GRANT_ACTIVE_TAB = """const { extension } = WebExtensionPolicy.getByID(arguments[0]);
    extension.tabManager.addActiveTabPermission(gBrowser.selectedTab);"""
_PRESS_BUTTON = """const { extension } = WebExtensionPolicy.getByID(arguments[0]);
    const { ExtensionParent } = ChromeUtils.importESModule("resource://gre/modules/ExtensionParent.sys.mjs");
    gBrowser.selectedTab = gBrowser.tabs.find((tab) => tab.linkedBrowser.currentURI.spec === arguments[1]);
    ExtensionParent.apiManager.global.browserActionFor(extension).triggerAction(window);"""


def permitted_copy(folder: Path) -> Path:
    """Of the extension. Chromium lets no test answer its permission prompt, so the copy needs none."""
    copy = Path(shutil.copytree(EXTENSION, folder / "extension"))
    manifest = json.loads((copy / "manifest.json").read_text("utf-8"))
    manifest["host_permissions"] += manifest.pop("optional_host_permissions")
    manifest["permissions"].append("history")
    manifest["optional_permissions"].remove("history")
    (copy / "manifest.json").write_text(json.dumps(manifest))
    return copy


def new_tab(browser: Browser) -> Any:
    """Makes it the current one, and gives a handle on the one before."""
    if isinstance(browser, Chromium):
        before, browser.tab = browser.tab, browser.context.new_page()
        return before
    assert isinstance(browser, Firefox)
    before = browser.driver.current_window_handle
    browser.driver.switch_to_window(browser.driver.open(type="tab", focus=True)["handle"])
    return before


def return_to(browser: Browser, tab: Any) -> None:
    if isinstance(browser, Chromium):
        browser.tab = tab
        tab.bring_to_front()
    else:
        assert isinstance(browser, Firefox)
        browser.driver.switch_to_window(tab)


def open_popup(browser: Browser) -> Any:
    """In a new tab, about the current one, to which it gives a handle."""
    if isinstance(browser, Firefox):
        browser.in_chrome(_GRANT_ACTIVE_TAB, FIREFOX_EXTENSION_ID)
    page_tab = new_tab(browser)
    browser.open_extension_page("sidebar/sidebar.html")
    tab_id = browser.page.js(
        """async () => {
            const own = await chrome.tabs.getCurrent();
            const others = (await chrome.tabs.query({ windowId: own.windowId })).filter((tab) => tab.id !== own.id);
            return Math.max(...others.map((tab) => tab.id));
        }"""
    )
    browser.open_extension_page(f"popup/popup.html?tab={tab_id}")
    return page_tab


def press_toolbar_button(browser: Browser, url: str) -> None:
    """On the tab with this address. It opens the browser's own popup, which no driver can look into."""
    if isinstance(browser, Chromium) and browser.context.browser:
        session = browser.context.browser.new_browser_cdp_session()
        tabs = session.send("Target.getTargets", {"filter": [{"type": "tab"}]})["targetInfos"]
        target = next(tab["targetId"] for tab in tabs if tab["url"] == url)
        session.send("Extensions.triggerAction", {"id": CHROMIUM_EXTENSION_ID, "targetId": target})
    else:
        assert isinstance(browser, Firefox)
        browser.in_chrome(_PRESS_BUTTON, FIREFOX_EXTENSION_ID, url)


def open_interests(browser: Browser) -> None:
    browser.open_extension_page(INTERESTS)
    browser.page.shows("Learning is", "#learning-state")


def switch_learning_on(browser: Browser) -> None:
    open_interests(browser)
    browser.page.click("#switch", "Switch on")
    until(lambda: browser.page.js("() => chrome.scripting.getRegisteredContentScripts().then((all) => all.length)"))


def addresses_read(user: User) -> list[str]:
    """Newest first."""
    database = Database(user.home.database)
    try:
        return [visit.url for visit in VisitStore(database).newest(Period(), None, 1000)]
    finally:
        database.close()


def bytes_on_disk(user: User) -> bytes:
    return b"".join(file.read_bytes() for file in user.home.folder.rglob("*") if file.is_file())
