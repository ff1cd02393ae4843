"""Making a /v1/ route: its body is checked against a shape, and its answer is sent as JSON."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, TypeVar

import msgspec
from aiohttp import web

from sidecat.server.worker import Worker

if TYPE_CHECKING:
    from sidecat.search.sorter import Sorter

Body = TypeVar("Body")


def _response(answer: object) -> web.Response:
    return web.Response(body=msgspec.json.encode(answer or {}), content_type="application/json")


def post(path: str, shape: type[Body], answer: Callable[[Body], Awaitable[object]]) -> web.RouteDef:
    async def handle(request: web.Request) -> web.Response:
        return _response(await answer(msgspec.json.decode(await request.read(), type=shape)))

    return web.post(path, handle)


class Calls:
    """Routes that are one job on the worker's thread."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker

    def get(self, path: str, job: Callable[["Sorter"], object]) -> web.RouteDef:
        async def handle(_: web.Request) -> web.Response:
            return _response(await self._worker.do(job))

        return web.get(path, handle)

    def post(
        self, path: str, shape: type[Body], job: Callable[["Sorter", Body], object], teaches: bool = False
    ) -> web.RouteDef:
        """`teaches` says that the job may add corrections, which then need their vectors."""

        async def answer(body: Body) -> object:
            done = await self._worker.do(lambda sorter: job(sorter, body))
            if teaches:
                self._worker.catch_up()
            return done

        return post(path, shape, answer)
