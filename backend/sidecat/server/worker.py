"""The one thread that holds the model and the database, so that the event loop never waits for either."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, TypeVar

from sidecat.errors import SidecatError
from sidecat.launcher.home import Home
from sidecat.model.shelf import Shelf

if TYPE_CHECKING:
    from sidecat.search.sorter import Sorter

Answer = TypeVar("Answer")


class Worker:
    def __init__(self, home: Home) -> None:
        self._home, self._shelf = home, Shelf(home.folder)
        self._loaded: tuple[bytes, Sorter] | None = None
        self._thread = ThreadPoolExecutor(1, "sidecat")
        self._thread.submit(self._sorter)
        self._catching_up: asyncio.Task[None] | None = None

    def _sorter(self) -> "Sorter":
        """For the model in use now, so that `sidecat model use` needs no restart."""
        from sidecat.search.sorter import Sorter  # Here, so that the port is open while the model loads.

        stamp = self._shelf.stamp()
        if self._loaded and self._loaded[0] != stamp:
            self._loaded[1].store.database.close()
            self._loaded = None
        self._loaded = self._loaded or (stamp, Sorter.open(self._home.database))
        return self._loaded[1]

    async def do(self, job: Callable[["Sorter"], Answer]) -> Answer:
        """If the caller goes away before the job's turn comes, the job is dropped."""
        return await asyncio.wrap_future(self._thread.submit(lambda: job(self._sorter())))

    def catch_up(self) -> None:
        """Encode imported corrections, or all of them after a change of model, in pieces between searches."""

        async def in_pieces() -> None:
            try:
                while await self.do(lambda sorter: sorter.personal.catch_up()):
                    pass
            except SidecatError as error:
                logging.error("%s", error)

        if not self._catching_up or self._catching_up.done():
            self._catching_up = asyncio.create_task(in_pieces())

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)
