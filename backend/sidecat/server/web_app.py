"""The daemon's web application: the guard, the calls that are about the daemon itself, and the API."""

import html
import os
import time
from importlib.resources import files

from aiohttp import web
from aiohttp.typedefs import Handler

from sidecat import __version__
from sidecat.launcher.home import installation, proof
from sidecat.server import api, bookmarks_api, maps_api, pages_api  # noqa: F401  # They fill CALLS.
from sidecat.server.calls import CALLS, Services
from sidecat.server.guard import MOST_BODY_BYTES, guard
from sidecat.server.lifetime import Lifetime
from sidecat.server.page_reader import PageReader
from sidecat.server.worker import Worker

_FRONT_PAGE_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"


def application(worker: Worker, command: str, token: str, port: int, lifetime: Lifetime) -> web.Application:
    @web.middleware
    async def note_call(request: web.Request, handler: Handler) -> web.StreamResponse:
        lifetime.last_call = time.monotonic()
        return await handler(request)

    async def front_page(_: web.Request) -> web.Response:
        page = files(__package__).joinpath("front_page.html").read_text("utf-8")
        page = page.replace("<code>sidecat ", f"<code>{html.escape(command)} ")
        return web.Response(
            text=page, content_type="text/html", headers={"Content-Security-Policy": _FRONT_PAGE_POLICY}
        )

    async def hello(request: web.Request) -> web.Response:
        known = proof(token, port, request.query.get("nonce", ""))
        return web.json_response({"version": __version__, "installation": installation(token), "proof": known})

    async def status(_: web.Request) -> web.Response:
        model = await worker.do(lambda app: {"id": app.model.topics.id, "topics": len(app.model.topics.taxonomy.paths)})
        facts = {"version": __version__, "pid": os.getpid(), "port": port, "model": model, "command": command}
        return web.json_response(facts)

    async def stop(_: web.Request) -> web.Response:
        lifetime.over.set()
        return web.json_response({})

    app = web.Application(middlewares=[guard(token, port), note_call], client_max_size=MOST_BODY_BYTES)
    app.add_routes([web.get("/", front_page), web.get("/hello", hello)])
    app.add_routes([web.get("/v1/status", status), web.post("/v1/stop", stop)])
    reader = PageReader()
    app.add_routes(call.route(Services(worker, reader)) for call in CALLS)
    app.on_cleanup.append(lambda _: reader.close())
    return app
