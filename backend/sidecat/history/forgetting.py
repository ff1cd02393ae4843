"""Exporting and forgetting the user's reading. Neither needs a model."""

from msgspec import Struct

from sidecat.errors import SidecatError
from sidecat.history.privacy import cleaned
from sidecat.store.visits import MOST_VISITS, Period, Visit, VisitStore
from sidecat.urls import site_of

_EXPORT_FORMAT = 1


class Export(Struct):
    format: int
    # Newest first.
    pages: list[Visit]


class Forget(Period, forbid_unknown_fields=True):
    """The pages that match all that is given."""

    url: str | None = None
    site: str | None = None
    everything: bool = False


def export(store: VisitStore, period: Period) -> Export:
    return Export(_EXPORT_FORMAT, store.newest(period, None, MOST_VISITS))


def forget(store: VisitStore, what: Forget) -> int:
    """Returns how many pages went."""
    url = site = None
    if what.url is not None and not (url := cleaned(what.url if "://" in what.url else f"https://{what.url}")):
        raise SidecatError(f"“{what.url[:100]}” is not a web address. Nothing was forgotten.")
    if what.site is not None and "." not in (site := _as_stored(what.site)):
        raise SidecatError(f"“{what.site[:100]}” is not a site, such as example.org. Nothing was forgotten.")
    if what.everything != (what == Forget(everything=what.everything)):
        raise SidecatError("Name a page, a site or a period to forget, or else everything.")
    if what.since >= what.until:
        raise SidecatError("The period ends before it begins. Nothing was forgotten.")
    return store.forget(what, url, site)


def _as_stored(site: str) -> str:
    """Browsers give hosts in ASCII."""
    try:
        return site_of(site, None).encode("idna").decode()
    except UnicodeError:
        return ""
