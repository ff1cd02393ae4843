"""A user's classifier as a head. The encoders stay the shipped ones, so no stored vector depends on it."""

import numpy as np

from sidecat.model.head import Batch, Head
from sidecat.model.taxonomy import Matrix
from sidecat.model.trained.classifier import Classifier

# A multi-label model may name dozens, and a result in every row narrows nothing.
_MOST_TOPICS = 4


class TrainedHead(Head):
    def __init__(self, classifier: Classifier, model_id: str) -> None:
        self._classifier, self.id, self.taxonomy = classifier, model_id, classifier.tree.taxonomy

    def predict_proba(self, batch: Batch) -> Matrix:
        return np.asarray(self._classifier.probabilities(batch.texts), np.float32)

    def decide(self, probabilities: Matrix) -> list[int]:
        return self._classifier.tree.file(probabilities)[:_MOST_TOPICS]

    def reads(self, language: str | None, has_encoder: bool) -> bool:
        return language in ("en", None) or not self._classifier.is_english
