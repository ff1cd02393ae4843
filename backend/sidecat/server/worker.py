"""The application on a thread of its own, so that the event loop never waits for the model or the database."""

import asyncio
import logging
import secrets
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from msgspec import Struct

from sidecat.errors import SidecatError
from sidecat.jobs import Progress, Scheduler, Steps
from sidecat.launcher.home import Home
from sidecat.model.shelf import Shelf

if TYPE_CHECKING:
    from sidecat.app import App

Answer = TypeVar("Answer")

_SECONDS_A_TURN = 0.7
_SECONDS_KEPT = 120
_MOST_PAUSED = 4


class Turn(Struct, Generic[Answer], omit_defaults=True):
    """The answer or, until there is one, how far the work has come and the `job` to go on with."""

    answer: Answer | None = None
    job: str | None = None
    stage: str | None = None
    done: int | None = None
    total: int | None = None


class Worker:
    """If a job's caller goes away, the job ends after the step that it is in."""

    def __init__(self, home: Home) -> None:
        self._home, self._shelf, self._scheduler = home, Shelf(home.folder), Scheduler()
        self._loaded: tuple[bytes, App] | None = None
        self._paused: dict[str, Steps[Any]] = {}
        self._catching_up: Future[None] | None = None
        self._scheduler.submit(self._with_app(lambda app: app.warm_up()))
        self._catch_up()

    async def run(self, work: Callable[["App"], Steps[Answer]]) -> Answer:
        return await self._run(self._with_app(work))

    async def do(self, work: Callable[["App"], Answer]) -> Answer:
        """Work that is one short step."""

        def steps(app: "App") -> Steps[Answer]:
            yield from ()
            return work(app)

        return await self.run(steps)

    async def begin(self, work: Callable[["App"], Steps[Answer]]) -> Turn[Answer]:
        """Work that goes on only while its caller keeps asking, since a browser ends a call that takes long."""
        return await self._take_turn(self._with_app(work))

    async def resume(self, job: str) -> Turn[Any]:
        if job not in self._paused:
            raise SidecatError("The daemon no longer has that work. Start it again.")
        return await self._take_turn(self._paused.pop(job))

    async def close(self) -> None:
        """Waits for the step in hand, so that the interpreter does not exit under the encoder."""
        await asyncio.to_thread(self._scheduler.close)

    async def _take_turn(self, steps: Steps[Answer]) -> Turn[Answer]:
        if isinstance(now := await self._run(_for_one_turn(steps)), Turn):
            return now
        self._paused[job := secrets.token_hex(8)] = steps
        asyncio.get_running_loop().call_later(_SECONDS_KEPT, self._paused.pop, job, None)
        if len(self._paused) > _MOST_PAUSED:
            del self._paused[next(iter(self._paused))]
        return Turn(None, job, *now)

    async def _run(self, steps: Steps[Answer]) -> Answer:
        try:
            return await asyncio.wrap_future(self._scheduler.submit(steps))
        finally:
            self._catch_up()

    def _catch_up(self) -> None:
        def steps() -> Steps[None]:
            try:
                yield from self._with_app(lambda app: app.catch_up())
            except SidecatError as error:
                logging.info("%s", error)  # The next call that meets it tells the user.

        if not self._catching_up or self._catching_up.done():
            self._catching_up = self._scheduler.submit(steps(), when_idle=True)

    def _with_app(self, work: Callable[["App"], Steps[Answer]]) -> Steps[Answer]:
        steps = work(app := self._app())
        try:
            while True:
                yield next(steps)
                if app is not self._app():
                    raise SidecatError("The model was changed meanwhile. Try again.")
        except StopIteration as end:
            answer: Answer = end.value
            return answer

    def _app(self) -> "App":
        """For the model in use now, so that `sidecat model use` needs no restart."""
        from sidecat.app import App  # Here, so that the port is open while the model loads.

        stamp = self._shelf.stamp()
        if self._loaded and self._loaded[0] != stamp:
            self._loaded[1].database.close()
            self._loaded = None
        self._loaded = self._loaded or (stamp, App(self._home.folder))
        return self._loaded[1]


def _for_one_turn(steps: Steps[Answer]) -> Steps[Turn[Answer] | Progress]:
    deadline = time.monotonic() + _SECONDS_A_TURN
    try:
        while not (progress := next(steps)) or time.monotonic() < deadline:
            yield progress
    except StopIteration as end:
        return Turn(end.value)
    return progress
