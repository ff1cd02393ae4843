from collections.abc import Iterator
from typing import TYPE_CHECKING, BinaryIO

import click

from sidecat.cli.input import json_lines
from sidecat.cli.opening import catch_up, open_app
from sidecat.cli.output import json_option, plain
from sidecat.cli.page import saved_page, url_option
from sidecat.errors import SidecatError
from sidecat.launcher.home import Home

if TYPE_CHECKING:
    from sidecat.pages.schema import LinksRequest


def _request_for(file: BinaryIO, url: str | None) -> "LinksRequest | None":
    if not (saved := saved_page(file, url)):
        return None
    from sidecat.pages.extraction import extract
    from sidecat.pages.schema import LinksRequest

    found = extract(saved)
    if not found.page.url and not found.links:
        raise SidecatError(f"{file.name} does not name its address, which its links need. Give it with --url.")
    return LinksRequest(found.page, found.links)


@click.command("links")
@click.argument("file", type=click.File("rb"))
@url_option
@json_option
@click.pass_obj
def command(home: Home, file: BinaryIO, url: str | None, as_json: bool) -> None:
    """Suggest which of a page's links to read.

    FILE is a saved .html page. Any other file, or - for standard input, holds one page a line:

    \b
    {"page": {"url": "...", "title": "...", "text": "..."},
     "links": [{"url": "...", "text": "..."}],
     "visited": [{"url": "...", "title": "...", "text": "..."}]}

    "visited" comes oldest first. Without it, your stored reading is used.
    """
    from io import TextIOWrapper

    import msgspec

    from sidecat.jobs import finish
    from sidecat.pages.schema import LinksRequest

    saved = _request_for(file, url)
    requests: Iterator[LinksRequest] = (
        iter([saved]) if saved else json_lines(TextIOWrapper(file, "utf-8-sig"), LinksRequest)
    )
    app = open_app(home)
    for request in requests:
        if request.visited is None:
            catch_up(app)
        answer = finish(app.assistant.suggest(request))
        if as_json:
            # A saved page's links are in no line of the input, so the answer lists them.
            click.echo(
                msgspec.json.encode(msgspec.structs.asdict(answer) | {"links": request.links} if saved else answer)
            )
            continue
        click.secho(plain(request.page.title or request.page.url or "Untitled page"), bold=True)
        second = "For you" if answer.personal else "For you (by this page alone, as there is no reading yet)"
        for heading, suggestions in (("Read next", answer.read_next), (second, answer.for_you)):
            click.echo(f"  {heading}" if suggestions else f"  {heading}: nothing")
            for each in suggestions:
                link = request.links[each.index]
                click.echo(f"    {plain(f'{link.text} ({each.reason})')}\n      {plain(link.url)}")
