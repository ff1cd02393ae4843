"""Model-written bookmarks, and a browser whose real bookmark store a test can fill, read and interrupt."""

import json
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

from tests.rig.browser import EXTENSION, Browser
from tests.rig.waiting import until

RECIPES = [
    ("Easy banana bread recipe", "https://bakes.example/banana-bread"),
    ("Slow cooker beef stew recipe", "https://dinners.example/beef-stew"),
    ("Creamy mushroom risotto recipe", "https://kitchen.example/risotto"),
    ("Lemon chicken traybake recipe", "https://suppers.example/lemon-chicken"),
    ("Chewy chocolate chip cookies recipe", "https://treats.example/cookies"),
    ("Homemade tomato soup recipe", "https://bowls.example/tomato-soup"),
]
CODE = [
    ("Python list comprehensions explained", "https://snippets.example/python-lists"),
    ("Understanding async and await in JavaScript", "https://scripts.example/async"),
    ("How to sort a dictionary in Python", "https://answers.example/python-sort"),
    ("Java generics tutorial with code examples", "https://classes.example/java-generics"),
    ("C++ smart pointers for programmers", "https://pointers.example/cpp"),
]
SPACE = [
    ("Hubble telescope photographs a spiral galaxy", "https://skies.example/hubble"),
    ("How black holes form from dying stars", "https://cosmos.example/black-holes"),
    ("Astronomers find an exoplanet around a red dwarf", "https://planets.example/exoplanet"),
    ("The moons of Jupiter and Saturn through a telescope", "https://stargazing.example/moons"),
]
FOOTBALL = [
    ("Premier League football table and fixtures", "https://goals.example/table"),
    ("Champions League football results", "https://pitch.example/results"),
]
FOREIGN = ("Die schönsten Wanderwege für Familien mit Kindern in den Bergen", "https://wandern.example/")
BOOKMARKLET = ("Easy pancake recipe", "javascript:void(0)")

# Lets the background make so many changes and then hang, as a crash at that very point would leave things.
_HALTING = """
let left = Infinity;
let isWrapped = false;
chrome.storage.local.onChanged.addListener(({ haltAfter }) => {
  if (!haltAfter?.newValue) return;
  left = haltAfter.newValue;
  for (const name of isWrapped ? [] : ["create", "move", "remove"]) {
    const real = chrome.bookmarks[name].bind(chrome.bookmarks);
    chrome.bookmarks[name] = async (...values) => {
      const result = await real(...values);
      if (--left === 0) await chrome.storage.local.set({ halted: true }).then(() => new Promise(() => {}));
      return result;
    };
  }
  isWrapped = true;
  chrome.storage.local.remove(["haltAfter", "halted"]);
});
"""
# Firefox drops a temporary add-on's storage when it quits, as it does not for an installed one.
_KEEP_STORAGE = """
    Services.prefs.setBoolPref("extensions.webextensions.keepStorageOnUninstall", true);
    Services.prefs.setBoolPref("extensions.webextensions.keepUuidOnUninstall", true);
    Services.prefs.savePrefFile(null);"""
# Contents are written as lists: [title, address] is a bookmark, [title, [...]] a folder, and null a separator.
_FILL = """async (contents) => {
    const add = async (parentId, entries) => {
        for (const entry of entries) {
            const [title, inside] = entry ?? [];
            if (!entry) await chrome.bookmarks.create({ parentId, type: "separator" });
            else if (!Array.isArray(inside)) await chrome.bookmarks.create({ parentId, title, url: inside });
            else await add((await chrome.bookmarks.create({ parentId, title })).id, inside);
        }
    };
    for (const [id, entries] of Object.entries(contents)) await add(id, entries);
}"""
_EMPTY = """async () => {
    for (const root of (await chrome.bookmarks.getTree())[0].children)
        for (const { id } of root.children) await chrome.bookmarks.removeTree(id);
    await chrome.storage.session.remove("bookmarkDesk");
    await new Promise((done) => { indexedDB.deleteDatabase("bookmarks").onsuccess = done; });
}"""


def extension_copy(folder: Path, browser: str) -> Path:
    """It may see tabs' addresses without a click. Only Firefox lets a test grant the bookmarks permission."""
    copy = Path(shutil.copytree(EXTENSION, folder / "extension"))
    manifest = json.loads((copy / "manifest.json").read_text())
    manifest["permissions"].append("tabs")
    if browser == "chromium":
        manifest["optional_permissions"].remove("bookmarks")
        manifest["permissions"].append("bookmarks")
    (copy / "manifest.json").write_text(json.dumps(manifest))
    main = copy / "background" / "main.js"
    (main.parent / "halting.js").write_text(_HALTING)
    main.write_text('import "./halting.js";\n' + main.read_text())
    return copy


class Store:
    def __init__(self, start: Callable[[], Browser]) -> None:
        self._start = start
        self.browser = start()
        self.browser.await_first_run()
        if self.browser.name == "firefox":
            self.browser.in_chrome(_KEEP_STORAGE)

    @property
    def page(self) -> Any:
        return self.browser.page

    @property
    def file(self) -> Path:
        """Where Chromium keeps its bookmarks."""
        return self.browser.user.folder / ".config" / "chromium" / "Default" / "Bookmarks"

    def open_organiser(self) -> None:
        self.browser.open_extension_page("bookmarks/organise.html")
        until(lambda: self.page.texts("#allow, #propose"))
        if self.page.texts("#allow"):
            self.page.click("#allow")
        self.page.shows("Propose", "#propose")

    def restart(self, meanwhile: Callable[[], object] = lambda: None) -> None:
        if self.browser.name == "firefox":
            self.browser.in_chrome("Services.startup.quit(Ci.nsIAppStartup.eAttemptQuit)")
            self.browser._process.wait(60)
        else:
            self.browser.close()
        meanwhile()
        self.browser = self._start()
        self.browser.await_first_run()  # Both take an unpacked extension for newly installed at each start.
        self.browser.close_other_tabs()
        self.open_organiser()

    def fill(self, other: list[Any], toolbar: list[Any] | None = None) -> None:
        self.browser.close_other_tabs()
        self.open_organiser()
        self.page.js(_EMPTY)
        self.roots = {root["role"]: root["id"] for root in self.ask("bookmarkTree")}
        if self.browser.name == "chromium":
            other = [entry for entry in other if entry]
        self.page.js(_FILL, {self.roots["unfiled"]: other, self.roots["toolbar"]: toolbar or []})
        self.open_organiser()

    def ask(self, question: str, **body: Any) -> Any:
        reply = self.page.js("(message) => chrome.runtime.sendMessage(message)", {"question": question, "body": body})
        assert "trouble" not in reply, reply
        return reply.get("answer")

    def api(self, method: str, *values: Any) -> Any:
        """As the user would in the browser's own manager."""
        return self.page.js("([method, values]) => chrome.bookmarks[method](...values)", [method, list(values)])

    def everything(self) -> Any:
        """Every id, place, order and date added."""

        def kept(node: dict[str, Any]) -> Any:
            inside = node.get("url") or [kept(child) for child in node.get("children") or ()]
            return node["id"], node["title"], node["dateAdded"], inside

        return [[kept(child) for child in root["children"]] for root in self.api("getTree")[0]["children"]]

    def id_of(self, title: str) -> str:
        return str(self.api("search", {"title": title})[0]["id"])

    def titles_in(self, folder: str) -> list[str]:
        return [child["title"] for child in self.api("getChildren", self.roots.get(folder) or self.id_of(folder))]

    def cut_short(self, changes: int, start: Callable[[], object]) -> None:
        """Let what `start` begins make that many changes, and leave the background hanging."""
        stored = "(name) => chrome.storage.local.get(name).then((found) => found[name])"
        self.ask("bookmarkRuns")  # The background must be awake to hear.
        self.page.js("(haltAfter) => chrome.storage.local.set({ haltAfter })", changes)
        until(lambda: not self.page.js(stored, "haltAfter"))
        start()
        until(lambda: self.page.js(stored, "halted"))
