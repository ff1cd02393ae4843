import pytest

from tests.rig.chromium import Chromium
from tests.rig.firefox import Firefox
from tests.rig.headed import HeadedChromium
from tests.rig.user import User
from tests.rig.web import Web


@pytest.fixture(scope="session")
def web():
    web = Web()
    yield web
    web.close()


@pytest.fixture(scope="session")
def launch(playwright, web):
    """Starts a browser, by name, for a user."""
    return lambda name, user: Chromium(playwright, user, web) if name == "chromium" else Firefox(user, web)


@pytest.fixture(scope="session")
def running(launch, tmp_path_factory):
    """Each browser is started once, for a user who has run `sidecat setup` and nothing else."""
    browsers = {}

    def running(name):
        if name not in browsers:
            user = User(tmp_path_factory.mktemp(name))
            user.ask("setup")
            browsers[name] = launch(name, user)
            browsers[name].await_first_run()
        for each in browsers.values():
            each.user.leave_the_usual_ports()
        browser = browsers[name]
        browser.reset()
        browser.user.home.database.unlink(missing_ok=True)
        return browser

    yield running
    for browser in browsers.values():
        browser.close()
        browser.user.stop()


@pytest.fixture(params=["chromium", "firefox"])
def browser(request, running):
    return running(request.param)


@pytest.fixture
def chromium(running):
    return running("chromium")


@pytest.fixture
def firefox(running):
    return running("firefox")


@pytest.fixture
def headed(playwright, user, web):
    """A fresh profile for each test, since what the user allowed lasts."""
    user.ask("setup")
    browser = HeadedChromium(playwright, user, web)
    browser.await_first_run()
    browser.close_other_tabs()
    yield browser
    browser.close()
