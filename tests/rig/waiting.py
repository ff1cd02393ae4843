import time
from collections.abc import Callable
from typing import TypeVar

Value = TypeVar("Value")
PATIENCE_SECONDS = 30


def until(condition: Callable[[], Value]) -> Value:
    """The first true value of `condition`. It may raise meanwhile, as when an element is not there yet."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            value = condition()
            assert value, f"still {value!r}"
            return value
        except Exception:
            if time.monotonic() > deadline:
                raise
        time.sleep(0.04)


def becomes(read: Callable[[], Value], wanted: Value) -> None:
    def matches() -> bool:
        value = read()
        assert value == wanted, f"{value!r} is not {wanted!r}"
        return True

    until(matches)
