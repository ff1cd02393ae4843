"""The shapes in which every feature says where an item is filed, and in which feedback is exported."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from sidecat.item import Facet, Text
from sidecat.store.feedback import Correction, Entries, Preference

LESSONS_FORMAT = 2


class Chance(Struct):
    path: str
    p: float


class KindChance(Struct):
    name: str
    p: float


class Origin(Struct):
    """The correction that filed an item. Only one `by` "page" was made for this very item."""

    id: int
    by: Literal["page", "site", "likeness"]
    # Of the item that was corrected.
    title: str


class Filing(Struct, omit_defaults=True, kw_only=True):
    # Best first. Empty means Other.
    topics: list[Chance]
    # The likeliest subtopic, however unsure.
    best: Chance
    kinds: list[KindChance]
    # The model's own topics, whatever the user has taught.
    stock: list[str]
    language: str | None
    english: bool = True
    # False where the model cannot read the language.
    readable: bool = True
    site: str | None = None
    taught: dict[Facet, Origin] = {}
    # The id of the correction that gave the topic.
    correction: int | None = None

    @property
    def topic(self) -> str:
        """The first one's path, which is empty for Other."""
        return self.topics[0].path if self.topics else ""


class Word(Struct):
    word: str
    # The mean of what it adds to the topic's log odds by itself, and to the rest of the text.
    weight: float


class Explanation(Struct):
    topic: str
    words: list[Word]


class Lessons(Struct):
    """An exported file. Format 1 has no `preferences`, and its corrections are all of topics."""

    format: int
    corrections: Annotated[list[Correction], Meta(max_length=100_000)]
    own_topics: list[Text]
    # Topics only.
    pinned: list[Text]
    muted: list[Text]
    preferences: list[Preference] = []

    @classmethod
    def of(cls, entries: Entries) -> "Lessons":
        of_topics = [each for each in entries.preferences if each.facet == "topic"]
        pinned, muted = ([each.topic for each in of_topics if each.state == state] for state in ("pinned", "muted"))
        own = [topic.name for topic in entries.own_topics]
        return cls(LESSONS_FORMAT, entries.corrections, own, pinned, muted, entries.preferences)
