from collections.abc import Iterator
from typing import TYPE_CHECKING, TextIO

import click

from sidecat.cli.input import json_lines, text_file
from sidecat.cli.opening import open_app
from sidecat.cli.output import json_option, plain
from sidecat.launcher.home import Home

if TYPE_CHECKING:
    from sidecat.search.schema import Result, TreeNode


@click.command("sort")
@click.argument("file", type=text_file)
@json_option
@click.pass_obj
def command(home: Home, file: TextIO, as_json: bool) -> None:
    """Sort search results into a topic tree.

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
            click.echo(f"{plain(request.query or 'All')} ({len(request.results)})")
            click.echo("".join(_outline(answer.tree, request.results, "  ")))


def _outline(nodes: "list[TreeNode]", results: "list[Result]", indent: str) -> Iterator[str]:
    for node in nodes:
        lent = f": {node.label}" if node.label and node.kind != "group" else ""
        yield f"{indent}{click.style(plain(node.name + lent), bold=True)} ({len(node.results)})\n"
        yield from _outline(node.children, results, indent + "  ")
        deeper = {index for child in node.children for index in child.results}
        yield from (f"{indent}  {i + 1}. {plain(results[i].title)}\n" for i in node.results if i not in deeper)
