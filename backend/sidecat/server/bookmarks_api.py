"""The /v1/ calls for filing bookmarks."""

from aiohttp import web

from sidecat.server.worker import Worker


def routes(worker: Worker) -> list[web.RouteDef]:
    return []
