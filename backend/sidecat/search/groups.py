"""Finding the results that are about the same thing: a query's senses or, where it has only one, its aspects."""

from collections import defaultdict

import numpy as np

from sidecat.model.model import Model, Prediction
from sidecat.model.taxonomy import Matrix
from sidecat.search.labels import Labeller
from sidecat.search.linkage import average_link
from sidecat.search.overlap import name_agreement, shared_words
from sidecat.search.phrases import Wording, stems_of_query, wording_of
from sidecat.search.schema import Group, SortRequest

# These were chosen on the measuring queries; docs/benchmarks.md has the result.
_QUERY_REMOVED = 0.5
_TOPICS_WEIGHT = 0.05
_WORDS_WEIGHT = 1.0
_NAMES_WEIGHT = 0.13
_SAME_SENSE = 0.475
_SAME_ASPECT = 0.25
_SAME_WORDS = 0.07
# A sense that holds this share of the results tells nothing apart, so its aspects are looked for.
_NEARLY_ALL = 0.9
_BORNE_OUT = 0.4

Cluster = list[int]


def find_groups(
    request: SortRequest, prediction: Prediction, model: Model, query_vector: Matrix | None = None
) -> list[Group]:
    """Groups that an earlier answer gave keep their label and their members, and only grow."""
    vectors, subtopics = prediction.vectors, prediction.topics[:, model.topics.taxonomy.leaves]
    comparable = model.comparable(prediction).tolist()
    languages = [language or "en" for language in prediction.languages]
    query = stems_of_query(request.query or "", languages)
    wordings = [wording_of(result, query, name) for result, name in zip(request.results, languages, strict=True)]
    words = shared_words(wordings)
    labeller = Labeller(wordings, vectors, query)
    earlier = _earlier_groups(request, comparable)
    for label in earlier:
        labeller.reserve(label)
    settled = list(earlier.values())

    # Every result has the query's words, so its direction says little about which sense is meant.
    apart = vectors if query_vector is None else _without(query_vector, vectors, _QUERY_REMOVED)
    topics = np.sqrt(subtopics)
    likeness = (1 - _TOPICS_WEIGHT) * apart @ apart.T + _TOPICS_WEIGHT * topics @ topics.T + _WORDS_WEIGHT * words
    likeness += _NAMES_WEIGHT * name_agreement(wordings, query)
    readable = [index for index, flag in enumerate(comparable) if flag]
    foreign = [index for index, flag in enumerate(comparable) if not flag]
    clusters = _cluster(foreign, words[np.ix_(foreign, foreign)], _SAME_WORDS, settled)
    for sense in _cluster(readable, likeness[np.ix_(readable, readable)], _SAME_SENSE, settled, may_merge=True):
        holds = sum(group[0] in sense for group in settled)
        if holds > 1 or (not holds and len(sense) >= _NEARLY_ALL * len(readable)):
            aspects = _aspects(sense, vectors, words, wordings, settled)
            clusters += aspects if len(aspects) > 1 else [sense]
        else:
            clusters.append(sense)

    label_of = {members[0]: label for label, members in earlier.items()}
    groups = []
    for cluster in sorted((cluster for cluster in clusters if len(cluster) > 1), key=len, reverse=True):
        # The label of a group that holds nearly everything speaks for the whole page, so the titles must bear it out.
        least_share = _BORNE_OUT if len(cluster) >= _NEARLY_ALL * len(readable) else 0
        known = next((label_of[index] for index in cluster if index in label_of), None)
        if name := known or labeller.label(cluster, least_share):
            groups.append(Group(name, cluster))
    return sorted(groups, key=lambda group: group.results[0])


def _earlier_groups(request: SortRequest, comparable: list[bool]) -> dict[str, Cluster]:
    """Without one that held nearly everything: more results may now show its aspects."""
    groups: dict[str, Cluster] = defaultdict(list)
    for index, result in enumerate(request.results):
        label = result.earlier and result.earlier.group
        if label and (label not in groups or comparable[groups[label][0]] == comparable[index]):
            groups[label].append(index)
    seen = sum(result.earlier is not None for result in request.results)
    has_grown = seen < len(request.results)
    return {label: group for label, group in groups.items() if not (has_grown and len(group) >= _NEARLY_ALL * seen)}


def _without(direction: Matrix, vectors: Matrix, share: float) -> Matrix:
    rest = vectors - share * np.outer(vectors @ direction, direction)
    unit: Matrix = rest / np.linalg.norm(rest, axis=1, keepdims=True).clip(1e-6)
    return unit


def _cluster(
    members: Cluster, likeness: Matrix, least: float, settled: list[Cluster], may_merge: bool = False
) -> list[Cluster]:
    """`likeness` has a row for each member; the clusters, like `settled`, hold indexes of results."""
    row_of = {index: row for row, index in enumerate(members)}
    seeds = [[row_of[index] for index in group] for group in settled if group[0] in row_of]
    return [[members[row] for row in rows] for rows in average_link(likeness, least, seeds, may_merge)]


def _aspects(
    sense: Cluster, vectors: Matrix, words: Matrix, wordings: list[Wording], settled: list[Cluster]
) -> list[Cluster]:
    """What is left when the results' common meaning is taken out. An aspect must show in its results' titles."""
    centre = vectors[sense].mean(0)
    rest = _without(centre / np.linalg.norm(centre).clip(1e-6), vectors[sense], 1)
    clusters = _cluster(sense, rest @ rest.T + words[np.ix_(sense, sense)], _SAME_ASPECT, settled)
    kept = {group[0] for group in settled}
    return [cluster for cluster in clusters if kept.intersection(cluster) or _shows_in_titles(cluster, sense, wordings)]


def _shows_in_titles(cluster: Cluster, sense: Cluster, wordings: list[Wording]) -> bool:
    """Whether a word is in most of its titles, on more than one site, and in few of the other titles."""
    titles_with: dict[str, set[int]] = defaultdict(set)
    for index in sense:
        for stem in wordings[index].in_title:
            titles_with[stem].add(index)
    for stem in set().union(*(wordings[index].in_title for index in cluster)):
        inside = titles_with[stem].intersection(cluster)
        sites = {wordings[index].site or index for index in inside}
        if len(sites) > 1 and len(inside) >= 0.6 * max(len(cluster), len(titles_with[stem])):
            return True
    return False
