"""A user's classifier in the shipped model's place."""

import numpy as np

from sidecat.topics.classifier import Classifier
from sidecat.topics.encoder import shipped_model
from sidecat.topics.language import is_foreign
from sidecat.topics.model import Reading, TopicModel
from sidecat.topics.taxonomy import Matrix

# A multi-label model may name dozens, and a result in every row narrows nothing.
_MOST_TOPICS = 4


class OwnModel(TopicModel):
    """Its vectors are still the shipped encoder's, so groups and the user's corrections work as before."""

    def __init__(self, classifier: Classifier, model_id: str) -> None:
        self.classifier, self.id, self.taxonomy = classifier, model_id, classifier.tree.taxonomy
        shipped = shipped_model()
        self.network, self.encoder_id, self.vector_size = shipped.network, shipped.encoder_id, shipped.vector_size

    def read(self, texts: list[str], remember: bool = True) -> Reading:
        vectors = self.network.read(texts, remember).vectors
        return Reading(vectors, np.asarray(self.classifier.chances(texts), np.float32))

    def understands(self, text: str) -> bool:
        return not (self.classifier.is_english and is_foreign(text))

    def file(self, chances: Matrix) -> list[int]:
        return self.classifier.tree.file(chances)[:_MOST_TOPICS]

    def confidence(self, chance: float) -> float:
        return chance
