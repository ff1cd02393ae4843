"""The parsers that the project wrote, each with a sound file. Any other bytes may raise only a SidecatError."""

from collections.abc import Callable
from pathlib import Path

from sidecat.bookmarks.exports import read_export
from sidecat.bookmarks.exports.writing import write_export
from sidecat.bookmarks.tree import walk
from sidecat.history.privacy import cleaned, why_never_kept
from sidecat.item import Item
from sidecat.links.actions import acts
from sidecat.model.language import language_of
from sidecat.model.text import result_text
from sidecat.model.trained import model_file
from sidecat.pages.extraction import decoded, extract
from sidecat.pages.schema import Source
from sidecat.urls import by_address
from sidecat.workbench.corpora import read_corpus
from sidecat.workbench.experiments.grid import read_grid
from tests.rig.user import REPOSITORY


def _bookmarks(file: Path) -> None:
    """What is read can be written, and read again with as many entries."""
    root, copy = read_export(file).root, file.with_name("copy.html")
    write_export(root, copy)
    if count := sum(bool(node.url) for node in walk([root])):
        assert sum(bool(node.url) for node in walk([read_export(copy).root])) == count


def _corpus(file: Path) -> None:
    corpus = read_corpus(file)
    assert len(corpus.texts) == len(corpus.labels) > 0


def _page(file: Path) -> None:
    links = extract(Source(decoded(file.read_bytes()), "https://example.org/a")).links
    assert all(link.url.lower().startswith(("http://", "https://")) for link in links)


def _address(file: Path) -> None:
    text = file.read_bytes().decode(errors="replace")
    for read in (cleaned, why_never_kept, by_address, lambda text: language_of(Item(text))):
        read(text)
    acts(text, text)
    assert len(result_text(text, text, text)) <= 600


_NETSCAPE = b"""<!DOCTYPE NETSCAPE-Bookmark-file-1><DL><p><DT><H3 ADD_DATE="1700000000">Cats</H3><DL><p>
<DT><A HREF="https://a.example/" ADD_DATE="1700000001" TAGS="big,wild">Jaguar</A><DD>A note<HR></DL><p></DL>"""
_CHROME = b"""{"roots": {"other": {"type": "folder", "name": "Other", "date_added": "13300000000000000", "children":
[{"type": "url", "name": "Jaguar", "url": "https://a.example/", "date_added": "13300000000000001"}]}}}"""
_FIREFOX = b"""{"guid": "root________", "root": "placesRoot", "type": "text/x-moz-place-container", "children":
[{"type": "text/x-moz-place", "title": "Jaguar", "uri": "https://a.example/", "dateAdded": 1700000000000000}]}"""
_PINBOARD = b'[{"href": "https://a.example/", "description": "Jaguar", "time": "2024-01-02T03:04:05Z", "tags": "a b"}]'
_POCKET = b"title,url,time_added,tags,status\nJaguar,https://a.example/,1700000000,big|wild,unread\n"
_PAGE = b"""<html><head><title>Cats</title><base href="/x/"><meta name="description" content="Of cats"></head><body>
<nav><a href="/">Home</a></nav><article><h1>Cats</h1><p>See <a href="jaguar?a=1#b">the jaguar</a>.</p></article>"""
_GRID = b'corpora = ["grid.toml"]\nlearners = ["svm"]\nrepresentations = ["m-norm-tf"]\nruns = 2\n'

# By the name of its file: the parser, and the sound content.
PARSERS: dict[str, tuple[Callable[[Path], object], bytes]] = {
    "netscape.html": (_bookmarks, _NETSCAPE),
    "chrome.json": (_bookmarks, _CHROME),
    "firefox.json": (_bookmarks, _FIREFOX),
    "pinboard.json": (_bookmarks, _PINBOARD),
    "pocket.csv": (_bookmarks, _POCKET),
    "corpus.csv": (_corpus, b'text,label\n"Owls, at night",Science/Birds\nViolins,Arts|Music\n'),
    "corpus.jsonl": (_corpus, b'{"text": "Owls", "label": ["Science/Birds"]}\n{"text": "Violins", "label": "Arts"}\n'),
    "page.html": (_page, _PAGE),
    "address.txt": (_address, b"https://user@www.example.org:8080/a%20b/c.html?id=7&utm_source=x#top"),
    "grid.toml": (read_grid, _GRID),
    "trained.model": (model_file.load, (REPOSITORY / "tests/workbench/format-1.model").read_bytes()),
}
