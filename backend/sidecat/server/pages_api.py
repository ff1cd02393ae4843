"""The /v1/ calls of the page assistant. docs/page-assistant.md describes them."""

from typing import Annotated

from msgspec import Meta, Struct

from sidecat.history import forgetting
from sidecat.history.overview import Overview, overview
from sidecat.history.privacy import why_never_kept
from sidecat.item import Item, Text
from sidecat.pages.schema import (
    Added,
    Assistance,
    Choice,
    LinksAnswer,
    LinksRequest,
    PageAnswer,
    PastPage,
    Source,
    Suggestion,
)
from sidecat.server.calls import Services, call
from sidecat.store.visits import Period, Visit


class Assist(Source):
    personal: bool = True


class Read(Source):
    choice: Choice | None = None


class Address(Struct):
    url: str
    title: str = ""


class Results(Struct):
    results: Annotated[list[Item], Meta(max_length=300)]


class Titles(Struct):
    pages: Annotated[list[PastPage], Meta(max_length=500)]
    also_forgotten: bool = False


class Find(Period):
    query: Text = ""
    topic: Text | None = None
    most: Annotated[int, Meta(ge=1, le=1000)] = 50
    skip: Annotated[int, Meta(ge=0, le=1 << 30)] = 0


class ForYou(Struct):
    for_you: list[Suggestion]


class Skipped(Struct):
    # Why the page is not kept.
    skipped: str | None


class Found(Struct):
    pages: list[Visit]


@call("page")
async def page(services: Services, body: Source) -> PageAnswer:
    extract = await services.reader.extract(body, with_links=False)
    return await services.worker.run(lambda app: app.assistant.categorise(extract.page))


@call("links")
async def links(services: Services, body: LinksRequest) -> LinksAnswer:
    return await services.worker.run(lambda app: app.assistant.suggest(body))


@call("assist")
async def assist(services: Services, body: Assist) -> Assistance:
    extract = await services.reader.extract(body, with_links=True)
    return await services.worker.run(lambda app: app.assistant.assist(extract, body.personal))


@call("for-you")
async def for_you(services: Services, body: Results) -> ForYou:
    return ForYou(await services.worker.run(lambda app: app.assistant.results_for_reader(body.results)))


@call("history/check")
async def check(_: Services, body: Address) -> Skipped:
    return Skipped(why_never_kept(body.url, body.title))


@call("history/add")
async def add(services: Services, body: Read) -> Skipped:
    extract = await services.reader.extract(body, with_links=False)
    return Skipped(await services.worker.run(lambda app: app.assistant.learn(extract, body.choice)))


@call("history/import")
async def take_titles(services: Services, body: Titles) -> Added:
    return await services.worker.run(lambda app: app.assistant.learn_titles(body.pages, body.also_forgotten))


@call("history/find")
async def find(services: Services, body: Find) -> Found:
    if not body.query.strip():
        return Found(
            await services.worker.do(lambda app: app.history.store.newest(body, body.topic, body.most, body.skip))
        )
    found = await services.worker.run(lambda app: app.history.search(body.query, body, body.topic))
    return Found(found[body.skip : body.skip + body.most])


@call("history/topics")
async def topics(services: Services, body: Period) -> Overview:
    return await services.worker.run(lambda app: overview(app.history.store, body))


@call("history/export")
async def export(services: Services, body: Period) -> forgetting.Export:
    return await services.worker.do(lambda app: forgetting.export(app.history.store, body))


@call("history/count")
async def count(services: Services, body: forgetting.Forget) -> forgetting.Stored:
    return await services.worker.do(lambda app: forgetting.count(app.history.store, app.feedback_store, body))


@call("history/forget")
async def forget(services: Services, body: forgetting.Forget) -> forgetting.Forgotten:
    return await services.worker.do(lambda app: app.history.forget(body, app.feedback_store))
