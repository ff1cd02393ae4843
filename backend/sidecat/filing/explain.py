"""Which words put a text under a topic: those that say most by themselves, and whose absence costs most."""

import re
from collections.abc import Callable

import numpy as np
from msgspec import Struct

from sidecat.model.shipped import TopicModel
from sidecat.model.taxonomy import Matrix
from sidecat.model.words import STOP_WORDS

_MOST_TRIED, _MOST_NAMED = 40, 5
# A word is named if it has at least this share of the weightiest word's effect.
_WORTH_NAMING = 0.4
_WORD = re.compile(r"\w[\w+#.'’-]*[\w+#]|\w")


class Word(Struct):
    word: str
    # The mean of what it adds to the topic's log odds by itself, and to the rest of the text.
    weight: float


class Explanation(Struct):
    topic: str
    words: list[Word]


def explain(model: TopicModel, text: str, topic: str) -> Explanation:
    words = explain_by(
        lambda texts: model.read(texts, remember=False).probabilities, text, model.taxonomy.number[topic]
    )
    return Explanation(topic, words)


def explain_by(probabilities_of: Callable[[list[str]], Matrix], text: str, topic: int) -> list[Word]:
    spelling = {word.lower(): word for word in reversed(_WORD.findall(text))}
    words = [word for word in dict.fromkeys(_WORD.findall(text.lower())) if word not in STOP_WORDS][:_MOST_TRIED]
    without = [re.sub(rf"(?<!\w){re.escape(word)}(?!\w)", " ", text, flags=re.IGNORECASE) for word in words]
    probabilities = probabilities_of([text, "", *without, *words])[:, topic].clip(1e-6, 1 - 1e-6)
    odds = np.log(probabilities / (1 - probabilities))
    falls, gains = odds[0] - odds[2 : len(words) + 2], odds[len(words) + 2 :] - odds[1]
    # Where many words say the same, taking one out changes nothing; so a word's effect by itself counts as well.
    effects = sorted(zip(((falls + gains) / 2).tolist(), words, strict=True), reverse=True)[:_MOST_NAMED]
    least = max(effects[0][0] * _WORTH_NAMING, 0) if effects else 0
    return [Word(spelling.get(word, word), round(weight, 2)) for weight, word in effects if weight > least]
