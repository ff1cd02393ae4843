"""The /v1/ calls for filing bookmarks. docs/bookmarks.md describes them."""

import asyncio
import secrets
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
from aiohttp import web
from msgspec import Struct

from sidecat.browse.bookmarks.plan import Scope
from sidecat.browse.bookmarks.tree import Node
from sidecat.browse.bookmarks.work import Progress, Work
from sidecat.errors import SidecatError
from sidecat.server.calls import Calls
from sidecat.server.worker import Worker

if TYPE_CHECKING:
    from sidecat.browse.bookmarks.readings import Readings
    from sidecat.search.sorter import Sorter

_SECONDS_A_CALL = 0.7
_SECONDS_KEPT = 120
_MOST_JOBS = 4


class PlanRequest(Scope, kw_only=True):
    roots: list[Node]


class SuggestRequest(Struct):
    roots: list[Node]
    url: str
    title: str = ""


class Continue(Struct):
    job: str


class _Answered(Struct):
    answer: object


class _Jobs:
    """Work goes on only while its caller keeps asking, so no call is long, and a closed page costs nothing more."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._waiting: dict[str, Work[object]] = {}

    async def advance(self, work: Work[object]) -> web.Response:
        deadline = time.monotonic() + _SECONDS_A_CALL
        while isinstance(now := await self._worker.do(lambda _: _step(work)), Progress):
            if time.monotonic() > deadline:
                return web.json_response({"job": self._put_aside(work), **now._asdict()})
        return web.Response(body=msgspec.json.encode(now), content_type="application/json")

    async def resume(self, request: web.Request) -> web.Response:
        job = msgspec.json.decode(await request.read(), type=Continue).job
        if job not in self._waiting:
            raise SidecatError("The daemon no longer has that work. Start it again.")
        return await self.advance(self._waiting.pop(job))

    def _put_aside(self, work: Work[object]) -> str:
        self._waiting[job := secrets.token_hex(8)] = work
        asyncio.get_running_loop().call_later(_SECONDS_KEPT, self._waiting.pop, job, None)
        if len(self._waiting) > _MOST_JOBS:
            del self._waiting[next(iter(self._waiting))]
        return job


def _step(work: Work[object]) -> Progress | _Answered:
    try:
        return next(work)
    except StopIteration as end:
        return _Answered(end.value)


def _readings_file(sorter: "Sorter") -> Path:
    return sorter.store.database.path.with_name("bookmark-readings.npz")


def _with_readings(sorter: "Sorter", roots: list[Node], job: Callable[["Readings"], Work[object]]) -> Work[object]:
    from sidecat.browse.bookmarks.readings import Readings

    readings = Readings(sorter.model)
    readings.load(_readings_file(sorter))
    answer = yield from job(readings)
    readings.save(_readings_file(sorter), roots)
    return answer


def _planning(sorter: "Sorter", body: PlanRequest) -> Work[object]:
    from sidecat.browse.bookmarks.planner import make_plan  # Here, to keep SciPy out of the daemon's start.

    return _with_readings(sorter, body.roots, lambda readings: make_plan(body.roots, body, readings))


def _suggesting(sorter: "Sorter", body: SuggestRequest) -> Work[object]:
    from sidecat.browse.bookmarks.suggestions import suggest

    page = Node(title=body.title, url=body.url)
    return _with_readings(sorter, body.roots, lambda readings: suggest(page, body.roots, readings))


def routes(worker: Worker) -> list[web.RouteDef]:
    jobs = _Jobs(worker)

    async def plan(request: web.Request) -> web.Response:
        body = msgspec.json.decode(await request.read(), type=PlanRequest)
        return await jobs.advance(await worker.do(lambda sorter: _planning(sorter, body)))

    async def suggest(request: web.Request) -> web.Response:
        body = msgspec.json.decode(await request.read(), type=SuggestRequest)
        return await jobs.advance(await worker.do(lambda sorter: _suggesting(sorter, body)))

    def forget(sorter: "Sorter", _: object) -> None:
        _readings_file(sorter).unlink(missing_ok=True)

    return [
        web.post("/v1/bookmarks/plan", plan),
        web.post("/v1/bookmarks/suggest", suggest),
        web.post("/v1/bookmarks/continue", jobs.resume),
        Calls(worker).post("/v1/bookmarks/forget", object, forget),
    ]
