"""Where to bookmark one page."""

from sidecat.bookmarks.own_folders import OwnFolders
from sidecat.bookmarks.plan import Likely, Suggestions
from sidecat.bookmarks.predictions import Predictions
from sidecat.bookmarks.topic_folders import name_alone
from sidecat.bookmarks.tree import Node, check, home_of, open_folders
from sidecat.jobs import Steps

_SUGGESTED = 3
# Below this chance for all of the user's folders together, none fits.
_FITS = 0.5
# A folder with a smaller chance than this is no suggestion.
LEAST_PROBABILITY = 0.05


def suggest(page: Node, roots: list[Node], predictions: Predictions) -> Steps[Suggestions]:
    check(roots)
    folders = [folder for folder in open_folders(roots) if not folder.role]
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
    likely = [each for each in likely if each.p >= LEAST_PROBABILITY or each.id in namesakes]
    return Suggestions([Likely(each.id, round(each.p, 3)) for each in likely[:_SUGGESTED]], name, home_of(roots).id)
