"""When the daemon should exit."""

import asyncio
import time
from contextlib import suppress
from pathlib import Path

_SECONDS_BETWEEN_LOOKS = 1


def _inode(path: Path) -> int | None:
    try:
        return path.stat().st_ino
    except OSError:
        return None


class Lifetime:
    """It ends on request, after a long time without a call, or once one of `anchors` is moved or deleted."""

    def __init__(self, idle_seconds: float | None, anchors: list[Path]) -> None:
        self.over = asyncio.Event()
        self.last_call = time.monotonic()
        self._idle_seconds = idle_seconds
        self._anchors = {path: _inode(path) for path in anchors}

    def has_lost(self, anchor: Path) -> bool:
        return _inode(anchor) != self._anchors[anchor]

    async def end(self) -> None:
        while not (self.over.is_set() or any(map(self.has_lost, self._anchors))):
            if self._idle_seconds and time.monotonic() >= self.last_call + self._idle_seconds:
                return
            with suppress(TimeoutError):
                await asyncio.wait_for(self.over.wait(), _SECONDS_BETWEEN_LOOKS)
