"""The scores so far, a line for each finished fold, so that an interrupted experiment goes on where it stopped."""

from contextlib import suppress
from pathlib import Path

import msgspec

from sidecat.errors import SidecatError

FORMAT = 1


class _Version(msgspec.Struct):
    format: int


class _Line(_Version):
    # Stands for the documents, the folds, the seed and the version of Sidecat.
    data: str
    fold: int
    # By the setting's name.
    scores: dict[str, list[float]]


class Journal:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._scores: dict[tuple[str, int], dict[str, list[float]]] = {}
        for written in path.read_bytes().splitlines() if path.exists() else ():
            with suppress(msgspec.DecodeError):  # A line that was cut off is worked out again.
                if msgspec.json.decode(written, type=_Version).format > FORMAT:
                    raise SidecatError(f"{path} is from a newer version of Sidecat. Update it, or give another --out.")
                line = msgspec.json.decode(written, type=_Line)
                self.scores(line.data, line.fold).update(line.scores)

    def scores(self, data: str, fold: int) -> dict[str, list[float]]:
        return self._scores.setdefault((data, fold), {})

    def add(self, data: str, fold: int, scores: dict[str, list[float]]) -> None:
        self.scores(data, fold).update(scores)
        with self._path.open("ab") as file:
            file.write(b"\n" + msgspec.json.encode(_Line(FORMAT, data, fold, scores)))
