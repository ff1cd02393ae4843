"""Making a /v1/ route from a job: its body is checked against a shape, and it runs on the worker's thread."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

import msgspec
from aiohttp import web

from sidecat.server.worker import Worker

if TYPE_CHECKING:
    from sidecat.search.sorter import Sorter

Body = TypeVar("Body")


class Calls:
    def __init__(self, worker: Worker) -> None:
        self._worker = worker

    def get(self, path: str, job: Callable[["Sorter"], object]) -> web.RouteDef:
        async def handle(_: web.Request) -> web.Response:
            return await self._respond(job)

        return web.get(path, handle)

    def post(
        self, path: str, shape: type[Body], job: Callable[["Sorter", Body], object], teaches: bool = False
    ) -> web.RouteDef:
        """`teaches` says that the job may add corrections, which then need their vectors."""

        async def handle(request: web.Request) -> web.Response:
            body = msgspec.json.decode(await request.read(), type=shape)
            response = await self._respond(lambda sorter: job(sorter, body))
            if teaches:
                self._worker.catch_up()
            return response

        return web.post(path, handle)

    async def _respond(self, job: Callable[["Sorter"], object]) -> web.Response:
        body = await self._worker.do(lambda sorter: msgspec.json.encode(job(sorter) or {}))
        return web.Response(body=body, content_type="application/json")
