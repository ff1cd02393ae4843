from collections.abc import Iterator
from typing import TYPE_CHECKING, TextIO

import click

from sidecat.cli.input import json_lines, text_file
from sidecat.cli.opening import open_app
from sidecat.cli.output import json_option, plain, topic_name
from sidecat.launcher.home import Home

if TYPE_CHECKING:
    from sidecat.search.schema import Result, SortAnswer, TreeNode


@click.command("sort")
@click.argument("file", type=text_file)
@json_option
@click.pass_obj
def command(home: Home, file: TextIO, as_json: bool) -> None:
    """Sort search results by topic and by kind of page.

    FILE, or - for standard input, holds one search a line:

    {"query": "jaguar", "results": [{"title": "...", "snippet": "...", "url": "..."}]}
    """
    import msgspec

    from sidecat.jobs import finish
    from sidecat.search.schema import SortRequest

    app = open_app(home)
    for request in json_lines(file, SortRequest):
        answer = finish(app.sort(request))
        if as_json:
            click.echo(msgspec.json.encode(answer))
        else:
            click.echo("".join(_lines(answer, request.query, request.results)))


def _lines(answer: "SortAnswer", query: str | None, results: "list[Result]") -> Iterator[str]:
    about = f", about {topic_name(answer.about)}" if answer.about else ""
    yield f"{plain(query or 'All')} ({len(results)}){about}\n"
    if chips := answer.kinds + answer.sites:
        yield f"  {' · '.join(f'{plain(chip.name)} {len(chip.results)}' for chip in chips)}\n"
    titles = [
        f"{n}. {plain(r.title)} [{f.kinds[0].name}]"
        for n, (r, f) in enumerate(zip(results, answer.results, strict=True), 1)
    ]
    yield from _outline(answer.tree, titles, "  ")
    in_a_row = {index for node in answer.tree for index in node.results}
    yield from (f"  {title}\n" for index, title in enumerate(titles) if index not in in_a_row)


def _outline(nodes: "list[TreeNode]", titles: list[str], indent: str) -> Iterator[str]:
    for node in nodes:
        lent = f": {node.label}" if node.label and node.kind != "group" else ""
        yield f"{indent}{click.style(plain(node.name + lent), bold=True)} ({len(node.results)})\n"
        yield from _outline(node.children, titles, indent + "  ")
        deeper = {index for child in node.children for index in child.results}
        yield from (f"{indent}  {titles[i]}\n" for i in node.results if i not in deeper)
