"""`sort`, `classify` and `corrections`, without a daemon."""

import json

import pytest

from tests.rig.results import CATS, JAGUAR

LINE = json.dumps({"query": "jaguar", "results": JAGUAR})


def test_sort_prints_a_tree_for_people_and_no_terminal_codes(user):
    results = [CATS[0] | {"title": "Jaguar \x1b[2J big cat"}, *JAGUAR[1:]]
    printed = user.run("sort", "-", stdin=json.dumps({"results": results})).stdout
    assert "Science › Biology" in printed
    assert "1. Jaguar  [2J big cat" in printed


def test_sort_answers_each_line_of_a_file_as_windows_saves_it(user):
    file = user.folder / "searches.jsonl"
    file.write_bytes(f'\ufeff{LINE}\r\n\r\n{{"results": []}}\r\n{{"results": [{{"title": "", "url": null}}]}}'.encode())
    answers = [json.loads(line) for line in user.run("sort", file, "--json").stdout.splitlines()]
    assert [len(answer["results"]) for answer in answers] == [8, 0, 1]
    assert not user.home.folder.exists()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (f"{LINE}\n{LINE[:50]}".encode(), "line 2: each line must be one whole JSON object"),
        (b'{"results": [{"snippet": "x"}]}', "missing required field `title`"),
        (LINE.encode("utf-16"), "not UTF-8"),
        (None, "No such file"),
    ],
    ids=["cut off", "no title", "UTF-16", "missing"],
)
def test_bad_input_gets_one_line_that_names_the_cause(user, content, cause):
    if content:
        (user.folder / "in.jsonl").write_bytes(content)
    done = user.run("sort", user.folder / "in.jsonl", "--json")
    assert done.returncode != 0
    assert cause in done.stderr
    assert len(done.stderr.splitlines()) == 1


def test_classify_explains_itself(user):
    answer = user.ask("classify", "--explain", "My notes from yesterday on baking sourdough bread")
    assert answer["best"]["path"] == "Home/Cooking"
    assert answer["words"][0]["word"] in ("baking", "sourdough", "bread")


def test_corrections_are_listed_exported_and_removed_under_a_running_daemon(user):
    daemon = user.start()
    (made,) = daemon.call("POST", "/v1/corrections", {"results": CATS[:1], "topic": "Games"})["ids"]
    assert f"{CATS[0]['title']} (wildcats.example) → Games" in user.run("corrections").stdout
    file = user.folder / "export.json"
    user.ask("corrections", "export", file)
    assert user.run("corrections", "export", file).returncode == 1, "it must not overwrite"

    def topic():
        return daemon.call("POST", "/v1/sort", {"results": CATS[:1]})["results"][0]["topics"][0]["path"]

    assert user.run("corrections", "remove", made, 999).returncode == 1
    assert topic() == "Games"
    assert user.ask("corrections", "remove", made) == {"removed": 1}
    assert topic() == "Science/Biology"
    assert b"wildcats" not in user.home.database.read_bytes()
    daemon.call("POST", "/v1/lessons", json.loads(file.read_text()))
    assert topic() == "Games"
