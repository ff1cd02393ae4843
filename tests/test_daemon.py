"""The daemon over real HTTP: its answers, its guard and its life."""

import gzip
import http.client
import json
import os
import signal
import socket
import stat
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from sidecat.launcher import daemon as launcher
from sidecat.server.guard import MOST_BODY_BYTES
from tests.rig.results import CATS, JAGUAR
from tests.rig.user import COMMAND, User
from tests.rig.versions import daemon_of_version
from tests.rig.waiting import until

SEARCH = {"query": "jaguar", "results": JAGUAR}


@pytest.fixture(scope="module")
def owner(tmp_path_factory):
    user = User(tmp_path_factory.mktemp("daemon"))
    yield user
    user.stop()


@pytest.fixture(scope="module")
def daemon(owner):
    return owner.start()


def send(daemon, body=SEARCH, path="/v1/sort", method="POST", **headers):
    headers = {"Authorization": f"Bearer {daemon.token}"} | {n.replace("_", "-"): value for n, value in headers.items()}
    connection = http.client.HTTPConnection("127.0.0.1", daemon.port, timeout=60)
    payload = body if isinstance(body, bytes) else json.dumps(body)
    connection.request(method, path, payload, {name: value for name, value in headers.items() if value})
    response = connection.getresponse()
    return response, response.read()


def test_sort_answers_as_the_command_does(daemon, owner):
    answer = daemon.call("POST", "/v1/sort", SEARCH)
    assert answer["results"][0]["topics"][0]["path"] == "Science/Biology"
    assert answer == owner.ask("sort", "-", stdin=json.dumps(SEARCH))


def test_status_and_the_front_page(daemon):
    assert daemon.call("GET", "/v1/status")["model"]["topics"] == 170
    response, page = send(daemon, b"", "/", "GET", Authorization=None)
    assert (response.status, b"Sidecat is running" in page, daemon.token.encode() in page) == (200, True, False)


REFUSED = {
    "bad JSON": ({"body": b"{nope"}, 400, "JSON"),
    "not UTF-8": ({"body": b'{"results": [{"title": "\xff"}]}'}, 400, "UTF-8"),
    "deep nesting": ({"body": b'{"x": ' + b"[" * 100_000}, 400, "not a valid request"),
    "a wrong type": ({"body": {"results": [{"title": 7}]}}, 400, "$.results[0].title"),
    "no results": ({"body": {"query": "jaguar"}}, 400, "results"),
    "too many results": ({"body": {"results": [{"title": "a"}] * 2001}}, 400, "2000"),
    "no token": ({"Authorization": None}, 401, "token"),
    "a wrong token": ({"Authorization": "Bearer é"}, 401, "token"),
    "a foreign Host": ({"Host": "rebound.example"}, 403, "Host"),
    "a web page": ({"Origin": "https://site.example"}, 403, "Web pages"),
    "a sandboxed page": ({"Origin": "null"}, 403, "Web pages"),
    "a preflight": ({"method": "OPTIONS", "Origin": "https://site.example"}, 403, "Web pages"),
    "an oversized body": ({"body": b" " * (MOST_BODY_BYTES + 1)}, 413, "MiB"),
    "one that unpacks to that": (
        {"body": gzip.compress(b" " * (MOST_BODY_BYTES + 1), 1), "Content_Encoding": "gzip"},
        413,
        "MiB",
    ),
    "an unknown call": ({"path": "/v1/nothing"}, 404, "/v1/nothing"),
    "an unknown topic": ({"path": "/v1/corrections", "body": {"results": CATS, "topic": "Nope"}}, 422, "Nope"),
}


@pytest.mark.parametrize(("request_", "status", "words"), REFUSED.values(), ids=REFUSED)
def test_a_bad_request_gets_a_clear_refusal_and_the_daemon_carries_on(daemon, request_, status, words):
    response, body = send(daemon, **request_)
    assert response.status == status
    assert words in json.loads(body)["error"]
    assert not [name for name in response.headers if name.lower().startswith("access-control")]
    assert send(daemon, Origin="moz-extension://any")[0].status == 200


def test_nothing_about_a_query_reaches_the_data_folder(daemon, owner):
    send(daemon, {"query": "zebrafish", "results": [{"title": "zebrafish"}]})
    send(daemon, b'{"query": "zebrafish"')
    with socket.create_connection(("127.0.0.1", daemon.port)) as raw:
        raw.sendall(b"zebrafish is not HTTP\r\n\r\n")
        assert b"400" in raw.recv(100)
    assert not [path for path in owner.home.folder.iterdir() if b"zebrafish" in path.read_bytes()]


def test_it_never_fetches_an_address(daemon):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        assert send(daemon, {"results": [{"title": "", "url": url}]})[0].status == 200
        listener.settimeout(0.3)
        with pytest.raises(TimeoutError):
            listener.accept()


def test_it_answers_while_it_sorts(daemon, owner):
    results = [
        {"title": f"{result['title']} {n}", "snippet": result["snippet"]} for n in range(100) for result in JAGUAR
    ]
    with ThreadPoolExecutor(1) as thread:
        sorting, answered_meanwhile = thread.submit(send, daemon, {"results": results}), 0
        while not sorting.done():
            answered_meanwhile += launcher.find(owner.home) is not None
    assert answered_meanwhile > 20


def test_its_secrets_are_private_and_it_listens_on_one_address(daemon, owner):
    assert json.loads(owner.home.daemon_file.read_text()) == {
        "port": daemon.port,
        "token": daemon.token,
        "pid": daemon.pid,
    }
    assert {stat.S_IMODE((owner.home.folder / name).stat().st_mode) for name in ("daemon.json", "token")} == {0o600}
    # Any address of the loopback range would be taken too, had it bound them all.
    socket.create_server(("127.0.0.2", daemon.port)).close()


def test_starts_at_once_give_one_daemon(user):
    with ThreadPoolExecutor(4) as threads:
        assert len({answer["pid"] for answer in threads.map(user.ask, ["start"] * 4)}) == 1
    second = user.run("serve")
    assert (second.returncode, "already running" in second.stderr) == (3, True)


@pytest.mark.parametrize("seconds_apart", [0.001, 0.002, 0.004])
def test_starts_at_once_replace_an_older_daemon_once(user, seconds_apart):
    def start(place):
        time.sleep(place * seconds_apart)
        return user.start()

    with daemon_of_version(user, "0.0.1"), ThreadPoolExecutor(8) as threads:
        (started,) = set(threads.map(start, range(8)))
        assert started.is_ours and launcher.find(user.home) == started


def test_a_stale_or_broken_daemon_file_is_handled_and_no_stranger_is_signalled(user):
    first = user.start()
    os.kill(first.pid, signal.SIGKILL)
    until(lambda: not launcher.find(user.home))
    with subprocess.Popen(["sleep", "60"]) as stranger:
        user.home.daemon_file.write_text(json.dumps({"port": first.port, "token": first.token, "pid": stranger.pid}))
        assert user.ask("stop") == {"stopped": False}
        assert stranger.poll() is None
        stranger.kill()
    user.home.daemon_file.write_text("[cut off")
    assert user.run("status").returncode == 1
    assert user.start().token == first.token


def test_a_taken_port(user):
    port = user.ask("start")["port"]
    user.stop()
    with socket.create_server(("127.0.0.1", port)):
        refused = user.run("start", "--port", port)
        assert (refused.returncode, f"Cannot listen on port {port}" in refused.stderr) == (1, True)
        assert user.ask("start")["port"] != port


def test_it_exits_cleanly_on_a_signal_or_when_idle(user):
    for options in ([], ["--exit-when-idle", "1"]):
        with subprocess.Popen([COMMAND, "serve", "--port", "0", *options], env=user.environment) as process:
            until(user.home.daemon_file.exists)
            if not options:
                process.terminate()
            assert process.wait(60) == 0
        assert not user.home.daemon_file.exists()


def test_the_model_runtime_keeps_no_telemetry(user):
    """With its telemetry on, onnxruntime leaves a device id and a queue of reports in HOME."""
    del user.environment["ORT_DISABLE_TELEMETRY"]
    user.ask("classify", "A text to sort")
    assert list(user.folder.iterdir()) == []
