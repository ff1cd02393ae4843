"""Naming a group with a short phrase from its own results."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from statistics import mode

from sidecat.model.taxonomy import Matrix
from sidecat.model.word_vectors import word_vectors
from sidecat.search.foreign_words import UNSPACED
from sidecat.search.phrases import JOINING_WORDS, Wording, stems_in

_MOST_WORDS = 4
_KEYWORDS_WEIGHED, _KEYWORDS_TRIED = 16, 4
_RESULTS_READ = 20
_TITLE_WEIGHT = 1.5
# A phrase reads better than a word, and wins if it is in nearly as many results.
_WORTH_BY_LENGTH = (0, 1, 1.9, 2.1, 2.0)
# What a word too rare to have a vector is taken to mean to its group. Most such words are names.
_LIKENESS_OF_A_NAME = 0.25
_LEAST_LIKENESS, _PLAINLY_ABOUT = 0.15, 0.3
# It ends in something other than a noun, or in a stray letter or two, or it says where a page is.
_CLUMSY = re.compile(r"(?:\w{2}[^e]ed|\b[a-z]+(?:ly|est|ous|ful|able)|\b[A-Za-z][a-z])$| on [A-Z]| to [a-z]")
_SPACE_IN_UNSPACED = re.compile(f"(?<={UNSPACED.pattern}) (?={UNSPACED.pattern})")


@dataclass
class _Phrase:
    # By result: how much its use of the phrase counts.
    support: dict[int, float] = field(default_factory=dict)
    spellings: list[str] = field(default_factory=list)
    # The words that carry on the name that it is only a part of.
    continuations: list[str] = field(default_factory=list)


class Labeller:
    """Labels the groups of one page. No label repeats the query alone, or is a near-twin of an earlier one."""

    def __init__(self, wordings: list[Wording], vectors: Matrix, query: set[str]) -> None:
        self._wordings, self._vectors, self._query = wordings, vectors, query
        self._on_page = Counter(stem for wording in wordings for stem in wording.telling)
        self._taken: list[set[str]] = []

    def reserve(self, label: str) -> None:
        for language in {wording.language for wording in self._wordings}:
            if said := stems_in(label, language) - self._query:
                self._taken.append(said)

    def label(self, members: list[int], least_share: float = 0) -> str | None:
        """None if no phrase fits. `least_share` of the results' titles must then hold its keyword."""
        # A label is in the language of most of its results.
        language = mode(self._wordings[index].language for index in members)
        members = [index for index in members if self._wordings[index].language == language]
        wordings = [self._wordings[index] for index in members]
        label = self._best_phrase(wordings[:_RESULTS_READ], self._keywords(members, least_share))
        if label:
            self.reserve(label)
        return label

    def _keywords(self, members: list[int], least_share: float) -> dict[str, float]:
        """The words that are common in the group, rare outside it and close to its meaning, each with its merit."""
        wordings = [self._wordings[index] for index in members]
        inside = Counter(stem for wording in wordings for stem in wording.telling)
        in_titles = Counter(stem for wording in wordings for stem in wording.in_title)
        reach = {
            stem: (count + in_titles[stem] / 2) * count / self._on_page[stem]
            for stem, count in inside.items()
            if (count > 1 or in_titles[stem]) and in_titles[stem] >= least_share * len(members)
        }
        stems = sorted((stem for stem in reach if {stem} not in self._taken), key=lambda stem: (-reach[stem], stem))
        stems = stems[:_KEYWORDS_WEIGHED]
        words = [next(w.tokens[w.stems.index(stem)].lower() for w in wordings if stem in w.telling) for stem in stems]
        is_english, merits = wordings[0].language == "en", {}
        cosines = word_vectors().likeness(words, self._vectors[members].mean(0)) if is_english else [None] * len(words)
        for stem, likeness in zip(stems, cosines, strict=True):
            # A word of a single result, or one for a whole page, must plainly say what the group is about.
            if (inside[stem] > 1 and not (least_share and likeness)) or (likeness or 0) > _PLAINLY_ABOUT:
                meaning = _LIKENESS_OF_A_NAME if likeness is None else max(likeness, 0)
                merits[stem] = (meaning + _LEAST_LIKENESS) * inside[stem] / self._on_page[stem]
        best = sorted(merits, key=lambda stem: -merits[stem] * (inside[stem] + in_titles[stem] / 2))
        return {stem: merits[stem] for stem in best[:_KEYWORDS_TRIED]}

    def _best_phrase(self, wordings: list[Wording], keywords: dict[str, float]) -> str | None:
        phrases = _phrases(wordings, keywords)

        def worth(key: tuple[str, ...]) -> float:
            phrase = phrases[key]
            # One result's turn of phrase is no name for several.
            length = _WORTH_BY_LENGTH[len(key)] if len(phrase.support) > 1 else 0.6 / len(key)
            cut = max(Counter(phrase.continuations).values(), default=0) / len(phrase.spellings)
            merit = max(keywords.get(stem, 0) for stem in key)
            return sum(phrase.support.values()) * length * merit * (1 - 0.8 * cut) * (0.6 if "and" in key else 1)

        for key in sorted(phrases, key=worth, reverse=True):
            said = set(key) - self._query - JOINING_WORDS
            is_twin = any(said <= other or other <= said for other in self._taken)
            if (
                len(set(key)) == len(key)
                and not is_twin
                and not _CLUMSY.search(label := _spelled(phrases[key].spellings))
            ):
                return label
        return None


def _phrases(wordings: list[Wording], keywords: dict[str, float]) -> dict[tuple[str, ...], _Phrase]:
    # A site that repeats itself counts for less than several sites that agree.
    from_site = Counter(wording.site for wording in wordings)
    phrases: dict[tuple[str, ...], _Phrase] = defaultdict(_Phrase)
    for number, wording in enumerate(wordings):
        voice = from_site[wording.site] ** -0.4 if wording.site else 1
        tokens, stems = wording.tokens, wording.stems
        for start, end in dict.fromkeys(_spans(wording, keywords)):
            phrase = phrases[tuple([stems[at] or tokens[at].lower() for at in range(start, end)])]
            phrase.support.setdefault(number, voice * (_TITLE_WEIGHT if end <= wording.title_length else 1))
            phrase.spellings.append(" ".join(tokens[start:end]))
            beside = ((start, start - 1), (end - 1, end))
            phrase.continuations += [stems[next_] for edge, next_ in beside if _runs_on(wording, edge, next_)]
    return phrases


def _runs_on(wording: Wording, edge: int, beyond: int) -> bool:
    """Whether a name goes on past a phrase's edge, or a pair such as "brain and spinal cord" past its end."""
    tokens = wording.tokens
    if not (0 <= beyond < len(tokens) and wording.stems[beyond]):
        return False
    is_name = tokens[beyond][0].isupper() and tokens[edge][0].isupper()
    return is_name or (beyond > edge and tokens[edge - 1] == "and")


def _spans(wording: Wording, keywords: dict[str, float]) -> Iterator[tuple[int, int]]:
    """The phrases around each keyword that begin and end with a telling word and cross no punctuation."""
    stems = wording.stems
    for at in [place for place, stem in enumerate(stems) if stem in keywords]:
        for start in range(at, max(at - _MOST_WORDS, -1), -1):
            if not stems[start]:
                if wording.joins(start):
                    continue
                break
            for last in range(at, min(start + _MOST_WORDS, len(stems))):
                if stems[last]:
                    yield start, last + 1
                elif not wording.joins(last):
                    break


def _spelled(spellings: list[str]) -> str:
    """As most results write it, but without shouting."""
    counts = Counter(spelling.removesuffix("'s") for spelling in spellings)
    label = max(counts, key=lambda text: (not text.isupper(), counts[text]))
    label = _SPACE_IN_UNSPACED.sub("", label)
    if label.isupper() and " " in label:
        return " ".join(word if len(word) < 4 else word.capitalize() for word in label.split())
    return label[0].upper() + label[1:] if label.split()[0].islower() else label
