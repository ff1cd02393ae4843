"""The texts that the multilingual encoder learns from, varied so that it does not learn them by heart."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from recipe.rows import Row
from recipe.switching import Switcher

_SHARE_SPLICED, _SHARE_REWORDED = 0.25, 0.3
_SHARE_OF_TRANSLATIONS, _SHARE_SWITCHED = 0.12, 0.9


class Lesson(NamedTuple):
    # What the student reads.
    english: Row
    # What the multilingual encoder reads.
    shown: Row


Lessons = Callable[[random.Random], Lesson]


def _some_words(text: str, chance: random.Random) -> str:
    words = text.split()
    start = chance.randrange(len(words) // 2 + 1)
    return " ".join(words[start : start + chance.randint(3, 30)])


def as_engines_show_it(row: Row, chance: random.Random) -> Row:
    """Now and then without its site or its snippet, or with a part of the snippet."""
    address, luck = "" if chance.random() < 0.15 else row.address, chance.random()
    snippet = "" if luck < 0.12 and row.title else _some_words(row.snippet, chance) if luck < 0.4 else row.snippet
    return replace(row, address=address, snippet=snippet)


@dataclass
class InEnglish:
    rows: Sequence[Row]
    # For a word, some that are like it. They bring the rare words into play.
    neighbours: dict[str, list[str]]

    def __call__(self, chance: random.Random) -> Lesson:
        number = chance.randrange(len(self.rows))
        row, luck = as_engines_show_it(self.rows[number], chance), chance.random()
        if luck < _SHARE_SPLICED:
            # Rows that stand near each other mostly share a subject.
            other = self.rows[number - chance.randint(1, 30)] if chance.random() < 0.7 else chance.choice(self.rows)
            snippet = _some_words(f"{other.title} {other.snippet}", chance)
            row = Row(row.title or _some_words(row.snippet, chance), snippet, row.address or other.address, row.topic)
        elif luck < _SHARE_SPLICED + _SHARE_REWORDED:
            row = Row(self._reworded(row.title, chance), self._reworded(row.snippet, chance), row.address, row.topic)
        return Lesson(row, row)

    def _reworded(self, text: str, chance: random.Random) -> str:
        return " ".join(
            chance.choice(self.neighbours.get(word.lower(), [word])) if chance.random() < 0.3 else word
            for word in text.split()
        )


@dataclass
class InOtherLanguages:
    english: Lessons
    switchers: list[Switcher]
    translations: list[Lesson]

    def __call__(self, chance: random.Random) -> Lesson:
        if chance.random() < _SHARE_OF_TRANSLATIONS:
            english, shown = chance.choice(self.translations)
            return Lesson(english, as_engines_show_it(shown, chance))
        row = self.english(chance).english
        if chance.random() < _SHARE_SWITCHED:
            return Lesson(row, chance.choice(self.switchers).switched(row, chance))
        return Lesson(row, row)
