"""When two addresses are one page, and what a site is. The extension's shared/urls.js passes the same cases."""

import re
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING
from urllib.parse import quote, unquote

from sidecat.bundled import EXTENSION

if TYPE_CHECKING:
    from publicsuffixlist import PublicSuffixList

_START = r"(?:[a-z][a-z0-9+.-]*://)?(?:[^/?#@]*@)?"
_PARTS = re.compile(_START + r"(\[[^\]/]*\]|[^/?#:]*)(?::([0-9]*))?([^#]*)#?(.*)", re.I | re.S)
_PARTS_FOR_MODEL = re.compile(_START + r"(?:www\d?\.|m\.)?([^/?#:]*)(?::\d*)?([^?#]*)\??([^#]*)", re.I)
_TRACKING_LIST = re.findall(r'^  "(.+)",$', (EXTENSION / "shared" / "tracking.js").read_text("utf-8"), re.M)
_TRACKING = re.compile(f"(?:{'|'.join(_TRACKING_LIST)})(?:=|$)", re.I)
_TRACKING_IN_PATH = re.compile(r";[a-z]*sess[a-z]*=[^/]*|/ref=[^/]*$", re.I)
_ROUTE = re.compile(r"^(!/?|/)")


def _parts(pattern: re.Pattern[str], address: str) -> tuple[str, ...]:
    parts = pattern.match(address.strip())
    assert parts  # Every part of the pattern is optional.
    return parts.groups("")


def split_address(address: str) -> tuple[str, str, str]:
    """The host without its `www.`, the path and the query, spelled as given: models are trained on this."""
    host, path, query = _parts(_PARTS_FOR_MODEL, address)
    return host.lower(), path, query


def site_of(url: str | None, site: str | None = None) -> str:
    """The host in ASCII, without its `www.`. Where an engine shows only a name ("Reddit · r/cats"), it is that name."""
    host = re.split("[·›]", _parts(_PARTS, url or site or "")[0])[0].strip().lower().rstrip(".")
    if not host.isascii() and "." in host:
        import idna

        with suppress(UnicodeError):
            host = idna.encode(host, uts46=True).decode()
    return re.sub(r"^(www[0-9]?|m)\.(?=.+\.)", "", host)


def is_same_site(one: str, other: str) -> bool:
    """Whether two answers of `site_of` are one site, when either may be only a name."""
    return one == other or _names(one, other) or _names(other, one)


def _names(name: str, host: str) -> bool:
    return "." not in name and "".join(filter(str.isalnum, name)) in host.split(".")[:-1]


def is_within(host: str, site: str) -> bool:
    """Whether it is that site or a subdomain. Both are answers of `site_of`. hmrc.gov.uk is no part of www.gov.uk."""
    return host == site or (host.endswith(f".{site}") and not is_public_suffix(site))


def is_public_suffix(site: str) -> bool:
    """co.uk and gov.uk are. A company's domain is not, even if it hands out subdomains, as blogspot.com does."""
    return _suffixes(site, only_icann=True).is_public(site)


def registrable_domain(host: str) -> str:
    """bbc.co.uk for news.bbc.co.uk, and ann.github.io for itself. A name or a numeric host comes back as it is."""
    return host if host[-1:].isdigit() else _suffixes(host, only_icann=False).privatesuffix(host) or host


def _suffixes(host: str, only_icann: bool) -> "PublicSuffixList":
    return _suffix_list(only_icann, in_punycode="xn--" in host)


@cache
def _suffix_list(only_icann: bool, in_punycode: bool) -> "PublicSuffixList":
    """The list comes with the package. Spelling it in punycode too takes several times as long as reading it."""
    from publicsuffixlist import PublicSuffixList

    return PublicSuffixList(only_icann=only_icann, accept_encoded_idn=in_punycode)


def by_address(url: str) -> str:
    """Equal for two addresses of one page."""
    _, port, rest, fragment = _parts(_PARTS, url)
    route = _path_and_query(_ROUTE.sub("/", fragment)) if is_route(fragment) else "?"
    place = site_of(url) + ("" if port in ("", "80", "443") else f":{port}")
    return place + _path_and_query(rest) + ("" if route == "?" else f"#{route}")


def by_anchor(url: str) -> str:
    """Equal for two addresses of one spot on one page. Two bookmarks may well differ only in that."""
    fragment = _parts(_PARTS, url)[3]
    return f"{by_address(url)}#{'' if is_route(fragment) else _unescaped(fragment, '')}"


def by_title(title: str, url: str | None, site: str | None) -> str:
    """For engines that hide addresses."""
    return f"{site_of(url, site)}\n{' '.join(title.casefold().split())}"


def is_route(fragment: str) -> bool:
    """`#/settings` and `#!about` are pages of their own, and not spots on a page."""
    return bool(_ROUTE.match(fragment))


def without_tracking(rest: str) -> tuple[str, list[str]]:
    """The path, and the `name=value` pairs, of what follows a host or a `#`."""
    path, _, query = rest.partition("?")
    return _TRACKING_IN_PATH.sub("", path), [pair for pair in query.split("&") if pair and not _TRACKING.match(pair)]


def _path_and_query(rest: str) -> str:
    path, pairs = without_tracking(rest)
    query = "&".join(sorted(_unescaped(pair.replace("+", " "), "&#") for pair in pairs))
    return f"{_unescaped(path.rstrip('/'), '/?#')}?{query}"


def _unescaped(text: str, delimiters: str) -> str:
    """As the address bar shows it. What would then read as a delimiter, or is not UTF-8, stays escaped."""

    def plain(escapes: re.Match[str]) -> str:
        try:
            characters = unquote(escapes[0], errors="strict")
        except UnicodeError:
            return escapes[0].upper()
        return "".join(quote(each, safe="") if each < " " or each in delimiters else each for each in characters)

    return re.sub("(?:%[0-9a-fA-F]{2})+", plain, text)
