"""Which of a page's links are weighed at all."""

import re
from collections.abc import Callable, Collection, Sequence
from urllib.parse import unquote

from sidecat import jobs
from sidecat.history.privacy import cleaned
from sidecat.item import Item
from sidecat.links.actions import acts, is_attachment
from sidecat.links.features import features_of
from sidecat.links.link_filter import LISTED_WITHOUT_MARKUP, worth_of
from sidecat.links.wording import is_foreign_furniture, telling_words
from sidecat.model.words import STOP_WORDS
from sidecat.pages.schema import Link, Page
from sidecat.urls import by_address

_MOST_WORDS = 9
_LINKS_A_STEP = 400
_SAME_OPENING = 8
_SITE_NAME = re.compile(r" [|–—·:-] [^|–—·]*$")


def name_of(link: Link) -> str:
    return " ".join((link.text or "")[:300].split())


def link_item(link: Link) -> Item:
    """What the encoder reads. A headline says enough; a few words need their address."""
    words = name_of(link).split()
    if len(words) > _MOST_WORDS:
        words = [word for word in words if word.lower() not in STOP_WORDS][:_MOST_WORDS]
    return Item(" ".join(words), url=None if len(words) >= 6 else link.url)


def plain_title(title: str) -> str:
    """Without the site's name."""
    return _SITE_NAME.sub("", title).casefold()


def _words(name: str) -> list[str]:
    """Without punctuation and marks such as ™. "C++" is not "C"."""
    return re.findall(r"[\w+#]+", name.casefold())


def _own_names(title: str) -> set[str]:
    """A link with one of these leads to this page again. A title may end in several names of its site."""
    shorter = (_words(title[: dash.start()]) for dash in re.finditer(r" [|–—·-] ", title))
    return {" ".join(words) for words in (_words(plain_title(title)), *(each for each in shorter if len(each) > 2))}


def identity_of(url: str | None) -> str:
    return by_address(cleaned(url or ""))


def _is_an_entry(page: Page, link: Link) -> bool:
    """Of an encyclopedia, where "Cart" and "Privacy" are subjects like any other."""

    def is_named(url: str | None, title: str | None) -> bool:
        return unquote(url or "").replace("_", " ").endswith(f"/{title}") and ":" not in (title or ":")

    return is_named(link.url, link.text) and ("/wiki/" in link.url or is_named(page.url, page.title))


def _junk(page: Page, links: list[Link]) -> list[bool]:
    """Links that came from markup have been judged by it."""
    junk = [is_attachment(link.url) or (link.wanted is None and not telling_words(name_of(link))) for link in links]
    if any(link.wanted is None for link in links):
        features = features_of(page.url or "", page.title or "", [(link.url, name_of(link)) for link in links])
        for index, worth in enumerate(worth_of(features, has_markup=False)):
            junk[index] |= links[index].wanted is None and worth < LISTED_WITHOUT_MARKUP
    return [
        acts(link.url, name_of(link))
        or ((is_junk or is_foreign_furniture(name_of(link))) and not _is_an_entry(page, link))
        for is_junk, link in zip(junk, links, strict=True)
    ]


def unread_links(
    page: Page, links: list[Link], among_read: Callable[[Sequence[str]], Collection[str]]
) -> jobs.Steps[list[int]]:
    """Indexes of the links that are no junk, no duplicate and not yet read."""
    targets, names = {identity_of(page.url)}, _own_names(page.title or "")
    kept = []
    for start in range(0, len(links), _LINKS_A_STEP):
        some = links[start : start + _LINKS_A_STEP]
        identities = [identity_of(link.url) for link in some]
        read = among_read(identities)
        for index, (link, identity, is_junk) in enumerate(zip(some, identities, _junk(page, some), strict=True), start):
            words = _words(name_of(link))
            # Offers of one thing differ in a parameter and in how their long titles end.
            keys = {" ".join(words), " ".join([identity.partition("?")[0], *words[:_SAME_OPENING]])}
            if is_junk or identity in targets or keys & names:
                continue
            targets.add(identity)
            names |= keys
            if identity not in read:
                kept.append(index)
        yield None
    return kept
