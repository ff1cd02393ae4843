"""How bookmarks and folder names are filed. Each is encoded once, and may be kept for the next time."""

import hashlib
import re
import zipfile
from contextlib import suppress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sidecat.bookmarks.tree import Node, walk
from sidecat.files import written_whole
from sidecat.filing.filer import Filer
from sidecat.item import Item
from sidecat.jobs import Steps
from sidecat.model.language import language_of
from sidecat.model.model import Prediction
from sidecat.model.taxonomy import Matrix, lineage
from sidecat.model.text import text_of
from sidecat.search.phrases import stems_in

_FORMAT = 2
# Release 0.1.0's, whose rows for other languages mean nothing.
_ENGLISH_ONLY_FORMAT = 1
# A wrong move hides a bookmark, so filing one asks for more certainty than filing a search result.
SURE_ENOUGH = 0.6
_WORD = re.compile(r"[^\W_]+")
_ADDRESS = re.compile(r"\s*(?:https?://|www\.|[\w.-]+\.[a-z]{2,}(?::\d+)?[/?])\S*\s*")
_ENDINGS = frozenset({"com", "org", "net"})


def _key(node: Node) -> bytes:
    return hashlib.blake2b(f"{_title(node)}\n{node.url or ''}".encode(errors="replace"), digest_size=12).digest()


def _title(node: Node) -> str:
    """A page without a title is bookmarked under its address, or under the one that led to it."""
    return "" if node.url and (node.title == node.url or _ADDRESS.fullmatch(node.title)) else node.title


def _item(node: Node) -> Item:
    return Item(_title(node), url=node.url)


class Predictions:
    def __init__(self, filer: Filer) -> None:
        self._filer, self.model, self.taxonomy = filer, filer.model, filer.model.topics.taxonomy
        self._rows: dict[bytes, NDArray[np.float16]] = {}
        self._stored: set[bytes] = set()
        self._doubted: set[bytes] = set()
        self._topics: dict[bytes, str] = {}
        self._taught: set[bytes] = set()
        self._stems: dict[bytes, set[str]] = {}

    def read(self, nodes: list[Node]) -> Steps[None]:
        """Before anything else is asked about them."""
        unfiled = {key: node for node in nodes if (key := _key(node)) not in self._topics}
        for key in self._doubted & unfiled.keys():
            self._doubted.remove(key)
            if language_of(_item(unfiled[key])) not in ("en", None):
                del self._rows[key]
        new = {key: _item(node) for key, node in unfiled.items() if key not in self._rows}
        fresh = yield from self.model.predict(list(new.values()), ["topic"], remember=False)
        self._rows.update(zip(new, np.hstack([fresh.vectors, fresh.topics]).astype(np.float16), strict=True))
        if not unfiled:
            return
        prediction = self.of(list(unfiled.values()))
        filings = yield from self._filer.decide(prediction)
        for (key, node), filing, row in zip(unfiled.items(), filings, prediction.topics, strict=True):
            if filing.correction and node.url:
                self._taught.add(key)
                self._topics[key] = filing.topic
            else:
                steps = lineage(filing.stock[0]) if filing.stock else []
                self._topics[key] = ["", *(path for path in steps if row[self.taxonomy.number[path]] >= SURE_ENOUGH)][
                    -1
                ]

    def of(self, nodes: list[Node]) -> Prediction:
        """There must be one or more."""
        items, table = list(map(_item, nodes)), self._table(nodes)
        topics = len(self.taxonomy.paths)
        return Prediction(items, list(map(language_of, items)), table[:, :-topics], {"topic": table[:, -topics:]})

    def vectors_and_subtopics(self, nodes: list[Node]) -> tuple[Matrix, Matrix]:
        """A correction makes its subtopic certain."""
        table, count = self._table(nodes), len(self.taxonomy.paths)
        subtopics, under = table[:, -count:][:, self.taxonomy.leaves], self.taxonomy.belonging()
        for row, node in enumerate(nodes):
            if (taught := self.taught(node)) is not None:
                column = self.taxonomy.number.get(taught)
                subtopics[row] = 0 if column is None else under[:, column] / under[:, column].sum()
        return table[:, :-count], subtopics

    def topic(self, node: Node) -> str:
        """A path, or one of the user's own topics. Empty if it is unclear."""
        return self._topics[_key(node)]

    def taught(self, node: Node) -> str | None:
        """Its topic, if a correction gave it."""
        return self.topic(node) if self._taught and _key(node) in self._taught else None

    def words(self, node: Node) -> set[str]:
        if (key := _key(node)) not in self._stems:
            language = language_of(item := _item(node)) or "en"
            self._stems[key] = stems_in(" ".join(_WORD.findall(text_of(item))), language) - _ENDINGS
        return self._stems[key]

    def load(self, file: Path) -> None:
        """The file only saves time, so one that is damaged, or from another model or version, is passed over."""
        with suppress(OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile), np.load(file) as stored:
            if stored["format"] in (_FORMAT, _ENGLISH_ONLY_FORMAT) and stored["model"] == self._model_id():
                self._rows = dict(zip(map(bytes, stored["keys"]), stored["rows"], strict=True))
                (self._stored if stored["format"] == _FORMAT else self._doubted).update(self._rows)

    def save(self, file: Path, roots: list[Node]) -> None:
        """Only what is still in the tree: a deleted bookmark is forgotten."""
        keys = list((self._rows.keys() - self._doubted) & set(map(_key, walk(roots))))
        if self._stored == set(keys):
            return
        with suppress(OSError), written_whole(file) as unfinished, unfinished.open("wb") as opened:
            rows = [self._rows[key] for key in keys]
            np.savez(opened, format=_FORMAT, model=self._model_id(), keys=np.array(keys, "V12"), rows=rows)

    def _table(self, nodes: list[Node]) -> Matrix:
        return np.array([self._rows[_key(node)] for node in nodes]).astype(np.float32)

    def _model_id(self) -> str:
        return f"{self.model.topics.id} {self.model.encoder.about.id}"
