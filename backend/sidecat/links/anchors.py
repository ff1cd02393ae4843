"""The links in a page's content, each with the words that best name its target."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from lxml.html import HtmlElement

from sidecat.history.privacy import cleaned, joined
from sidecat.links.link_filter import is_filtered_out, says_nothing
from sidecat.pages.layout import is_aside
from sidecat.pages.schema import MOST_LINKS, Link
from sidecat.urls import by_address

_LONGEST_NAME = 140
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_TITLED = ".//*[contains(@class, 'title') or contains(@class, 'headline')]"
_LINKED = "boolean(.//a | ancestor::a)"
_PADDING = re.compile(r"\W*(link )?opens? in (a )?new (tab|window)\W*$|^(read more( about|:)|title ?:) ", re.I)
_NOT_READING = re.compile(r"sponsored|author|tag|license")
_VERSION = re.compile(r"v?[\d.]+|current|devel|latest|stable|[a-z]{2}(-[a-z]{2})?", re.I)
# Words that so many links share, such as "Start course", are a button's label.
_REPEATED = 3
_LONGEST_CARD = 1200
# So many bare links side by side are a menu, on a page that has as many in its sentences.
_MENU = 6


def text_of(element: HtmlElement, longest: int = 300) -> str:
    return " ".join(" ".join(islice(element.itertext(), longest)).split())[:longest]


def _titles(box: HtmlElement) -> list[HtmlElement]:
    return list(box.iter(*_HEADINGS)) or box.xpath(_TITLED)[:1]


def _own_name(anchor: HtmlElement) -> str:
    """Where a whole card is the link, its heading is better than all of its text."""
    names = [*map(text_of, _titles(anchor) if len(anchor) else []), text_of(anchor)]
    return next((name for name in names if not says_nothing(name)), "")


def _borrowed_names(anchor: HtmlElement) -> Iterator[str]:
    """For a picture, or a link that says "Read more": the one heading of the card that it is in."""
    for box in islice(anchor.iterancestors(), 3):
        card = box.getnext() if box.tag == "dt" and box.getnext() is not None else box
        if box.tag in ("p", "body") or len(list(islice(card.iter(), 80))) == 80:
            break
        titles = _titles(card)
        # A heading that is a link itself names its own target.
        if len(titles) == 1 and len(card.text_content()) < _LONGEST_CARD and not titles[0].xpath(_LINKED):
            yield text_of(titles[0])
    yield " ".join((anchor.get("aria-label") or anchor.get("title") or "")[:300].split())


def _shortened(name: str) -> str:
    name = _PADDING.sub("", name)
    return name if len(name) <= _LONGEST_NAME else name[:_LONGEST_NAME].rsplit(" ", 1)[0] + "…"


def _is_in_prose(anchor: HtmlElement) -> bool:
    while anchor.getparent().tag in ("b", "i", "em", "strong", "span", "u", "code") and len(anchor.getparent()) == 1:
        anchor = anchor.getparent()
    before = anchor.getparent().text if anchor.getprevious() is None else anchor.getprevious().tail
    return len(re.findall(r"[^\W\d]{2,}", f"{(before or '')[-80:]} {(anchor.tail or '')[:80]}")) >= 4


def _is_an_item(anchor: HtmlElement) -> bool:
    """Whether it has a picture or a heading, as a story or a product does and a menu's entry does not."""
    return anchor.getparent().tag in _HEADINGS or next(anchor.iter("img", *_HEADINGS), None) is not None


def _main_parts(body: HtmlElement, length: int) -> list[HtmlElement]:
    """The smallest box with most of an article's paragraphs, or else what the page calls main."""
    held: Counter[HtmlElement] = Counter()
    for paragraph in islice(body.iter("p"), 2000):
        if (size := len(paragraph.text_content())) > 100:
            held.update(dict.fromkeys(paragraph.iterancestors(), size))
    if held[body] > max(length * 0.3, 1500):
        boxes = [box for box, size in held.items() if size > held[body] * 0.8]
        return [max(boxes, key=lambda box: len(list(box.iterancestors())))]
    return [main for main in body.xpath(".//main | .//*[@role='main']") if len(main.text_content()) > length / 4]


class _Sides:
    """Which elements stand beside the page's main content."""

    def __init__(self, body: HtmlElement) -> None:
        self._half = len(body.text_content()) / 2
        mains = _main_parts(body, len(" ".join(body.text_content().split())))
        self._known = {body: bool(mains)} | dict.fromkeys(mains, False)

    def __contains__(self, element: HtmlElement) -> bool:
        if element not in self._known:
            is_named = is_aside(element) and len(element.text_content()) < self._half
            self._known[element] = is_named or element.getparent() in self
        return self._known[element]


def _targets(body: HtmlElement, base: str) -> dict[str, list[tuple[str, HtmlElement]]]:
    targets: dict[str, list[tuple[str, HtmlElement]]] = {}
    for anchor in islice(body.iterfind(".//a[@href]"), MOST_LINKS):
        href = anchor.get("href")
        if href.startswith("#") or _NOT_READING.search(anchor.get("rel", "")) or anchor.get("download") is not None:
            continue
        if address := cleaned(url := joined(base, href)):
            targets.setdefault(by_address(address), []).append((url, anchor))
    return targets


def _is_another_version(key: str, here: str) -> bool:
    """The same document for another release or language differs in one folder of its address."""
    steps, own = key.split("/"), here.split("/")
    if len(steps) != len(own) or (steps[0], steps[-1]) != (own[0], own[-1]):
        return False
    changed = [step for step, own_step in zip(steps, own, strict=True) if step != own_step]
    return len(changed) == 1 and bool(_VERSION.fullmatch(changed[0]))


def links_in(body: HtmlElement, page_url: str, base: str) -> list[Link]:
    """In document order, each target once. Call it once the furniture is stripped."""
    targets, sides, here = _targets(body, base), _Sides(body), by_address(cleaned(page_url))
    names = {key: dict.fromkeys(_own_name(anchor) for _, anchor in found) for key, found in targets.items()}
    uses = Counter(name for own in names.values() for name in own)
    uses[""] = len(targets) + _REPEATED
    prose = {key for key, found in targets.items() if _is_in_prose(found[0][1])}
    rows = Counter(found[0][1].getparent() for key, found in targets.items() if key not in prose)
    links = []
    for key, found in targets.items():
        url, anchor = found[0]
        name = max(names[key], key=lambda name: (uses[name] < _REPEATED, len(name)))
        if is_filtered_out(url, name) or _is_another_version(key, here):
            continue
        in_prose, aside = key in prose, anchor.getparent() in sides
        if not name or (uses[name] >= _REPEATED and not in_prose and len(name.split()) <= 3):
            name = next((name for name in _borrowed_names(anchor) if not says_nothing(name)), "")
        # Outside a sentence, these are navigation: a link up the site or to a front page, and a mere label in a menu.
        leads_up = here.startswith(key.removesuffix("?") + "/") or (key.endswith("?") and "/" not in key)
        is_label = not in_prose and len(name.split()) <= 4 and not any(_is_an_item(each) for _, each in found)
        is_in_menu = aside or (rows[anchor.getparent()] >= _MENU and len(prose) >= _MENU)
        if name and not (is_label and is_in_menu) and not (leads_up and not in_prose):
            links.append(Link(url, _shortened(name), aside, in_prose))
    return links
