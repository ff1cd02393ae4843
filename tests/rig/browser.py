"""What a test can do in either browser. Clicks and keys are real input, so the page sees trusted events."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any

from tests.rig.user import REPOSITORY, User
from tests.rig.waiting import until
from tests.rig.web import Web

EXTENSION = REPOSITORY / "extension"
WINDOW = (1366, 850)

FIND = """([selector, text]) => [...document.querySelectorAll(selector)]
    .find((element) => element.checkVisibility() && element.textContent.includes(text))"""
MIDDLE = """(element) => {
    const { x, y, width, height } = element.getClientRects()[0];
    return [x + width / 2, y + height / 2];
}"""
_BRING_INTO_VIEW = f"""(wanted) => {{
    const element = ({FIND})(wanted);
    element?.scrollIntoView({{ block: "nearest" }});
    if (element && !element.contains(document.elementFromPoint(...({MIDDLE})(element))))
        element.scrollIntoView({{ block: "center" }});
    return element && ({MIDDLE})(element);
}}"""
_UNTIL_DRAWN = "async () => { for (const _ of [1, 2]) await new Promise(requestAnimationFrame); }"
# For a frame after an element has moved away it still matches :hover, so its place is compared too.
_IS_UNDER_POINTER = f"""async ([wanted, place]) => {{
    await ({_UNTIL_DRAWN})();
    const element = ({FIND})(wanted);
    return element?.matches(":hover:not(:disabled, [aria-busy=true] *)")
        && ({MIDDLE})(element).every((at, axis) => Math.abs(at - place[axis]) < 1);
}}"""


class Document(ABC):
    """The current tab's page, or the sidebar's frame in it."""

    # The page around a frame.
    outer: "Document | None" = None

    @abstractmethod
    def js(self, function: str, argument: Any = None) -> Any:
        """Call a function, which may be async, as the document's own script would."""

    @abstractmethod
    def _point_at(self, selector: str, text: str) -> None: ...

    @abstractmethod
    def _click(self, times: int) -> None:
        """Wherever the pointer is."""

    @abstractmethod
    def press(self, *keys: str) -> None:
        """Keys such as Enter, ArrowDown, a or Alt+Shift+S."""

    @abstractmethod
    def choose_file(self, selector: str, path: Path) -> None: ...

    def click(self, selector: str, text: str = "", times: int = 1) -> None:
        """The first visible match that holds the text. Only the aiming is repeated, so a lost click fails the test."""

        def is_aimed() -> bool:
            place = self.js(_BRING_INTO_VIEW, [selector, text])
            assert place, f"no {selector} with {text!r}"
            self._point_at(selector, text)
            # A frame that has just been drawn anew is yet to be resized by the page, which moves its controls.
            for document in (self, self.outer) if self.outer else ():
                document.js(_UNTIL_DRAWN)
            assert self.js(_IS_UNDER_POINTER, [[selector, text], place]), (
                f"{selector} with {text!r} is covered, moving, disabled or busy"
            )
            return True

        until(is_aimed)
        self._click(times)

    def type(self, selector: str, text: str) -> None:
        self.click(selector)
        self.js("() => document.activeElement.select()")
        self.press(*text)

    def download(self, selector: str, text: str = "") -> str:
        """Click a control that saves a file, and give the file's text instead of saving it."""
        self.js(
            """() => {
                window.saved = null;
                HTMLAnchorElement.prototype.click = function () {
                    fetch(this.href).then((file) => file.text()).then((text) => { window.saved = text; });
                };
            }"""
        )
        self.click(selector, text)
        return str(until(lambda: self.js("() => window.saved")))

    def texts(self, selector: str) -> list[str]:
        """Of the visible matches."""
        texts: list[str] = self.js(
            """(selector) => [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility())
                .map((element) => element.innerText.replace(/\\s+/g, " ").trim())""",
            selector,
        )
        return texts

    def shows(self, text: str, selector: str = "body") -> None:
        """Wait until it does."""

        def is_there() -> bool:
            assert any(text in shown for shown in self.texts(selector)), f"no {text!r} in {self.texts(selector)}"
            return True

        until(is_there)


class Browser(ABC):
    name: str
    page: Document
    sidebar: Document
    # The frame that lists the results of other pages.
    others: Document
    extension_origin: str

    def __init__(self, user: User, web: Web) -> None:
        self.user, self.web = user, web

    @abstractmethod
    def go(self, url: str) -> None: ...

    @abstractmethod
    def tab_addresses(self) -> list[str]: ...

    @abstractmethod
    def use_newest_tab(self) -> None:
        """Wait for a second tab, and make it the current one."""

    @abstractmethod
    def close_other_tabs(self) -> None: ...

    @abstractmethod
    def stop_background(self) -> None: ...

    @abstractmethod
    def screenshot(self, path: Path) -> None: ...

    @abstractmethod
    def close(self) -> None: ...

    def await_first_run(self) -> None:
        """A new installation opens its options page, which would otherwise take the focus in mid-test."""
        until(lambda: f"{self.extension_origin}/options/options.html" in self.tab_addresses())

    def open(self, url: str, html: str) -> None:
        self.web.pages[url] = html
        self.go(url)

    def open_extension_page(self, path: str) -> None:
        self.go(f"{self.extension_origin}/{path}")

    def change_settings(self, **settings: Any) -> None:
        self.open_extension_page("sidebar/sidebar.html")
        self.page.js("(settings) => chrome.storage.local.set(settings)", settings)

    def reset(self) -> None:
        """As after installation."""
        self.close_other_tabs()
        self.change_settings()
        self.page.js("() => Promise.all([chrome.storage.local.clear(), chrome.storage.session.clear()])")
        self.web.pages.clear()
        self.web.visits.clear()
