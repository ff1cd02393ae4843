"""Chromium with the extension loaded, driven by Playwright."""

import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

from playwright.sync_api import BrowserContext, BrowserType, Frame, Playwright, ViewportSize

from sidecat.launcher.browsers import CHROMIUM_EXTENSION_ID
from tests.rig.browser import EXTENSION, FIND, WINDOW, Browser, Document
from tests.rig.user import User
from tests.rig.waiting import until
from tests.rig.web import Web

QUIET_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
    "--disable-quic",
    "--no-proxy-server",
]


class _Document(Document):
    def __init__(self, frame: Callable[[], Frame]) -> None:
        self._frame = frame

    def js(self, function: str, argument: Any = None) -> Any:
        return self._frame().evaluate(function, argument)

    def _point_at(self, selector: str, text: str) -> None:
        element = self._frame().evaluate_handle(FIND, [selector, text]).as_element()
        assert element
        element.hover(timeout=5000)

    def _click(self, times: int) -> None:
        mouse = self._frame().page.mouse
        for count in range(1, times + 1):
            mouse.down(click_count=count)
            mouse.up(click_count=count)

    def press(self, *keys: str) -> None:
        for key in keys:
            self._frame().page.keyboard.press(key)

    def choose_file(self, selector: str, path: Path) -> None:
        self._frame().set_input_files(selector, path)


class Chromium(Browser):
    name = "chromium"
    extension_origin = f"chrome-extension://{CHROMIUM_EXTENSION_ID}"

    def __init__(self, playwright: Playwright, user: User, web: Web, extension: Path = EXTENSION) -> None:
        super().__init__(user, web)
        self.profile = user.folder / ".config" / "chromium"
        self.context = self._launch(
            playwright.chromium,
            executable_path=shutil.which("chromium"),
            ignore_https_errors=True,
            ignore_default_args=["--disable-extensions"],
            args=[
                *QUIET_FLAGS,
                f"--disable-extensions-except={extension}",
                f"--load-extension={extension}",
                f"--host-resolver-rules=MAP * 127.0.0.1:{web.port}, EXCLUDE 127.0.0.1",
            ],
        )
        self.tab = self.context.new_page()
        self.page = _Document(lambda: self.tab.main_frame)
        self.sidebar = _Document(lambda: until(lambda: self._frame("sidebar.html")))
        self.others = _Document(lambda: until(lambda: self._frame("others.html")))
        self.sidebar.outer = self.others.outer = self.page

    def _launch(self, chromium: BrowserType, **options: Any) -> BrowserContext:
        viewport = ViewportSize(width=WINDOW[0], height=WINDOW[1])
        return chromium.launch_persistent_context(
            self.profile, env={**self.user.environment}, viewport=viewport, **options
        )

    def _frame(self, page: str) -> Frame:
        self.tab.wait_for_timeout(0)  # Playwright learns of new frames only during a call.
        return next(frame for frame in self.tab.main_frame.child_frames if frame.url.endswith(f"/{page}"))

    def go(self, url: str) -> None:
        self.tab.bring_to_front()
        self.tab.goto(url)

    def tab_addresses(self) -> list[str]:
        self.tab.wait_for_timeout(0)
        return [tab.url for tab in self.context.pages]

    def use_newest_tab(self) -> None:
        until(lambda: len(self.tab_addresses()) > 1)
        self.tab = self.context.pages[-1]
        self.tab.wait_for_load_state()

    def close_other_tabs(self) -> None:
        self.tab = self.context.new_page()
        for tab in self.context.pages[:-1]:
            tab.close()

    def stop_background(self) -> None:
        session = self.context.new_cdp_session(self.tab)
        states: list[str] = []
        session.on(
            "ServiceWorker.workerVersionUpdated",
            lambda event: states.extend(v["runningStatus"] for v in event["versions"]),
        )
        session.send("ServiceWorker.enable")
        session.send("ServiceWorker.stopAllWorkers")
        until(lambda: self.tab_addresses() and "stopped" in states)
        session.detach()

    def screenshot(self, path: Path) -> None:
        self.tab.screenshot(path=path)

    def close(self) -> None:
        self.context.close()
