"""The phrases that several results share and that could stand as a label: whole ones, which read as a noun."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from sidecat.model.foreign_words import UNSPACED
from sidecat.model.words import STOP_WORDS
from sidecat.search.cues import PLACES
from sidecat.search.label_words import ADJECTIVES, KINDS_OF_THING, NAME_ENDINGS, NAME_OPENERS, NUMERALS, UNFIT, VAGUE
from sidecat.search.phrases import Wording

_MOST_WORDS = 4
# A phrase is cut off when the same word stands beside it this often.
_CUT_OFF, _NAME_CUT_OFF, _LONE_NAME_CUT_OFF = 0.7, 0.6, 0.5
_IN_PROSE = 3
_WITH_CASES = ("ru", "pl")
_NO_NOUN = re.compile(
    r"\w{2,}[^e]ed|\w{3,}(?:[^aimpf]ly|ous|ful|less|[^t]able|ible|[^s]ical|ish)|\w+(?:iest|gest|n't|'ll|'re)"
)
# Nouns end so too, but they do not always stand before another word.
_MAYBE_ADJECTIVE = re.compile(r"\w{2,}(?:al|ic|[ao]ry|ive|[ae]nt|ian|ist|ular|ile|[^aeor]y)")
_BEFORE_A_VERB = frozenset("i we you they he she to can can't don't didn't will should would just please".split())  # noqa: SIM905
_INSIDE_NAMES = frozenset({"of", "or", "and", "&", "de", "from"})
_CAPITALS_INSIDE_NAMES = frozenset({"Across", "Against", "Among", "Under", "Over", "Without"})
_CODE = re.compile(r"\d{5}|\d[-.]\d{3}")
_ORDINAL = re.compile(r"\d+(?:st|nd|rd|th)")
_NUMBER = re.compile(r"\d{1,3}(?:/\d\d)?")
_SPACE_IN_UNSPACED = re.compile(f"(?<={UNSPACED.pattern}) (?={UNSPACED.pattern})")


@dataclass
class Phrase:
    # A stem for each word; the word itself where it has none.
    key: tuple[str, ...]
    # What it adds to the query.
    said: frozenset[str]
    # The results that have it, and those that have it in their title.
    results: set[int] = field(default_factory=set)
    titles: set[int] = field(default_factory=set)
    spellings: list[str] = field(default_factory=list)
    # In a language with cases, those that open a clause, where a noun is mostly in the form that names it.
    openings: list[str] = field(default_factory=list)
    # The words that carry it on, each with its side.
    neighbours: list[tuple[bool, str]] = field(default_factory=list)
    # How often it follows a word that verbs follow.
    as_verb: int = 0
    # How often a snippet has it with capitals, which mean more there than in a title.
    in_prose_as_name: int = 0
    # The site of each title that it signs, as in "Scores - Times of India".
    signs: list[str] = field(default_factory=list)

    @cached_property
    def text(self) -> str:
        """As most results write it, but without shouting."""
        counts = Counter(spelling.removesuffix("'s") for spelling in self.openings or self.spellings)
        text = _SPACE_IN_UNSPACED.sub(
            "", max(counts, key=lambda text: (len(text) < 5 or not text.isupper(), counts[text]))
        )
        if text.isupper() and " " in text:
            return " ".join(word if len(word) < 4 else word.capitalize() for word in text.split())
        return text[0].upper() + text[1:] if text.split()[0].islower() else text

    @property
    def heading(self) -> str:
        """In the plural, if it is a common noun that is often written so."""
        plurals = sum(spelling.lower() == f"{self.text.lower()}s" for spelling in self.spellings)
        is_countable = 5 * plurals >= len(self.spellings) and not self.text.endswith("ing")
        return f"{self.text}s" if is_countable and not self.is_proper_name else self.text

    @cached_property
    def is_proper_name(self) -> bool:
        """Whether it is seldom written in lower case."""
        return 4 * sum(spelling.split()[-1].islower() for spelling in self.spellings) <= len(self.spellings)


def whole_phrases(
    wordings: dict[int, Wording], keywords: set[str], query: set[str], titles_only: bool = False
) -> list[Phrase]:
    """Those made of keywords and the query's words, in two results or more."""
    phrases: dict[tuple[str, ...], Phrase] = {}
    allowed = keywords | query
    for index, wording in wordings.items():
        tokens, stems = wording.tokens, wording.stems
        for start, end in _spans(wording, allowed, wording.title_length if titles_only else len(tokens)):
            key = tuple([stems[at] or tokens[at].lower() for at in range(start, end)])
            # The query alone says nothing.
            if query.issuperset(key):
                continue
            if not (phrase := phrases.get(key)):
                said = frozenset(stems[at] or tokens[at] for at in range(start, end) if _says(wording, at)) - query
                phrase = phrases[key] = Phrase(key, said)
            phrase.results.add(index)
            if end <= wording.title_length:
                phrase.titles.add(index)
            elif start > wording.title_length:
                phrase.in_prose_as_name += tokens[start][0].isupper() and tokens[end - 1][0].isupper()
            phrase.spellings.append(" ".join(tokens[start:end]))
            if wording.language in _WITH_CASES and not (start and tokens[start - 1][-1].isalnum()):
                phrase.openings.append(phrase.spellings[-1])
            phrase.neighbours += _neighbours(wording, start, end, query)
            phrase.as_verb += start > 0 and tokens[start - 1].lower() in _BEFORE_A_VERB
            if end == wording.title_length and "|" in tokens[:start]:
                phrase.signs.append(wording.site)
    whole = (phrase for phrase in phrases.values() if len(phrase.results) > 1 and _could_be_a_label(phrase, query))
    if titles_only:
        # Syndrome may tell a sense from the others, but is no name for Carpal Tunnel Syndrome.
        whole = (phrase for phrase in whole if not _is_cut_off(phrase, query))
    return [phrase for phrase in whole if not _has_idle_article(phrase, phrases)]


def _has_idle_article(phrase: Phrase, phrases: dict[tuple[str, ...], Phrase]) -> bool:
    bare = phrases.get(phrase.key[1:]) if phrase.key[0] == "the" else None
    return bare is not None and len(phrase.spellings) < _CUT_OFF * len(bare.spellings)


def _says(wording: Wording, at: int) -> bool:
    return bool(wording.stems[at] or _NUMBER.fullmatch(wording.tokens[at]))


def _opens_a_name(wording: Wording, at: int) -> bool:
    token = wording.tokens[at]
    is_opener = token.istitle() and token.lower() in NAME_OPENERS
    return at >= 0 and (is_opener or wording.is_initial(at) or bool(_ORDINAL.fullmatch(token)))


def _carries_a_name_on(wording: Wording, at: int) -> bool:
    """As in John F. Kennedy and Grace Under Fire."""
    is_small = wording.is_initial(at) or wording.tokens[at] in _CAPITALS_INSIDE_NAMES
    return is_small and wording.tokens[at - 1][0].isupper()


def _has_article(wording: Wording, at: int) -> bool:
    """As in The Wire."""
    return at > 0 and wording.tokens[at - 1] == "The" and wording.tokens[at].istitle()


def _spans(wording: Wording, allowed: set[str], length: int) -> Iterator[tuple[int, int]]:
    """They cross no punctuation. A name may have an opener before it, and a number after it, as Apollo 13 has."""
    stems, tokens = wording.stems, wording.tokens
    for first in [at for at in range(length) if stems[at] in allowed]:
        starts = (first, first - 1) if tokens[first].istitle() and _opens_a_name(wording, first - 1) else (first,)
        if _has_article(wording, first):
            yield first - 1, first + 1
        for last in range(first, min(first + _MOST_WORDS, length)):
            if stems[last] in allowed:
                yield from ((start, last + 1) for start in starts if last - start < _MOST_WORDS)
            elif _NUMBER.fullmatch(tokens[last]) and stems[last - 1] and tokens[last - 1][0].isupper():
                if not "".join(tokens[last + 2 : last + 3]).isdigit():
                    yield first, last + 1
                break
            elif tokens[last - 1 : last + 1] == ["the", "Great"]:
                yield first, last + 1
                break
            elif stems[last] or not (wording.joins(last) or _carries_a_name_on(wording, last)):
                break


def _neighbours(wording: Wording, start: int, end: int, query: set[str]) -> Iterator[tuple[bool, str]]:
    """The words that carry a phrase on. A name goes on over small words too, as in University of Leeds."""
    tokens, stems = [*wording.tokens, "|"], [*wording.stems, ""]
    for is_after, edge, step in ((False, start, -1), (True, end - 1, 1)):
        at = edge + step
        is_name = tokens[edge][0].isupper()
        is_asked = stems[edge] in query
        while (is_name or is_asked) and (tokens[at].lower() in _INSIDE_NAMES or tokens[at] in ("the", "la")):
            at += step
        goes_on = is_name and tokens[at][0].isupper() and (is_after or tokens[at].lower() not in STOP_WORDS)
        is_next_word = at == edge + step and (stems[at] or (is_after and _NUMBER.fullmatch(tokens[at])))
        if goes_on or is_next_word or (is_asked and stems[at] in query):
            yield is_after, stems[at] or tokens[at]
    # The rest of "2nd Street", and of "Salem, MA".
    is_abbreviated_place = tokens[start - 1] == "," and len(tokens[start]) == 2 and tokens[start].isupper()
    if is_abbreviated_place or (tokens[start].istitle() and _ORDINAL.fullmatch(tokens[start - 1])):
        yield False, tokens[start - 1]
    if end == start + 1 and _has_article(wording, start):
        yield False, "The"


def _is_apposition(phrase: Phrase, query: set[str]) -> bool:
    """ "The movie Zodiac" says what the query is, and is no longer name, as Lake Victoria is."""
    last = max(at for at, word in enumerate(phrase.key) if word in phrase.said)
    rest = phrase.key[last + 1 :]
    in_lower_case = sum(spelling.split()[last].islower() for spelling in phrase.spellings)
    return (
        bool(rest) and query.issuperset(rest) and phrase.is_proper_name and 2 * in_lower_case >= len(phrase.spellings)
    )


def _is_no_noun(phrase: Phrase) -> bool:
    """By its form, or by where it stands: "tropical" is always before another word, and "ran" after "I"."""
    last, uses = phrase.text.split()[-1], len(phrase.spellings)
    if phrase.key[-1] in KINDS_OF_THING or not (len(phrase.key) == 1 or last.islower()):
        return False
    followed = sum(is_after for is_after, _ in phrase.neighbours) / uses
    if _NO_NOUN.fullmatch(last.lower()) or (_MAYBE_ADJECTIVE.fullmatch(last.lower()) and followed >= _CUT_OFF):
        return not (len(phrase.key) == 1 and last.lower() in PLACES)
    return not phrase.is_proper_name and 2 * phrase.as_verb >= uses


def _could_be_a_label(phrase: Phrase, query: set[str]) -> bool:
    key, said, text = phrase.key, phrase.said, phrase.text
    if not said or said & UNFIT or key[0] in NUMERALS or len(set(key)) < len(key) or _CODE.search(text):
        return False
    if query.isdisjoint(key) and len(set(phrase.signs)) == 1 and len(phrase.signs) >= len(phrase.results):
        return False
    if len(key) == 1 and key[0] in KINDS_OF_THING and not phrase.is_proper_name:
        # Color temperature is no color.
        heads = Counter(word for is_after, word in phrase.neighbours if is_after and word in KINDS_OF_THING - query)
        return max(heads.values(), default=0) < _CUT_OFF * len(phrase.spellings)
    last = text.split()[-1]
    is_name_with_query = phrase.is_proper_name and not query.isdisjoint(key)
    words = {word for word in said if not word.isdigit()}
    # Green Hornet is a name, where "Hornet Reviews" is only a title.
    is_sure_name = is_name_with_query and (key[-1] in NAME_ENDINGS or phrase.in_prose_as_name >= _IN_PROSE)
    if words and words <= VAGUE and not is_sure_name:
        return False
    # "Gospel of Judas" is a name, but two results may share any turn of phrase.
    has_small_word = any(word not in said and word not in query and word[-1] not in "&." for word in key[1:])
    if has_small_word and len(phrase.titles) < (2 if phrase.is_proper_name and query.isdisjoint(key) else 3):
        return False
    # After the query, such a word is a headline's verb.
    if last.islower() and last.endswith("ing") and len(key) > 1 and key[-2] in query and key[-1] not in KINDS_OF_THING:
        return False
    if _is_no_noun(phrase) or _is_apposition(phrase, query):
        return False
    if key[-1] in ADJECTIVES or (len(text) < 3 and text.isascii()):
        return False
    return not _is_cut_off(phrase, query)


def _is_cut_off(phrase: Phrase, query: set[str]) -> bool:
    key = phrase.key
    most = _NAME_CUT_OFF if phrase.is_proper_name else _CUT_OFF
    if len(key) == 1 and 2 * sum(map(str.islower, phrase.spellings)) < len(phrase.spellings):
        most = _LONE_NAME_CUT_OFF
    # A name with only a part of the query is cut off sooner.
    has_part = not query.isdisjoint(key)
    return any(
        count * (2 if has_part and word in query else 1) >= most * len(phrase.spellings)
        for (_, word), count in Counter(phrase.neighbours).items()
    )
