"""Applying the user's lessons to results: the same result, its whole site, or one that is closely similar."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np

from sidecat import urls
from sidecat.model.shipped import TopicModel
from sidecat.model.taxonomy import Matrix
from sidecat.model.text import result_text
from sidecat.store.feedback import EXPORT_FORMAT, Correction, FeedbackStore, Lessons

# Cosines of sentence vectors, chosen with benchmarks/corrections.py.
_CLOSELY_SIMILAR = 0.75
# A topic of one's own is meant to gather more than near-copies of its examples.
_LIKE_OWN_TOPIC = 0.68
_ENCODED_AT_A_TIME = 64


class Findable(Protocol):
    title: str
    url: str | None
    site: str | None


class Taught(NamedTuple):
    topic: str
    correction: int
    # 1 for the very result or site; otherwise how alike the two results are.
    certainty: float


class Personal:
    """Keeps the lessons in memory, and reads them again whenever the database changes."""

    def __init__(self, store: FeedbackStore, model: TopicModel) -> None:
        self._store, self._model = store, model
        self._revision: tuple[int, int] | None = None
        self._index(Lessons(EXPORT_FORMAT, [], [], [], []), {})

    def refresh(self) -> None:
        if (revision := self._store.database.revision()) != self._revision:
            self._index(self._store.everything(), self._store.vectors(self._model.encoder_id))
            self._revision = revision

    def catch_up(self) -> bool:
        """Encode some corrections that this encoder has not read, newest first. Returns whether there were any."""
        self.refresh()
        if not self._unread:
            return False
        some = [self._unread.pop() for _ in range(min(len(self._unread), _ENCODED_AT_A_TIME))]
        texts = [result_text(c.title, c.snippet, c.url or c.site or "") for c in some]
        vectors = self._model.read(texts, remember=False).vectors
        stored = {c.id: vector.astype("<f2").tobytes() for c, vector in zip(some, vectors, strict=True)}
        self._store.save_vectors(self._model.encoder_id, stored)
        if self._unread:
            # Reading everything back after each piece would take time that grows with the square of their number.
            self._revision = (self._revision or (0, 0))[0], self._store.database.revision()[1]
        return True

    def file(self, results: Sequence[Findable], vectors: Matrix, english: list[bool]) -> list[Taught | None]:
        """The encoder cannot compare results in other languages, so only exact and site lessons reach those."""
        similar = self._by_likeness(vectors)
        return [
            self._by_identity(result) or (like if readable else None)
            for result, like, readable in zip(results, similar, english, strict=True)
        ]

    def _index(self, lessons: Lessons, vectors: dict[int, bytes]) -> None:
        self.pinned, self.muted = lessons.pinned, lessons.muted
        self._by_key: dict[tuple[str, str], Correction] = {}
        latest: dict[str, Correction] = {}
        for correction in lessons.corrections:
            url, site = correction.url, correction.site
            title = urls.by_title(correction.title, url, site)
            latest[urls.by_address(url) if url else title] = correction
            self._by_key["title", title] = correction
            self._by_key[("address", urls.by_address(url)) if url else ("title only", title)] = correction
            if correction.whole_site:
                self._by_key["site", urls.site_of(url, site)] = correction
        # A whole site's lesson says nothing about like results elsewhere.
        teaching = [correction for correction in latest.values() if not correction.whole_site]
        self._unread = [correction for correction in teaching if correction.id not in vectors]
        self._examples = [correction for correction in teaching if correction.id in vectors]
        self._vectors = np.array([np.frombuffer(vectors[c.id], "<f2") for c in self._examples], np.float32)
        rows_of = defaultdict(list)
        for row, correction in enumerate(self._examples):
            rows_of[correction.topic].append(row)
        self._own_rows = [rows_of[name] for name in lessons.own_topics if name in rows_of]
        centres = [self._vectors[rows].sum(0) for rows in self._own_rows]
        self._own_centres = np.array([centre / np.linalg.norm(centre) for centre in centres], np.float32)

    def _by_identity(self, result: Findable) -> Taught | None:
        title = urls.by_title(result.title, result.url, result.site)
        keys = [("address", urls.by_address(result.url)), ("title only", title)] if result.url else [("title", title)]
        keys.append(("site", urls.site_of(result.url, result.site)))
        # A result's own correction outranks its site's, so a mistake that was mended never comes back.
        found = next((self._by_key[key] for key in keys if key in self._by_key), None)
        return Taught(found.topic, found.id, 1.0) if found else None

    def _by_likeness(self, vectors: Matrix) -> list[Taught | None]:
        if not self._examples:
            return [None] * len(vectors)
        found: list[Taught | None] = []
        for vector, likeness in zip(vectors, vectors @ self._vectors.T, strict=True):
            row = int(likeness.argmax())
            certainty, least = likeness[row], _CLOSELY_SIMILAR
            if certainty < least and self._own_rows:
                to_centres = self._own_centres @ vector
                row = max(self._own_rows[to_centres.argmax()], key=likeness.item)
                certainty, least = to_centres.max(), _LIKE_OWN_TOPIC
            example = self._examples[row]
            found.append(Taught(example.topic, example.id, min(float(certainty), 1)) if certainty >= least else None)
        return found
