"""From a page's HTML to its title, description, headings, main text and links. Nothing is ever fetched."""

import logging
import re
import warnings
from itertools import islice

from lxml import etree
from lxml.html import HtmlElement, HTMLParser, document_fromstring

from sidecat.errors import SidecatError
from sidecat.history.privacy import joined
from sidecat.links.anchors import links_in, text_of
from sidecat.pages.layout import is_shown, strip_furniture
from sidecat.pages.schema import Extract, Page, Source

# Its downloader, which is never used, may warn of a missing proxy library.
with warnings.catch_warnings(action="ignore"):
    import trafilatura

_MOST_TAGS = 500_000
# trafilatura's time grows faster than the page does, and the opening of a long page tells its subject.
_ELEMENTS_FOR_TEXT = 1200
_MOST_TEXT = 30_000
_LONGEST_LINE = 300
_OF_THE_HEAD = ("base", "link", "meta", "noscript", "title")
_NEVER_TEXT = ("script", "style", "template", "svg", "iframe", "object", "textarea", "select")
# lxml parses these characters, written out or by number, and then refuses to move any text that holds one.
_NOT_XML = re.compile(
    r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]"
    r"|&#(?:0*(?:[1-8]|1[124-9]|2\d|3[01]|6553[45])(?!\d)|x0*(?:[1-8bcef]|1[\da-f]|fff[ef])(?![\da-f]));?",
    re.IGNORECASE,
)

# Its warnings quote the page.
logging.getLogger("trafilatura").setLevel(logging.CRITICAL)


def decoded(saved: bytes) -> str:
    return trafilatura.utils.decode_file(saved)


def extract(source: Source, with_links: bool = True) -> Extract:
    source.check_size()
    if source.html.count("<") > _MOST_TAGS:
        raise SidecatError(f"This page is too large for Sidecat, which reads up to {_MOST_TAGS:,} tags.")
    parser = HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True, collect_ids=False)
    # The added tag lets a page with no element at all be parsed too.
    html = f"{_NOT_XML.sub(' ', source.html)}<p>"
    root = document_fromstring(html.encode(errors="replace"), parser, ensure_head_body=True)
    etree.strip_elements(root, *_NEVER_TEXT, with_tail=False)
    url = source.url or _first(root, "//link[@rel='canonical']/@href", _meta("og:url"), longest=2000)
    title = _first(root, "//title", _meta("og:title"), "//h1")
    description = _first(root, _meta("description"), _meta("og:description"))
    has_password = any(field.get("type", "").lower() == "password" and is_shown(field) for field in root.iter("input"))
    base = joined(url, _first(root, "//base/@href", longest=2000))

    body = root.find("body")
    # Where a page leaves out <body>, lxml does not know that an <article> or the like ends the head.
    body[:0] = [element for element in root.find("head") if element.tag not in _OF_THE_HEAD]
    strip_furniture(body)
    links = links_in(body, url, base) if with_links else []
    _cut_after(body, _ELEMENTS_FOR_TEXT)
    headings = [text for heading in islice(body.iter("h1", "h2", "h3"), 40) if (text := text_of(heading))]
    # A front page, a shop or an app may have no main text, and then all of its words stand for it.
    all_text = text_of(body, _MOST_TEXT)
    main = trafilatura.extract(root, fast=True, include_comments=False) or ""
    text = main[:_MOST_TEXT] if len(main) >= min(400, len(all_text) / 2) else all_text
    return Extract(Page(url, title, text, description, headings), links, has_password)


def _meta(name: str) -> str:
    return f"//meta[translate(@name, 'D', 'd')='{name}' or @property='{name}']/@content"


def _first(root: HtmlElement, *paths: str, longest: int = _LONGEST_LINE) -> str:
    texts = (" ".join(root.xpath(f"string({path})")[: longest * 4].split()) for path in paths)
    return next(filter(None, texts), "")[:longest]


def _cut_after(body: HtmlElement, count: int) -> None:
    last = next(islice(body.iter(), count, None), body)
    while last is not body:
        parent = last.getparent()
        del parent[parent.index(last) + 1 :]
        last = parent
