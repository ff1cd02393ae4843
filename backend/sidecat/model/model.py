"""A model: an encoder for each group of languages, and a head for each facet."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cache
from statistics import mode

import numpy as np
from numpy.typing import NDArray

from sidecat.bundled import SHIPPED_MODEL
from sidecat.item import Facet, Item
from sidecat.jobs import Progress, Steps
from sidecat.model.encoder import Encoder
from sidecat.model.head import Batch, Head, ShippedHead
from sidecat.model.kinds import KindHead
from sidecat.model.language import language_of
from sidecat.model.taxonomy import Matrix
from sidecat.model.text import text_of

# About ten results.
_CHARACTERS_A_STEP = 2500

Flags = NDArray[np.bool_]


@dataclass
class Prediction:
    """What the model makes of some items, with a row for each, before the user's feedback."""

    items: Sequence[Item]
    # ISO 639-1; None where a text is too short to tell.
    languages: list[str | None]
    vectors: Matrix
    probabilities: dict[Facet, Matrix]

    @property
    def topics(self) -> Matrix:
        return self.probabilities["topic"]

    def rows(self, numbers: Sequence[int]) -> "Prediction":
        chosen = np.array(numbers, np.intp)
        probabilities = {facet: table[chosen] for facet, table in self.probabilities.items()}
        items, languages = [self.items[n] for n in numbers], [self.languages[n] for n in numbers]
        return Prediction(items, languages, self.vectors[chosen], probabilities)


@dataclass(frozen=True)
class Model:
    # They share one vector space. The first also gets the texts that none can read.
    encoders: list[Encoder]
    heads: dict[Facet, Head]

    @property
    def encoder(self) -> Encoder:
        return self.encoders[0]

    @property
    def topics(self) -> Head:
        return self.heads["topic"]

    def with_head(self, facet: Facet, head: Head) -> "Model":
        return replace(self, heads=self.heads | {facet: head})

    def encoder_for(self, language: str | None) -> Encoder | None:
        return next((each for each in self.encoders if language in (None, *each.about.languages)), None)

    def main_encoder(self, prediction: Prediction) -> Encoder | None:
        """For the language that most of its items are in."""
        return self.encoder_for(mode(prediction.languages))

    def comparable(self, prediction: Prediction) -> Flags:
        """Which of its vectors mean anything."""
        return np.array([bool(self.encoder_for(language)) for language in prediction.languages], bool)

    def reads(self, facet: Facet, language: str | None) -> bool:
        return self.heads[facet].reads(language, bool(self.encoder_for(language)))

    def predict(
        self,
        items: Sequence[Item],
        facets: Collection[Facet] | None = None,
        remember: bool = True,
        languages: list[str | None] | None = None,
    ) -> Steps[Prediction]:
        """For all facets unless some are named. Without `remember`, it leaves the encoder's cache to searches."""
        count, about = len(items), self.encoder.about
        heads = {facet: head for facet, head in self.heads.items() if facets is None or facet in facets}
        tables = {facet: np.zeros((count, len(head.taxonomy.paths)), np.float32) for facet, head in heads.items()}
        found = Prediction(items, [], np.zeros((count, about.vector_size), np.float32), tables)
        while (start := len(found.languages)) < count:
            if start:
                yield Progress("Reading titles", start, count)
            texts = _texts_for_a_step(items, start)
            part = slice(start, start + len(texts))
            found.languages += languages[part] if languages else map(language_of, items[part])
            encoders = [self.encoder_for(language) or self.encoder for language in found.languages[part]]
            features = np.zeros((len(texts), about.feature_size), np.float32)
            for encoder in dict.fromkeys(encoders):
                rows = [row for row, own in enumerate(encoders) if own is encoder]
                found.vectors[part][rows], features[rows] = encoder.encode([texts[row] for row in rows], remember)
            for facet, head in heads.items():
                tables[facet][part] = head.predict_proba(Batch(items[part], texts, features))
        return found


def _texts_for_a_step(items: Sequence[Item], start: int) -> list[str]:
    texts: list[str] = []
    size = 0
    while size < _CHARACTERS_A_STEP and start + len(texts) < len(items):
        texts.append(text_of(items[start + len(texts)]))
        size += max(len(texts[-1]), 50)
    return texts


@cache
def shipped_model() -> Model:
    encoders = [Encoder(SHIPPED_MODEL / "encoders" / name) for name in ("english", "multilingual")]
    return Model(encoders, {"topic": ShippedHead(SHIPPED_MODEL / "topics"), "kind": KindHead(SHIPPED_MODEL / "kinds")})
