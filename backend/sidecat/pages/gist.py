"""What a page is about, from its title, description, headings and body."""

from typing import NamedTuple

import numpy as np

from sidecat import jobs
from sidecat.model.shipped import TopicModel
from sidecat.model.taxonomy import Matrix
from sidecat.model.text import result_text
from sidecat.pages.schema import Page

# The encoder reads only the first few dozen words of a text, so the body is read as passages spread over it.
_PASSAGES = 6
_PASSAGE_WORDS = 40
# How much each part says about the topic.
_TITLE, _DESCRIPTION, _HEADINGS, _BODY = 1.0, 2.0, 1.0, 4.0
_ODDS = 5.0


class Gist(NamedTuple):
    vector: Matrix
    probabilities: Matrix
    english: bool
    topic: str
    # Of the title alone, and of the page as a search result would show it, which is what a correction keeps.
    title_vector: Matrix
    result_vector: Matrix


def first_topic(model: TopicModel, probabilities: Matrix) -> str:
    """The path, which is empty for Other."""
    return next((model.taxonomy.paths[topic] for topic in model.file(probabilities)), "")


def _passages(text: str, most: int) -> list[str]:
    words = text[:30_000].split()
    count = min(most, -(-len(words) // _PASSAGE_WORDS))
    starts = [len(words) * number // count for number in range(count)]
    return [" ".join(words[start : start + _PASSAGE_WORDS]) for start in starts]


def confidence(chance: float) -> float:
    """An average of many readings is right more often than it says, so its odds are raised before it is shown."""
    raised = _ODDS * min(chance, 1)
    return round(raised / (raised + max(1 - chance, 0)), 3)


def gist_of(model: TopicModel, page: Page, passages: int = _PASSAGES) -> jobs.Steps[Gist]:
    url, title, description, text = page.url or "", page.title or "", page.description or "", page.text or ""
    short_title = " ".join(title.split()[:8])
    body = _passages(text, passages)
    parts = [
        (_TITLE, result_text(title, "", url)),
        (_DESCRIPTION if description else 0, result_text(title, description, url)),
    ]
    if page.headings:
        parts.append((_HEADINGS, result_text("", ". ".join(dict.fromkeys(page.headings)), url)))
    parts += [(_BODY / len(body), result_text(short_title, passage, url)) for passage in body]
    weights = np.array([weight for weight, _ in parts], np.float32)
    vectors, probabilities = yield from jobs.read(model, [text for _, text in parts])
    # Links and queries are short like titles, and are compared with this vector, so the title is half of it.
    rest = weights[1:] @ vectors[1:]
    vector = vectors[0] + rest / (np.linalg.norm(rest) + 1e-6)
    english = model.understands(f"{title} {' '.join(body[:3]) or description}")
    mixed = weights @ probabilities / weights.sum()
    topic = first_topic(model, mixed) if english else ""
    return Gist(vector / np.linalg.norm(vector), mixed, english, topic, vectors[0].copy(), vectors[1].copy())
