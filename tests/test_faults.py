"""Kills, a full disk, many callers and any input: nothing is lost, and the daemon carries on."""

import gzip
import json
import re
import resource
import select
import socket
import subprocess
import time
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as some

from sidecat.errors import SidecatError
from sidecat.launcher import daemon as launcher
from tests.rig.faults import lost_in_kills, search_from_tabs
from tests.rig.results import CARS, CATS, JAGUAR
from tests.rig.user import COMMAND, User


def test_kills_in_mid_write_lose_nothing_that_was_acknowledged(user):
    acknowledged, lost = lost_in_kills(user, kills=8)
    assert (acknowledged >= 8, lost) == (True, 0)


def test_twenty_tabs_at_once(user):
    daemon = user.start()
    search_from_tabs(daemon, range(200), tabs=20)
    assert user.home.log_file.read_text().splitlines() == [f"Sidecat is running at {daemon.address}"]


def test_a_large_sort_lets_a_search_in_and_ends_when_its_caller_has_gone(user):
    daemon = user.start()
    results = [result | {"title": f"{n} {result['title']}"} for n in range(250) for result in JAGUAR]
    text = json.dumps({"results": results})
    head = f"POST /v1/sort HTTP/1.1\r\nHost: 127.0.0.1:{daemon.port}\r\nAuthorization: Bearer {daemon.token}"

    def ticks_in_a_moment():
        def ticks():
            return int(Path(f"/proc/{daemon.pid}/stat").read_text().split()[13])

        before = ticks()
        time.sleep(0.3)
        return ticks() - before

    with socket.create_connection(("127.0.0.1", daemon.port)) as large:
        large.sendall(f"{head}\r\nContent-Length: {len(text)}\r\n\r\n{text}".encode())
        assert launcher.find(user.home)  # By its answer, the daemon has read the request before it.
        assert daemon.call("POST", "/v1/sort", {"results": JAGUAR})["tree"]
        assert not select.select([large], [], [], 0)[0], "the large sort was answered first"
    daemon.call("GET", "/v1/topics")
    assert any(ticks_in_a_moment() == 0 for _ in range(5)), "it is still at work"


@pytest.fixture
def small_disk(user):
    user.home.create()
    if subprocess.run(
        ["mount", "-t", "tmpfs", "-o", "size=300k", "none", user.home.folder], capture_output=True
    ).returncode:
        pytest.skip("only root can mount a small disk")
    yield user.home.folder
    user.stop()
    subprocess.run(["umount", "--lazy", user.home.folder], check=True)


def test_a_full_disk_gives_a_clear_message_destroys_nothing_and_searches_still_work(user, small_disk):
    launcher.start(user.home).call("POST", "/v1/corrections", {"results": CATS[:1], "topic": "Games"})
    user.stop()
    user.home.log_file.unlink()
    with pytest.raises(OSError, match="No space"):
        (small_disk / "filler").write_bytes(bytes(400_000))

    daemon = launcher.start(user.home)
    with pytest.raises(SidecatError, match="disk is full"):
        daemon.call("POST", "/v1/corrections", {"results": CARS, "topic": "Games"})
    assert daemon.call("POST", "/v1/sort", {"results": CATS[:1]})["results"][0]["topics"][0]["path"] == "Games"
    refused = user.run("corrections", "export", small_disk / "export.json")
    assert "No space" in refused.stderr and not list(small_disk.glob("export*"))
    (small_disk / "filler").unlink()
    daemon.call("POST", "/v1/corrections", {"results": CARS[:1], "topic": "News"})
    assert [correction["topic"] for correction in user.ask("corrections")] == ["Games", "News"]


@pytest.mark.parametrize(
    "words",
    [
        "sort -",
        "page -",
        "links -",
        "classify -",
        "bookmarks endless.html",
        "page endless.html",
        "train bomb.csv.gz --out m.model",
        "classify --file bomb.csv.gz",
        "experiment endless.toml",
    ],
)
def test_endless_input_is_refused_within_a_cap_on_memory_and_time(user, words):
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, 1 << 30))

    for name in ("endless.html", "endless.toml"):
        (user.folder / name).symlink_to("/dev/zero")
    (user.folder / "bomb.csv.gz").write_bytes(gzip.compress(b"text,label\n") + gzip.compress(b"a" * (1 << 22)) * 1000)
    with Path("/dev/zero").open("rb") as endless:
        options = {"stdin": endless, "cwd": user.folder, "env": user.environment, "preexec_fn": cap, "timeout": 120}
        done = subprocess.run([COMMAND, *words.split()], capture_output=True, text=True, **options)
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1), done.stderr
    assert re.search(r"\d [KMG]i?B", done.stderr)


# Bodies made of the API's own field names, with values of every kind.
FIELDS = """query results result title snippet url site earlier topics group topic whole_site ids name new_name examples
    state format corrections own_topics pinned muted html page visited links text time pages"""
leaves = (
    some.none()
    | some.booleans()
    | some.integers()
    | some.text(max_size=20)
    | some.sampled_from(["Sports", "pinned", 1])
)
fields = some.sampled_from(FIELDS.split())
anything = some.recursive(
    leaves, lambda inner: some.lists(inner, max_size=3) | some.dictionaries(fields, inner, max_size=4)
)
text = some.text(max_size=40) | some.sampled_from(["Sports", "https://[", "https://example.org/a", "<p>Cats</p>"])
result = some.fixed_dictionaries(
    {"title": text, "url": text, "text": text, "time": some.integers()}, optional={"site": text}
)
results = some.lists(result, max_size=3)
WELL_FORMED = {
    "sort": {"query": text, "results": results},
    "explain": {"result": result, "topic": some.none() | text},
    "corrections": {"results": results, "topic": text, "whole_site": some.booleans()},
    "corrections/remove": {"ids": some.lists(some.integers())},
    "own-topics": {"name": text, "examples": results},
    "own-topics/rename": {"name": text, "new_name": text},
    "own-topics/remove": {"name": text},
    "preferences": {"topic": text, "state": some.sampled_from(["pinned", "muted", None])},
    "lessons": {
        "format": some.just(1),
        "corrections": some.lists(some.fixed_dictionaries({"title": text, "topic": text, "url": text}), max_size=3),
        **dict.fromkeys(("own_topics", "pinned", "muted"), some.lists(text, max_size=2)),
    },
    "page": {"url": text, "html": text},
    "links": {"visited": results, "page": result, "links": results},
    "history/import": {"pages": results},
    "history/find": {"query": text, "since": some.integers(), "topic": text},
}


@pytest.fixture(scope="module")
def shared_daemon(tmp_path_factory):
    user = User(tmp_path_factory.mktemp("any-body"))
    yield user.start()
    user.stop()


@pytest.mark.parametrize("path", WELL_FORMED)
@settings(max_examples=60, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))
@given(some.data())
def test_any_body_gets_an_answer_or_a_refusal_and_searches_go_on(shared_daemon, path, data):
    body = data.draw(some.fixed_dictionaries(WELL_FORMED[path])) | data.draw(
        some.just({}) | some.dictionaries(fields, anything, max_size=2)
    )
    try:
        shared_daemon.call("POST", f"/v1/{path}", body)
    except SidecatError as refusal:
        assert "Sidecat failed" not in str(refusal)
    assert len(shared_daemon.call("POST", "/v1/sort", {"results": JAGUAR})["results"]) == len(JAGUAR)
