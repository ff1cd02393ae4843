"""A user's classifier in the shipped model's place."""

import numpy as np

from sidecat.model.language import is_foreign
from sidecat.model.shipped import Prediction, TopicModel
from sidecat.model.taxonomy import Matrix
from sidecat.model.trained.classifier import Classifier
from sidecat.model.trained.encoder import shipped_model

# A multi-label model may name dozens, and a result in every row narrows nothing.
_MOST_TOPICS = 4


class OwnModel(TopicModel):
    """Its vectors are still the shipped encoder's, so groups and the user's corrections work as before."""

    def __init__(self, classifier: Classifier, model_id: str) -> None:
        self.classifier, self.id, self.taxonomy = classifier, model_id, classifier.tree.taxonomy
        shipped = shipped_model()
        self.network, self.encoder_id, self.vector_size = shipped.network, shipped.encoder_id, shipped.vector_size

    def read(self, texts: list[str], remember: bool = True) -> Prediction:
        vectors = self.network.read(texts, remember).vectors
        return Prediction(vectors, np.asarray(self.classifier.probabilities(texts), np.float32))

    def understands(self, text: str) -> bool:
        return not (self.classifier.is_english and is_foreign(text))

    def file(self, probabilities: Matrix) -> list[int]:
        return self.classifier.tree.file(probabilities)[:_MOST_TOPICS]

    def confidence(self, chance: float) -> float:
        return chance
