"""Showing how far long work has come. It is silent unless a command asks for it."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import timedelta
from typing import TypeVar

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn, TimeRemainingColumn

Item = TypeVar("Item")
_SECONDS_BETWEEN_BARS, _SECONDS_BETWEEN_LINES = 0.1, 10
_display: ContextVar[Progress | None] = ContextVar("display", default=None)


@contextmanager
def showing_progress() -> Iterator[None]:
    """On standard error: bars in a terminal, and otherwise a line now and then."""
    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    console = Console(stderr=True)
    display = Progress(
        *columns, TimeRemainingColumn(), console=console, transient=True, disable=not console.is_terminal
    )
    token = _display.set(display)
    display.start()
    try:
        yield
    finally:
        if console.is_terminal:
            display.stop()
        _display.reset(token)


def track(
    items: Iterable[Item], doing: str, total: int | None = None, size: Callable[[Item], int] | None = None
) -> Iterator[Item]:
    """`size` says how much of the total an item is, if not 1."""
    if not (display := _display.get()):
        yield from items
        return
    total = len(items) if total is None and isinstance(items, Sized) else total
    task = display.add_task(doing, total=total)
    pause = _SECONDS_BETWEEN_LINES if display.disable else _SECONDS_BETWEEN_BARS
    start = shown = time.monotonic()
    try:
        done = 0
        for item in items:
            yield item
            done += size(item) if size else 1
            if (now := time.monotonic()) - shown > pause:
                shown = now
                display.update(task, completed=done)
                if display.disable:
                    print(f"{doing}: {done:,}{_rest(done, total, now - start)}", file=sys.stderr, flush=True)
    finally:
        display.remove_task(task)


def _rest(done: int, total: int | None, seconds: float) -> str:
    return f" of {total:,}, {timedelta(seconds=round(seconds / done * (total - done)))} left" if total else ""
