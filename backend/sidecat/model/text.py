"""The one text that the encoder reads for a result, in training and in use."""

import re
from urllib.parse import unquote

from sidecat.item import Item
from sidecat.urls import split_address

# Well past what the encoder reads, so that a huge field costs no more than an ordinary one.
_MOST_CHARACTERS = 600
_MOST_ADDRESS_WORDS = 6
_PATH_WORD = re.compile(r"(?<![^\W_])[^\W\d_]{3,20}(?![^\W_])")
_PLUMBING = frozenset({"asp", "aspx", "cfm", "default", "htm", "html", "index", "jsp", "php", "shtml", "wiki", "www"})


def text_of(item: Item) -> str:
    return result_text(item.title, item.snippet or "", item.address)


def result_text(title: str, snippet: str, address: str) -> str:
    """`Title (host words of the path) snippet`: the snippet is last because long texts are cut."""
    title = title[:_MOST_CHARACTERS]
    host, path, _ = split_address(address[:_MOST_CHARACTERS])
    in_title = title.lower()
    words = dict.fromkeys(_PATH_WORD.findall(unquote(path).lower()))
    new_words = [word for word in words if word not in _PLUMBING and word not in in_title]
    place = " ".join([host, *new_words[:_MOST_ADDRESS_WORDS]]).strip()
    text = f"{title} ({place}) {snippet}" if place else f"{title} {snippet}"
    return " ".join(text[:_MOST_CHARACTERS].split())
