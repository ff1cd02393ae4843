"""How many pages of each topic were read, in all and over time."""

import time
from collections import Counter
from itertools import pairwise

from msgspec import Struct

from sidecat.jobs import Steps
from sidecat.store.visits import Period, VisitStore

_DAY = 86400
_MOST_SPANS = 60
_FEWEST_SPANS = 7


class Span(Struct):
    since: int
    until: int
    # By top-level topic; "" is Other.
    counts: dict[str, int]


class Overview(Struct):
    # By the topic that each page is filed under.
    counts: dict[str, int]
    stream: list[Span]


def overview(store: VisitStore, period: Period) -> Steps[Overview]:
    """The stream has a span for each local day, or for as many days as keep it short."""
    if (first := store.first_time()) is None:
        return Overview({}, [])
    now = int(time.time())
    midnight = now - (now + time.localtime(now).tm_gmtoff) % _DAY + _DAY
    end = min(period.until, midnight)
    days = max(-((max(first, period.since) - end) // _DAY), _FEWEST_SPANS)
    length = -(-days // _MOST_SPANS) * _DAY
    edges = range(end, end - days * _DAY - length, -length)[::-1]
    counts: Counter[str] = Counter()
    stream = []
    for since, until in pairwise(edges):
        found = store.counts(Period(max(since, period.since), until))
        counts.update(found)
        tops: Counter[str] = Counter()
        for topic, count in found.items():
            tops[topic.partition("/")[0]] += count
        stream.append(Span(since, until, dict(tops)))
        yield None
    return Overview(dict(counts.most_common()), stream)
