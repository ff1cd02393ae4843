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
        ("https://parks.example/list?state=CA&ref=home&code=CS101", "?state=CA&code=CS101"),
        ("https://app.example/?gclid=1#/guide?part=2&utm_source=x&token=abc", "#/guide?part=2"),
        ("https://form.example/done?ssn=078051120&dob=1980-01-02&n=078-05-1120&state=af0ifjsldkj&code=482913", ""),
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
    https://shop.example/reset-password/abc https://shop.example/login http://[broken
    https://shop.example/s?k=pregnancy+test https://blog.example/?s=divorce https://pics.example/search/rash
    https://wiki.example/wiki/Special:Search/rash https://app.example/#/search?q=rash https://app.example/#/login
    https://docs.example/document/d/1xQ7bKp2Zr9vT4mW8nYc3LhF6sJd0GaEuViO5kRq_Bw/edit https://meet.example/j/81234567890
    https://notes.example/Salary-talks-0cc175b9c0f1b6a831c399e269772661 https://paste.example/Xy7Qp2Lm
    https://chat.example/c/67a1b2c3-d4e5-4f60-8a9b-0c1d2e3f4a5b https://drive.example/open?id=1xQ7bKp2Zr9vT4mW8nYc3L
    https://form.example/done?ssn=078051120&dob=1980-01-02 https://form.example/done?nachname=Beispiel
    https://clinic.example/patients/4711/results https://form.example/ssn/078051120 https://form.example/?ssn_id=078051
    https://shop.example/catalogsearch/result/rash https://winkel.example/zoeken/rash https://maps.example/maps/dir/A/B
    https://laden.example/suchergebnisse/ausschlag https://dukkan.example/arama/kredi https://laden.example/warenkorb
    https://boutique.example/fr/mon-compte/commandes https://tienda.example/mi-cuenta/ https://mise.example/mypage/
    https://ru.wiki.example/wiki/Служебная:Поиск/сыпь https://sklep.example/koszyk
    https://forum.example/index.php?search/4711/ https://forum.example/index.php?/login/
    https://clinic.example/result?patient_id=4711 https://maps.example/place/@52.52001,13.40495,17z""".split(),  # noqa: SIM905
)
def test_private_places_are_never_kept(url):
    assert why_never_kept(url)


def test_an_account_page_is_told_by_its_title():
    titles = ["Личный кабинет", "My Account | Shop", "Laden - Mein Konto", "マイページ｜店"]
    assert {why_never_kept("https://shop.example/personal/", title) for title in titles} == {"an account page"}
    titles = ["How I got my account back", "Mein Konto wurde gesperrt", "Как создать личный кабинет"]
    assert {why_never_kept("https://shop.example/personal/", title) for title in titles} == {None}


@pytest.mark.parametrize(
    "url",
    [
        "https://www.dailymail.co.uk/news/a",
        "https://en.wikipedia.org/wiki/Mail",
        "https://medium.com/@ann/on-bread",
        "https://www.npmjs.com/package/left-pad@1.3.0",
        "https://en.wikipedia.org/wiki/Search",
        "https://fr.wikipedia.org/wiki/Panier",
        "https://bank.example/girokonto/mein-konto",
        "https://www.youtube.com/watch?v=dQw4w9WgXcQ&si=Xy12",
        "https://parks.example/list?state=CA&page=2",
        "https://app.example/#/guide?part=2",
        "https://docs.example/api/XMLHttpRequest/Uint8ClampedArray",
        "https://forum.example/index.php?threads/first-brew.16986/",
        "https://forum.example/index.php?/topic/4-first-brew/&page=2",
        "https://forum.example/showthread.php?16986-First-brew",
        "https://shop.example/dp/B08N5WRWNW",
        "https://news.example/2024/03/05/top-10-films-of-the-1990s-20240305123456.html",
    ],
)
def test_public_pages_are(url):
    assert why_never_kept(url) is None


def test_a_search_that_keeps_its_query_out_of_the_address_is_known_by_its_title():
    assert why_never_kept("https://shop.example/list", "Search results for “rash cream” | Shop") == "a search"
    assert why_never_kept("https://shop.example/list", "How search results are ranked") is None


@pytest.mark.parametrize(
    ("search", "article"),
    [
        ("Suchergebnisse für „Hautausschlag“", "Wie Suchergebnisse entstehen"),
        ("Vous avez cherché eczéma - Le Blog", "Les résultats de la recherche médicale"),
        ("Resultados de búsqueda: sarpullido", "Resultados de la búsqueda del avión perdido"),
        ("kredi için arama sonuçları", "Arama sonuçları nasıl sıralanır"),
        ("Результаты поиска по запросу сыпь", "Результаты поиска экзопланет"),
        ("「湿疹」の検索結果 | 通販", "検索結果の順位を上げる方法"),
        ("湿疹_搜索结果", "搜索结果如何排序"),
    ],
)
def test_so_is_one_in_another_language(search, article):
    assert [why_never_kept("https://shop.example/list", title) for title in (search, article)] == ["a search", None]


@pytest.mark.parametrize(
    ("private", "public"),
    [
        ("https://meet.example.com/abc-defg-hij", "https://blog.example.com/how-cats-eat"),
        ("https://shop.example/pay?id=4111111111111111", "https://shop.example/item?id=4111111"),
        ("https://shop.example/pay?id=5555-5555-5555-4444", "https://books.example/b?isbn=9780141439518"),
    ],
)
def test_a_meetings_code_and_a_card_number_are_not_stored(private, public):
    assert (bool(why_never_kept(private)), why_never_kept(public)) == (True, None)
