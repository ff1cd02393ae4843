"""The ways a user teaches the sidebar, with the checks that keep the lessons sound."""

from msgspec.structs import replace

from sidecat.errors import SidecatError
from sidecat.model.taxonomy import OTHER, OTHER_LANGUAGES, Taxonomy
from sidecat.store.feedback import EXPORT_FORMAT, Correction, FeedbackStore, Lessons, Preference
from sidecat.urls import site_of

_LONGEST_NAME = 40
_DEEPEST_PATH = 50


class Teaching:
    def __init__(self, store: FeedbackStore, taxonomy: Taxonomy) -> None:
        self.store = store
        self.taxonomy = taxonomy

    def correct(self, corrections: list[Correction]) -> list[int]:
        for topic in {correction.topic for correction in corrections} - {""}:
            self._require_known(topic)
        return self._add(corrections)

    def make_topic(self, name: str, examples: list[Correction]) -> list[int]:
        name = self._unused(name)
        return self._add([replace(example, topic=name) for example in examples], own_topics=[name])

    def rename_topic(self, name: str, new_name: str) -> None:
        self.store.rename_own_topic(name, self._unused(new_name, but_for=name))

    def prefer(self, topic: str, state: Preference | None) -> None:
        if state is None:
            self.store.clear_preference(topic)
            return
        self._require_known(topic)
        pinned, muted = ([topic], []) if state == "pinned" else ([], [topic])
        self.store.add(Lessons(EXPORT_FORMAT, [], [], pinned, muted))

    def take_in(self, lessons: Lessons) -> None:
        """Add an exported file's lessons to those here. They may name topics of another model; those are kept too."""
        if lessons.format != EXPORT_FORMAT:
            raise SidecatError(f"This file has format {lessons.format}. Update Sidecat to read it.")
        for topic in {correction.topic for correction in lessons.corrections}.union(lessons.pinned, lessons.muted) - {
            ""
        }:
            steps = topic.split("/")
            if not all(steps) or len(steps) > _DEEPEST_PATH:
                raise SidecatError(f"“{topic[:80]}” is not a topic's path. Nothing was imported.")
        self.store.add(replace(lessons, own_topics=[_well_formed(name) for name in lessons.own_topics]))

    def _add(self, corrections: list[Correction], own_topics: list[str] | None = None) -> list[int]:
        if any(correction.whole_site and not site_of(correction.url, correction.site) for correction in corrections):
            raise SidecatError("This result shows no site, so it can only be moved by itself.")
        stamped = [replace(correction, taxonomy=self.taxonomy.id) for correction in corrections]
        return self.store.add(Lessons(EXPORT_FORMAT, stamped, own_topics or [], [], []))

    def _require_known(self, topic: str) -> None:
        if topic not in self.taxonomy.number and topic not in self.store.own_topics():
            raise SidecatError(f"There is no topic called “{topic}”.")

    def _unused(self, name: str, but_for: str = "") -> str:
        name = _well_formed(name)
        taken = {*self.taxonomy.paths, *self.store.own_topics(), "All", OTHER, OTHER_LANGUAGES} - {but_for}
        if name.casefold() in {other.casefold() for other in taken}:
            raise SidecatError(f"There is already a topic called “{name}”.")
        return name


def _well_formed(name: str) -> str:
    name = " ".join(name.split())
    if not name or len(name) > _LONGEST_NAME or "/" in name:
        raise SidecatError(f"A topic's name needs 1 to {_LONGEST_NAME} characters, and no slash.")
    return name
