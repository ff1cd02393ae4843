"""New folders for the bookmarks that fit none of the user's: by topic, and by group where one would be large."""

from collections import defaultdict
from dataclasses import dataclass, field

import numpy as np

from sidecat.bookmarks.plan import FEWEST_ENTRIES
from sidecat.bookmarks.predictions import SURE_ENOUGH, Predictions
from sidecat.bookmarks.tree import Node
from sidecat.item import Item
from sidecat.jobs import finish
from sidecat.model.taxonomy import ROOT, Taxonomy, lineage
from sidecat.search.groups import find_groups
from sidecat.search.schema import Result, SortRequest

_LARGE = 40
_SMALLEST_GROUP = 6
_MOST_GROUPS = 12
_MOST_GROUPED = 300
# However many bookmarks there are, this many deserve a subfolder.
_ALWAYS_ENOUGH = 12


@dataclass
class Draft:
    title: str
    pages: list[Node]
    subfolders: list["Draft"] = field(default_factory=list)
    topic: str = ""


def name_alone(topic: str, predictions: Predictions) -> str:
    """For a folder that is not inside its parent topic's: "Cooking" says enough, "Online" needs its "(Games)"."""
    *above, name = topic.split("/")
    if not above or topic not in (number := predictions.taxonomy.number):
        return name
    is_clear = finish(predictions.model.predict([Item(name)], ["topic"])).topics[0, number[topic]] >= SURE_ENOUGH
    return name if is_clear else f"{name} ({above[-1]})"


def _fewest_among(count: int) -> int:
    """The more there is to file, the more a subfolder must hold: three out of thousands would be sprawl."""
    return min(max(round(count**0.5 / 3), FEWEST_ENTRIES), _ALWAYS_ENOUGH)


def topic_folders(pages: list[Node], home: str, predictions: Predictions) -> list[Draft]:
    """The draft that is named like `home` comes outermost, and stands for it: "Music" must not get an "Arts/Music"."""
    topics = [predictions.topic(page) for page in pages]
    taxonomy = Taxonomy(sorted(set(topics) - {""}))
    under: dict[int, list[int]] = defaultdict(list)
    for index, filed in enumerate(topics):
        for path in lineage(filed) if filed else ():
            under[taxonomy.number[path]].append(index)
    fewest, taken = _fewest_among(len(pages)), set[int]()
    at_home: list[Draft] = []

    def drafts(parent: int) -> list[Draft]:
        made: list[Draft] = []
        for topic in taxonomy.children.get(parent, ()):
            if len(under[topic]) < (FEWEST_ENTRIES if parent == ROOT else fewest):
                continue
            inner = drafts(topic)
            rest = [index for index in under[topic] if index not in taken]
            name = taxonomy.paths[topic].rpartition("/")[2]
            is_home = name.casefold() == home.strip().casefold()
            if is_home or max(len(rest), len(inner)) >= FEWEST_ENTRIES:
                taken.update(rest)
                (at_home if is_home else made).append(
                    Draft(name, [pages[index] for index in rest], inner, taxonomy.paths[topic])
                )
                continue
            # A folder that would hold little but a subfolder or two gives way to them.
            for draft in inner:
                draft.title = name_alone(draft.topic, predictions)
            made += inner
        return sorted(made, key=lambda draft: draft.title.casefold())

    return drafts(ROOT) + at_home


def split_if_large(folder: Draft, among: int, predictions: Predictions) -> None:
    """Move the folder's largest groups into subfolders. `among` is the number of bookmarks being filed."""
    pages = folder.pages
    if len(pages) <= _LARGE:
        return
    vectors, _ = predictions.vectors_and_subtopics(pages)
    # Grouping takes time that grows with the square, so it sees a sample, and the others join the groups found.
    sample = np.unique(np.linspace(0, len(pages) - 1, _MOST_GROUPED).astype(int))
    request = SortRequest([Result(pages[index].title, url=pages[index].url) for index in sample])
    groups = find_groups(request, predictions.of([pages[index] for index in sample]), predictions.model)

    free = np.ones(len(pages), bool)
    unseen = ~np.isin(np.arange(len(pages)), sample)
    names = {draft.title.casefold() for draft in [folder, *folder.subfolders]}
    fewest, subfolders = max(_SMALLEST_GROUP, _fewest_among(among), len(pages) // 25), []
    for group in sorted(groups, key=lambda group: -len(group.results))[:_MOST_GROUPS]:
        seen = sample[group.results]
        likeness = vectors @ vectors[seen].mean(0)
        members = free & unseen & (likeness >= np.quantile(likeness[seen], 0.1))
        members[seen] = True
        is_worth_it = fewest <= members.sum() <= 0.8 * len(pages)
        if is_worth_it and group.label.casefold() not in names:
            names.add(group.label.casefold())
            free &= ~members
            subfolders.append(Draft(group.label, [pages[index] for index in np.flatnonzero(members)]))
    if len(subfolders) + free.sum() >= FEWEST_ENTRIES:
        folder.subfolders += sorted(subfolders, key=lambda draft: draft.title.casefold())
        folder.pages = [pages[index] for index in np.flatnonzero(free)]
