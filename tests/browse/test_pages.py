"""A page's topics and links, from its HTML."""

import json
import lzma
import re

import pytest

from sidecat.errors import SidecatError
from sidecat.jobs import finish
from sidecat.links.shortlist import MOST_FILED
from sidecat.pages.extraction import extract
from sidecat.pages.schema import MOST_HTML, Link, LinksRequest, Page, Source
from tests.rig.articles import ARTICLE, BAKING, CONTENT_LINKS, FOOD, FOOTBALL, MATCHES, SPACE, article

PAGE = Page(ARTICLE, "Why Saturn’s rings are fading", "The icy rings of the planet are falling, astronomers say.")
LINKS = [Link(url, text) for url, text in CONTENT_LINKS.items()]


def categorise(assistant, html, url="https://site.example/a"):
    return finish(assistant.categorise(extract(Source(html, url)).page))


def suggest(assistant, visited, links=LINKS):
    answer = finish(assistant.suggest(LinksRequest(PAGE, links, [Page(**page) for page in visited])))
    return [{links[each.index].url: each.reason for each in listed} for listed in (answer.read_next, answer.for_you)]


def test_only_the_contents_links_are_offered_and_each_once(assistant):
    found = finish(assistant.assist(extract(Source(article(), ARTICLE)), personal=True))
    assert {link.url: link.text for link in found.links} == CONTENT_LINKS
    assert found.page.topics[0].path == "Science/Astronomy"
    assert not assistant.store.database.exists()


def test_a_card_lends_its_heading_to_a_link_without_words():
    cards = "".join(f'<div><h3>{text}</h3><a href="{url}">Read more</a></div>' for url, text in SPACE.items())
    links = extract(Source(f'<body><div class="page with-sidebar nav-open">{cards}</div>', ARTICLE)).links
    assert {link.url: link.text for link in links} == SPACE


@pytest.mark.parametrize(
    ("html", "topic"),
    [
        ("<title>Slow-cooked beef stew recipe</title><div id=app></div>", "Home/Cooking"),
        (
            "<title>Men's shirts: buy online</title><h1>Shirts</h1>"
            + "<li><a href=/p>Slim cotton shirt</a> $29.99 Add to cart, free shipping</li>" * 20,
            "Shopping/Clothing",
        ),
        (
            "<title>Thread 1142</title>"
            + "<div class=post><p>My Python function raises a TypeError when I pass it a list. How do I fix the code?"
            "</p></div>" * 5,
            "Computers/Programming",
        ),
    ],
)
def test_bare_pages_shops_and_forums_are_filed(assistant, html, topic):
    assert categorise(assistant, html).best.path == topic


@pytest.mark.parametrize(
    "html", ["", " ", "<!-- -->", "<p title=\0>", "<frameset></frameset>", "<script>let a</script>"]
)
def test_an_empty_page_has_no_topic(assistant, html):
    assert categorise(assistant, html).topics == []


def test_a_page_in_another_language_is_filed(assistant):
    text = "Die Ringe des Saturn bestehen aus Eis und Staub, und sie werden in einigen Millionen Jahren verschwinden. "
    answer = categorise(assistant, f"<title>Warum die Ringe verschwinden</title><p>{text * 3}")
    assert not answer.english and answer.topic.startswith("Science")


@pytest.mark.parametrize(
    ("html", "complaint"),
    [("a" * (MOST_HTML + 1), "10 MB"), ("<br>" * 600_000, "tags"), ("<div>" * 5000, "deep")],
    ids=len,
)
def test_a_page_past_the_limits_is_refused(html, complaint):
    with pytest.raises(SidecatError, match=complaint):
        extract(Source(html))


def test_without_history_the_page_itself_ranks(assistant):
    read_next, for_you = suggest(assistant, [])
    assert len(read_next) == 5 and set(read_next) <= set(SPACE)
    assert not any("you" in reason for reason in (read_next | for_you).values())


def test_several_interests_are_served_with_reasons_that_name_what_was_read(assistant):
    _, for_you = suggest(assistant, BAKING + MATCHES)
    assert set(list(for_you)[:4]) == set(FOOD | FOOTBALL)
    for links, pages in ((FOOD, BAKING), (FOOTBALL, MATCHES)):
        assert all(any(page["title"] in for_you[url] for page in pages) for url in links)


def test_chores_duplicates_and_pages_read_are_left_out(assistant):
    first, second, *_ = LINKS
    links = [
        Link(f"{first.url}/?utm_source=a", first.text),
        Link(f"{ARTICLE}#rings", "The rings of Saturn"),
        Link("https://daily.example/logout", "Saturn"),
        Link("javascript:void(0)", "Planets"),
        second,
        Link(f"{second.url}#top", "Titan again"),
    ]
    read_next, for_you = suggest(assistant, [{"url": first.url, "title": first.text}], links)
    assert set(read_next | for_you) == {second.url}


@pytest.mark.parametrize("title", ["Back to the Future", "Cart", "Privacy", "Terms of Endearment", "Node.js"])
def test_an_article_that_is_named_like_a_chore_is_none(assistant, title):
    link = Link(f"https://encyclopedia.example/wiki/{title.replace(' ', '_')}", title)
    assert list(suggest(assistant, [], [link])[0]) == [link.url]


def test_of_very_many_links_a_late_one_that_fits_is_still_found(assistant):
    links = [Link(f"https://daily.example/{n}", f"Item {n}") for n in range(MOST_FILED + 300)]
    links.append(Link("https://daily.example/rings", "Saturn’s fading rings"))
    assert links[-1].url in suggest(assistant, [], links)[0]


def test_no_real_page_offers_a_chore(outside_data):
    chore = re.compile(r"^(sign|log) ?(in|out|up)|^(privacy|cookie) |^subscribe|^share (on|this)", re.I)
    with lzma.open(outside_data / "pages" / "pages.jsonl.xz", "rt", encoding="utf-8") as lines:
        found = [extract(Source(page["html"], page["url"])) for page in map(json.loads, lines)]
    assert sum(bool(each.links) for each in found) >= 45
    assert [link.text for each in found for link in each.links if chore.search(link.text)] == []
