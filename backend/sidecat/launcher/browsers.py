"""Registering the native messaging host with the user's browsers."""

import json
import os
import shlex
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from sidecat.launcher.home import Home

HOST_NAME = "org.sidecat.daemon"
CHROMIUM_EXTENSION_ID = "jpbaineonepjkpcnecmijckohbcdckfa"  # Follows from `key` in the extension's manifest.
FIREFOX_EXTENSION_ID = "sidecat@sidecat.invalid"


@dataclass(frozen=True)
class Browser:
    name: str
    linux: str
    macos: str
    windows: str

    def manifest_path(self, home: Home) -> Path:
        name = f"{HOST_NAME}.json"
        if sys.platform == "win32":
            return home.folder / "hosts" / self.name / name
        if sys.platform == "darwin":
            return Path.home() / "Library/Application Support" / self.macos / "NativeMessagingHosts" / name
        if self.name == "Firefox":
            return Path.home() / self.linux / "native-messaging-hosts" / name
        config = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
        return config / self.linux / "NativeMessagingHosts" / name

    @property
    def registry_key(self) -> str:
        return rf"Software\{self.windows}\NativeMessagingHosts\{HOST_NAME}"

    def manifest(self, home: Home) -> dict[str, object]:
        allowed = (
            {"allowed_extensions": [FIREFOX_EXTENSION_ID]}
            if self.name == "Firefox"
            else {"allowed_origins": [f"chrome-extension://{CHROMIUM_EXTENSION_ID}/"]}
        )
        return {"name": HOST_NAME, "description": "Sidecat", "path": str(host_script(home)), "type": "stdio", **allowed}

    def is_registered(self, home: Home) -> bool:
        try:
            return bool(json.loads(self.manifest_path(home).read_bytes()) == self.manifest(home))
        except (OSError, ValueError):
            return False


BROWSERS = (
    Browser("Chrome", "google-chrome", "Google/Chrome", r"Google\Chrome"),
    Browser("Chromium", "chromium", "Chromium", "Chromium"),
    Browser("Brave", "BraveSoftware/Brave-Browser", "BraveSoftware/Brave-Browser", r"BraveSoftware\Brave-Browser"),
    Browser("Edge", "microsoft-edge", "Microsoft Edge", r"Microsoft\Edge"),
    Browser("Firefox", ".mozilla", "Mozilla", "Mozilla"),
)


def host_script(home: Home) -> Path:
    return home.folder / ("native-host.bat" if sys.platform == "win32" else "native-host")


def host_script_text(home: Home) -> str:
    """A manifest can name only a program, so a script adds the arguments."""
    words = [sys.executable, "-P", "-m", "sidecat.launcher.native_host", str(home.folder)]
    if sys.platform == "win32":
        quoted = " ".join(f'"{word}"' for word in words).replace("%", "%%")
        return f"@echo off\nchcp 65001 >nul\n{quoted}\n"
    return f"#!/bin/sh\nexec {shlex.join(words)}\n"


def register(home: Home) -> None:
    """For every browser, installed or not, so that one installed later works too."""
    home.write(host_script(home), host_script_text(home), mode=0o700)
    for browser in BROWSERS:
        path = browser.manifest_path(home)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(browser.manifest(home), indent=2))
        if sys.platform == "win32":
            import winreg

            winreg.SetValue(winreg.HKEY_CURRENT_USER, browser.registry_key, winreg.REG_SZ, str(path))


def unregister(home: Home) -> None:
    host_script(home).unlink(missing_ok=True)
    for browser in BROWSERS:
        path = browser.manifest_path(home)
        path.unlink(missing_ok=True)
        with suppress(OSError):
            path.parent.rmdir()  # Only if no other host lives there.
        if sys.platform == "win32":
            import winreg

            with suppress(FileNotFoundError):
                winreg.DeleteKey(winreg.HKEY_CURRENT_USER, browser.registry_key)
