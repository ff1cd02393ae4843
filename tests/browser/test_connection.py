"""Finding the daemon, losing it and finding it again."""

import json
import os
import signal
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from sidecat.launcher import browsers, daemon
from tests.rig.faults import frozen
from tests.rig.results import CATS, JAGUAR, result_page
from tests.rig.sidebar import ROW, SEARCH, page_shows, search, select
from tests.rig.versions import daemon_of_version
from tests.rig.waiting import becomes, until


def kill_daemon(user):
    running = daemon.find(user.home)
    os.kill(running.pid, signal.SIGKILL)
    until(lambda: daemon.find(user.home) is None)
    return running


def follow_advice(user, document, selector):
    """As a checkout's user, who has no `sidecat` on the PATH."""
    (command,) = until(lambda: [text for text in document.texts(f"{selector} code") if text.startswith("/")])
    subprocess.run(command, shell=True, check=True, cwd=user.folder, env=user.environment | {"PATH": os.defpath})


@contextmanager
def squatter(port):
    """Another program on the daemon's old port, which notes all that it is sent."""
    heard = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            heard.append(f"{self.requestline}\n{self.headers}")
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps({"version": "0.1.0", "proof": "0" * 64}).encode())

        do_POST = do_GET

    with HTTPServer(("127.0.0.1", port), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield heard
        server.shutdown()


def test_the_first_run_page_says_that_all_is_connected(browser):
    browser.open_extension_page("options/options.html")
    browser.page.shows("The daemon is connected", "#checks")
    browser.page.shows("All set", "#checks")


def test_a_killed_daemon_is_started_again(browser):
    search(browser)
    killed = kill_daemon(browser.user)
    search(browser)
    assert daemon.find(browser.user.home).pid != killed.pid


def test_the_browser_replaces_an_older_daemon(browser):
    with daemon_of_version(browser.user, "0.0.1") as older:
        search(browser)
        assert older.wait(30) == 0


def test_a_stopped_background_comes_back_with_the_pool(browser):
    search(browser)
    browser.stop_background()
    select(browser, "Biology")
    page_shows(browser, CATS[:3])
    search(browser, [CATS[3], *JAGUAR[1:3]], f"{SEARCH}&start=10")
    browser.sidebar.shows("All 9", ROW)


def test_a_program_on_a_stale_port_gets_neither_token_nor_query(browser):
    search(browser)
    killed = kill_daemon(browser.user)
    with squatter(killed.port) as heard:
        search(browser)
    assert heard
    assert all(request.startswith("GET /hello?nonce=") for request in heard)
    assert not any(secret in request for request in heard for secret in (killed.token, "jaguar", "Authorization"))


def test_the_token_is_out_of_content_scripts_reach(browser):
    search(browser)
    browser.open_extension_page("options/options.html")
    assert daemon.find(browser.user.home).token not in json.dumps(browser.page.js("() => chrome.storage.local.get()"))


def test_the_steps_for_pairing_fold_away_once_setup_has_made_them_needless(launch, user):
    browser = launch("chromium", user)
    try:
        browser.await_first_run()
        browser.open_extension_page("options/options.html")
        browser.page.shows("Paste the code", "#how-to-pair")
        user.ask("setup")
        browser.page.js("() => dispatchEvent(new Event('focus'))")
        browser.page.shows("All set", "#checks")
        assert not browser.page.texts("#how-to-pair")
    finally:
        browser.close()


@pytest.mark.parametrize("name", ["chromium", "firefox"])
def test_without_a_native_host_it_says_what_to_do_and_pairs_by_code(launch, user, name):
    browser = launch(name, user)
    try:
        browser.await_first_run()
        browser.open(SEARCH, result_page(JAGUAR))
        browser.sidebar.shows("sidecat setup (in a checkout, .venv/bin/sidecat setup)", "#notice")
        page_shows(browser, JAGUAR)

        code = user.ask("pair")["code"]
        browser.open_extension_page("options/options.html")
        browser.page.shows("cannot reach its daemon", "#checks")
        browser.page.type("#code", code[:-1] + ("0" if code[-1] != "0" else "1"))
        browser.page.press("Enter")
        browser.page.shows("No running daemon knows that code")
        browser.page.type("#code", code)
        browser.page.press("Enter")
        browser.page.shows("paired by code", "#checks")

        # As after a reboot: the browser has forgotten its session, and the daemon is down.
        browser.page.js("() => chrome.storage.session.clear()")
        user.stop()
        browser.go(SEARCH)
        # The advice is `start`, or `pair` if the machine has another Sidecat running. Either starts the daemon.
        follow_advice(user, browser.sidebar, "#notice")
        browser.sidebar.click("#notice button", "Try again")
        becomes(lambda: browser.sidebar.texts(ROW)[0], "All 8")

        for version, advice in (("0.0.1", "daemon (0.0.1) is older"), ("9.0.0", "extension is older")):
            with daemon_of_version(user, version):
                browser.go(SEARCH)
                browser.sidebar.shows(advice, "#notice")

        user.home.token_file.unlink()
        user.ask("start")
        browser.open_extension_page("options/options.html")
        browser.page.shows("is running, but this browser’s pairing code does not fit", "#checks")
    finally:
        browser.close()


def test_a_crashed_host_is_not_taken_for_a_missing_one(browser):
    script = browsers.host_script(browser.user.home)
    whole = script.read_text()
    script.write_text("#!/bin/sh\nexit 1\n")
    try:
        browser.open_extension_page("options/options.html")
        browser.page.shows("The program that starts Sidecat’s daemon failed. The browser says", "#checks")
    finally:
        script.write_text(whole)
    browser.page.click("#checks button", "Check again")
    browser.page.shows("All set", "#checks")


def test_a_slow_daemon_is_reported_and_waited_for(browser):
    search(browser)
    with frozen(daemon.find(browser.user.home)):
        browser.go(SEARCH)
        browser.sidebar.shows("slow to answer", "#notice")
    browser.sidebar.shows("All 8", ROW)


def test_a_hung_daemon_is_named_with_a_command_that_ends_it(chromium):
    search(chromium)
    with frozen(daemon.find(chromium.user.home)):
        chromium.open_extension_page("options/options.html")
        chromium.page.shows("slow to answer", "#checks")
        follow_advice(chromium.user, chromium.page, "#checks")
    chromium.page.js("() => dispatchEvent(new Event('focus'))")
    chromium.page.shows("All set", "#checks")


def test_a_search_is_dropped_when_its_tab_closes(chromium):
    search(chromium)
    running = daemon.find(chromium.user.home)
    long_search = {"results": [r | {"title": f"{n} {r['title']}"} for n in range(250) for r in JAGUAR]}
    with ThreadPoolExecutor(1) as thread:
        busy = thread.submit(running.call, "POST", "/v1/sort", long_search)
        chromium.open(f"{SEARCH}s", result_page(JAGUAR))
        until(lambda: chromium.page.texts("[data-sidecat-result]"))
        chromium.close_other_tabs()
        assert not busy.done(), "the tab must close while its search still waits"
    chromium.open_extension_page("options/options.html")
    chromium.page.shows("All set")
    assert "pool:jaguars" not in chromium.page.js("() => chrome.storage.session.get()")


def test_a_web_page_cannot_call_the_daemon_even_with_the_token(browser):
    search(browser)
    running = daemon.find(browser.user.home)
    readable = browser.page.js(
        """async ([address, token]) => {
            const call = { method: "POST", body: JSON.stringify({ topic: "Sports", state: "muted" }) };
            const headers = { Authorization: `Bearer ${token}` };
            const tries = [{ ...call, headers }, { ...call, headers, mode: "no-cors" }].map((options) =>
                fetch(`${address}v1/preferences`, { ...options, signal: AbortSignal.timeout(1000) }));
            return (await Promise.allSettled(tries)).map(({ value }) => Boolean(value?.ok));
        }""",
        [running.address, running.token],
    )
    assert readable == [False, False]
    assert running.call("GET", "/v1/topics")["muted"] == []
