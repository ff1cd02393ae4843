"""The data folder, and the secret that the daemon and the extension share."""

import hmac
import os
import secrets
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from sidecat.bundled import PACKAGE
from sidecat.files import written_whole


@dataclass(frozen=True)
class Home:
    folder: Path

    @classmethod
    def at(cls, folder: Path | None) -> "Home":
        """`folder`, else SIDECAT_HOME, else the platform's usual place."""
        chosen = folder or os.environ.get("SIDECAT_HOME") or platformdirs.user_data_path("sidecat", appauthor=False)
        return cls(Path(chosen).expanduser().absolute())

    @property
    def daemon_file(self) -> Path:
        return self.folder / "daemon.json"

    @property
    def token_file(self) -> Path:
        return self.folder / "token"

    @property
    def log_file(self) -> Path:
        return self.folder / "daemon.log"

    @property
    def lock_file(self) -> Path:
        return self.folder / "daemon.lock"

    @property
    def launcher_lock_file(self) -> Path:
        return self.folder / "launcher.lock"

    @property
    def database(self) -> Path:
        return self.folder / "sidecat.db"

    @property
    def bookmark_predictions(self) -> Path:
        return self.folder / "bookmark-readings.npz"

    def create(self) -> None:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)

    def write(self, path: Path, text: str, mode: int = 0o600) -> None:
        """Replace a file in one step, and never let another user read it."""
        self.create()
        with written_whole(path, mode) as unfinished:
            unfinished.write_text(text, "utf-8")

    def token(self) -> str:
        """Made once and kept, so that a pairing code outlives restarts. Call it while holding the daemon's lock."""
        path = self.token_file
        if not (path.exists() and path.read_text().strip()):
            self.write(path, secrets.token_hex(20))
        return path.read_text().strip()


def installation(token: str) -> str:
    """Tells this copy of the code from others on the machine, without saying where it lies."""
    return proof(token, 0, str(PACKAGE))


def proof(token: str, port: int, nonce: str) -> str:
    """Shows knowledge of the token. It names the port, so a program on a stale port cannot relay a real daemon's."""
    return hmac.new(token.encode(), f"sidecat:{port}:{nonce}".encode(), "sha256").hexdigest()
