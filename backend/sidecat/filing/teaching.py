"""The ways a user teaches Sidecat, with the checks that keep the feedback sound. Each gives a change to undo it by."""

from collections.abc import Collection, Iterable, Sequence
from datetime import UTC, datetime

from msgspec.structs import replace

from sidecat.errors import SidecatError
from sidecat.filing.schema import LESSONS_FORMAT, Lessons
from sidecat.item import Facet, Item
from sidecat.model.model import Model, shipped_model
from sidecat.model.taxonomy import OTHER, OTHER_LANGUAGES
from sidecat.store.feedback import Change, Correction, Entries, FeedbackStore, OwnTopic, Preferable, Preference, State
from sidecat.urls import site_of

_LONGEST_NAME = 40
_DEEPEST_PATH = 50


class Teaching:
    def __init__(self, store: FeedbackStore, model: Model) -> None:
        self._store, self._model = store, model
        self._taxonomies = [model.topics.taxonomy, shipped_model().topics.taxonomy]

    def correct(
        self, items: Sequence[Item], label: str | None, facet: Facet = "topic", whole_site: bool = False
    ) -> Change:
        if label is not None and (label or facet != "topic"):
            self._require_known(facet, label)
        return self._store.apply(self._correcting(items, label, facet, whole_site))

    def make_topic(self, name: str, examples: Sequence[Item]) -> Change:
        change = self._correcting(examples, name := self._unused(name), "topic", whole_site=False)
        change.added.own_topics = [OwnTopic(name)]
        return self._store.apply(change)

    def rename_topic(self, name: str, new_name: str) -> Change:
        entries = self._of_own_topic(name)
        return self._store.apply(Change(entries, _renamed(entries, name, self._unused(new_name, but_for=name))))

    def remove_topic(self, name: str) -> Change:
        return self._store.apply(Change(self._of_own_topic(name), Entries()))

    def prefer(self, label: str, state: State | None, facet: Preferable = "topic") -> Change:
        if facet == "site" and not (label := site_of(label)):
            raise SidecatError("This result shows no site.")
        if state and facet != "site":
            self._require_known(facet, label)
        old = [each for each in self._store.preferences() if (each.facet, each.topic) == (facet, label)]
        new = [Preference(facet, label, state)] if state else []
        return self._store.apply(Change(Entries(preferences=old), Entries(preferences=new)))

    def undo(self, change: Change) -> Change:
        _require_paths(change.removed)
        gone = {own.name for own in change.added.own_topics} - {own.name for own in change.removed.own_topics}
        stored = self._store.everything()
        for name in gone:
            ours, theirs = (set(map(repr, _naming(entries, name).each())) for entries in (change.added, stored))
            if theirs - ours:
                raise SidecatError(f"“{name}” has been used since. Nothing was undone.")
        return self._store.apply(Change(change.added, change.removed))

    def take_in(self, lessons: Lessons) -> tuple[Change, int]:
        """Add an exported file's lessons, even for another model's topics. Also counts those that newer ones beat."""
        if not 1 <= lessons.format <= LESSONS_FORMAT:
            raise SidecatError(f"This file has format {lessons.format}. Update Sidecat to read it.")
        preferences = [Preference("topic", topic, "pinned") for topic in lessons.pinned]
        preferences += [Preference("topic", topic, "muted") for topic in lessons.muted]
        own_topics = [OwnTopic(_well_formed(name)) for name in lessons.own_topics]
        theirs, ours = (
            Entries(lessons.corrections, own_topics, preferences + lessons.preferences),
            self._store.everything(),
        )
        _require_paths(theirs)
        for own in own_topics:
            if self._is_a_models(own.name):
                theirs = _renamed(theirs, own.name, _marked_as_mine(own.name))
        change, kept_newer = Change(Entries(), Entries()), 0
        latest = {each.key: each for each in ours.corrections}
        for key, new in {each.key: each for each in theirs.corrections}.items():
            if (old := latest.get(key)) and old.topic == new.topic:
                continue
            if old and new.created and old.created >= new.created:
                kept_newer += 1
            else:
                change.added.corrections.append(replace(new, id=0, created=new.created or _now()))
        change.removed.corrections = _with_keys(ours.corrections, {each.key for each in change.added.corrections})
        names = dict.fromkeys(own.name for own in theirs.own_topics if own.name not in _own_names(ours))
        change.added.own_topics = [OwnTopic(name) for name in names]
        states = {(each.facet, each.topic): each.state for each in ours.preferences}
        for place, preference in {(each.facet, each.topic): each for each in theirs.preferences}.items():
            if place not in states:
                change.added.preferences.append(replace(preference, id=0))
            kept_newer += states.get(place, preference.state) != preference.state
        return self._store.apply(change), kept_newer

    def set_own_topics_apart(self) -> None:
        """An own topic gives way to a model's topic of the same name, so that the two never share corrections."""
        for own in self._store.own_topics():
            if self._is_a_models(own.name):
                taken, name = _own_names(self._store.everything()), _marked_as_mine(own.name)
                while name in taken:
                    name += "′"
                entries = self._of_own_topic(own.name)
                theirs = {taxonomy.id for taxonomy in self._taxonomies if own.name in taxonomy.number}
                entries.corrections = [each for each in entries.corrections if each.taxonomy not in theirs]
                self._store.apply(Change(entries, _renamed(entries, own.name, name)))

    def _stored(self) -> Entries:
        return self._store.everything()

    def _correcting(self, items: Sequence[Item], label: str | None, facet: Facet, whole_site: bool) -> Change:
        if whole_site and not all(site_of(item.url, item.site) for item in items):
            raise SidecatError("This result shows no site, so it can only be moved by itself.")
        like = Correction(
            "", facet=facet, topic=label, whole_site=whole_site, taxonomy=self._taxonomies[0].id, created=_now()
        )
        made = [replace(like, title=it.title, snippet=it.snippet or "", url=it.url, site=it.site) for it in items]
        new = {each.key: each for each in made}
        # A page's own correction would outrank the one now made for its site.
        replaced = {*new, *(replace(each, whole_site=False).key for each in made)}
        return Change(Entries(_with_keys(self._store.everything().corrections, replaced)), Entries(list(new.values())))

    def _of_own_topic(self, name: str) -> Entries:
        if not (entries := _naming(self._store.everything(), name)).own_topics:
            raise SidecatError(f"You have no topic called “{name}”.")
        return entries

    def _require_known(self, facet: Facet, label: str) -> None:
        own = [own.name for own in self._store.own_topics()] if facet == "topic" else []
        if label not in self._model.heads[facet].taxonomy.number and label not in own:
            raise SidecatError(f"There is no {facet} called “{label}”.")

    def _is_a_models(self, name: str) -> bool:
        return any(name in taxonomy.number for taxonomy in self._taxonomies)

    def _unused(self, name: str, but_for: str = "") -> str:
        """Another model's topics count too, if there is feedback on them."""
        name, stored = _well_formed(name), self._store.everything()
        taken = {"All", OTHER, OTHER_LANGUAGES, *_own_names(stored), *_labels(stored)}
        taken.update(*(taxonomy.paths for taxonomy in self._taxonomies))
        if name.casefold() in {other.casefold() for other in taken - {but_for}}:
            raise SidecatError(f"There is already a topic called “{name}”.")
        return name


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def _with_keys(corrections: list[Correction], keys: Collection[tuple[str, Facet]]) -> list[Correction]:
    return [each for each in corrections if each.key in keys]


def _own_names(entries: Entries) -> set[str]:
    return {own.name for own in entries.own_topics}


def _labels(entries: Entries) -> set[str]:
    labelled: Iterable[Correction | Preference] = (*entries.corrections, *entries.preferences)
    return {each.topic for each in labelled if each.facet == "topic" and each.topic}


def _naming(entries: Entries, name: str) -> Entries:
    return Entries(
        [each for each in entries.corrections if (each.facet, each.topic) == ("topic", name)],
        [each for each in entries.own_topics if each.name == name],
        [each for each in entries.preferences if (each.facet, each.topic) == ("topic", name)],
    )


def _renamed(entries: Entries, name: str, new: str) -> Entries:
    old = ("topic", name)
    return Entries(
        [replace(each, topic=new) if (each.facet, each.topic) == old else each for each in entries.corrections],
        [replace(each, name=new) if each.name == name else each for each in entries.own_topics],
        [replace(each, topic=new) if (each.facet, each.topic) == old else each for each in entries.preferences],
    )


def _marked_as_mine(name: str) -> str:
    return f"{name[: _LONGEST_NAME - 7]} (mine)"


def _require_paths(entries: Entries) -> None:
    for topic in _labels(entries):
        if not all(steps := topic.split("/")) or len(steps) > _DEEPEST_PATH:
            raise SidecatError(f"“{topic[:80]}” is not a topic's path. Nothing was changed.")


def _well_formed(name: str) -> str:
    name = " ".join(name.split())
    if not name or len(name) > _LONGEST_NAME or "/" in name:
        raise SidecatError(f"A topic's name needs 1 to {_LONGEST_NAME} characters, and no slash.")
    return name
