"""Firefox with the extension as a temporary add-on, driven by Marionette."""

import json
import shutil
import subprocess
from pathlib import Path
from typing import Any

from marionette_driver.addons import Addons
from marionette_driver.keys import Keys
from marionette_driver.marionette import ActionSequence, Marionette

from sidecat.launcher.browsers import FIREFOX_EXTENSION_ID
from tests.rig.browser import EXTENSION, FIND, WINDOW, Browser, Document
from tests.rig.user import User
from tests.rig.waiting import until
from tests.rig.web import Web

_UUID = "51deca70-0000-4000-8000-000000000000"
_PREFERENCES = {
    "marionette.port": 0,
    "extensions.webextensions.uuids": json.dumps({FIREFOX_EXTENSION_ID: _UUID}),
    "extensions.webextOptionalPermissionPrompts": False,
    "network.dns.forceResolve": "127.0.0.1",
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.stricttransportsecurity.preloadlist": False,
    "security.cert_pinning.enforcement_level": 0,
    "app.update.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "toolkit.telemetry.enabled": False,
}
_ALLOW_IN_PRIVATE_WINDOWS = """
    const { ExtensionPermissions } = ChromeUtils.importESModule("resource://gre/modules/ExtensionPermissions.sys.mjs");
    return ExtensionPermissions.add(arguments[0], { permissions: ["internal:privateBrowsingAllowed"], origins: [] });"""
_KEYS = {"ArrowDown": "DOWN", "ArrowUp": "UP", "ArrowLeft": "LEFT", "ArrowRight": "RIGHT", "Backspace": "BACK_SPACE"}


class _Document(Document):
    def __init__(self, driver: Marionette, host: str = "") -> None:
        self._driver, self._host = driver, host

    def _enter(self) -> None:
        self._driver.switch_to_frame()
        if self._host:
            find = f'return document.querySelector("{self._host}")?.shadowRoot.querySelector("iframe")'
            self._driver.switch_to_frame(until(lambda: self._driver.execute_script(find)))

    def js(self, function: str, argument: Any = None) -> Any:
        self._enter()
        return self._driver.execute_script(f"return ({function})(arguments[0])", [argument], sandbox=None)

    def _mouse(self) -> ActionSequence:
        return self._driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})

    def _point_at(self, selector: str, text: str) -> None:
        element = self.js(FIND, [selector, text])
        # Only a pointer that moves is noticed, and keeps two clicks in one place from being a double click.
        self._mouse().pointer_move(1, 0, origin=element).pointer_move(0, 0, origin=element).perform()

    def _click(self, times: int) -> None:
        mouse = self._mouse()
        for _ in range(times):
            mouse.pointer_down().pointer_up()
        mouse.perform()

    def press(self, *keys: str) -> None:
        self._enter()
        sequence = self._driver.actions.sequence("key", "keyboard")
        for key in keys:
            names = key.split("+") if len(key) > 1 else [key]
            chord = [name if len(name) == 1 else getattr(Keys, _KEYS.get(name, name.upper())) for name in names]
            for part in chord:
                sequence.key_down(part)
            for part in reversed(chord):
                sequence.key_up(part)
        sequence.perform()

    def choose_file(self, selector: str, path: Path) -> None:
        self.js("(selector) => document.querySelector(selector)", selector).send_keys(str(path))


class Firefox(Browser):
    name = "firefox"
    extension_origin = f"moz-extension://{_UUID}"

    def __init__(self, user: User, web: Web, extension: Path = EXTENSION) -> None:
        super().__init__(user, web)
        profile = user.folder / "firefox-profile"
        profile.mkdir(exist_ok=True)
        preferences = _PREFERENCES | {"network.socket.forcePort": f"443={web.port}"}
        lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in preferences.items())
        (profile / "user.js").write_text("".join(lines))
        port_file = profile / "MarionetteActivePort"
        port_file.unlink(missing_ok=True)
        program = shutil.which("firefox-esr") or "firefox"
        self._process = subprocess.Popen(
            [
                program,
                "--headless",
                "--marionette",
                "--remote-allow-system-access",
                "--no-remote",
                "--profile",
                profile,
            ],
            env=user.environment,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        try:
            self.driver = Marionette("127.0.0.1", port=until(lambda: int(port_file.read_text())))
            self.driver.start_session({"acceptInsecureCerts": True})
            self.driver.set_window_rect(width=WINDOW[0], height=WINDOW[1] + 85)
            self.in_chrome(_ALLOW_IN_PRIVATE_WINDOWS, FIREFOX_EXTENSION_ID)
            Addons(self.driver).install(str(extension), temp=True)
        except BaseException:
            self._process.kill()
            raise
        self.page, self.sidebar = _Document(self.driver), _Document(self.driver, "#sidecat")
        self.others = _Document(self.driver, "#sidecat-others")
        self.sidebar.outer = self.others.outer = self.page

    def in_chrome(self, script: str, *arguments: Any) -> Any:
        """Run a script with the browser's own privileges."""
        with self.driver.using_context("chrome"):
            return self.driver.execute_script(script, arguments)

    def go(self, url: str) -> None:
        self.driver.navigate(url)

    def tab_addresses(self) -> list[str]:
        return list(self.in_chrome("return gBrowser.browsers.map((tab) => tab.currentURI.spec)"))

    def use_newest_tab(self) -> None:
        until(lambda: len(self.driver.window_handles) > 1)
        self.driver.switch_to_window(self.driver.window_handles[-1])

    def use_private_window(self) -> None:
        self.driver.switch_to_window(self.driver.open(type="window", focus=True, private=True)["handle"])
        self.driver.set_window_rect(width=WINDOW[0], height=WINDOW[1] + 85)

    def close_other_tabs(self) -> None:
        first, *others = self.driver.window_handles
        for handle in others:
            self.driver.switch_to_window(handle)
            self.driver.close()
        self.driver.switch_to_window(first)

    def stop_background(self) -> None:
        script = """const { extension } = WebExtensionPolicy.getByID(arguments[0]);
            return extension.terminateBackground({ disableResetIdleForTest: true })
                .then(() => extension.backgroundState)"""
        until(lambda: self.in_chrome(script, FIREFOX_EXTENSION_ID) == "stopped")

    def screenshot(self, path: Path) -> None:
        self.driver.switch_to_frame()
        path.write_bytes(self.driver.screenshot(format="binary", full=False))

    def close(self) -> None:
        self.driver.delete_session()
        self._process.terminate()
        self._process.wait(30)
