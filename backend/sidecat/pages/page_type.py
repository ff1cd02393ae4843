"""Which of seven types a page is, by its address, markup and words."""

import re
from collections import Counter
from functools import cache
from itertools import islice, pairwise
from math import log1p

from sidecat.bundled import SHIPPED_MODEL
from sidecat.item import Item
from sidecat.links.features import spread, tokens
from sidecat.model.kinds import cues_of
from sidecat.model.stack import Features, Stack
from sidecat.pages.document import Document, first, meta, text_of
from sidecat.pages.layout import name_words
from sidecat.urls import split_address

_MOST_ELEMENTS = 6000
_MOST_TEXT = 20_000
_COUNTED_TAGS = ("a", "p", "li", "img", "h1", "h2", "h3", "h4", "pre", "code", "table", "time", "article", "section",
                 "blockquote", "form", "button", "div")  # fmt: skip
_LINKED_HEADINGS = "count(.//*[self::h2 or self::h3][ancestor::a]) + count(.//a[ancestor::h2 or ancestor::h3])"
_COUNTED_TEXT = {
    "prices": re.compile(r"[$£€₹] ?\d"),
    "dates": re.compile(r"\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? \d|\d \w+ ago\b"),
    "we": re.compile(r"\b(we|our|us)\b"),
    "you": re.compile(r"\byour?\b"),
    "I": re.compile(r"\b(i|my)\b"),
    "past": re.compile(r"\b(was|were|said|had)\b"),
    "questions": re.compile(r"\?"),
    "sentences": re.compile(r"\. "),
}


def _weighed(field: str, counts: Counter[str], weight: float) -> dict[str, float]:
    values = {term: log1p(count) for term, count in counts.most_common(600)}
    norm = sum(value * value for value in values.values()) ** 0.5
    return {f"{field} {term}": weight * value / norm for term, value in values.items()}


def features_of(document: Document) -> Features:
    """Call it once the certain furniture is out. It sees only what the extension sends of a page."""
    root, body = document.root, document.body
    elements = list(islice(body.iter(), _MOST_ELEMENTS))
    tags, classes = Counter(each.tag for each in elements), Counter(each.get("class", "") for each in elements)
    names: Counter[str] = Counter()
    for name, count in classes.items():
        names.update(dict.fromkeys(name_words(name).split(), count))
    text = text_of(body, _MOST_TEXT).lower()
    words = re.findall(r"[^\W\d_]{2,}", text)
    headings = [text_of(each, 100) for each in elements if each.tag in ("h1", "h2", "h3")][:60]
    links = [text_of(each, 100) for each in elements if each.tag in ("a", "button")][:600]
    paragraphs = [len(text_of(each, 2000)) for each in elements if each.tag == "p"][:300]
    long_ones, (_, path, query) = [size for size in paragraphs if size > 150], split_address(document.url)

    as_result = cues_of(Item(document.title, document.description, document.url))
    cues = {cue: value * 0.6 for cue, value in as_result.items() if not cue.startswith("name ")}
    cues |= _weighed("class", names, 2) | _weighed("text", Counter(words), 3)
    cues |= _weighed("heading", Counter(word for each in headings for word in tokens(each)), 1)
    cues |= _weighed("link", Counter(" ".join(tokens(each)) for each in links if len(each) < 25), 1)
    cues |= spread("opening", [" ".join(pair) for pair in pairwise(tokens(text[:300]))], 0.5)
    cues |= spread("body", tokens(body.get("class", "")), 1)
    cues |= spread("generator", tokens(first(root, meta("generator")))[:1], 0.4)
    cues |= spread("og", [first(root, meta("og:type")).lower()], 0.6)
    cues |= {f"item {name.rpartition('/')[2][:40].strip()}": 0.3 for name in root.xpath("//@itemtype")[:100]}
    length, steps = max(len(text), 1), [step for step in path.split("/") if step]
    numbers: dict[str, float] = {f"<{tag}>": tags[tag] for tag in _COUNTED_TAGS}
    numbers |= {name: len(pattern.findall(text)) / length for name, pattern in _COUNTED_TEXT.items()}
    numbers |= {
        "text": length,
        "text an element": length / len(elements),
        "linked share": sum(map(len, links)) / length,
        "long links": sum(len(each) > 30 for each in links),
        "long paragraphs": len(long_ones),
        "prose": sum(long_ones) / length,
        "paragraph": sum(paragraphs) / max(len(paragraphs), 1),
        "paragraphs side by side": max(Counter(e.getparent() for e in elements if e.tag == "p").values(), default=0),
        "linked headings": body.xpath(_LINKED_HEADINGS),
        "numbered headings": sum(each[:1].isdigit() for each in headings),
        "linked pictures": body.xpath("count(.//img[ancestor::a])"),
        "repeated class": max((count for name, count in classes.items() if name), default=0),
        "different words": len(set(words)) / max(len(words), 1),
        "steps": len(steps),
        "last step's words": len(tokens(steps[-1])) if steps else 0,
        "query": len(query),
        "title's words": len(document.title.split()),
        "first heading's words": len(headings[0].split()) if headings else 0,
    }
    return Features(cues, numbers)


@cache
def _model() -> Stack:
    return Stack.load(SHIPPED_MODEL / "page-types")


def types_of(document: Document) -> dict[str, float]:
    """The probability of each."""
    return dict(zip(_model().about.labels, _model().predict_proba([features_of(document)])[0].tolist(), strict=True))
