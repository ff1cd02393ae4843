"""Where to bookmark one page."""

from msgspec.structs import replace

from sidecat.bookmarks.own_folders import OwnFolders
from sidecat.bookmarks.plan import Likely, Suggestions
from sidecat.bookmarks.predictions import Predictions
from sidecat.bookmarks.topic_folders import name_alone
from sidecat.bookmarks.tree import Node, check, home_of, open_folders
from sidecat.jobs import Steps
from sidecat.urls import by_address, site_of

_SUGGESTED = 3
# Below this chance for all of the user's folders together, none fits.
_FITS = 0.5
# Where no folder is likely, the right one is often among the unlikely, so a folder is measured against the best.
_LEAST_SHARE_OF_BEST = 0.05
_LEAST_PROBABILITY = 0.005


def least_offered(best: float) -> float:
    """The probability below which a folder is hopeless, given that of the likeliest."""
    return max(_LEAST_SHARE_OF_BEST * best, _LEAST_PROBABILITY)


def _without(page: Node, folder: Node) -> Node:
    """The page's own bookmark would make its present folder certain, however wrong, and every other one hopeless."""
    address = by_address(page.url or "")
    site = site_of(page.url)
    # Reading every address whole would be slow.
    others = [each for each in folder.pages if site not in (each.url or "") or by_address(each.url or "") != address]
    return replace(folder, children=others)


def suggest(page: Node, roots: list[Node], predictions: Predictions) -> Steps[Suggestions]:
    check(roots)
    folders = [_without(page, folder) for folder in open_folders(roots) if not folder.role]
    likely: list[Likely] = []
    if folders:
        probabilities = (yield from OwnFolders.learn(folders, predictions, [page])).probabilities([page])[0]
        likely = [
            Likely(folders[index].id, probabilities.item(index)) for index in (-probabilities).argsort(kind="stable")
        ]
    yield from predictions.read([page])
    name = None
    namesakes: set[str] = set()
    if (topic := predictions.topic(page)) and sum(each.p for each in likely) < _FITS:
        name = name_alone(topic, predictions)
        if namesakes := {folder.id for folder in folders if folder.title.strip().casefold() == name.casefold()}:
            likely.sort(key=lambda each: each.id not in namesakes)
            name = None
    least = least_offered(max((each.p for each in likely), default=0))
    likely = [each for each in likely if each.p >= least or each.id in namesakes]
    return Suggestions([Likely(each.id, round(each.p, 3)) for each in likely[:_SUGGESTED]], name, home_of(roots).id)
