"""Running the daemon: its port, daemon.json and a clean exit."""

import asyncio
import errno
import json
import logging
import os
import signal
import socket
from collections.abc import Callable

from aiohttp import web

from sidecat.bundled import PACKAGE
from sidecat.errors import SidecatError
from sidecat.launcher.command import shown_command
from sidecat.launcher.daemon import USUAL_PORTS
from sidecat.launcher.home import Home
from sidecat.server.lifetime import Lifetime
from sidecat.server.web_app import application
from sidecat.server.worker import Worker


def _listen(port: int | None) -> socket.socket:
    """On the port asked for; else on the first free one of the usual ports, or any."""
    for candidate in [*USUAL_PORTS, 0] if port is None else [port]:
        try:
            return socket.create_server(("127.0.0.1", candidate))
        except OSError as error:
            reason = os.strerror(error.errno or 0)
    raise SidecatError(f"Cannot listen on port {candidate}: {reason}. Choose another, or leave out --port.")


async def serve(home: Home, port: int | None, idle_seconds: float | None, announce: Callable[[int], None]) -> None:
    """Call it while holding the data folder's lock."""
    # aiohttp's own messages about malformed requests quote their bytes.
    logging.getLogger("aiohttp").setLevel(logging.CRITICAL)
    listener = _listen(port)
    bound: int = listener.getsockname()[1]
    token, lifetime, worker = home.token(), Lifetime(idle_seconds, [PACKAGE, home.lock_file]), Worker(home)
    loop = asyncio.get_running_loop()
    for stop_signal in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop_signal, lambda *_: loop.call_soon_threadsafe(lifetime.over.set))
    app = application(worker, shown_command(home), token, bound, lifetime)
    runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=2)
    await runner.setup()
    try:
        await web.SockSite(runner, listener).start()
        try:
            home.write(home.daemon_file, json.dumps({"port": bound, "token": token, "pid": os.getpid()}))
            announce(bound)
        except OSError as error:
            # Searches need no disk, and the launcher can find the daemon on its usual ports.
            if error.errno != errno.ENOSPC:
                raise
        await lifetime.end()
    finally:
        if not lifetime.has_lost(home.lock_file):  # Else the folder may be another daemon's by now.
            home.daemon_file.unlink(missing_ok=True)
        await runner.cleanup()
        await worker.close()
