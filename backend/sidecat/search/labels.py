"""Naming a group: by a phrase that is true of it and tells it from the others, or else by its topic."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import count
from statistics import mode

import numpy as np

from sidecat.model.taxonomy import ROOT
from sidecat.model.word_vectors import word_vectors
from sidecat.search.label_words import KINDS_OF_THING, PARTS_OF_A_SUBJECT, SYNONYMS
from sidecat.search.schema import Group
from sidecat.search.senses import Page
from sidecat.search.whole_phrases import Phrase, whole_phrases

_RESULTS_READ = 30
# The share of a group that must mention its label. A kind of thing, such as "Dog", is often true but unsaid.
_NEARLY_ALL, _MOST, _MANY = 0.7, 0.6, 0.35
# The share of the page's mentions of a label, or of its chances of a topic, that must be in the group.
_ITS_OWN = 0.6
# A word's cosine with a group: for it to be related at all, to say what the group is about, and to need few mentions.
_RELATED, _PLAINLY_ABOUT, _SAYS_IT_ALL = 0.3, 0.42, 0.6
# What a word too rare to have a vector is taken to mean to its group. Most such words are names.
_LIKENESS_OF_A_NAME = 0.35
_LIKELY_TOPIC, _SURE_TOPIC = 0.4, 0.72
_UNCLEAR_TOPICS = frozenset({"Online", "Systems", "Professional", "Alternative", "Animal", "Models"})


class Labeller:
    """Labels the groups of one page, the largest first. No two get the same label."""

    def __init__(self, page: Page, taken: Iterable[str]) -> None:
        self._page, self._taken = page, {label.casefold() for label in taken}
        self._mentions: dict[str, set[int]] = defaultdict(set)
        for index, wording in enumerate(page.wordings):
            for word in {*wording.stems, *filter(str.isdigit, wording.tokens)}:
                self._mentions[word].add(index)
        for one, other in SYNONYMS:
            self._mentions[one] = self._mentions[other] = self._mentions[one] | self._mentions[other]

    def group(self, members: list[int], earlier: list[str]) -> Group:
        """One of its `earlier` labels stays if it is still true."""
        topic, is_telling = self._topic(members)
        true = [*self._phrases(members), *([topic] if is_telling else [])]
        casefolded = set(map(str.casefold, true))
        group = self._first_free([*(label for label in earlier if label.casefold() in casefolded), *true], members)
        return group or self._vaguely(topic, members)

    def _first_free(self, labels: list[str], members: list[int], vague: bool = False) -> Group | None:
        for label in labels:
            if label.casefold() not in self._taken:
                self._taken.add(label.casefold())
                return Group(label, members, vague)
        return None

    def _vaguely(self, topic: str, members: list[int]) -> Group:
        sites = {self._page.wordings[index].site for index in members}
        number = next(number for number in count(2) if f"{topic} ({number})".casefold() not in self._taken)
        labels = [topic, *(filter(None, sites) if len(sites) == 1 else ()), f"{topic} ({number})"]
        group = self._first_free(labels, members, vague=True)
        assert group
        return group

    def _topic(self, members: list[int]) -> tuple[str, bool]:
        """The name of the narrowest topic that most would accept, and whether that tells it from the other results."""
        taxonomy, chances = self._page.head.taxonomy, self._page.head.confidence(self._page.topics)
        fit = chances[members].mean(0)
        topic = taxonomy.best_leaf(fit)
        if fit[topic] < _LIKELY_TOPIC:
            topic = max(taxonomy.children[ROOT], key=fit.item)
        *above, name = taxonomy.paths[topic].split("/")
        is_own = fit[topic] >= _SURE_TOPIC and fit[topic] * len(members) >= _ITS_OWN * chances[:, topic].sum()
        return f"{name} ({above[-1]})" if above and name in _UNCLEAR_TOPICS else name, bool(
            is_own and above and len(members) > 2
        )

    def _phrases(self, members: list[int]) -> list[str]:
        """Those that fit, the best first. They are in the language of most of its results."""
        page = self._page
        language = mode(page.wordings[index].language for index in members)
        members = [index for index in members if page.wordings[index].language == language]
        uses = Counter(stem for index in members for stem in set(page.wordings[index].stems) if stem)
        keywords = {stem for stem, count in uses.items() if count >= max(2, _MANY / 2 * len(members))}
        phrases = whole_phrases(
            {index: page.wordings[index] for index in members[:_RESULTS_READ]}, keywords, page.query
        )
        centre = page.vectors[members].mean(0)
        centre -= (centre @ page.query_vector) * page.query_vector / 2
        worths = [
            (self._worth(phrase, set(members), likeness), phrase.text)
            for phrase, likeness in zip(phrases, likeness_of(phrases, centre, language), strict=True)
        ]
        return [text for worth, text in sorted(worths, reverse=True) if worth]

    def _worth(self, phrase: Phrase, members: set[int], likeness: float) -> float:
        """0 if it does not fit."""
        mentions = set.intersection(*(self._mentions[word] for word in phrase.said))
        read, inside = min(len(members), _RESULTS_READ), len(mentions & members)
        share, exact, in_titles = inside / len(members), len(phrase.results) / read, len(phrase.titles) / read
        is_lone, is_kind = len(phrase.key) == 1, phrase.key[-1] in KINDS_OF_THING
        needs = _NEARLY_ALL if phrase.is_proper_name and read < 10 else _MOST
        if is_lone and is_kind and likeness >= _SAYS_IT_ALL and phrase.key[0] not in PARTS_OF_A_SUBJECT:
            needs = _MANY
        if share < needs or inside < _ITS_OWN * len(mentions) or exact < 0.4 * share:
            return 0
        # What one site repeats under its titles is its own furniture.
        if not phrase.titles and len({self._page.wordings[index].site or index for index in phrase.results}) == 1:
            return 0
        if phrase.is_proper_name and not self._page.query.isdisjoint(phrase.key):
            # The longer name that the query is a part of, as in Jaguar Cars.
            fits, form = in_titles >= _MANY or exact >= _MOST, 1.6
        elif is_kind:
            least = _PLAINLY_ABOUT if is_lone else _RELATED
            least += 0.08 * (not phrase.titles and read < 5)
            fits, form = likeness >= least, 1 if is_lone else 1.3
        elif phrase.is_proper_name and not is_lone:
            # Snippets share the names of a film's cast or a firm's town, but titles say what a page is about.
            fits, form = len(phrase.titles) > 1 and in_titles >= _MANY and likeness >= _RELATED, 0.9
        else:
            # The more titles have it, the less its plain meaning matters: a servlet's session is no meeting.
            least = _PLAINLY_ABOUT if in_titles < _MOST else _RELATED if len(phrase.titles) < 3 else 0.1
            fits = in_titles >= _MANY and likeness >= least
            form = 0.6 if is_lone else 0.9
        return fits * form * (share + exact + in_titles / 2) * inside / len(mentions) * (0.15 + likeness)


def likeness_of(phrases: list[Phrase], centre: np.ndarray, language: str) -> Iterator[float]:
    """How close each phrase's closest word is to a group's meaning, leaving out the query's."""
    for phrase in phrases:
        words = [
            word.lower()
            for word, key in zip(phrase.spellings[0].split(), phrase.key, strict=True)
            if key in phrase.said
        ]
        cosines = word_vectors().likeness(words, centre) if language == "en" else [None]
        yield max(_LIKENESS_OF_A_NAME if cosine is None else cosine for cosine in cosines)
