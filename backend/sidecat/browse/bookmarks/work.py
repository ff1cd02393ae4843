"""Long work as a generator, so that its caller can show progress, let a search in between, or give up."""

from collections.abc import Callable, Generator
from typing import NamedTuple, TypeAlias, TypeVar

Outcome = TypeVar("Outcome")


class Progress(NamedTuple):
    stage: str
    done: int
    total: int


Work: TypeAlias = Generator[Progress, None, Outcome]


def finish(work: Work[Outcome], show: Callable[[Progress], object] = lambda _: None) -> Outcome:
    while True:
        try:
            show(next(work))
        except StopIteration as end:
            outcome: Outcome = end.value
            return outcome
