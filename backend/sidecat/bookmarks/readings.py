"""What the model makes of bookmarks and folder names. Each is read once, and may be kept for the next time."""

import hashlib
import re
import tempfile
import zipfile
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sidecat.bookmarks.tree import Node, walk
from sidecat.jobs import Progress, Steps
from sidecat.model.shipped import Prediction, TopicModel
from sidecat.model.text import result_text
from sidecat.search.phrases import stem_of

_FORMAT = 1
_READ_AT_A_TIME = 96
_WORD = re.compile(r"[^\W_]+")
_ENDINGS = frozenset({"com", "org", "net"})


def _key(node: Node) -> bytes:
    return hashlib.blake2b(f"{node.title}\n{node.url or ''}".encode(errors="replace"), digest_size=12).digest()


def _text(node: Node) -> str:
    # A page without a title is bookmarked under its address.
    return result_text("" if node.title == node.url else node.title, "", node.url or "")


class Readings:
    def __init__(self, model: TopicModel) -> None:
        self.model = model
        self._rows: dict[bytes, NDArray[np.float16]] = {}
        self._stored: set[bytes] = set()
        self._stems = lru_cache(None)(lambda text: set(map(stem_of, _WORD.findall(text))) - _ENDINGS - {""})

    def read(self, nodes: list[Node]) -> Steps[None]:
        unread = list({key: node for node in nodes if (key := _key(node)) not in self._rows}.items())
        for start in range(0, len(unread), _READ_AT_A_TIME):
            yield Progress("Reading titles", start, len(unread))
            keys, some = zip(*unread[start : start + _READ_AT_A_TIME], strict=True)
            reading = self.model.read([_text(node) for node in some], remember=False)
            self._rows.update(zip(keys, np.hstack(reading).astype(np.float16), strict=True))

    def of(self, nodes: list[Node]) -> Prediction:
        """There must be one or more, and all read."""
        table = np.array([self._rows[_key(node)] for node in nodes]).astype(np.float32)
        topics = len(self.model.taxonomy.paths)
        return Prediction(table[:, :-topics], table[:, -topics:])

    def words(self, node: Node) -> set[str]:
        return self._stems(_text(node))

    def load(self, file: Path) -> None:
        """The file only saves time, so one that is damaged, or from another model or version, is passed over."""
        with suppress(OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile), np.load(file) as stored:
            if stored["format"] == _FORMAT and stored["model"] == self._model_id():
                self._rows = dict(zip(map(bytes, stored["keys"]), stored["rows"], strict=True))
                self._stored = set(self._rows)

    def save(self, file: Path, roots: list[Node]) -> None:
        """Only what is still in the tree: a deleted bookmark is forgotten."""
        keys = list(self._rows.keys() & map(_key, walk(roots)))
        if self._stored == set(keys):
            return
        with suppress(OSError), tempfile.TemporaryDirectory(dir=file.parent) as folder:
            (unfinished := Path(folder) / file.name).touch(0o600)
            rows = [self._rows[key] for key in keys]
            np.savez(unfinished, format=_FORMAT, model=self._model_id(), keys=np.array(keys, "V12"), rows=rows)
            unfinished.replace(file)

    def _model_id(self) -> str:
        return f"{self.model.id} {self.model.encoder_id}"
