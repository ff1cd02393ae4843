"""The /v1/ calls for filing bookmarks. docs/bookmarks.md describes them."""

import asyncio
import secrets
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from aiohttp import web
from msgspec import Struct

from sidecat.bookmarks.plan import Scope
from sidecat.bookmarks.tree import Node
from sidecat.errors import SidecatError
from sidecat.jobs import Done, Steps, take_step
from sidecat.server.calls import Calls, post
from sidecat.server.worker import Worker

if TYPE_CHECKING:
    from sidecat.bookmarks.readings import Readings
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


class _Jobs:
    """Work goes on only while its caller keeps asking, so no call is long, and a closed page costs nothing more."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._waiting: dict[str, Steps[object]] = {}

    async def advance(self, work: Steps[object]) -> object:
        deadline = time.monotonic() + _SECONDS_A_CALL
        while not isinstance(now := await self._worker.do(lambda _: take_step(work)), Done):
            if now and time.monotonic() > deadline:
                return {"job": self._put_aside(work), **now._asdict()}
        return now

    async def resume(self, body: Continue) -> object:
        if body.job not in self._waiting:
            raise SidecatError("The daemon no longer has that work. Start it again.")
        return await self.advance(self._waiting.pop(body.job))

    def _put_aside(self, work: Steps[object]) -> str:
        self._waiting[job := secrets.token_hex(8)] = work
        asyncio.get_running_loop().call_later(_SECONDS_KEPT, self._waiting.pop, job, None)
        if len(self._waiting) > _MOST_JOBS:
            del self._waiting[next(iter(self._waiting))]
        return job


def _readings_file(sorter: "Sorter") -> Path:
    return sorter.store.database.path.with_name("bookmark-readings.npz")


def _with_readings(sorter: "Sorter", roots: list[Node], job: Callable[["Readings"], Steps[object]]) -> Steps[object]:
    from sidecat.bookmarks.readings import Readings

    readings = Readings(sorter.model)
    readings.load(_readings_file(sorter))
    answer = yield from job(readings)
    readings.save(_readings_file(sorter), roots)
    return answer


def _planning(sorter: "Sorter", body: PlanRequest) -> Steps[object]:
    from sidecat.bookmarks.planner import make_plan  # Here, to keep SciPy out of the daemon's start.

    return _with_readings(sorter, body.roots, lambda readings: make_plan(body.roots, body, readings))


def _suggesting(sorter: "Sorter", body: SuggestRequest) -> Steps[object]:
    from sidecat.bookmarks.suggestions import suggest

    page = Node(title=body.title, url=body.url)
    return _with_readings(sorter, body.roots, lambda readings: suggest(page, body.roots, readings))


def routes(worker: Worker) -> list[web.RouteDef]:
    jobs = _Jobs(worker)

    async def plan(body: PlanRequest) -> object:
        return await jobs.advance(await worker.do(lambda sorter: _planning(sorter, body)))

    async def suggest(body: SuggestRequest) -> object:
        return await jobs.advance(await worker.do(lambda sorter: _suggesting(sorter, body)))

    def forget(sorter: "Sorter", _: object) -> None:
        _readings_file(sorter).unlink(missing_ok=True)

    return [
        post("/v1/bookmarks/plan", PlanRequest, plan),
        post("/v1/bookmarks/suggest", SuggestRequest, suggest),
        post("/v1/bookmarks/continue", Continue, jobs.resume),
        Calls(worker).post("/v1/bookmarks/forget", object, forget),
    ]
