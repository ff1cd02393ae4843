"""What of an address is kept, and which are never learned from."""

import pytest

from sidecat.history.privacy import cleaned, why_never_kept


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        ("https://www.youtube.com/watch?v=dQw4w9WgXcQ&si=Xy12&feature=share", "?v=dQw4w9WgXcQ"),
        ("https://forum.example/viewtopic.php?t=425337&sid=0a1b2c&start=50", "?t=425337&start=50"),
        (
            "https://news.example/item?id=0cc175b9c0f1b6a831c399e269772661&fbclid=1",
            "?id=0cc175b9c0f1b6a831c399e269772661",
        ),
        ("https://wiki.example/index.php?title=Apollo_11&author=Ann&utm_medium=x", "?title=Apollo_11&author=Ann"),
        ("https://docs.example/a?access_token=abc&API_KEY=1&X-Amz-Signature=2&password=3&code=4", ""),
        ("https://docs.example/a?x=0cc175b9c0f1b6a831c399e269772661&to=ann%40post.example", ""),
        ("https://docs.example/a?id=eyJhbGciOiJIUzI1NiJ9.e30.x&next=%2Fb%3Ftoken%3D1#access_token=1", ""),
    ],
)
def test_only_parameters_that_identify_the_page_are_kept(given, kept):
    assert cleaned(given) == given.partition("?")[0] + kept


def test_a_password_or_session_in_the_address_itself_goes():
    assert cleaned("https://ann:pw@Shop.example/a;jsessionid=AB12?p=1") == "https://shop.example/a?p=1"


@pytest.mark.parametrize(
    "url",
    """http://localhost:3000/ http://127.0.0.1/ http://192.168.1.1/ http://[::1]/ http://wiki/Home http://nas.local./
    https://git.corp.firm.example/ https://intranet.firm.example/ https://mail.google.com/mail/u/0
    https://outlook.office.com/mail https://app.fastmail.com/ https://firm.example/owa/ file:///notes.html
    https://shop.example/reset-password/abc https://shop.example/login http://[broken""".split(),  # noqa: SIM905
)
def test_private_places_are_never_kept(url):
    assert why_never_kept(url)


@pytest.mark.parametrize(
    "url",
    [
        "https://www.dailymail.co.uk/news/a",
        "https://en.wikipedia.org/wiki/Mail",
        "https://medium.com/@ann/on-bread",
        "https://www.npmjs.com/package/left-pad@1.3.0",
    ],
)
def test_public_pages_are(url):
    assert why_never_kept(url) is None
