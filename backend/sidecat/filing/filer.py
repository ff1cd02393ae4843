"""The one way to file anything: the model's labels, and the user's corrections over them."""

from collections.abc import Collection, Sequence

from sidecat.errors import SidecatError
from sidecat.filing.feedback import Feedback
from sidecat.filing.schema import Chance, Filing, KindChance, Origin
from sidecat.item import Facet, Item
from sidecat.jobs import Steps
from sidecat.model.model import Model, Prediction
from sidecat.model.sites import site_for
from sidecat.model.taxonomy import Matrix
from sidecat.store.feedback import Entries, FeedbackStore
from sidecat.urls import registrable_domain

_ITEMS_A_STEP = 200


class Filer:
    def __init__(self, model: Model, store: FeedbackStore) -> None:
        self.model, self._store = model, store
        self._feedback = Feedback(model, Entries(), {})
        self._revision: tuple[int, ...] = ()
        # Why the user's feedback could not be read. Filing goes on without it.
        self.notice: str | None = None

    def feedback(self) -> Feedback:
        """As it is stored now."""
        try:
            if (revision := self._store.revision()) != self._revision:
                vectors = self._store.vectors(self.model.encoder.about.id)
                self._feedback, self._revision = Feedback(self.model, self._store.everything(), vectors), revision
            self.notice = None
        except SidecatError as error:
            self.notice = str(error)
        return self._feedback

    def catch_up(self) -> Steps[None]:
        """Encode the corrections that are new, or all of them after a change of encoder."""
        while (yield from self.feedback().encode_some(self._store)):
            yield None

    def file(self, items: Sequence[Item], facets: Collection[Facet] | None = None) -> Steps[list[Filing]]:
        return (yield from self.decide((yield from self.model.predict(items, facets))))

    def decide(self, prediction: Prediction) -> Steps[list[Filing]]:
        """For a caller that first mixes predictions, or keeps them."""
        feedback, filings = self.feedback(), []
        for row in range(len(prediction.items)):
            filings.append(self._filing(prediction, row, feedback))
            if row % _ITEMS_A_STEP == _ITEMS_A_STEP - 1:
                yield None
        return filings

    def chance(self, facet: Facet, label: int, probabilities: Matrix) -> Chance:
        head = self.model.heads[facet]
        return Chance(head.taxonomy.paths[label], round(min(head.confidence(probabilities).item(label), 1), 3))

    def _filing(self, prediction: Prediction, row: int, feedback: Feedback) -> Filing:
        item, language = prediction.items[row], prediction.languages[row]
        vector = prediction.vectors[row] if self.model.encoder_for(language) else None
        labels: dict[Facet, list[Chance]] = {}
        for facet, table in prediction.probabilities.items():
            decided = self.model.heads[facet].decide(table[row]) if self.model.reads(facet, language) else []
            labels[facet] = [self.chance(facet, label, table[row]) for label in decided]
        stock, origins = [topic.path for topic in labels["topic"]], {}
        for facet in labels:
            if taught := feedback.find(item, facet, vector):
                correction = taught.correction
                if correction.topic is not None:
                    origins[facet] = Origin(correction.id, taught.by, correction.title)
                    labels[facet] = [Chance(correction.topic, round(taught.certainty, 3))] if correction.topic else []
        topics = prediction.topics[row]
        return Filing(
            topics=labels["topic"],
            best=self.chance("topic", self.model.topics.taxonomy.best_leaf(topics), topics),
            kinds=[KindChance(kind.path, kind.p) for kind in labels.get("kind", [])],
            stock=stock,
            language=language,
            english=language in ("en", None),
            readable=self.model.reads("topic", language),
            site=registrable_domain(site_for(item.url, item.site)) or None,
            taught=origins,
            correction=origins["topic"].id if "topic" in origins else None,
        )
