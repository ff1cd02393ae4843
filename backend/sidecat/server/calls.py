"""The table of /v1/ calls. A call's annotations are its shapes, for the daemon and for the extension's types alike."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

import msgspec
from aiohttp import web

from sidecat.server.page_reader import PageReader
from sidecat.server.worker import Worker


@dataclass
class Services:
    worker: Worker
    reader: PageReader


Handler = TypeVar("Handler", bound=Callable[..., Awaitable[object]])


class Call(NamedTuple):
    name: str
    handler: Callable[..., Awaitable[object]]

    @property
    def body(self) -> Any:
        """A call without one is a GET."""
        return self.handler.__annotations__.get("body")

    @property
    def answer(self) -> Any:
        return self.handler.__annotations__["return"]

    def route(self, services: Services) -> web.RouteDef:
        async def handle(request: web.Request) -> web.Response:
            body = [msgspec.json.decode(await request.read(), type=self.body)] if self.body else []
            answer = await self.handler(services, *body)
            return web.Response(body=msgspec.json.encode(answer or {}), content_type="application/json")

        return web.route("POST" if self.body else "GET", f"/v1/{self.name}", handle)


CALLS: list[Call] = []


def call(name: str) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        CALLS.append(Call(name, handler))
        return handler

    return register
