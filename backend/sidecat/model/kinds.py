"""The head for kinds of page: a linear model of the encoder's features and of cues in the address and the wording."""

import re
import zlib
from collections.abc import Iterable, Iterator
from itertools import pairwise
from urllib.parse import unquote

import numpy as np
from numpy.typing import NDArray

from sidecat.item import Item
from sidecat.model.head import Batch, ShippedHead
from sidecat.model.sites import site_for, usual_kinds
from sidecat.model.taxonomy import Matrix
from sidecat.urls import split_address

_MOST_CHARACTERS = 300
_TOKEN = re.compile(r"[^\W_]+|[^\w\s]")
_WORD = re.compile(r"[^\W\d_]{2,}")
_DIGITS = re.compile(r"\d")
_TITLE_PARTS = re.compile(r"\s[-|–—·:•»]+\s")


def _tokens(text: str) -> list[str]:
    return ["^", *_TOKEN.findall(_DIGITS.sub("0", text[:_MOST_CHARACTERS].lower())), "$"]


def _shape(step: str) -> str:
    """`a-a-a` for some-page-name, and `0000` for a year."""
    shape = _DIGITS.sub("0", re.sub(r"[^\W\d_]+", "a", step))
    return re.sub(r"(a[-_])\1{3,}", r"\1\1\1", re.sub("0{6,}", "000000", shape))[:12]


def _of_site(host: str, first_step: str, title: str) -> Iterator[str]:
    kinds = usual_kinds(host, first_step)
    yield from (f"usual {place} of {len(kinds)} {kind}" for place, kind in enumerate(kinds))
    yield from (f"usual {kind}" for kind in kinds[:1] or ["unknown"])
    labels = re.split(r"[.\s]", host)
    yield from (f"host {'.'.join(labels[start:])}" for start in range(len(labels)))
    yield from (f"label {label}" for label in labels[:-1] or labels)
    name = max(labels, key=len).replace("-", "")
    yield from (f"name {name[start : start + 5]}" for start in range(len(name) - 4))
    # An organisation's own page tends to lead with the name that it also has in its host.
    for place, part in enumerate(_TITLE_PARTS.split(title.lower())[:2]):
        if len(letters := "".join(_WORD.findall(part))) > 2 and len(name) > 2 and (name in letters or letters in name):
            yield f"named in part {place} {bool(kinds)}"


def _of_path(host: str, steps: list[str], query: str) -> Iterator[str]:
    yield f"depth {min(len(steps), 5)} {bool(query)}"
    yield f"place {host}/{_DIGITS.sub('0', steps[0]) if steps else ''}"
    yield f"last {_shape(steps[-1]) if steps else ''}"
    for step in steps[:6]:
        words = _WORD.findall(step)
        yield f"shape {_shape(step)}"
        yield from (f"step {word}" if len(words) < 3 else f"slug {word}" for word in words)
        yield f"whole {_DIGITS.sub('0', step)}"
    if steps and "." in steps[-1]:
        yield f"ending {steps[-1].rpartition('.')[2]}"
    yield from (f"parameter {pair.partition('=')[0]}" for pair in query.lower().split("&")[:4] if pair)


def cues_of(item: Item) -> dict[str, float]:
    """Each with its value. A long text's words count for less, so that they do not drown the address."""
    _, path, query = split_address((item.url or "")[:_MOST_CHARACTERS])
    host, steps = site_for(item.url, item.site)[:100], [step for step in unquote(path).lower().split("/") if step]
    cues = dict.fromkeys(_of_site(host, steps[0] if steps else "", item.title[:_MOST_CHARACTERS]), 0.3)
    cues.update({cue: 1.0 for cue in cues if cue.startswith(("usual", "host", "named"))})
    cues.update(dict.fromkeys(_of_path(host, steps, query) if item.url else ["no address"], 0.6))
    for field, text in (("title", item.title), ("snippet", item.snippet or "")):
        tokens = _tokens(text)
        terms = [*tokens[1:-1], *map(" ".join, pairwise(tokens))]
        cues.update({f"{field} {term}": 1.5 / len(terms) ** 0.5 for term in terms})
    return cues


def digests(cues: Iterable[str]) -> NDArray[np.uint32]:
    """The weights are looked up by these, which take a tenth of the memory that the cues themselves would."""
    return np.array([zlib.crc32(cue.encode(errors="replace")) for cue in cues], np.uint32)


class KindHead(ShippedHead):
    def reads(self, language: str | None, has_encoder: bool) -> bool:
        """An address tells much in any language."""
        return True

    def scores(self, batch: Batch) -> Matrix:
        scores, known = super().scores(batch), self.arrays["cues"]
        for row, cues in zip(scores, map(cues_of, batch.items), strict=True):
            places = np.searchsorted(known, wanted := digests(cues)) % len(known)
            values = np.array(list(cues.values()), np.float32) * (known[places] == wanted)
            row += values @ self.arrays["cue_weights"][places]
        return scores
