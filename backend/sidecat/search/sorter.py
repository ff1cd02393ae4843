"""Sorting one search: topics from the model, then groups, then the user's lessons, then the tree."""

from collections import Counter
from contextlib import suppress
from pathlib import Path

import numpy as np

from sidecat.errors import SidecatError
from sidecat.filing.explain import Explanation, explain
from sidecat.filing.feedback import Personal, Taught
from sidecat.filing.teaching import Teaching
from sidecat.model.shelf import active_model
from sidecat.model.shipped import Prediction, TopicModel
from sidecat.model.taxonomy import Matrix, is_under, lineage
from sidecat.model.text import result_text
from sidecat.search.context import in_context
from sidecat.search.groups import find_groups
from sidecat.search.schema import Chance, Group, Result, SortAnswer, SortedResult, SortRequest
from sidecat.search.tree import build_tree, places_of
from sidecat.store.database import Database
from sidecat.store.feedback import FeedbackStore

# A muted result is out of sight, so its topic must be likelier than all the others together.
_SURE_ENOUGH_TO_MUTE = 0.5


def _text(result: Result) -> str:
    return result_text(result.title, result.snippet or "", result.address)


class Sorter:
    def __init__(self, model: TopicModel, store: FeedbackStore) -> None:
        self.model, self.store = model, store
        self.personal = Personal(store, model)
        self.teaching = Teaching(store, model.taxonomy)

    @classmethod
    def open(cls, database: Path) -> "Sorter":
        return cls(active_model(database.parent), FeedbackStore(Database(database)))

    def caught_up(self) -> "Sorter":
        """For commands, which have no idle time in which a new model could read the corrections."""
        with suppress(SidecatError):  # Whatever is asked next reports a database that cannot be used.
            while self.personal.catch_up():
                pass
        return self

    def sort(self, request: SortRequest) -> SortAnswer:
        if not request.results:
            return SortAnswer([], [], [])
        english = [self.model.understands(f"{result.title} {result.snippet or ''}") for result in request.results]
        count, queries = len(request.results), [result_text(request.query, "", "")] if request.query else []
        read = self.model.read([*map(_text, request.results), *queries])
        vectors, probabilities = read.vectors[:count], read.probabilities[:count]
        query = Prediction(read.vectors[count:], read.probabilities[count:])
        probabilities[english] = in_context(Prediction(vectors[english], probabilities[english]), query)
        results = [self._filed(*each) for each in zip(request.results, probabilities, english, strict=True)]
        subtopics = probabilities[:, self.model.taxonomy.leaves]
        groups = find_groups(request, vectors, subtopics, english, query.vectors[0] if queries else None)
        homes = [self._file_together(group, results, probabilities) for group in groups]

        notice = None
        try:
            self.personal.refresh()
        except SidecatError as error:
            notice = str(error)
        for result, taught in zip(results, self.personal.file(request.results, vectors, english), strict=True):
            if taught:
                _obey(result, taught)
        self._mute(results, probabilities)
        placed = [
            (home, group) for home, group in zip(homes, groups, strict=True) if _keep_at_home(group, home, results)
        ]
        return SortAnswer(
            results, [group for _, group in placed], build_tree(results, placed, self.personal.pinned), notice
        )

    def explain(self, result: Result, topic: str | None) -> Explanation:
        if topic is None:
            topic = self.sort(SortRequest([result])).results[0].best.path
        if topic not in self.model.taxonomy.number:
            raise SidecatError(f"The model has no topic called “{topic}”.")
        return explain(self.model, _text(result), topic)

    def _chance(self, path: str, probabilities: Matrix) -> Chance:
        return Chance(
            path, round(self.model.confidence(min(probabilities.item(self.model.taxonomy.number[path]), 1)), 3)
        )

    def _filed(self, result: Result, probabilities: Matrix, english: bool) -> SortedResult:
        taxonomy = self.model.taxonomy
        if result.earlier and all(path in taxonomy.number for path in result.earlier.topics):
            paths = list(dict.fromkeys(result.earlier.topics))
        else:
            paths = [taxonomy.paths[topic] for topic in self.model.file(probabilities)]
        paths = paths if english else []
        best = self._chance(taxonomy.paths[taxonomy.leaves[probabilities[taxonomy.leaves].argmax()]], probabilities)
        return SortedResult([self._chance(path, probabilities) for path in paths], best, paths, english)

    def _file_together(self, group: Group, results: list[SortedResult], probabilities: Matrix) -> str:
        """File all of a group's results under the topic that most of them have, and return it."""
        members = [results[index] for index in group.results]
        votes = Counter(place for member in members for place in places_of(member))
        number, mean = self.model.taxonomy.number, np.mean(probabilities[group.results], axis=0)
        # Other is no one subject, so it takes the group only if hardly any member has a topic.
        weights = {place: count if place in number else count / 3 for place, count in votes.items()}
        home = max(weights, key=lambda place: (weights[place], mean[number.get(place, 0)]))
        for index, member in zip(group.results, members, strict=True):
            if home in number and not any(is_under(path, home) for path in member.stock):
                # The group's topic takes the place of its own ancestor, and otherwise comes last.
                paths = [home if is_under(home, path) else path for path in member.stock]
                member.stock = list(dict.fromkeys([*paths, home]))
                member.topics = [self._chance(path, probabilities[index]) for path in member.stock]
        return home

    def _mute(self, results: list[SortedResult], probabilities: Matrix) -> None:
        number = self.model.taxonomy.number
        for result, own in zip(results, probabilities, strict=True):
            for first in result.topics[:1]:
                muted = next((path for path in lineage(first.path) if path in self.personal.muted), None)
                if muted and (first.p if result.correction else own[number[muted]]) >= _SURE_ENOUGH_TO_MUTE:
                    result.muted = muted
        if all(result.muted for result in results):
            for result in results:
                result.muted = None


def _obey(result: SortedResult, taught: Taught) -> None:
    result.correction = taught.correction
    result.topics = [Chance(taught.topic, round(taught.certainty, 3))] if taught.topic else []


def _keep_at_home(group: Group, home: str, results: list[SortedResult]) -> bool:
    """Take out the members that the user moved elsewhere. Returns whether it is still a group."""
    group.results = [
        index for index in group.results if any(is_under(place, home) for place in places_of(results[index]))
    ]
    return len(group.results) >= 2
