import pytest
from playwright.sync_api import sync_playwright

from sidecat.model.shipped import TopicModel
from sidecat.search.sorter import Sorter
from sidecat.store.database import Database
from sidecat.store.feedback import FeedbackStore
from tests.rig.user import OUTSIDE_DATA, User


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(autouse=True)
def no_real_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("SIDECAT_HOME", str(tmp_path / "default home"))


@pytest.fixture
def user(tmp_path):
    user = User(tmp_path)
    yield user
    user.stop()


@pytest.fixture(scope="session")
def model():
    return TopicModel.shipped()


@pytest.fixture
def sorter(model, tmp_path):
    database = Database(tmp_path / "sidecat.db")
    yield Sorter(model, FeedbackStore(database))
    database.close()


@pytest.fixture(scope="session")
def outside_data():
    if not OUTSIDE_DATA.is_dir():
        pytest.skip("the outside data is not in ../shared/data")
    return OUTSIDE_DATA
