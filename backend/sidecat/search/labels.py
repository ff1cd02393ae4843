"""Naming a group: by a phrase that is true of it and tells it from the others, or else by its topic."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator
from itertools import chain, count
from statistics import mode
from typing import NamedTuple

import numpy as np

from sidecat.model.taxonomy import ROOT, Matrix, Taxonomy
from sidecat.model.word_vectors import word_vectors
from sidecat.search.cues import PLACES, cues_of
from sidecat.search.label_words import KINDS_OF_THING, PARTS_OF_A_SUBJECT, SYNONYMS, UNSAID_KINDS
from sidecat.search.phrases import stem_of
from sidecat.search.schema import Group
from sidecat.search.senses import Page, unit
from sidecat.search.whole_phrases import Phrase, whole_phrases

_RESULTS_READ = 30
# The share of a group that must mention its label. A kind of thing, such as "Dog", is often true but unsaid.
_NEARLY_ALL, _MOST, _MANY, _A_FEW = 0.7, 0.6, 0.35, 0.08
# The share of the page's mentions of a label, or of its chances of a topic, that must be in the group.
_ITS_OWN = 0.6
# A word's cosine with a group: for it to be related at all, to say what the group is about, and to need few mentions.
_RELATED, _PLAINLY_ABOUT, _SAYS_IT_ALL = 0.3, 0.42, 0.6
_SAYS_IT_UNSAID = 0.5
# What a word too rare to have a vector is taken to mean to its group. Most such words are names.
_LIKENESS_OF_A_NAME = 0.35
_LIKELY_TOPIC, _SURE_TOPIC = 0.4, 0.72
# A larger group has a few results that say little, and loses more by having no name.
_LARGER, _SURE_OF_A_LARGER = 5, 0.58
_UNCLEAR_TOPICS = frozenset({"Online", "Systems", "Professional", "Alternative", "Animal", "Models"})
# Unrelated people's profiles end up there.
_CATCH_ALL = "People and Genealogy"
# A result that lacks its group's proper name must be this much as close to those that have it as they are together.
_BELONGS = 0.6


class Label(NamedTuple):
    text: str
    # The results that mention it, if it is a proper name. A name that a result lacks may well be false of it.
    named: Container[int] = ()


class Labeller:
    """Labels the groups of one page, the largest first. No two get the same label."""

    def __init__(self, page: Page, taken: Iterable[str]) -> None:
        self._page, self._taken = page, {label.casefold() for label in taken}
        self._chances = page.head.confidence(_with_namesakes(page.topics, page.head.taxonomy))
        self._mentions: dict[str, set[int]] = defaultdict(set)
        self._located_in: dict[str, set[int]] = defaultdict(set)
        self._cues = [cues_of(wording, page.query) for wording in page.wordings]
        for index, wording in enumerate(page.wordings):
            for place in self._cues[index].addresses:
                self._located_in[place].add(index)
            for word in {*wording.stems, *(token for token in wording.tokens if token[0].isdigit())}:
                self._mentions[word].add(index)
        for one, other in SYNONYMS:
            self._mentions[one] = self._mentions[other] = self._mentions[one] | self._mentions[other]

    def group(self, members: list[int], earlier: list[str], settled: Container[int]) -> Group:
        """One of its `earlier` labels stays if it is still true. Results that it does not fit go, unless `settled`."""
        page = self._page
        language = mode(page.wordings[index].language for index in members)
        in_language = [index for index in members if page.wordings[index].language == language]
        centre = page.vectors[in_language].mean(0)
        centre -= (centre @ page.query_vector) * page.query_vector / 2
        topic, is_sure, is_own = self._topic(members)
        true = [
            *self._phrases(in_language, centre),
            *self._unsaid_kind(UNSAID_KINDS, _SAYS_IT_UNSAID, in_language, centre),
            *[Label(topic)] * (is_sure and is_own),
            *(Label(f"{topic} ({year})") for year in self._own_year(members) if is_sure),
        ]
        # "Video Games" says more than "Game".
        if is_sure and is_own and " and " not in topic and topic.endswith(f" {true[0].text.removesuffix('s')}s"):
            true.insert(0, Label(topic))
        kept = [Label(old, label.named) for old in earlier for label in true if _reading(label.text) == _reading(old)]
        # A dog's pages are still that when the later ones seldom say so.
        if kinds := [old.lower() for old in earlier if stem_of(old) in KINDS_OF_THING - PARTS_OF_A_SUBJECT]:
            kept += self._unsaid_kind(kinds, _SAYS_IT_ALL, in_language, centre)
        if not (label := next((label for label in kept + true if label.text.casefold() not in self._taken), None)):
            return self._vaguely(topic, members)
        self._taken.add(label.text.casefold())
        strays = self._strays(members, label)
        return Group(label.text, [index for index in members if index in settled or index not in strays])

    def _strays(self, members: list[int], label: Label) -> set[int]:
        is_named = np.array([index in label.named for index in members])
        if is_named.sum() < 2:
            return set()
        vectors, query = self._page.vectors[members], self._page.query_vector
        vectors = unit(vectors - np.outer(vectors @ query, query))
        likeness = (vectors @ vectors[is_named].sum(0) - is_named) / (is_named.sum() - is_named)
        own = set[str]().union(*(self._cues[index].qualifiers for index in members if index in label.named))
        qualifiers = [self._cues[index].qualifiers for index in members]
        # However alike they are, the F/A-18 Hornet is not the USS Hornet.
        has_another_name = np.array([bool(each) and own.isdisjoint(each) for each in qualifiers])
        is_unlike = likeness < _BELONGS * likeness[is_named].mean()
        return set(np.array(members)[~is_named & (has_another_name | is_unlike)].tolist())

    def _vaguely(self, topic: str, members: list[int]) -> Group:
        sites = {self._page.wordings[index].site for index in members}
        labels = chain([topic], filter(None, sites) if len(sites) == 1 else (), (f"{topic} ({n})" for n in count(2)))
        label = next(label for label in labels if label.casefold() not in self._taken)
        self._taken.add(label.casefold())
        return Group(label, members, vague=True)

    def _topic(self, members: list[int]) -> tuple[str, bool, bool]:
        """The narrowest topic that most would accept; whether it is a sure subtopic; and whether few others have it."""
        taxonomy, chances = self._page.head.taxonomy, self._chances
        fit = chances[members].mean(0)
        topic = taxonomy.best_leaf(fit)
        if fit[topic] < _LIKELY_TOPIC:
            topic = max(taxonomy.children[ROOT], key=fit.item)
        *above, name = taxonomy.paths[topic].split("/")
        is_sure = fit[topic] >= (_SURE_OF_A_LARGER if len(members) >= _LARGER else _SURE_TOPIC)
        is_own = fit[topic] * len(members) >= _ITS_OWN * chances[:, topic].sum()
        text = f"{name} ({above[-1]})" if above and name in _UNCLEAR_TOPICS else name
        return text, bool(is_sure and above and len(members) > 2 and name != _CATCH_ALL), bool(is_own)

    def _own_year(self, members: list[int]) -> Iterator[str]:
        """It tells a film from its remake."""
        for year, _ in Counter(year for index in members for year in self._cues[index].years).most_common(1):
            inside = len(self._mentions[year].intersection(members))
            if inside >= max(_MOST * len(members), _ITS_OWN * len(self._mentions[year])):
                yield year

    def _unsaid_kind(self, kinds: list[str], least: float, members: list[int], centre: np.ndarray) -> Iterator[Label]:
        """Few pages about hornets say "insect", yet that is the word nearest to what they mean."""
        if len(members) > 3 and self._page.wordings[members[0]].language == "en":
            cosines = (cosine or 0 for cosine in word_vectors().likeness(kinds, centre))
            likeness, kind = max(zip(cosines, kinds, strict=True))
            mentions = self._mentions[stem_of(kind)]
            inside = len(mentions.intersection(members))
            fewest = 1 if likeness >= _SAYS_IT_ALL else max(2, _A_FEW * len(members))
            is_its_own = inside >= max(fewest, _ITS_OWN * len(mentions))
            if likeness >= least and is_its_own and stem_of(kind) not in self._page.query:
                yield Label(kind.capitalize())

    def _phrases(self, members: list[int], centre: np.ndarray) -> list[Label]:
        """Those that fit, the best first."""
        page = self._page
        uses = Counter(stem for index in members for stem in set(page.wordings[index].stems) if stem)
        keywords = {stem for stem, count in uses.items() if count >= max(2, _MANY / 2 * len(members))}
        phrases = whole_phrases(
            {index: page.wordings[index] for index in members[:_RESULTS_READ]}, keywords, page.query
        )
        likenesses = likeness_of(phrases, centre, page.wordings[members[0]].language)
        worths = {
            phrase.text: (worth, self._mentioning(phrase) if _names_one_thing(phrase, page.query) else set())
            for phrase, likeness in zip(phrases, likenesses, strict=True)
            if (worth := self._worth(phrase, set(members), likeness))
        }
        return [Label(text, worths[text][1]) for text in sorted(worths, key=lambda text: -worths[text][0])]

    def _mentioning(self, phrase: Phrase) -> set[int]:
        return set.intersection(*(self._mentions[word] for word in phrase.said)) | self._located(phrase)

    def _located(self, phrase: Phrase) -> set[int]:
        """The results that say that the query is in this place, if only by its abbreviation."""
        return self._located_in[phrase.text.split()[-1].lower()]

    def _worth(self, phrase: Phrase, members: set[int], likeness: float) -> float:
        """0 if it does not fit."""
        mentions = self._mentioning(phrase)
        read, inside = min(len(members), _RESULTS_READ), len(mentions & members)
        share, exact, in_titles = inside / len(members), len(phrase.results) / read, len(phrase.titles) / read
        is_lone, is_kind = len(phrase.key) == 1, phrase.key[-1] in KINDS_OF_THING
        needs = _NEARLY_ALL if phrase.is_proper_name and read < 10 else _MOST
        if phrase.key[-1] in PARTS_OF_A_SUBJECT:
            needs = _NEARLY_ALL if in_titles >= _MANY else 1
        elif is_lone and is_kind:
            needs = float(np.interp(likeness, (_PLAINLY_ABOUT, _SAYS_IT_ALL), (needs, _MANY)))
        if share < needs or inside < _ITS_OWN * len(mentions) or exact < 0.4 * share:
            return 0
        # What one site repeats under its titles is its own furniture.
        if not phrase.titles and len({self._page.wordings[index].site or index for index in phrase.results}) == 1:
            return 0
        if phrase.is_proper_name and not self._page.query.isdisjoint(phrase.key):
            # The longer name that the query is a part of, as in Jaguar Cars.
            fits, form = in_titles >= _MANY or exact >= _MOST, 1.6
        elif len(self._located(phrase) & members) >= _MOST * len(members):
            fits, form = True, 1.3
        elif is_kind:
            least = _PLAINLY_ABOUT if is_lone else _RELATED
            least += 0.08 * (not phrase.titles and read < 5)
            fits, form = likeness >= least, 1 if is_lone else 1.3
        elif phrase.is_proper_name and not is_lone:
            # Snippets share the names of a film's cast or a firm's town, but titles say what a page is about.
            is_in_every_title = len(phrase.titles) > 2 and in_titles >= _NEARLY_ALL
            fits = is_in_every_title or (len(phrase.titles) > 1 and in_titles >= _MANY and likeness >= _RELATED)
            form = 0.9
        else:
            # The more titles have it, the less its plain meaning matters: a servlet's session is no meeting.
            least = _PLAINLY_ABOUT if in_titles < _MOST else _RELATED if len(phrase.titles) < 3 else 0.1
            # A lone word that only some titles have is a broadcaster, a neighbouring plant or the like.
            fits = (
                in_titles >= (_MOST if is_lone and phrase.text.lower() not in PLACES else _MANY) and likeness >= least
            )
            form = 0.6 if is_lone else 0.9
        return fits * form * (share + exact + in_titles / 2) * inside / len(mentions) * (0.15 + likeness)


def _with_namesakes(probabilities: Matrix, taxonomy: Taxonomy) -> Matrix:
    """Cars are "Vehicles", under Shopping or under Recreation. So subtopics that give one label share their chances."""
    by_name = defaultdict(list)
    for leaf in taxonomy.leaves:
        if (name := taxonomy.paths[leaf].rpartition("/")[2]) not in _UNCLEAR_TOPICS:
            by_name[name].append(leaf)
    pooled = probabilities.copy()
    for leaves in by_name.values():
        if len(leaves) > 1:
            pooled[:, leaves] = probabilities[:, leaves].sum(1, keepdims=True).clip(0, 1)
    return pooled


def _reading(label: str) -> list[str]:
    """The same for Film as for Movies, but not for Apollo 11 as for Apollo 13."""
    words, usual = (stem_of(word) or word.casefold() for word in label.split()), dict(SYNONYMS)
    return [usual.get(word, word) for word in words]


def _names_one_thing(phrase: Phrase, query: set[str]) -> bool:
    return phrase.is_proper_name and (phrase.key[-1] not in KINDS_OF_THING or not query.isdisjoint(phrase.key))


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
