"""The /v1/ calls of the page assistant. docs/page-assistant.md describes them."""

import asyncio
import logging
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, TypeVar

from aiohttp import web
from msgspec import Meta, Struct

from sidecat.errors import SidecatError
from sidecat.history import forgetting
from sidecat.history.overview import overview
from sidecat.history.privacy import why_never_kept
from sidecat.jobs import Done, Progress, Steps, take_step
from sidecat.model.text import result_text
from sidecat.pages.schema import Choice, LinksRequest, PastPage, Source
from sidecat.search.schema import Result
from sidecat.server.calls import post
from sidecat.server.page_reader import PageReader
from sidecat.server.worker import Worker
from sidecat.store.feedback import Text
from sidecat.store.visits import Period

if TYPE_CHECKING:
    from sidecat.pages.assistant import Assistant
    from sidecat.search.sorter import Sorter

Answer = TypeVar("Answer")


class Assist(Source):
    personal: bool = True


class Read(Source):
    choice: Choice | None = None


class Address(Struct):
    url: str


class Results(Struct):
    results: Annotated[list[Result], Meta(max_length=300)]


class Titles(Struct):
    pages: Annotated[list[PastPage], Meta(max_length=500)]


class Find(Period):
    query: Text = ""
    topic: Text | None = None
    most: Annotated[int, Meta(ge=1, le=1000)] = 50
    skip: Annotated[int, Meta(ge=0, le=1 << 30)] = 0


class _Desk:
    """Runs the assistant's work on the worker's thread, a step a job, so that searches get in between."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._current: tuple[Sorter, Assistant] | None = None
        self._catching_up: asyncio.Task[None] | None = None

    def _assistant(self, sorter: "Sorter") -> "Assistant":
        from sidecat.pages.assistant import Assistant  # Here, to keep it off the way to the first search.

        if not self._current or self._current[0] is not sorter:
            self._current = sorter, Assistant(sorter.model, sorter.store.database, sorter.personal)
        return self._current[1]

    async def do(self, job: Callable[["Assistant"], Answer]) -> Answer:
        return await self._worker.do(lambda sorter: job(self._assistant(sorter)))

    async def in_steps(self, work: Callable[["Assistant"], Steps[Answer]]) -> Answer:
        if not self._catching_up or self._catching_up.done():
            self._catching_up = asyncio.create_task(self._catch_up())
        return await self._run(work)

    async def _run(self, work: Callable[["Assistant"], Steps[Answer]]) -> Answer:
        began_with, steps = await self.do(lambda assistant: (assistant, work(assistant)))

        def step(assistant: "Assistant") -> Done[Answer] | Progress | None:
            if assistant is not began_with:
                raise SidecatError("The model was changed meanwhile. Try again.")
            return take_step(steps)

        while not isinstance(now := await self.do(step), Done):
            pass
        return now.answer

    async def _catch_up(self) -> None:
        try:
            await self._run(lambda assistant: assistant.history.catch_up())
        except SidecatError as error:
            logging.error("%s", error)


def routes(worker: Worker, reader: PageReader) -> list[web.RouteDef]:
    desk = _Desk(worker)

    async def page(body: Source) -> object:
        extract = await reader.extract(body, with_links=False)
        return await desk.in_steps(lambda assistant: assistant.categorise(extract.page))

    async def assist(body: Assist) -> object:
        extract = await reader.extract(body, with_links=True)
        return await desk.in_steps(lambda assistant: assistant.assist(extract, body.personal))

    async def for_you(body: Results) -> object:
        texts = [result_text(result.title, result.snippet or "", result.address) for result in body.results]
        return {"for_you": await desk.in_steps(lambda assistant: assistant.results_for_reader(texts))}

    async def check(body: Address) -> object:
        return {"skipped": why_never_kept(body.url)}

    async def add(body: Read) -> object:
        extract = await reader.extract(body, with_links=False)
        return {"skipped": await desk.in_steps(lambda assistant: assistant.learn(extract, body.choice))}

    async def take_titles(body: Titles) -> object:
        return {"added": await desk.in_steps(lambda assistant: assistant.learn_titles(body.pages))}

    async def find(body: Find) -> object:
        if not body.query.strip():
            return {"pages": await desk.do(lambda it: it.store.newest(body, body.topic, body.most, body.skip))}
        found = await desk.in_steps(lambda assistant: assistant.history.search(body.query, body, body.topic))
        return {"pages": found[body.skip : body.skip + body.most]}

    async def forget(body: forgetting.Forget) -> object:
        return {"forgotten": await desk.do(lambda assistant: assistant.history.forget(body))}

    return [
        post("/v1/page", Source, page),
        post("/v1/links", LinksRequest, lambda body: desk.in_steps(lambda assistant: assistant.suggest(body))),
        post("/v1/assist", Assist, assist),
        post("/v1/for-you", Results, for_you),
        post("/v1/history/check", Address, check),
        post("/v1/history/add", Read, add),
        post("/v1/history/import", Titles, take_titles),
        post("/v1/history/find", Find, find),
        post("/v1/history/topics", Period, lambda body: desk.in_steps(lambda it: overview(it.store, body))),
        post("/v1/history/export", Period, lambda body: desk.do(lambda it: forgetting.export(it.store, body))),
        post("/v1/history/forget", forgetting.Forget, forget),
    ]
