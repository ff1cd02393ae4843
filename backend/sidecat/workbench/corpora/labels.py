"""From labels as they are written to paths such as Science/Biology."""

import re
import unicodedata
from functools import lru_cache

from sidecat.errors import SidecatError
from sidecat.workbench.corpora.layout import Layout

Labels = tuple[str, ...]
DEEPEST_PATH, _LONGEST_PATH = 30, 1000
_WRITTEN_AS_LIST = re.compile(r"""\[\s*(?:(["']).*\1)?\s*\]""")
_QUOTED_ITEM = re.compile(r"""(["'])(.*?)\1""")


def _key(path: str) -> str:
    return unicodedata.normalize("NFKC", path).casefold().rstrip(".")


class LabelReader:
    """A topic keeps the first spelling seen, so `sports` and `Sports.` are one class."""

    def __init__(self, layout: Layout, known: list[str]) -> None:
        self._depth = layout.depth
        self._between_labels = re.compile(re.escape(layout.label_separator) if layout.label_separator else "[|;]")
        self._between_steps = re.compile(
            f"/|{re.escape(layout.path_separator)}" if layout.path_separator else r"/|›| > "
        )
        self._spellings = {_key(path): path for path in known}
        self._only, self._skip = (
            [self._steps(path.casefold()) for path in paths] for paths in (layout.only, layout.skip)
        )
        self._labels = lru_cache(1 << 16)(self._parse)

    def read(self, written: object) -> Labels | None:
        """None where `only` or `skip` leaves the document out."""
        if isinstance(written, list):
            return self._labels(tuple(map(self._as_text, written)))
        return self._labels(self._as_text(written))

    @staticmethod
    def _as_text(written: object) -> str:
        if isinstance(written, dict | list):
            raise SidecatError(f"A label must be a string, a number or a list of them, not {str(written)[:60]}")
        return "" if written is None else str(written)

    def _steps(self, path: str) -> list[str]:
        if len(path) > _LONGEST_PATH:
            raise SidecatError(f"The label “{path[:40]}…” is too long to be one. Name the label column with --label.")
        path = unicodedata.normalize("NFC", path.encode(errors="replace").decode())
        steps = [step for step in (" ".join(step.split()) for step in self._between_steps.split(path)) if step]
        # dmoz starts every path with its root.
        return steps[1:] if len(steps) > 1 and steps[0].casefold() == "top" else steps

    def _parse(self, written: str | Labels) -> Labels | None:
        if isinstance(written, str):
            is_list = _WRITTEN_AS_LIST.fullmatch(written.strip())
            listed = [item for _, item in _QUOTED_ITEM.findall(written)] if is_list else None
            written = tuple(self._between_labels.split(written) if listed is None else listed)
        paths = [steps for steps in map(self._steps, written) if steps]
        wanted = [self._spelt(steps[: self._depth or DEEPEST_PATH]) for steps in paths if self._is_wanted(steps)]
        return most_specific(wanted) if wanted or not paths else None

    def _is_wanted(self, steps: list[str]) -> bool:
        def is_under_any(topics: list[list[str]]) -> bool:
            return any([step.casefold() for step in steps[: len(topic)]] == topic for topic in topics)

        return (not self._only or is_under_any(self._only)) and not is_under_any(self._skip)

    def _spelt(self, steps: list[str]) -> str:
        path = ""
        for step in steps:
            path = f"{path}/{step}" if path else step
            path = self._spellings.setdefault(_key(path), path)
        return path


def most_specific(paths: list[str]) -> Labels:
    """Without repeats, and without a topic that another of them lies under."""
    return tuple(path for path in dict.fromkeys(paths) if not any(other.startswith(path + "/") for other in paths))
