"""The pages that the user has read: adding to them, finding them again, and drawing a sample of them."""

import sqlite3
import time
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from msgspec.structs import asdict
from numpy.typing import NDArray

from sidecat import jobs
from sidecat.history import forgetting
from sidecat.history.terms import terms_of
from sidecat.item import Item
from sidecat.model.language import language_of
from sidecat.model.model import Model, Prediction
from sidecat.model.taxonomy import Matrix
from sidecat.store.feedback import FeedbackStore
from sidecat.store.visits import Match, Period, Row, StoredTopics, StoredVector, Visit, VisitStore
from sidecat.store.words import WordStore

_HALF_LIFE_SECONDS = 30 * 86400
_BLOCK = 4096
_SAMPLE = 500
_RECENT = 3
_MATCHES = 300
_REREAD_AT_A_TIME, _CHECKED_AT_A_TIME = 24, 400
# Added to the cosine.
_FOR_HOLDING_THE_WORDS, _FOR_HOLDING_THEIR_STEMS = 0.5, 0.3

Integers = NDArray[np.int64]


def packed(values: Matrix) -> bytes:
    """A byte for each value from -1 to 1."""
    return np.rint(values * 127).astype(np.int8).tobytes()


def unpacked(rows: list[bytes]) -> Matrix:
    return np.frombuffer(b"".join(rows), np.int8).reshape(len(rows), -1).astype(np.float32) / np.float32(127)


def _was_misread(row: sqlite3.Row) -> bool:
    """Release 0.1.0 stored zeros for a foreign page, but took a short foreign title for English."""
    return not any(row["vector"]) or language_of(Item(row["title"], url=row["url"])) not in ("en", None)


class Sample(NamedTuple):
    """Pages that stand for all of a reader's, oldest first."""

    titles: list[str]
    topics: list[str]
    vectors: Matrix
    probabilities: Matrix
    # How many pages each stands for, less as it ages.
    weights: Matrix
    # For each topic, how much more often its links were followed than those beside them.
    leaning: Matrix


class _Block(NamedTuple):
    ids: Integers
    times: Integers
    vectors: NDArray[np.int8]


class History:
    """Keeps the vectors in memory, a byte a number, and reads them again when another process writes."""

    def __init__(self, model: Model, store: VisitStore) -> None:
        self.model, self.store = model, store
        self.words = WordStore(store.database)
        self._encoder = model.encoder.about
        self._blocks: list[_Block] = []
        self._version: tuple[int, ...] | None = None
        self._caught_up_with: tuple[int, ...] | None = None

    def to_store(self, prediction: Prediction) -> list[tuple[StoredTopics, StoredVector]]:
        """A page in a language that no encoder reads is found only by its words."""
        head, stored = self.model.topics, []
        for language, vector, topics in zip(prediction.languages, prediction.vectors, prediction.topics, strict=True):
            is_read = self.model.reads("topic", language)
            topic = head.taxonomy.paths[first[0]] if is_read and (first := head.decide(topics)) else ""
            # The root keeps more of the small probabilities.
            roots, vector = np.sqrt(topics.clip(0, 1)) * is_read, vector * bool(self.model.encoder_for(language))
            stored.append((StoredTopics(topic, head.id, packed(roots)), StoredVector(self._encoder.id, packed(vector))))
        return stored

    def from_titles(self, pages: Iterable[tuple[str, str]]) -> jobs.Steps[list[tuple[StoredTopics, StoredVector]]]:
        """For pairs of an address and a title."""
        items = [Item(title, url=url) for url, title in pages]
        return self.to_store((yield from self.model.predict(items, ["topic"], remember=False)))

    def add(self, rows: list[Row]) -> None:
        for id_, row in zip(self.store.add(rows), rows, strict=True):
            # New ids are picked up by the next load. Only a page that is read again has to be mended here.
            for block in self._blocks:
                if block.ids[0] <= id_ <= block.ids[-1]:
                    block.times[block.ids == id_] = row.time
                    block.vectors[block.ids == id_] = np.frombuffer(row.vector.vector, np.int8)

    def forget(self, what: forgetting.Forget, feedback: FeedbackStore) -> jobs.Steps[forgetting.Forgotten]:
        self._blocks = []
        return (yield from forgetting.forget(self.store, feedback, what))

    def catch_up(self) -> jobs.Steps[None]:
        """After a change of head or encoder, read the titles again, newest first."""
        if (version := self.store.database.version()) == self._caught_up_with:
            return
        yield from self.words.purge()  # In case a Forget was cut short.
        while rows := self.store.doubted(_CHECKED_AT_A_TIME):
            self.store.settle_doubts([row["id"] for row in rows], [row["id"] for row in rows if _was_misread(row)])
            yield None
        ids = self.store.out_of_date(self.model.topics.id, self._encoder.id)
        for start in range(0, len(ids), _REREAD_AT_A_TIME):
            yield jobs.Progress("Filing your reading again", start, len(ids))
            rows = self.store.titles(ids[start : start + _REREAD_AT_A_TIME])
            renewed = yield from self.from_titles((row["url"], row["title"]) for row in rows)
            self.store.renew({row["id"]: new for row, new in zip(rows, renewed, strict=True)})
            self._blocks = []
        self._caught_up_with = version

    def _load(self) -> jobs.Steps[list[_Block]]:
        if (version := self.store.database.version()) != self._version:
            self._blocks, self._version = [], version
        blocks = self._blocks
        while rows := self.store.vectors_after(int(blocks[-1].ids[-1]) if blocks else 0, self._encoder.id, _BLOCK):
            ids, times, vectors = zip(*rows, strict=True)
            matrix = np.frombuffer(bytearray(b"".join(vectors)), np.int8).reshape(len(ids), -1)
            block = _Block(np.array(ids), np.array(times), matrix)
            if blocks and len(blocks[-1].ids) < _BLOCK:
                last = blocks.pop()
                block = _Block(
                    np.append(last.ids, ids), np.append(last.times, times), np.vstack([last.vectors, matrix])
                )
            blocks.append(block)
            yield None
        return list(blocks)

    def with_vectors(self, most: int) -> jobs.Steps[tuple[list[Visit], Matrix, int]]:
        """The pages last added, in that order; their vectors, not to scale; and how many earlier ones there are."""
        blocks = yield from self._load()
        visits, vectors = list[Visit](), [np.zeros((0, self._encoder.vector_size), np.int8)]
        skip = earlier = max(sum(len(block.ids) for block in blocks) - most, 0)
        for block in blocks:
            found = self.store.among(block.ids[skip:].tolist(), Period(), None)
            visits += (found[id_] for id_ in sorted(found))
            vectors.append(block.vectors[np.isin(block.ids, list(found))])
            skip = max(skip - len(block.ids), 0)
            yield None
        return visits, np.concatenate(vectors).astype(np.float32), earlier

    def sample(self) -> jobs.Steps[Sample | None]:
        """The last few pages, and others in proportion to their weight. None if nothing has been read."""
        if not (blocks := (yield from self._load())):
            return None
        ids, times = np.concatenate([b.ids for b in blocks]), np.concatenate([b.times for b in blocks])
        weights = 0.5 ** np.clip((time.time() - times) / _HALF_LIFE_SECONDS, 0, 60)
        weight_of: dict[int, float]
        if len(ids) <= _SAMPLE:
            weight_of = dict(zip(ids.tolist(), weights.tolist(), strict=True))
        else:
            share = weights.sum() / _SAMPLE
            drawn = np.searchsorted(np.cumsum(weights), (np.arange(_SAMPLE) + 0.5) * share)
            recent = np.argpartition(times, -_RECENT)[-_RECENT:]
            weight_of = dict(zip(ids[recent].tolist(), weights[recent].tolist(), strict=True))
            chosen, counts = np.unique(ids[drawn], return_counts=True)
            weight_of.update(zip(chosen.tolist(), (counts * share).tolist(), strict=True))
        if not (rows := self.store.predictions(list(weight_of), self.model.topics.id)):
            return None
        row_weights = np.array([weight_of[row["id"]] for row in rows], np.float32)
        probabilities = unpacked([row["probabilities"] for row in rows]) ** 2
        leans = unpacked([row["lean"] or bytes(probabilities.shape[1]) for row in rows])
        titles, topics = [row["title"] for row in rows], [row["topic"] for row in rows]
        vectors = unpacked([row["vector"] for row in rows])
        return Sample(titles, topics, vectors, probabilities, row_weights, np.minimum(row_weights, 1) @ leans)

    def _nearest(self, vector: Matrix, least: float, period: Period) -> jobs.Steps[dict[int, float]]:
        """Cosines by id."""
        found: dict[int, float] = {}
        for block in (yield from self._load()):
            cosines = np.einsum("ij,j->i", block.vectors, vector / 127, dtype=np.float32)
            cosines[(block.times < period.since) | (block.times >= period.until)] = -1
            best = np.flatnonzero(cosines >= least)
            best = best[np.argsort(-cosines[best])[:_MATCHES]]
            found.update(zip(block.ids[best].tolist(), cosines[best].tolist(), strict=True))
            yield None
        return found

    def _best(self, scores: dict[int, float], period: Period, topic: str | None) -> dict[int, Visit]:
        ids = sorted(scores, key=lambda id_: -scores[id_])[:_MATCHES]
        visits = self.store.among(ids, period, topic)
        return {id_: visits[id_] for id_ in ids if id_ in visits}

    def related(self, vector: Matrix) -> jobs.Steps[list[Visit]]:
        scores = yield from self._nearest(vector, self._encoder.likeness.related, Period())
        return list(self._best(scores, Period(), None).values())

    def search(
        self, query: str, period: Period, topic: str | None, skip: int = 0, most: int = _MATCHES
    ) -> jobs.Steps[list[Match]]:
        """By meaning, best first. Pages whose title, address or remembered text holds the very words come higher."""
        if not self.store.database.exists():
            return []
        (vector,) = (yield from self.model.predict([Item(query)], facets=(), remember=False)).vectors
        scores = yield from self._nearest(vector, self._encoder.likeness.query, period)
        terms, telling = terms_of(query)
        for id_, is_whole in self.store.with_words(terms, _MATCHES).items():
            scores[id_] = scores.get(id_, 0) + (_FOR_HOLDING_THE_WORDS if is_whole else _FOR_HOLDING_THEIR_STEMS)
        yield None
        in_text = self.words.matching(telling)
        for id_, fit in in_text.items():
            scores[id_] = scores.get(id_, 0) + _FOR_HOLDING_THE_WORDS * (1 + fit)
        found = list(self._best(scores, period, topic).items())[skip : skip + most]
        yield None
        passages = self.words.passages(telling, ids) if (ids := [id_ for id_, _ in found if id_ in in_text]) else {}
        return [Match(**asdict(visit), passage=passages.get(id_, [])) for id_, visit in found]
