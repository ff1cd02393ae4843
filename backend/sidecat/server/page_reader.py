"""Reading HTML in a process of its own.

On a thread, a large page would hold the interpreter while a search waits. A process can also be ended when a page
takes too long, and keeps lxml and trafilatura out of the daemon.
"""

import asyncio
import sys

import msgspec

from sidecat.errors import SidecatError
from sidecat.pages.schema import Extract, Source

_PATIENCE_SECONDS = 20
_LONGEST_ANSWER = 128 << 20


class PageReader:
    """The process starts with the first page, and ends when its input closes, as it does when the daemon exits."""

    def __init__(self) -> None:
        self._process: asyncio.subprocess.Process | None = None
        self._turn = asyncio.Lock()

    async def extract(self, source: Source, with_links: bool) -> Extract:
        source.check_size()
        async with self._turn:
            try:
                line = await asyncio.wait_for(self._exchange(source, with_links), _PATIENCE_SECONDS)
            except (TimeoutError, ConnectionError, asyncio.IncompleteReadError) as error:
                await self.close()
                raise SidecatError("Sidecat could not read this page.") from error
            except asyncio.CancelledError:
                await self.close()  # Or its answer would be taken for the next page's.
                raise
        answer: Extract | str = msgspec.json.decode(line, type=Extract | str)
        if isinstance(answer, str):
            raise SidecatError(answer)
        return answer

    async def _exchange(self, source: Source, with_links: bool) -> bytes:
        if not self._process or self._process.returncode is not None:
            pipe = asyncio.subprocess.PIPE
            # A traceback may quote the page, so it stays out of the log.
            self._process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", __name__),
                stdin=pipe,
                stdout=pipe,
                stderr=asyncio.subprocess.DEVNULL,
                limit=_LONGEST_ANSWER,
            )
        assert self._process.stdin and self._process.stdout
        plain = Source(source.html, source.url, source.remember_words)
        self._process.stdin.write(msgspec.json.encode([plain, with_links]) + b"\n")
        return await self._process.stdout.readuntil()

    async def close(self) -> None:
        process, self._process = self._process, None
        if process and process.returncode is None:
            process.kill()
            await process.wait()


def _answer_pages() -> None:
    from sidecat.pages.extraction import extract

    for line in sys.stdin.buffer:
        answer: Extract | str
        try:
            answer = extract(*msgspec.json.decode(line, type=tuple[Source, bool]))
        except SidecatError as error:
            answer = str(error)
        sys.stdout.buffer.write(msgspec.json.encode(answer) + b"\n")
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    _answer_pages()
