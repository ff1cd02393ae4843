"""The page assistant: a page's topics, the links that its reader will want, and learning from what is read."""

import hashlib
import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import msgspec
import numpy as np
from msgspec.structs import replace

from sidecat import jobs
from sidecat.filing.feedback import Personal
from sidecat.history.history import History, Sample, packed
from sidecat.history.privacy import cleaned, why_never_kept
from sidecat.links.candidates import identity_of, link_text, name_of, plain_title, shortlist, unread_links
from sidecat.links.ranking import Candidates, for_reader, rank, varied
from sidecat.model.shipped import Prediction, TopicModel
from sidecat.pages.gist import Gist, confidence, first_topic, gist_of
from sidecat.pages.schema import (
    Assistance,
    Choice,
    Extract,
    FiledLink,
    Link,
    LinksAnswer,
    LinksRequest,
    Page,
    PageAnswer,
    PastPage,
    Suggestion,
)
from sidecat.search.schema import Chance
from sidecat.store.database import Database
from sidecat.store.visits import Row, VisitStore

_NEAR_TOPICS = 8
_MOST_RELATED = 3
_LONGEST_TITLE = 300
_MOST_GISTS = 5000
# Without times, a page that was read this many pages ago counts half.
_HALF_LIFE_PAGES = 300


@dataclass
class _Place:
    title: str
    url: str | None
    site: str | None = None


class Assistant:
    def __init__(self, model: TopicModel, database: Database, personal: Personal) -> None:
        self.model, self._personal = model, personal
        self.store = VisitStore(database)
        self.history = History(model, self.store)
        # Of the pages in requests' `visited`, least lately used first.
        self._gists: dict[bytes, Gist] = {}

    def categorise(self, page: Page) -> jobs.Steps[PageAnswer]:
        return self._answer(page, (yield from gist_of(self.model, page)))

    def suggest(self, request: LinksRequest) -> jobs.Steps[LinksAnswer]:
        page, visited = request.page, request.visited
        gist = yield from gist_of(self.model, page)
        sample = yield from (self.history.sample() if visited is None else self._sample_of(visited))
        read = None if visited is None else {identity_of(earlier.url) for earlier in visited}
        indexes, _, candidates = yield from self._candidates(page, request.links, sample, read)
        answer = rank(page, gist, candidates, sample, self.model.taxonomy, apart=False)
        for listed in (answer.read_next, answer.for_you):
            listed[:] = [replace(each, index=indexes[each.index]) for each in listed]
        return answer

    def assist(self, extract: Extract, personal: bool) -> jobs.Steps[Assistance]:
        """Without `personal`, the stored reading is left out of it."""
        page = extract.page
        gist = yield from gist_of(self.model, page)
        sample = (yield from self.history.sample()) if personal else None
        _, left_out, found = yield from self._candidates(page, extract.links, sample, None if personal else set())
        yield None
        suggestions = rank(page, gist, found, sample, self.model.taxonomy, apart=True)
        similar = (yield from self.history.related(gist.vector)) if personal and gist.english else []
        here, titles, related = identity_of(page.url), {plain_title(page.title or "")}, []
        for visit in similar[:50]:
            if identity_of(visit.url) != here and plain_title(visit.title) not in titles:
                titles.add(plain_title(visit.title))
                related.append(visit)
        links = [
            FiledLink(link.url, name_of(link), topic) for link, topic in zip(found.links, found.topics, strict=True)
        ]
        return Assistance(self._answer(page, gist), links, left_out, suggestions, related[:_MOST_RELATED])

    def results_for_reader(self, texts: list[str]) -> jobs.Steps[list[Suggestion]]:
        """Of a search's results, those that fit the reader's interests."""
        if not texts or not (sample := (yield from self.history.sample())):
            return []
        reading = yield from jobs.read(self.model, texts)
        topics = yield from self._topics(texts, reading)
        # A row with most of the results would single out nothing.
        return varied(for_reader(sample, self.model.taxonomy, reading, topics), topics)[: len(texts) // 2]

    def learn(self, extract: Extract, choice: Choice | None) -> jobs.Steps[str | None]:
        """Keep a page that was read, or say why not."""
        page = extract.page
        if objection := why_never_kept(page.url or "") or (extract.has_password and "a page with a password field"):
            return objection
        gist = yield from gist_of(self.model, page)
        reading = self.history.reading(gist.vector, gist.probabilities, gist.english)
        row = Row(cleaned(page.url or ""), page.title or "", int(time.time()), reading)
        if choice and choice.passed:
            _, probabilities = yield from jobs.read(
                self.model, [link_text(x) for x in (choice.followed, *choice.passed)]
            )
            # A choice made on a page that was not kept leaves no trace either.
            for source in self.store.ids_of([identity_of(choice.source)]).values():
                row = row._replace(source=source, lean=packed(probabilities[0] - probabilities[1:].mean(0)))
        self.history.add([row])
        return None

    def learn_titles(self, pages: list[PastPage]) -> jobs.Steps[int]:
        """Start from the browser's history. Pages that are known already stay as they are. Returns how many are new."""
        fit = {identity_of(page.url): page for page in pages if page.title.strip() and not why_never_kept(page.url)}
        known = self.store.ids_of(list(fit))
        new = [
            (cleaned(page.url), " ".join(page.title.split())[:_LONGEST_TITLE], min(page.time, int(time.time())))
            for identity, page in fit.items()
            if identity not in known
        ]
        readings = yield from self.history.readings_of_titles((url, title) for url, title, _ in new)
        if new:
            self.history.add([Row(*page, reading) for page, reading in zip(new, readings, strict=True)])
        return len(new)

    def _answer(self, page: Page, gist: Gist) -> PageAnswer:
        taxonomy, title, url = self.model.taxonomy, page.title or "", cleaned(page.url or "")

        def chance(topic: int) -> Chance:
            return Chance(taxonomy.paths[topic], confidence(gist.probabilities.item(topic)))

        likeliest = taxonomy.leaves[np.argsort(-gist.probabilities[taxonomy.leaves])[:_NEAR_TOPICS]]
        # A host name alone would be filed somewhere, however little it says.
        is_readable = gist.english and bool(title or page.text or page.description)
        topics = [chance(topic) for topic in self.model.file(gist.probabilities)] if is_readable else []
        near = [taxonomy.paths[topic] for topic in likeliest]
        answer = PageAnswer(title, topics, chance(likeliest[0]), gist.english, near, url, page.description or "")
        self._personal.refresh()
        (taught,) = self._personal.file([_Place(title, url or None)], gist.result_vector[None], [is_readable])
        if taught:
            answer.correction = taught.correction
            answer.topics = [Chance(taught.topic, round(taught.certainty, 3))] if taught.topic else []
        return answer

    def _topics(self, texts: list[str], reading: Prediction) -> jobs.Steps[list[str]]:
        topics = []
        for text, probabilities in zip(texts, reading.probabilities, strict=True):
            topics.append(first_topic(self.model, probabilities) if self.model.understands(text) else "")
            if len(topics) % 100 == 0:
                yield None
        return topics

    def _candidates(
        self, page: Page, links: list[Link], sample: Sample | None, read: set[str] | None
    ) -> jobs.Steps[tuple[list[int], int, Candidates]]:
        """Their indexes in `links`, how many more there are, and themselves. Without `read`, the store is asked."""

        def among_read(identities: Sequence[str]) -> Collection[str]:
            return self.store.ids_of(identities) if read is None else read

        unread = yield from unread_links(page, links, among_read)
        indexes = yield from shortlist(unread, links, [page.title or "", *(sample.titles if sample else [])])
        chosen = [links[index] for index in indexes]
        reading = yield from jobs.read(self.model, [link_text(link) for link in chosen])
        topics = yield from self._topics([name_of(link) for link in chosen], reading)
        return indexes, len(unread) - len(indexes), Candidates(chosen, reading, topics)

    def _sample_of(self, visited: list[Page]) -> jobs.Steps[Sample | None]:
        gists = []
        for page in visited:
            # One reader's requests list the same pages again and again.
            key = hashlib.blake2b(msgspec.json.encode(page), digest_size=16).digest()
            known = self._gists.pop(key, None)
            gists.append(known or (yield from gist_of(self.model, page, passages=3)))
            self._gists[key] = gists[-1]
            if len(self._gists) > _MOST_GISTS:
                del self._gists[next(iter(self._gists))]
            yield None
        if not gists:
            return None
        english = np.array([[gist.english] for gist in gists])
        probabilities = np.array([gist.probabilities for gist in gists]) * english
        return Sample(
            [page.title or "" for page in visited],
            [gist.topic for gist in gists],
            np.array([gist.vector for gist in gists]) * english,
            probabilities,
            (0.5 ** (np.arange(len(gists))[::-1] / _HALF_LIFE_PAGES)).astype(np.float32),
            np.zeros(probabilities.shape[1], np.float32),
        )
