"""Well-known sites: the names under which engines show them, and the kinds of page that they have."""

from functools import cache, lru_cache
from typing import NamedTuple

from sidecat import urls
from sidecat.bundled import SHIPPED_MODEL
from sidecat.item import Item


class _Table(NamedTuple):
    # By host, or by host and first step of the path.
    kinds: dict[str, list[str]]
    host_by_name: dict[str, str]


@cache
def _table() -> _Table:
    rows = [line.split("\t") for line in (SHIPPED_MODEL / "sites.tsv").read_text("utf-8").splitlines()[1:]]
    # Of hosts that share a name, the plainest stands for it: amazon.com, not smile.amazon.co.uk.
    plainest_last = sorted(rows, key=lambda row: (-row[0].count("."), row[0].endswith(".com")))
    names = {name.lower(): host for host, name, _ in plainest_last if name}
    return _Table({host: kinds.split(",") for host, _, kinds in rows}, names)


@lru_cache(4096)
def site_for(url: str | None, site: str | None) -> str:
    """The host, which a well-known site's name gives away too; failing that, the name."""
    found = urls.site_of(url, site)
    return found if "." in found or not found else _table().host_by_name.get(found, found)


def share_a_site(one: Item, other: Item) -> bool:
    """Either may show no more than its site's name."""
    sites = [urls.site_of(each.url, each.site) for each in (one, other)]
    if (same := urls.is_same_site(*sites)) or all("." in site for site in sites):
        return same
    shorter, longer = sorted((site_for(each.url, each.site) for each in (one, other)), key=len)
    return bool(shorter) and (urls.is_within(longer, shorter) or bool(one.site and one.site == other.site))


def is_on_site(host: str | None, site: str) -> bool:
    """With its subdomains. Either may be only a name."""
    return bool(host and (urls.is_within(host, site) or urls.is_same_site(host, site)))


def usual_kinds(host: str, first_step: str) -> list[str]:
    """Commonest first, from the closest entry; none for a site that is not listed."""
    labels, kinds = host.split("."), _table().kinds
    domains = [".".join(labels[start:]) for start in range(len(labels) - 1)]
    return next((kinds[key] for domain in domains for key in (f"{domain}/{first_step}", domain) if key in kinds), [])
