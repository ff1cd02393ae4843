import pytest

from sidecat.pages.assistant import Assistant


@pytest.fixture
def assistant(sorter):
    return Assistant(sorter.model, sorter.store.database, sorter.personal)
