"""What the interfaces are given: newswire, which nothing here was tuned on for speed."""

from collections.abc import Iterator
from html import escape
from itertools import count, cycle, islice
from pathlib import Path
from typing import NamedTuple


class Story(NamedTuple):
    text: str
    label: str
    url: str

    @property
    def title(self) -> str:
        return self.text[:70]

    @property
    def link(self) -> str:
        return f'<a href="{self.url}">{escape(self.title)}</a>'


class Newswire:
    """Every version gets the same stories in the same order. They are numbered, so no daemon has seen one before."""

    def __init__(self, data: Path) -> None:
        from sidecat.workbench import read_corpus

        corpus = read_corpus(data / "corpora/r8")
        self._stories: Iterator[Story] = (
            Story(" ".join([str(number), *text.split()[:40]]), labels[0], f"https://example.org/{number}")
            for number, text, labels in zip(count(), cycle(corpus.texts), cycle(corpus.labels))
        )

    def stories(self, size: int) -> list[Story]:
        return list(islice(self._stories, size))

    def search(self, size: int) -> dict[str, object]:
        results = [{"title": it.title, "snippet": it.text[70:], "url": it.url} for it in self.stories(size)]
        return {"query": "news", "results": results}

    def page(self, size: int) -> str:
        """Each paragraph ends with a link."""
        paragraphs = "".join(f"<p>{escape(story.text)} {story.link}</p>" for story in self.stories(size))
        return f"<html><title>News</title><article>{paragraphs}</article></html>"
