import json

import pytest
from click.testing import CliRunner

from sidecat.cli import sidecat
from sidecat.workbench import TextClassifier
from tests.workbench.samples import documents, write_table


@pytest.fixture
def run():
    """A command in this process, which spares each test the import of scikit-learn."""

    def run(*words, stdin=None):
        return CliRunner().invoke(sidecat, list(map(str, words)), input=stdin, catch_exceptions=False)

    return run


@pytest.fixture
def ask(run):
    def ask(*words, stdin=None):
        done = run(*words, "--json", stdin=stdin)
        assert done.exit_code == 0, done.output
        answers = [json.loads(line) for line in done.stdout.splitlines()]
        return answers if words[0] == "classify" else answers[0]

    return ask


@pytest.fixture
def table(tmp_path):
    return write_table(tmp_path / "train.csv", *documents())


@pytest.fixture(scope="session")
def cats_model(tmp_path_factory):
    path = tmp_path_factory.mktemp("models") / "mine.model"
    TextClassifier("cats").fit(*documents()).save(path)
    return path
