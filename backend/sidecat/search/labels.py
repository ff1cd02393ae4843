"""Naming a group with a short phrase from its own results."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from sidecat.search.phrases import Wording, stem_of, tokens_of

_MOST_WORDS = 4
_KEYWORDS_TRIED = 4
_RESULTS_READ = 30
_TITLE_WEIGHT = 1.5
# A phrase reads better than a word, and wins if it is in nearly as many results.
_WORTH_BY_LENGTH = (0, 1, 1.7, 1.9, 1.9)
_JOINING_WORDS = frozenset({"of", "the", "and", "&", "in", "for", "de", "on", "to", "a", "new", "home", "web"})


class Labeller:
    """Labels the groups of one page. No label repeats the query alone, or is a near-twin of an earlier one."""

    def __init__(self, wordings: list[Wording], query: set[str]) -> None:
        self._wordings, self._query = wordings, query
        self._on_page = Counter(stem for wording in wordings for stem in wording.telling)
        self._taken: list[set[str]] = []

    def reserve(self, label: str) -> None:
        self._taken.append(set(map(stem_of, tokens_of(label))) - self._query - {""})

    def label(self, members: list[int]) -> str | None:
        """None if the results have no word in common that sets them apart."""
        wordings = [self._wordings[index] for index in members]
        inside = Counter(stem for wording in wordings for stem in wording.telling)
        own = {stem: count / self._on_page[stem] for stem, count in inside.items() if count > 1}
        in_titles = Counter(stem for wording in wordings for stem in set(wording.stems[: wording.title_length]))
        keywords = sorted(own, key=lambda stem: (-(inside[stem] + in_titles[stem] / 2) * own[stem], stem))
        keywords = [stem for stem in keywords if {stem} not in self._taken][:_KEYWORDS_TRIED]
        label = self._best_phrase(wordings[:_RESULTS_READ], {stem: own[stem] for stem in keywords})
        if label:
            self.reserve(label)
        return label

    def _best_phrase(self, wordings: list[Wording], keywords: dict[str, float]) -> str | None:
        # A site that repeats itself counts for less than several sites that agree.
        from_site = Counter(wording.site for wording in wordings)
        support: dict[tuple[str, ...], dict[int, float]] = defaultdict(dict)
        spellings: dict[tuple[str, ...], list[list[str]]] = defaultdict(list)
        for number, wording in enumerate(wordings):
            voice = from_site[wording.site] ** -0.4 if wording.site else 1
            for start, end in _spans(wording, keywords):
                tokens = wording.tokens[start:end]
                key = tuple(stem or token.lower() for stem, token in zip(wording.stems[start:end], tokens, strict=True))
                support[key].setdefault(number, voice * (_TITLE_WEIGHT if end <= wording.title_length else 1))
                spellings[key].append(tokens)

        def worth(key: tuple[str, ...]) -> float:
            distinctness = max(keywords.get(stem, 0) for stem in key)
            return sum(support[key].values()) * _WORTH_BY_LENGTH[len(key)] * distinctness

        for key in sorted((key for key in support if len(support[key]) > 1), key=worth, reverse=True):
            said = set(key) - self._query - _JOINING_WORDS
            if len(set(key)) == len(key) and not any(said <= other or other <= said for other in self._taken if other):
                return _spelled(spellings[key])
        return None


def _spans(wording: Wording, keywords: dict[str, float]) -> Iterator[tuple[int, int]]:
    """The phrases around each keyword that begin and end with a telling word and cross no punctuation."""
    stems, tokens = wording.stems, wording.tokens
    for at in [place for place, stem in enumerate(stems) if stem in keywords]:
        for start in range(at, max(at - _MOST_WORDS, -1), -1):
            if not stems[start]:
                if tokens[start].lower() in _JOINING_WORDS:
                    continue
                break
            for last in range(at, min(start + _MOST_WORDS, len(stems))):
                if stems[last]:
                    yield start, last + 1
                elif tokens[last].lower() not in _JOINING_WORDS:
                    break


def _spelled(spellings: list[list[str]]) -> str:
    """As most results write it, without shouting unless all of them do."""
    counts = Counter(" ".join(tokens).removesuffix("'s") for tokens in spellings)
    label = max(counts, key=lambda text: (not text.isupper(), counts[text]))
    if label[0] >= "\u0e00" and label[0] <= "\u9fff":
        label = label.replace(" ", "")
    return label[0].upper() + label[1:] if label.split()[0].islower() else label
