"""The /v1/ calls for sorting searches and teaching the sidebar. docs/http-api.md describes them."""

from typing import TYPE_CHECKING, Annotated

from aiohttp import web
from msgspec import Meta, Struct

from sidecat.search.schema import MOST_RESULTS, Result, SortRequest
from sidecat.server.calls import Calls
from sidecat.server.worker import Worker
from sidecat.store.feedback import Correction, Lessons, Preference, Text

if TYPE_CHECKING:
    from sidecat.search.sorter import Sorter

Results = Annotated[list[Result], Meta(max_length=MOST_RESULTS)]


class Explain(Struct):
    result: Result
    topic: Text | None = None


class Correct(Struct):
    results: Results
    topic: Text
    whole_site: bool = False


class Remove(Struct):
    ids: list[Annotated[int, Meta(ge=0, lt=1 << 53)]]


class OwnTopic(Struct):
    name: Text
    examples: Results = []


class Rename(Struct):
    name: Text
    new_name: Text


class Prefer(Struct):
    topic: Text
    state: Preference | None


def _corrections(results: list[Result], topic: str = "", whole_site: bool = False) -> list[Correction]:
    return [
        Correction(topic=topic, whole_site=whole_site, title=r.title, snippet=r.snippet or "", url=r.url, site=r.site)
        for r in results
    ]


def routes(worker: Worker) -> list[web.RouteDef]:
    get, post = Calls(worker).get, Calls(worker).post

    def correct(sorter: "Sorter", body: Correct) -> object:
        return {"ids": sorter.teaching.correct(_corrections(body.results, body.topic, body.whole_site))}

    def topics(sorter: "Sorter") -> object:
        pinned, muted = sorter.store.preferences()
        return {
            "stock": sorter.model.taxonomy.paths,
            "own": sorter.store.own_topics(),
            "pinned": pinned,
            "muted": muted,
        }

    def make_topic(sorter: "Sorter", body: OwnTopic) -> object:
        return {"ids": sorter.teaching.make_topic(body.name, _corrections(body.examples))}

    return [
        post("/v1/sort", SortRequest, lambda sorter, body: sorter.sort(body)),
        post("/v1/explain", Explain, lambda sorter, body: sorter.explain(body.result, body.topic)),
        get("/v1/topics", topics),
        get("/v1/lessons", lambda sorter: sorter.store.everything()),
        post("/v1/lessons", Lessons, lambda sorter, body: sorter.teaching.take_in(body), teaches=True),
        post("/v1/corrections", Correct, correct, teaches=True),
        post(
            "/v1/corrections/remove",
            Remove,
            lambda sorter, body: {"removed": sorter.store.remove_corrections(body.ids)},
        ),
        post("/v1/own-topics", OwnTopic, make_topic, teaches=True),
        post(
            "/v1/own-topics/rename", Rename, lambda sorter, body: sorter.teaching.rename_topic(body.name, body.new_name)
        ),
        post("/v1/own-topics/remove", OwnTopic, lambda sorter, body: sorter.store.remove_own_topic(body.name)),
        post("/v1/preferences", Prefer, lambda sorter, body: sorter.teaching.prefer(body.topic, body.state)),
    ]
