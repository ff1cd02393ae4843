from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import click

from sidecat.cli.corpus_options import check_output, new_file
from sidecat.cli.input import json_lines
from sidecat.cli.opening import open_app
from sidecat.cli.output import json_option, plain, report, topic_name
from sidecat.errors import SidecatError
from sidecat.launcher.home import Home

if TYPE_CHECKING:
    from sidecat.pages.schema import Source

url_option = click.option("--url", help="The address of a saved page, if the file does not name it.")


def saved_page(file: BinaryIO, url: str | None) -> "Source | None":
    """None unless the file is named as HTML."""
    if not str(file.name).lower().endswith((".html", ".htm", ".xhtml")):
        return None
    from sidecat.pages.extraction import decoded
    from sidecat.pages.schema import MOST_HTML, Source

    if len(saved := file.read(MOST_HTML + 1)) > MOST_HTML:
        raise SidecatError(f"{file.name} is too large for Sidecat, which reads up to {MOST_HTML // 10**6} MB of HTML.")
    return Source(decoded(saved), url)


def _sources(file: BinaryIO, url: str | None) -> Iterator["Source"]:
    from io import TextIOWrapper

    from sidecat.pages.schema import Source

    saved = saved_page(file, url)
    return iter([saved]) if saved else json_lines(TextIOWrapper(file, "utf-8-sig"), Source)


def _write_ring(home: Home, sources: Iterator["Source"], out: Path, as_json: bool) -> None:
    from sidecat.files import written_whole
    from sidecat.jobs import finish
    from sidecat.maps.ring import make_ring
    from sidecat.pages.extraction import extract

    if not (source := next(sources, None)) or next(sources, None):
        raise SidecatError("--words draws one page. Give a saved .html page, or a file of one line.")
    source.remember_words = True
    page = extract(source, with_links=False)
    ring = finish(make_ring(page.page.title or "", page.words, open_app(home).model))
    if not ring.words:
        raise SidecatError("This page has too little text: no word comes twice.")
    with written_whole(out, 0o666) as unfinished:
        unfinished.write_text(ring.svg, "utf-8")
    counts = {word.word: word.count for word in ring.words}
    said = f"Wrote {out}, with {', '.join(list(counts)[:5])}{' and more' * (len(counts) > 5)}."
    report(as_json, {"out": str(out), "words": counts}, plain(said))


@click.command("page")
@click.argument("file", type=click.File("rb"))
@url_option
@click.option("--words", metavar="OUT.svg", type=new_file, help="Draw the page's words in a ring instead.")
@click.option("--force", is_flag=True, help="Replace that picture if it exists.")
@json_option
@click.pass_obj
def command(home: Home, file: BinaryIO, url: str | None, words: Path | None, force: bool, as_json: bool) -> None:
    """Say what web pages are about, and what kind of page each is.

    FILE is a saved .html page. Any other file, or - for standard input, holds one page a line:

    {"url": "...", "html": "..."}
    """
    if words:
        check_output(words, force, *filter(Path.exists, [Path(file.name)]))
        _write_ring(home, _sources(file, url), words, as_json)
        return

    import msgspec

    from sidecat.jobs import finish
    from sidecat.pages.extraction import extract

    assistant = open_app(home).assistant
    for source in _sources(file, url):
        answer = finish(assistant.categorise(extract(source, with_links=False).page))
        if as_json:
            click.echo(msgspec.json.encode(answer))
            continue
        topics = ", ".join(f"{topic_name(topic.path)} {topic.p:.0%}" for topic in answer.topics)
        note = " (your correction)" if answer.correction else ""
        click.secho(plain(answer.title or answer.url or "Untitled page"), bold=True)
        kinds = ", ".join(f"{kind.name} {kind.p:.0%}" for kind in answer.kinds)
        click.echo(f"  {topics or ('Other' if answer.readable else 'Other languages')}{note}")
        if kinds:
            click.echo(f"  Kind: {kinds}{' (your correction)' if 'kind' in answer.taught else ''}")
