"""processor time beside stock MiniLM, and beside the checkout that BESIDE names"""

import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec

from benchmarks.links import cases
from benchmarks.measuring import print_table, read_pages, request_for
from benchmarks.speed import stock_encoder
from benchmarks.versions import versions
from benchmarks.workbench_timing import timed
from sidecat.pages.schema import LinksRequest

_PAGES = 3
_LONG_PAGES, _LINKS = 8, 200


def _seconds(command: str, verb: str, requests: list[Any]) -> float:
    with TemporaryDirectory() as folder:
        (given := Path(folder, "requests.jsonl")).write_bytes(msgspec.json.Encoder().encode_lines(requests))
        return timed(command, "--home", Path(folder, "home"), verb, "-", "--json", stdin=given).processor_seconds


def _each(command: str, verb: str, requests: list[Any]) -> float:
    """The first request only starts things up."""
    return (_seconds(command, verb, requests) - _seconds(command, verb, requests[:1])) / (len(requests) - 1)


def _stock(pages: list[dict[str, Any]], most_tokens: int) -> float:
    encode = stock_encoder(most_tokens, threads=1)
    encode(pages[0]["results"][:2])
    start = time.process_time()
    for page in pages:
        encode(page["results"])
    return (time.process_time() - start) / len(pages)


def _long_pages(data: Path) -> list[LinksRequest]:
    """With one reader, whose pages the first request has the model read. Hardly an article has so many links, so
    they are pooled, and no page has one that another had."""
    requests = list({request.page.title: request for _, request, _ in cases(data)}.values())
    links = list({link.url: link for request in requests for link in request.links}.values())
    return [
        LinksRequest(each.page, links[n * _LINKS : (n + 1) * _LINKS], requests[0].visited)
        for n, each in enumerate(requests[: _LONG_PAGES + 1])
    ]


def _rows(data: Path, commands: list[str]) -> Iterator[list[object]]:
    ambient = read_pages(data / "groups" / "pages.jsonl")[:_PAGES]
    foreign = [result for page in read_pages(data / "languages" / "pages.jsonl") for result in page["results"]]
    hundreds: list[dict[str, Any]] = [{"query": None, "results": foreign[start::6][:100]} for start in range(_PAGES)]
    for name, pages in (("100 results of one AMBIENT query", ambient), ("100 results in other languages", hundreds)):
        requests = [request_for(pages[0] | {"results": pages[0]["results"][:2]}), *map(request_for, pages)]
        yield [name, *(f"{_each(command, 'sort', requests):.2f} s" for command in commands)]
    long_pages = _long_pages(data)
    yield [f"a page with {_LINKS} links", *(f"{_each(command, 'links', long_pages):.2f} s" for command in commands)]
    for most_tokens in (256, 48):
        yield [
            f"stock MiniLM on the AMBIENT results, cut at {most_tokens} tokens",
            f"{_stock(ambient, most_tokens):.2f} s",
            *[""] * len(commands[1:]),
        ]


def run(data: Path) -> None:
    names, commands = [each.name for each in versions()], [each.command for each in versions()]
    print_table(["processor time", *names], _rows(data, commands))
