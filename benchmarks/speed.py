"""the daemon, on real results that it has not seen"""

import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.measuring import milliseconds, print_table, read_pages
from sidecat.launcher.daemon import Daemon
from tests.rig.faults import megabytes
from tests.rig.user import COMMAND, User

STOCK_ENCODER = "Xenova/all-MiniLM-L6-v2"
Result = dict[str, Any]


@contextmanager
def new_user(command: str = COMMAND) -> Iterator[User]:
    with tempfile.TemporaryDirectory() as folder:
        user = User(Path(folder), command)
        try:
            yield user
        finally:
            user.stop()


def searches(data: Path, size: int) -> list[dict[str, Any]]:
    """The measuring pages' results, cut into searches of one size."""
    rows = [(page["query"], result) for page in read_pages(data / "topics/pages.jsonl") for result in page["results"]]
    return [
        {
            "query": rows[start][0],
            "results": [
                {key: row[key] for key in ("title", "snippet", "url")} for _, row in rows[start : start + size]
            ],
        }
        for start in range(0, len(rows) - size + 1, size)
    ]


def time_sort(daemon: Daemon, search: dict[str, Any]) -> float:
    return milliseconds(lambda: daemon.call("POST", "/v1/sort", search))


def warm(user: User) -> Daemon:
    """A new daemon, which has answered once and remembers no real result."""
    user.stop()
    daemon = user.start()
    time_sort(daemon, {"results": [{"title": "A first result"}, {"title": "And a second one"}]})
    return daemon


def stock_encoder(most_tokens: int = 256, threads: int = 0) -> Callable[[list[Result]], object]:
    import numpy as np
    import onnxruntime
    from huggingface_hub import hf_hub_download
    from tokenizers import Tokenizer

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    session = onnxruntime.InferenceSession(hf_hub_download(STOCK_ENCODER, "onnx/model_quantized.onnx"), options)
    tokenizer = Tokenizer.from_file(hf_hub_download(STOCK_ENCODER, "tokenizer.json"))
    tokenizer.enable_padding()
    tokenizer.enable_truncation(most_tokens)

    def encode(results: list[Result]) -> object:
        encoded = tokenizer.encode_batch([f"{result['title']} {result['snippet'] or ''}" for result in results])
        ids, mask = np.array([text.ids for text in encoded]), np.array([text.attention_mask for text in encoded])
        return session.run(None, {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)})

    return encode


def _against_stock(user: User, hundreds: list[dict[str, Any]]) -> Iterator[list[object]]:
    daemon, encode = warm(user), stock_encoder()
    encode(hundreds[0]["results"])
    stock, ours, again = [], [], []
    for search in hundreds:
        stock.append(milliseconds(partial(encode, search["results"])))
        time.sleep(0.3)  # The stock session's threads spin for a while after their work.
        ours.append(time_sort(daemon, search))
        again.append(time_sort(daemon, search))
    yield ["stock int8 MiniLM only encoding 100 results", f"{statistics.median(stock):.0f} ms"]
    yield ["POST /v1/sort, the same 100 results", f"{statistics.median(ours):.0f} ms"]
    yield ["the second as a share of the first", f"{sum(ours) / sum(stock):.2f}"]
    yield ["POST /v1/sort, 100 results seen before", f"{statistics.median(again):.0f} ms"]


def _daemon_rows(user: User, data: Path) -> Iterator[list[object]]:
    tens = searches(data, 10)

    def cold_start(search: dict[str, Any]) -> float:
        user.stop()
        return milliseconds(lambda: time_sort(user.start(), search))

    yield ["first answer from a cold start", f"{statistics.median(map(cold_start, tens[:5])):.0f} ms"]
    daemon = warm(user)
    yield ["POST /v1/sort, 10 results", f"{statistics.median(time_sort(daemon, search) for search in tens):.1f} ms"]
    yield ["**100 results from several searches**", ""]
    yield from _against_stock(user, searches(data, 100))
    yield ["**100 results of one ambiguous query**", ""]
    yield from _against_stock(user, read_pages(data / "groups/pages.jsonl")[:10])
    yield ["**the rest**", ""]
    daemon = warm(user)
    yield ["POST /v1/sort, 1,000 results", f"{time_sort(daemon, searches(data, 1000)[0]):.0f} ms"]
    yield ["the daemon's peak resident memory, after that", f"{megabytes(daemon, 'VmHWM'):.0f} MB"]
    for words in ("--help", "status"):
        times = [milliseconds(partial(user.run, words)) for _ in range(7)]
        yield [f"sidecat {words}", f"{statistics.median(times):.0f} ms"]


def run(data: Path) -> None:
    with new_user() as user:
        print_table(["the daemon", "median"], _daemon_rows(user, data))
