"""Long work as a generator of short steps, so that it can show progress, let a search in between, and be cancelled."""

import itertools
import math
import threading
import time
from collections.abc import Callable, Generator
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from dataclasses import dataclass, field
from queue import PriorityQueue
from typing import Any, NamedTuple, TypeAlias, TypeVar

Answer = TypeVar("Answer")

# So a job keeps a tenth of the thread, however many new ones come.
_DELAY_FOR_A_SECOND_HAD = 10


class Progress(NamedTuple):
    stage: str
    done: int
    total: int


Steps: TypeAlias = Generator[Progress | None, None, Answer]


def finish(steps: Steps[Answer], show: Callable[[Progress], object] = lambda _: None) -> Answer:
    """Take all the steps now, on this thread."""
    try:
        while True:
            if progress := next(steps):
                show(progress)
    except StopIteration as end:
        answer: Answer = end.value
        return answer


@dataclass(order=True)
class _Job:
    # When it came, put off for the time that it has had.
    due: float
    number: int
    steps: Steps[Any] = field(compare=False)
    future: Future[Any] = field(compare=False)


class Scheduler:
    """One thread, on which the job that is due first takes the next step: short work overtakes long work."""

    def __init__(self) -> None:
        self._waiting: PriorityQueue[_Job] = PriorityQueue()
        self._numbers = itertools.count()
        self._is_open = True
        self._thread = threading.Thread(target=self._work, name="jobs", daemon=True)
        self._thread.start()

    def submit(self, steps: Steps[Answer], when_idle: bool = False) -> Future[Answer]:
        """Cancelling the future ends the job after the step that it is in."""
        job = _Job(math.inf if when_idle else time.monotonic(), next(self._numbers), steps, Future())
        self._waiting.put(job)
        return job.future

    def close(self) -> None:
        """Drops the jobs that are waiting."""
        self._is_open = False
        self.submit(None for _ in ())  # Wakes the thread.
        self._thread.join()

    def _work(self) -> None:
        while self._is_open:
            with suppress(InvalidStateError):  # It was cancelled during its last step.
                self._advance(self._waiting.get())

    def _advance(self, job: _Job) -> None:
        if job.future.cancelled():
            return
        start = time.monotonic()
        try:
            next(job.steps)
        except StopIteration as end:
            job.future.set_result(end.value)
        except Exception as error:
            job.future.set_exception(error)
        else:
            job.due += _DELAY_FOR_A_SECOND_HAD * (time.monotonic() - start)
            self._waiting.put(job)
