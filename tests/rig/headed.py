"""Chromium on a screen, with the extension as it ships: its toolbar button, popup, prompts and private windows."""

import itertools
import json
from pathlib import Path
from typing import Any

from playwright.sync_api import BrowserContext, BrowserType, CDPSession, Playwright

from sidecat.launcher.browsers import CHROMIUM_EXTENSION_ID
from tests.rig.browser import EXTENSION, FIND, MIDDLE, Document
from tests.rig.chromium import Chromium
from tests.rig.screen import SIZE, Screen
from tests.rig.user import User
from tests.rig.waiting import until
from tests.rig.web import Web

# What a user sets by hand: the button pinned to the toolbar, and "Allow in Incognito".
_PREFERENCES = {
    "extensions": {
        "pinned_extensions": [CHROMIUM_EXTENSION_ID],
        "settings": {CHROMIUM_EXTENSION_ID: {"incognito": True}},
    }
}
# A prompt ignores a click that comes faster than a person's could.
_FLAGS = [
    "--start-maximized",
    "--test-type",
    "--ignore-certificate-errors",
    "--disable-input-event-activation-protection",
]
_TOOLBAR = (SIZE[0] - 350, 45, SIZE[0], 82)
_BESIDE = (5, SIZE[1] - 5)
_PROMPT = (SIZE[0] // 2 - 230, 90, SIZE[0] // 2 + 230, 450)
_ICON_BLUE, _ALLOW_BLUE = (0x3B, 0x78, 0xE7), (0xD3, 0xE3, 0xFD)
_PLACE_ON_SCREEN = f"""(wanted) => {{
    const [x, y] = ({MIDDLE})(({FIND})(wanted));
    return [screenX + x, screenY + y];
}}"""


class Popup(Document):
    """The browser's own popup. Playwright does not see it, so it is read through DevTools, and clicked on screen."""

    def __init__(self, devtools: CDPSession, screen: Screen) -> None:
        self._devtools, self._screen = devtools, screen
        self._numbers = itertools.count()
        self._replies: dict[int, Any] = {}
        devtools.on("Target.receivedMessageFromTarget", self._receive)

    def _receive(self, event: dict[str, str]) -> None:
        message = json.loads(event["message"])
        self._replies[message.get("id")] = message

    def _target(self) -> str | None:
        targets = self._devtools.send("Target.getTargets")["targetInfos"]
        return next((target["targetId"] for target in targets if target["url"].endswith("/popup/popup.html")), None)

    def is_open(self) -> bool:
        return self._target() is not None

    def js(self, function: str, argument: Any = None) -> Any:
        session = self._devtools.send("Target.attachToTarget", {"targetId": until(self._target)})
        number = next(self._numbers)
        call = {"expression": f"({function})({json.dumps(argument)})", "awaitPromise": True, "returnByValue": True}
        message = json.dumps({"id": number, "method": "Runtime.evaluate", "params": call})
        self._devtools.send("Target.sendMessageToTarget", session | {"message": message})
        until(lambda: not self.is_open() or number in self._replies)
        assert number in self._replies, "the popup closed"
        self._devtools.send("Target.detachFromTarget", session)
        outcome = self._replies.pop(number)["result"]
        assert "exceptionDetails" not in outcome, outcome["result"]
        return outcome["result"].get("value")

    def _point_at(self, selector: str, text: str) -> None:
        self._screen.point_at(*self.js(_PLACE_ON_SCREEN, [selector, text]))

    def _click(self, times: int) -> None:
        self._screen.click(times)

    def press(self, *keys: str) -> None:
        self._screen.press(*keys)

    def choose_file(self, selector: str, path: Path) -> None:
        raise NotImplementedError("The popup takes no files.")


class HeadedChromium(Chromium):
    def __init__(self, playwright: Playwright, user: User, web: Web, extension: Path = EXTENSION) -> None:
        self.screen = Screen()
        try:
            super().__init__(playwright, user, web, extension)
        except BaseException:
            self.screen.close()
            raise
        assert self.context.browser
        self.popup = Popup(self.context.browser.new_browser_cdp_session(), self.screen)

    def _launch(self, chromium: BrowserType, **options: Any) -> BrowserContext:
        preferences = self.profile / "Default" / "Preferences"
        if not preferences.exists():
            preferences.parent.mkdir(parents=True)
            preferences.write_text(json.dumps(_PREFERENCES))
        options["args"] += _FLAGS
        return chromium.launch_persistent_context(
            self.profile,
            env={**self.user.environment, "DISPLAY": self.screen.display},
            headless=False,
            no_viewport=True,
            **options,
        )

    def open_popup(self) -> Popup:
        """With a click on the toolbar button of the window in front."""
        self.screen.point_at(*until(lambda: self.screen.find(_ICON_BLUE, _TOOLBAR, 50, tolerance=20)))
        self.screen.click()
        until(lambda: self.popup.js("() => document.readyState === 'complete' && document.hasFocus()"))
        return self.popup

    def close_popup(self) -> None:
        """With a click beside it."""
        self.screen.point_at(*_BESIDE)
        self.screen.click()
        until(lambda: not self.popup.is_open())

    def answer_prompt(self, allow: bool = True) -> None:
        """Wait for the browser to ask for a permission, and allow or deny it."""
        # Allow has this colour only when it is ready for a click, and not under the pointer.
        self.screen.point_at(*_BESIDE)
        on_allow = until(lambda: self.screen.find(_ALLOW_BLUE, _PROMPT, 1200))
        if allow:
            self.screen.point_at(*on_allow)
            self.screen.click()
        else:
            self.screen.press("Escape")

    def use_private_window(self) -> None:
        """Open one, and make its tab the current one."""
        before = len(self.tab_addresses())
        self.screen.press("Control+Shift+n")
        until(lambda: len(self.tab_addresses()) > before)
        self.tab = self.context.pages[-1]
        self.tab.wait_for_load_state()

    def screenshot(self, path: Path) -> None:
        """Of the whole screen."""
        self.screen.picture().save(path)

    def close(self) -> None:
        try:
            super().close()
        finally:
            self.screen.close()
