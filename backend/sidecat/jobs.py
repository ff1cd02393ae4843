"""Long work as a generator of short steps, so that its caller can show progress, or let a search in between."""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeAlias, TypeVar

if TYPE_CHECKING:
    from sidecat.model.shipped import Prediction, TopicModel

Answer = TypeVar("Answer")

_CHARACTERS_A_STEP = 1200


class Progress(NamedTuple):
    stage: str
    done: int
    total: int


@dataclass
class Done(Generic[Answer]):
    answer: Answer


Steps: TypeAlias = Generator[Progress | None, None, Answer]


def take_step(steps: Steps[Answer]) -> Done[Answer] | Progress | None:
    try:
        return next(steps)
    except StopIteration as end:
        return Done(end.value)


def finish(steps: Steps[Answer], show: Callable[[Progress], object] = lambda _: None) -> Answer:
    while not isinstance(now := take_step(steps), Done):
        if now:
            show(now)
    return now.answer


def read(model: "TopicModel", texts: list[str], remember: bool = True) -> Steps["Prediction"]:
    import numpy as np  # Here, because the server imports this file before it opens its port.

    from sidecat.model.shipped import Prediction

    parts: list[Prediction] = []
    waiting: list[str] = []
    for text in texts:
        waiting.append(text)
        if sum(map(len, waiting)) >= _CHARACTERS_A_STEP:
            parts.append(model.read(waiting, remember))
            waiting = []
            yield None
    if waiting:
        parts.append(model.read(waiting, remember))
    if not parts:
        return Prediction(np.zeros((0, 0), np.float32), np.zeros((0, len(model.taxonomy.paths)), np.float32))
    return Prediction(*map(np.concatenate, zip(*parts, strict=True)))
