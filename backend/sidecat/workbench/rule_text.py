"""FOIL's rules in words: all of a model's, and those that fired for a document."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from scipy.sparse import csr_array

from sidecat.model.taxonomy import OTHER, is_under
from sidecat.model.trained import scorers
from sidecat.model.trained.classifier import Classifier
from sidecat.model.trained.representation import CHARACTERS, LEAD, TAGGED, Representation
from sidecat.model.trained.rules import Rules
from sidecat.model.trained.scorers import Array, Scorer

_WORDS_A_CLUSTER, _MOST_NAMED = 4, 3


class Rule(Struct):
    # One topic or, under a reduction, one side of a choice.
    topics: list[str]
    has: list[str]
    lacks: list[str]
    # Of the training documents that it holds for.
    right: int
    covered: int

    def sentence(self) -> str:
        conditions = [f"{verb} {' and '.join(parts)}" for verb in ("has", "lacks") if (parts := getattr(self, verb))]
        topics = " or ".join(self.topics or [OTHER]).replace("/", " › ")
        when = f"it {', and '.join(conditions)}" if conditions else "no rule holds"
        return f"{topics} if {when} ({self.right:,} of {self.covered:,})"


class _RuleList(NamedTuple):
    rules: Rules
    # For each of its features and each of its classes.
    names: Array
    sides: list[list[str]]
    # Some documents, as it sees them.
    features: csr_array

    def rule(self, number: int) -> Rule:
        row, covered = self.rules.conditions[[number]], self.rules.covered[number]
        has, lacks = (self.names[row.indices[row.data == sign]].tolist() for sign in (1, -1))
        # To lack a cluster is to lack each of its terms.
        lacks = [re.sub("^one of", "all of", name) for name in lacks]
        return Rule(self.sides[covered.argmax()], has, lacks, int(covered.max()), int(covered.sum()))


def _term_names(representation: Representation) -> list[str]:
    def name(term: str, kind: int) -> str:
        if kind == TAGGED:
            path, _, word = term.rpartition(":")
            return f"“{word}” in <{path.replace('.', '><')}>"
        return {CHARACTERS: f"the letters “{term[1:]}”", LEAD: f"“{term[1:]}” near its start"}.get(kind, f"“{term}”")

    return list(map(name, representation.terms, representation.kinds.tolist()))


def _dimensions(of: str, count: int) -> list[str]:
    return [f"{of} dimension {number + 1} above 0" for number in range(count)]


def _feature_names(classifier: Classifier, width: int) -> Array:
    names = _term_names(classifier.representation)
    if classifier.neighbourhood:
        links, ways = classifier.neighbourhood.features, ("to", "from")
        names += [f"{word} in a link to it" for word in _term_names(links.anchors)]
        names += [f"a link {way} a page with {names[word]}" for way in ways for word in links.words.tolist()]
        names += [f"a link {way} a page labelled {topic}" for way in ways for topic in links.topics]
    return np.array(names + _dimensions("encoder", width - len(names)), object)


def _cluster_names(membership: csr_array, names: Array) -> list[str]:
    clusters = membership.tocsc()
    return [
        f"one of {', '.join(names[terms[:_WORDS_A_CLUSTER]])}{' …' * (len(terms) > _WORDS_A_CLUSTER)}"
        for terms in np.split(clusters.indices, clusters.indptr[1:-1])
    ]


def _choices(scorer: Scorer, sides: list[list[str]]) -> list[tuple[Scorer, list[list[str]]]]:
    """A reduction's two-class scorers, each with its two sides."""
    topics = [topic for side in sides for topic in side]
    if isinstance(scorer, scorers.Tournament):
        scorer, choices = scorer.pairs, [[one, other] for one, other in combinations(sides, 2)]
    elif isinstance(scorer, scorers.Decoder):
        bits, scorer = scorer.code_words.T, scorer.bits
        choices = [[np.array(topics)[bit == sign].tolist() for sign in (-1, 1)] for bit in bits]
    else:
        choices = [[[f"not {topic}"], [topic]] for topic in topics]
    return list(zip(scorer.parts, choices, strict=True)) if isinstance(scorer, scorers.SideBySide) else []


def _lists_in(scorer: Scorer, names: Array, sides: list[list[str]], features: csr_array) -> Iterator[_RuleList]:
    if isinstance(scorer, Rules):
        yield _RuleList(scorer, names, sides, features)
    elif isinstance(scorer, scorers.Selected):
        yield from _lists_in(scorer.inner, names[scorer.columns], sides, features[:, scorer.columns])
    elif isinstance(scorer, scorers.Unsigned):
        negative = np.array([name.replace(" above 0", " below 0") for name in names], object)
        yield from _lists_in(scorer.inner, np.r_[names, negative], sides, scorers.unsigned(features))
    elif isinstance(scorer, scorers.Projected | scorers.Clustered):
        onto = scorer.directions if isinstance(scorer, scorers.Projected) else scorer.membership
        new = _dimensions("LSI", onto.shape[1]) if isinstance(onto, np.ndarray) else _cluster_names(onto, names)
        names = np.r_[np.array(new, object), names[onto.shape[0] :]]
        yield from _lists_in(scorer.inner, names, sides, scorers.projected(features, onto))
    else:
        for part, choice in _choices(scorer, sides):
            yield from _lists_in(part, names, choice, features)


def _lists(classifier: Classifier, documents: Sequence[str]) -> Iterator[_RuleList]:
    features, tree = classifier.features(documents), classifier.tree
    names = _feature_names(classifier, features.shape[1])
    for branch in tree.branches:
        yield from _lists_in(branch.scorer, names, [[tree.topics[topic]] for topic in branch.outcomes], features)


def all_rules(classifier: Classifier) -> list[list[Rule]]:
    """A list for each choice that the model makes. The first rule of a list that holds decides."""
    return [list(map(each.rule, range(len(each.rules.covered)))) for each in _lists(classifier, [""])]


def fired_rules(classifier: Classifier, documents: Sequence[str], topics: Sequence[str]) -> list[list[Rule]]:
    """For each document, the rules that led it towards its topic."""
    found: list[list[Rule]] = [[] for _ in documents]
    for each in _lists(classifier, documents):
        fired = each.rules.fired(each.features).tolist()
        rules = {number: each.rule(number) for number in set(fired)}
        for own, number, topic in zip(found, fired, topics, strict=True):
            if any(is_under(topic, step) for step in rules[number].topics):
                own.append(rules[number])
    return [sorted(own, key=lambda rule: not rule.has)[:_MOST_NAMED] for own in found]
