"""A tree of classifiers: from features to the chance of every topic, and from those to a document's labels."""

import heapq
from functools import cached_property
from typing import Literal

import numpy as np
from msgspec import Struct
from scipy.sparse import csr_array
from scipy.special import expit, softmax

from sidecat.model.taxonomy import ROOT, Matrix, Taxonomy
from sidecat.model.trained.scorers import Scorer

Search = Literal["greedy", "best-first"]
# A branch that a document is less likely to reach is not asked about it.
_NEGLIGIBLE = 1e-5
_ROUNDING = 1e-5


class Branch(Struct):
    """The classifier at one topic. A flat model has only the root's, whose outcomes are all the labels."""

    topic: int
    # The topic of each score. The branch's own topic among them means staying here.
    outcomes: list[int]
    scorer: Scorer
    # These turn scores into probabilities.
    scale: float
    shift: float
    # With several labels to a document: whether it may end here when no outcome takes it.
    may_stop: bool

    def probabilities(self, features: csr_array, multi_label: bool) -> Matrix:
        scores = self.scorer.scores(features) * self.scale
        return np.asarray(expit(scores + self.shift) if multi_label else softmax(scores, axis=1), np.float32)


class Tree(Struct, dict=True):
    topics: list[str]
    # Parents come first.
    branches: list[Branch]
    multi_label: bool
    search: Search
    # A document stops above a topic whose chance, given its parent, is lower.
    stop_below: float

    @cached_property
    def taxonomy(self) -> Taxonomy:
        return Taxonomy(self.topics)

    @cached_property
    def _forks(self) -> dict[int, tuple[np.ndarray, float, bool]]:
        """For each branch: its outcomes, the chance at which a classifier says yes, and whether to stop."""
        return {
            b.topic: (np.array(b.outcomes), float(expit(b.shift)) * (1 + _ROUNDING), b.may_stop) for b in self.branches
        }

    @cached_property
    def _skipped(self) -> list[tuple[int, int]]:
        """Topics with a parent that has no classifier, as in a flat model; children come first."""
        pairs = reversed(list(enumerate(self.taxonomy.parents)))
        return [(topic, parent) for topic, parent in pairs if parent != ROOT and parent not in self._forks]

    def probabilities(self, features: csr_array) -> Matrix:
        """A column for each topic: the chance that the document belongs to it or to a topic under it."""
        count = features.shape[0]
        probabilities = np.zeros((len(self.topics), count), np.float32)
        for branch in self.branches:
            reach = np.ones(count, np.float32) if branch.topic == ROOT else probabilities[branch.topic].copy()
            within = np.full((count, len(branch.outcomes)), 1 / len(branch.outcomes), np.float32)
            if len(rows := np.flatnonzero(reach > _NEGLIGIBLE)):
                within[rows] = branch.probabilities(
                    features if len(rows) == count else features[rows], self.multi_label
                )
            probabilities[branch.outcomes] = within.T * reach
            if branch.topic != ROOT:
                probabilities[branch.topic] = reach
        gather = np.maximum if self.multi_label else np.add
        for topic, parent in self._skipped:
            gather(probabilities[parent], probabilities[topic], out=probabilities[parent])
        return np.ascontiguousarray(probabilities.T)

    def labels(self, features: csr_array) -> list[tuple[str, ...]]:
        if len(self.branches) == 1 and not self.multi_label and not self.stop_below:
            (root,) = self.branches  # There is nothing to search.
            names = [(self.topics[topic],) for topic in root.outcomes]
            return [names[best] for best in root.scorer.scores(features).argmax(1).tolist()]
        return [tuple(self.topics[topic] for topic in self.file(row)) for row in self.probabilities(features)]

    def file(self, probabilities: Matrix) -> list[int]:
        """The topics for one row of probabilities, best first. None means Other."""
        if self.multi_label:
            found = self._accepted(probabilities, ROOT, 1)
        else:
            found = [self._greedy(probabilities) if self.search == "greedy" else self._best_first(probabilities)]
        if self.stop_below:
            found = list(dict.fromkeys(self._stopped(probabilities, topic) for topic in found))
        if len(found) > 1 and (self.stop_below or self._skipped):  # Only then can one lie under another.
            above = {ancestor for topic in found for ancestor in self.taxonomy.ancestors(topic)}
            found = [topic for topic in found if topic not in above]
        return [topic for topic in found if topic != ROOT]

    def _steps(self, probabilities: Matrix, topic: int) -> list[tuple[float, int]]:
        """Each way on from a topic with its chance. Staying has what the children leave over."""
        steps = [(probabilities.item(child), child) for child in self.taxonomy.children[topic]]
        if topic != ROOT:
            steps.append((probabilities.item(topic) - sum(chance for chance, _ in steps), topic))
        return steps

    def _greedy(self, probabilities: Matrix) -> int:
        topic = ROOT
        while topic in self.taxonomy.children:
            _, step = max(self._steps(probabilities, topic), key=lambda step: step[0])
            if step == topic:
                break
            topic = step
        return topic

    def _best_first(self, probabilities: Matrix) -> int:
        """Chances only fall along a path, so the first end that comes off the heap is the likeliest of all."""
        heap = [(-1.0, ROOT, False)]
        while True:
            _, topic, is_end = heapq.heappop(heap)
            if is_end or topic not in self.taxonomy.children:
                return topic
            for chance, step in self._steps(probabilities, topic):
                heapq.heappush(heap, (-chance, step, step == topic))

    def _accepted(self, probabilities: Matrix, topic: int, reach: float) -> list[int]:
        """Where a document ends, going down through every topic whose own classifier takes it."""
        outcomes, least, may_stop = self._forks[topic]
        own = probabilities[outcomes]
        taken = sorted(outcomes[own > least * reach].tolist(), key=probabilities.item, reverse=True)
        if not taken and not may_stop:
            taken = [outcomes.item(own.argmax())]
        ends: list[int] = []
        for child in taken:
            ends += (
                self._accepted(probabilities, child, probabilities.item(child)) if child in self._forks else (child,)
            )
        return ends or [topic]

    def _stopped(self, probabilities: Matrix, topic: int) -> int:
        reached, reach = ROOT, 1.0
        for step in [*self.taxonomy.ancestors(topic), topic] if topic != ROOT else []:
            if probabilities.item(step) < self.stop_below * reach:
                break
            reached, reach = step, probabilities.item(step)
        return reached
