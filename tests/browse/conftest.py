import pytest


@pytest.fixture
def assistant(app):
    return app.assistant
