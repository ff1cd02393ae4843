"""Finding the results that are about the same thing."""

from sidecat.search.labels import Labeller
from sidecat.search.linkage import average_link
from sidecat.search.phrases import stem_of, tokens_of, wording_of
from sidecat.search.schema import Group, SortRequest
from sidecat.topics.taxonomy import Matrix


def find_groups(request: SortRequest, vectors: Matrix, subtopics: Matrix, english: list[bool]) -> list[Group]:
    query = set(map(stem_of, tokens_of(request.query or "")))
    wordings = [wording_of(result, query) for result in request.results]
    labeller = Labeller(wordings, query)
    groups = []
    for cluster in sorted(average_link(vectors @ vectors.T, 0.45, []), key=len, reverse=True):
        if len(cluster) > 1 and (label := labeller.label(cluster)):
            groups.append(Group(label, cluster))
    return groups
