"""The /v1/ calls for sorting searches and teaching Sidecat. docs/http-api.md describes them."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

from msgspec import Meta, Struct

from sidecat.filing.schema import Explanation, Lessons
from sidecat.item import Facet, Item, Text
from sidecat.jobs import Steps
from sidecat.search.schema import MOST_RESULTS, SortAnswer, SortRequest
from sidecat.server.calls import Services, call
from sidecat.store.feedback import Change, Entries, Id, Preferable, Preference, State

if TYPE_CHECKING:
    from sidecat.app import App

Items = Annotated[list[Item], Meta(max_length=MOST_RESULTS)]


class Explain(Struct):
    result: Item
    topic: Text | None = None


class Topics(Struct):
    stock: list[str]
    own: list[str]
    kinds: list[str]
    # Topics only.
    pinned: list[str]
    muted: list[str]
    preferences: list[Preference]


class Correct(Struct):
    results: Items
    topic: Text | None
    facet: Facet = "topic"
    whole_site: bool = False


class Remove(Struct):
    ids: list[Id]


class MakeTopic(Struct):
    name: Text
    examples: Items = []


class Rename(Struct):
    name: Text
    new_name: Text


class Prefer(Struct):
    topic: Text
    state: State | None
    facet: Preferable = "topic"


class Undo(Struct):
    change: Change


class Changed(Struct):
    change: Change
    # The corrections that it added, and how many it removed.
    ids: list[int]
    removed: int


class Imported(Struct):
    change: Change
    added: int
    kept_newer: int


@call("sort")
async def sort(services: Services, body: SortRequest) -> SortAnswer:
    return await services.worker.run(lambda app: app.sort(body))


@call("explain")
async def explain(services: Services, body: Explain) -> Explanation:
    return await services.worker.run(lambda app: app.explain(body.result, body.topic))


@call("topics")
async def topics(services: Services) -> Topics:
    def answer(app: "App") -> Topics:
        known = Lessons.of(Entries([], app.feedback_store.own_topics(), app.feedback_store.preferences()))
        stock, kinds = (app.model.heads[facet].taxonomy.paths for facet in ("topic", "kind"))
        return Topics(stock, known.own_topics, kinds, known.pinned, known.muted, known.preferences)

    return await services.worker.do(answer)


@call("lessons")
async def lessons(services: Services) -> Lessons:
    return await services.worker.do(lambda app: Lessons.of(app.feedback_store.everything()))


@call("lessons")
async def take_in(services: Services, body: Lessons) -> Imported:
    change, kept_newer = await services.worker.do(lambda app: app.teaching.take_in(body))
    return Imported(change, len(list(change.added.each())), kept_newer)


async def _teach(services: Services, teach: Callable[["App"], Change]) -> Changed:
    def steps(app: "App") -> Steps[Change]:
        change = teach(app)
        # So that the search which follows already sees a new correction reach like results.
        yield from app.filer.feedback().encode_some(app.feedback_store)
        return change

    change = await services.worker.run(steps)
    return Changed(change, [each.id for each in change.added.corrections], len(change.removed.corrections))


@call("corrections")
async def correct(services: Services, body: Correct) -> Changed:
    return await _teach(
        services, lambda app: app.teaching.correct(body.results, body.topic, body.facet, body.whole_site)
    )


@call("corrections/remove")
async def remove(services: Services, body: Remove) -> Changed:
    return await _teach(services, lambda app: app.feedback_store.remove_corrections(body.ids))


@call("own-topics")
async def make_topic(services: Services, body: MakeTopic) -> Changed:
    return await _teach(services, lambda app: app.teaching.make_topic(body.name, body.examples))


@call("own-topics/rename")
async def rename_topic(services: Services, body: Rename) -> Changed:
    return await _teach(services, lambda app: app.teaching.rename_topic(body.name, body.new_name))


@call("own-topics/remove")
async def remove_topic(services: Services, body: MakeTopic) -> Changed:
    return await _teach(services, lambda app: app.teaching.remove_topic(body.name))


@call("preferences")
async def prefer(services: Services, body: Prefer) -> Changed:
    return await _teach(services, lambda app: app.teaching.prefer(body.topic, body.state, body.facet))


@call("undo")
async def undo(services: Services, body: Undo) -> Changed:
    return await _teach(services, lambda app: app.teaching.undo(body.change))
