"""Sorting one search: predictions in their context, the user's corrections, groups, and what to offer."""

import numpy as np
from msgspec.structs import asdict

from sidecat.filing.filer import Filer
from sidecat.item import Item
from sidecat.jobs import Steps
from sidecat.model.head import MOST_TOPICS
from sidecat.model.taxonomy import Matrix, is_under
from sidecat.search.context import homes_of_the_unsure, in_context
from sidecat.search.group_rows import home_of
from sidecat.search.groups import find_groups, narrowed
from sidecat.search.languages import languages_of
from sidecat.search.muting import mute
from sidecat.search.offer import offer
from sidecat.search.schema import Group, SortAnswer, SortedResult, SortRequest
from sidecat.search.senses import page_of, shipped_sense_model


def sort(filer: Filer, request: SortRequest) -> Steps[SortAnswer]:
    if not (count := len(request.results)):
        return SortAnswer([], [], [], [], [], [])
    model = filer.model
    items = [*request.results, *([Item(request.query)] if request.query else [])]
    read = yield from model.predict(items, languages=(yield from languages_of(request)))
    # Before the context blurs what tells a film from its book.
    page = page_of(read.rows(range(len(items))), model.topics, request.query)
    rows = np.flatnonzero(model.comparable(read))
    encoder = model.main_encoder(read) or model.encoder
    read.topics[rows] = in_context(read.vectors[rows], read.topics[rows], encoder.about.likeness.context)
    prediction = read.rows(range(count))
    results = [SortedResult(**asdict(filing)) for filing in (yield from filer.decide(prediction))]
    taxonomy, rows = model.topics.taxonomy, rows[rows < count]
    related, added = model.encoder.about.likeness.related, model.topics.added_labels
    for row, home in homes_of_the_unsure(read.vectors[rows], read.topics[rows], taxonomy, related, added).items():
        result, top = results[rows[row]], taxonomy.paths[home]
        if not any("/" in path for path in result.stock if path not in added):
            kept = [path for path in result.stock if path in added]
            paths = kept if any(is_under(path, top) for path in kept) else [*kept, top]
            _refile(filer, result, paths[:MOST_TOPICS], read.topics[rows[row]])
    # More results never take one out of a row in which the user has seen it.
    for result, asked, probabilities in zip(results, request.results, prediction.topics, strict=True):
        if asked.earlier and asked.earlier.topics and all(path in taxonomy.number for path in asked.earlier.topics):
            _refile(filer, result, list(dict.fromkeys(asked.earlier.topics)), probabilities)
    yield None
    groups = find_groups(request, page, model.comparable(prediction), shipped_sense_model())
    yield None
    groups = [group for each in groups if len((group := _without_the_moved(each, results)).results) >= 2]
    answer = SortAnswer(results, groups, [], [], [], mute(results, filer.feedback()), notice=filer.notice)
    offer(filer, request, prediction, answer)
    return answer


def _refile(filer: Filer, result: SortedResult, paths: list[str], probabilities: Matrix) -> None:
    number = filer.model.topics.taxonomy.number
    if result.readable:
        result.stock = paths
        if not result.correction:
            result.topics = [filer.chance("topic", number[path], probabilities) for path in paths]


def _without_the_moved(group: Group, results: list[SortedResult]) -> Group:
    """A result that the user moved to another topic than its fellows' leaves their group."""
    unmoved = [index for index in group.results if not results[index].correction]
    home = home_of(Group(group.label, unmoved or group.results), results)
    stays = (index for index in group.results if index in unmoved or (home and is_under(results[index].topic, home)))
    return narrowed(group, set(stays))
