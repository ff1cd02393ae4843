"""Finding the correction that applies to an item: for the same page, its whole site, or one that is closely similar."""

from collections import defaultdict
from functools import cached_property
from operator import attrgetter
from typing import Literal, NamedTuple

import numpy as np

from sidecat import urls
from sidecat.item import Facet, Item
from sidecat.jobs import Steps
from sidecat.model.language import language_of
from sidecat.model.model import Model
from sidecat.model.sites import share_a_site
from sidecat.model.taxonomy import Matrix
from sidecat.store.feedback import Correction, Entries, FeedbackStore, Preferable, State
from sidecat.store.old_addresses import by_old_address

_ENCODED_AT_A_TIME = 64
_turn = attrgetter("id")


class Taught(NamedTuple):
    correction: Correction
    by: Literal["page", "site", "likeness"]
    # 1 for the very page or site; otherwise how alike the two are.
    certainty: float = 1.0


def _title(item: Item) -> str:
    return " ".join(item.title.casefold().split())


def _is_page_of_namesake(correction: Correction, item: Item) -> bool:
    if not (item.url and correction.url):
        return share_a_site(correction, item)
    # Release 0.1.0's popup gave no site, and an address that may lack parts.
    return correction.site is None and correction.identity == by_old_address(item.url)


class _ByIdentity:
    """One facet's corrections. Where an engine hides addresses, a page is known by its title and its site."""

    def __init__(self, corrections: list[Correction]) -> None:
        self._by_address = {each.identity: each for each in corrections if each.url and not each.whole_site}
        self._by_title: dict[str, list[Correction]] = defaultdict(list)
        for each in corrections:
            self._by_title[_title(each)] += [] if each.whole_site else [each]
        self._sites = {each.identity: each for each in corrections if each.whole_site}
        self._named_sites = [each for site, each in self._sites.items() if "." not in site]

    def find(self, item: Item) -> Taught | None:
        own = [each for each in self._by_title.get(_title(item), ()) if _is_page_of_namesake(each, item)]
        if self._by_address and item.url and (same := self._by_address.get(urls.by_address(item.url))):
            own.append(same)
        # A page's own correction outranks its site's, so a mistake that was mended never comes back.
        if own:
            return Taught(max(own, key=_turn), "page")
        if not self._sites:
            return None
        site = urls.site_of(item.url, item.site)
        maybe = [self._sites.get(site), *self._named_sites] if "." in site else self._sites.values()
        found = [each for each in maybe if each and share_a_site(each, item)]
        return Taught(max(found, key=_turn), "site") if found else None


class _ByLikeness:
    def __init__(self, examples: list[Correction], vectors: dict[int, bytes], own: list[str], model: Model) -> None:
        self._examples, self._model = examples, model
        self._vectors = np.array([np.frombuffer(vectors[each.id], "<f2") for each in examples], np.float32)
        rows_of = defaultdict(list)
        for row, correction in enumerate(examples):
            rows_of[correction.topic].append(row)
        self._own_rows = [rows_of[name] for name in own if name in rows_of]
        centres = [self._vectors[rows].sum(0) for rows in self._own_rows]
        self._own_centres = np.array([centre / np.linalg.norm(centre) for centre in centres], np.float32)

    def find(self, vector: Matrix) -> Taught | None:
        if not self._examples:
            return None
        likeness, limits = self._vectors @ vector, self._model.encoder.about.likeness
        row = int(likeness.argmax())
        certainty, least = likeness[row], limits.correction
        if certainty < least and self._own_rows:
            to_centres = self._own_centres @ vector
            row = max(self._own_rows[to_centres.argmax()], key=likeness.item)
            certainty, least = to_centres.max(), limits.own_topic
        if certainty < least or not self._model.encoder_for(language_of(self._examples[row])):
            return None
        return Taught(self._examples[row], "likeness", min(float(certainty), 1))


class Feedback:
    """What the user had taught at one moment, indexed."""

    def __init__(self, model: Model, entries: Entries, vectors: dict[int, bytes]) -> None:
        self._model, self._entries, self._vectors = model, entries, vectors
        self.own_topics = [own.name for own in entries.own_topics]
        holding = list({each.key: each for each in entries.corrections}.values())
        self._by_identity = {f: _ByIdentity([each for each in holding if each.facet == f]) for f in model.heads}
        # Vectors tell subjects apart, not kinds. And a whole site's correction says nothing of like pages elsewhere.
        self._examples = [e for e in holding if e.facet == "topic" and e.topic is not None and not e.whole_site]
        self._unencoded = [each for each in self._examples if each.id not in vectors]

    def preferred(self, facet: Preferable, state: State) -> list[str]:
        return [each.topic for each in self._entries.preferences if (each.facet, each.state) == (facet, state)]

    def find(self, item: Item, facet: Facet, vector: Matrix | None) -> Taught | None:
        """Without a vector, only corrections of the very page or its site apply."""
        found = self._by_identity[facet].find(item)
        return found or (self._by_likeness.find(vector) if facet == "topic" and vector is not None else None)

    @cached_property
    def _by_likeness(self) -> _ByLikeness:
        encoded = [each for each in self._examples if each.id in self._vectors]
        return _ByLikeness(encoded, self._vectors, self.own_topics, self._model)

    def encode_some(self, store: FeedbackStore) -> Steps[bool]:
        """Those that this encoder has not read, newest first. Returns whether there were any."""
        if not (some := self._unencoded[-_ENCODED_AT_A_TIME:]):
            return False
        prediction = yield from self._model.predict(some, facets=(), remember=False)
        new = {each.id: vector.astype("<f2").tobytes() for each, vector in zip(some, prediction.vectors, strict=True)}
        store.save_vectors(self._model.encoder.about.id, new)
        self._vectors.update(new)
        self._unencoded = [each for each in self._unencoded if each.id not in new]
        vars(self).pop("_by_likeness", None)
        return True
