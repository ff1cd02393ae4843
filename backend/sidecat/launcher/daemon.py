"""Finding, starting and stopping the daemon of a data folder."""

import hmac
import http.client
import json
import os
import secrets
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

from sidecat import __version__
from sidecat.errors import SidecatError
from sidecat.launcher.home import Home, installation, proof

# The extension tries the same ports when it was paired by code (extension/background/pairing.js).
USUAL_PORTS = range(48620, 48625)
ALREADY_RUNNING = 3  # The exit status of `serve` when another daemon holds the data folder.
HUNG = "Sidecat's daemon is running, but does not answer. `sidecat stop` ends it, and loses nothing stored."
# The first start after an install compiles every module, and an antivirus program may scan each one.
_PATIENCE_SECONDS = 60
_GREETING_SECONDS = 5
_SECONDS_BETWEEN_LOOKS = 0.015
_NEARLY_FULL_BYTES = 1 << 20


@dataclass(frozen=True)
class Daemon:
    port: int
    token: str
    pid: int | None
    version: str
    # Whether it runs the same code as this process.
    is_ours: bool

    @property
    def address(self) -> str:
        return f"http://127.0.0.1:{self.port}/"

    def call(self, method: str, path: str, body: object = None) -> Any:
        return _request(self.port, method, path, {"Authorization": f"Bearer {self.token}"}, body, _PATIENCE_SECONDS)


def _request(port: int, method: str, path: str, headers: dict[str, str], body: object, timeout: float) -> Any:
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=timeout)
    try:
        connection.request(method, path, None if body is None else json.dumps(body), headers)
        response = connection.getresponse()
        answer = json.loads(response.read(64 << 20))
    finally:
        connection.close()
    if response.status != 200:
        raise SidecatError(answer["error"])
    return answer


def find(home: Home) -> Daemon | None:
    """The running daemon. daemon.json may be stale, so whatever holds its port must first prove itself."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        noted = json.loads(home.daemon_file.read_bytes())
        if running := _greet(noted["port"], noted["token"], noted["pid"]):
            return running
    with suppress(OSError):
        # On a full disk the daemon runs without daemon.json.
        if shutil.disk_usage(home.folder).free < _NEARLY_FULL_BYTES:
            return next(filter(None, (_greet(port, home.token_file.read_text().strip()) for port in USUAL_PORTS)), None)
    return None


def _greet(port: int, token: str, pid: int | None = None) -> Daemon | None:
    nonce = secrets.token_hex(16)
    with suppress(OSError, ValueError, LookupError, TypeError, http.client.HTTPException, SidecatError):
        hello = _request(port, "GET", f"/hello?nonce={nonce}", {}, None, _GREETING_SECONDS)
        if hmac.compare_digest(hello["proof"], proof(token, port, nonce)):
            is_ours = (hello["version"], hello.get("installation")) == (__version__, installation(token))
            return Daemon(port, token, pid, hello["version"], is_ours)
    return None


def hung_pid(home: Home) -> int | None:
    """That of a daemon that says nothing. It holds the data folder and the noted port, so the noted pid is right."""
    with suppress(OSError, ValueError, LookupError, TypeError, http.client.HTTPException, SidecatError):
        noted = json.loads(home.daemon_file.read_bytes())
        try:
            _request(noted["port"], "GET", "/hello?nonce=0", {}, None, _GREETING_SECONDS)
        except TimeoutError:
            # A daemon that was only starting would have noted itself by now.
            if _is_locked(home) and noted == json.loads(home.daemon_file.read_bytes()):
                return int(noted["pid"])
    return None


def command_line(home: Home, *arguments: str) -> list[str]:
    # -P keeps a `sidecat` folder in the working directory from standing in for the package.
    return [sys.executable, "-P", "-m", "sidecat", "--home", str(home.folder), *arguments]


def start(home: Home, *serve_options: str) -> Daemon:
    """The running daemon of this installation, started if need be."""
    if (running := find(home)) and running.is_ours:
        return running
    with _taking_turns(home):
        return _start(home, serve_options)


def stop(home: Home) -> bool:
    """Whether there was a daemon to stop."""
    if not home.folder.is_dir():
        return False
    with _taking_turns(home):
        return _stop(home)


@contextmanager
def _taking_turns(home: Home) -> Iterator[None]:
    """A browser runs several hosts at once. Each would stop the same old daemon, or wait for the new one to go."""
    from filelock import FileLock, Timeout  # Slow to import, and seldom needed.

    home.create()
    try:
        turn = FileLock(home.launcher_lock_file).acquire(_PATIENCE_SECONDS, _SECONDS_BETWEEN_LOOKS)
    except Timeout:
        raise SidecatError("Another `sidecat` is starting or stopping the daemon, and has not finished.") from None
    with turn:
        yield


def _start(home: Home, serve_options: tuple[str, ...]) -> Daemon:
    if running := find(home):
        if running.is_ours:
            return running
        _stop(home)
    elif hung_pid(home):
        raise SidecatError(HUNG)
    child = _spawn(home, serve_options)

    def started() -> bool:
        nonlocal child, running
        if running := find(home):
            return True
        if child.poll() == ALREADY_RUNNING and not _is_locked(home):
            child = _spawn(home, serve_options)  # The other daemon was on its way out.
        elif child.poll() not in (None, ALREADY_RUNNING):
            last_words = home.log_file.read_text(errors="replace").strip().rpartition("\n")[2]
            raise SidecatError(f"The daemon could not start: {last_words.removeprefix('Error: ')}")
        return False

    _wait_until(started, f"The daemon does not answer. See {home.log_file}.")
    assert running
    return running


def _stop(home: Home) -> bool:
    """Only a hung daemon is signalled: a noted pid may be another program's by now."""
    if running := find(home):
        with suppress(ConnectionError):  # It was on its way out.
            running.call("POST", "/v1/stop")
    elif pid := hung_pid(home):
        os.kill(pid, signal.SIGTERM if sys.platform == "win32" else signal.SIGKILL)
    else:
        return False
    _wait_until(lambda: not _is_locked(home), "The daemon did not stop.")
    return True


def _spawn(home: Home, serve_options: tuple[str, ...]) -> subprocess.Popen[bytes]:
    with home.log_file.open("wb") as log:

        def spawn(flags: int = 0) -> subprocess.Popen[bytes]:
            # It must outlive the terminal or browser that started it.
            return subprocess.Popen(
                command_line(home, "serve", *serve_options),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                cwd=home.folder,
                start_new_session=True,
                creationflags=flags,
            )

        if sys.platform != "win32":
            return spawn()
        windowless = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
        try:
            return spawn(windowless | subprocess.CREATE_BREAKAWAY_FROM_JOB)
        except PermissionError:  # Some jobs, such as the Task Scheduler's, let no process leave.
            return spawn(windowless)


def _is_locked(home: Home) -> bool:
    from filelock import FileLock, Timeout

    try:
        with FileLock(home.lock_file, blocking=False):
            return False
    except Timeout:
        return True


def _wait_until(condition: Callable[[], bool], complaint: str) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            raise SidecatError(complaint)
        time.sleep(_SECONDS_BETWEEN_LOOKS)
