"""Long work as a generator that yields between short steps, so that the daemon can answer a search meanwhile."""

from collections.abc import Generator
from typing import TypeVar

import numpy as np

from sidecat.topics.model import Reading, TopicModel

Answer = TypeVar("Answer")
Steps = Generator[None, None, Answer]

_CHARACTERS_A_STEP = 1200


def finish(steps: Steps[Answer]) -> Answer:
    while True:
        try:
            next(steps)
        except StopIteration as end:
            answer: Answer = end.value
            return answer


def read(model: TopicModel, texts: list[str], remember: bool = True) -> Steps[Reading]:
    parts: list[Reading] = []
    waiting: list[str] = []
    for text in texts:
        waiting.append(text)
        if sum(map(len, waiting)) >= _CHARACTERS_A_STEP:
            parts.append(model.read(waiting, remember))
            waiting = []
            yield
    if waiting:
        parts.append(model.read(waiting, remember))
    if not parts:
        return Reading(np.zeros((0, 0), np.float32), np.zeros((0, len(model.taxonomy.paths)), np.float32))
    return Reading(*map(np.concatenate, zip(*parts, strict=True)))
