"""When two search results are the same page."""

import re

_PARTS = re.compile(
    r"(?:[a-z][a-z0-9+.-]*://)?(?:[^/?#@]*@)?(?:www\d?\.|m\.)?([^/?#:]*)(?::\d*)?([^?#]*)\??([^#]*)", re.I
)
_TRACKING = re.compile(r"(utm_\w+|srsltid|gclid|fbclid|msclkid|msockid)=")


def split_address(address: str) -> tuple[str, str, str]:
    """The host without its `www.`, the path and the query. A displayed site name comes back as the host."""
    parts = _PARTS.match(address.strip())
    assert parts  # Every part of the pattern is optional.
    return parts[1].lower(), parts[2], parts[3]


def site_of(url: str | None, site: str | None) -> str:
    return split_address(url or site or "")[0]


def by_address(url: str) -> str:
    host, path, query = split_address(url)
    kept = "&".join(part for part in query.split("&") if not _TRACKING.match(part))
    return f"{host}{path.rstrip('/')}?{kept}"


def by_title(title: str, url: str | None, site: str | None) -> str:
    """For engines that hide addresses."""
    return f"{site_of(url, site)}\n{' '.join(title.casefold().split())}"
