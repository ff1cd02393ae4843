"""Parsing a page's HTML. Nothing is ever fetched."""

import re
from itertools import islice
from typing import NamedTuple

from lxml import etree
from lxml.html import HtmlElement, HTMLParser, document_fromstring

from sidecat.errors import SidecatError
from sidecat.history.privacy import joined
from sidecat.pages.schema import Source

_MOST_TAGS = 500_000
# Browsers stop nesting at 512.
_DEEPEST = 600
_LONGEST_LINE = 300
_OF_THE_HEAD = ("base", "link", "meta", "noscript", "title")
_NEVER_TEXT = ("script", "style", "template", "svg", "iframe", "object", "textarea", "select")
# lxml parses these characters, written out or by number, and then refuses to move any text that holds one.
_NOT_XML = re.compile(
    r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]"
    r"|&#(?:0*(?:[1-8]|1[124-9]|2\d|3[01]|6553[45])(?!\d)|x0*(?:[1-8bcef]|1[\da-f]|fff[ef])(?![\da-f]));?",
    re.IGNORECASE,
)
HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")


class Document(NamedTuple):
    root: HtmlElement
    body: HtmlElement
    url: str
    # What its links are relative to.
    base: str
    title: str
    description: str


def parse(source: Source) -> Document:
    source.check_size()
    if source.html.count("<") > _MOST_TAGS:
        raise SidecatError(f"This page is too large for Sidecat, which reads up to {_MOST_TAGS:,} tags.")
    parser = HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True, collect_ids=False)
    # The added tag lets a page with no element at all be parsed too.
    html = f"{_NOT_XML.sub(' ', source.html)}<p>"
    root = document_fromstring(html.encode(errors="replace"), parser, ensure_head_body=True)
    etree.strip_elements(root, *_NEVER_TEXT, with_tail=False)
    etree.strip_tags(root, "wbr")
    if root.xpath(f"boolean({'*/' * _DEEPEST}*)"):
        raise SidecatError(f"This page nests its elements more than {_DEEPEST} deep, which Sidecat does not read.")
    url = source.url or first(root, "//link[@rel='canonical']/@href", meta("og:url"), longest=2000)
    title = first(root, "//title", meta("og:title"), "//h1")
    description = first(root, meta("description"), meta("og:description"))
    body = root.find("body")
    # Where a page leaves out <body>, lxml does not know that an <article> or the like ends the head.
    body[:0] = [element for element in root.find("head") if element.tag not in _OF_THE_HEAD]
    return Document(root, body, url, joined(url, first(root, "//base/@href", longest=2000)), title, description)


def meta(name: str) -> str:
    return f"//meta[translate(@name, 'DG', 'dg')='{name}' or @property='{name}']/@content"


def first(root: HtmlElement, *paths: str, longest: int = _LONGEST_LINE) -> str:
    texts = (" ".join(root.xpath(f"string({path})")[: longest * 4].split()) for path in paths)
    return next(filter(None, texts), "")[:longest]


def text_of(element: HtmlElement, longest: int = _LONGEST_LINE) -> str:
    return " ".join(" ".join(islice(element.itertext(), longest)).split())[:longest]
