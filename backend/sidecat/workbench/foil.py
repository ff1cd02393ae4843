"""Quinlan's FOIL (lecture slides 100 to 102), over whether a document has each feature.

Relations come in as features too: with --neighbours, a column says that some linked page has a word or a label.
"""

import numpy as np
from scipy.sparse import csr_array

from sidecat.model.trained.rules import Rules
from sidecat.model.trained.scorers import Array
from sidecat.workbench.progress import track

_MOST_CONDITIONS, _MOST_RULES_A_CLASS = 8, 100
# A rule is pruned and judged as if it also held for this many documents of other classes.
_DOUBT = 2
_MOST_FAILURES = 3

Rule = dict[int, int]


def foil(features: csr_array, classes: Array) -> Rules:
    """Rules are learnt for each class against the rest, then sorted by how often they are right."""
    present, sizes = csr_array(features > 0), np.bincount(classes)
    # What a single document has is no ground for a rule.
    columns = np.flatnonzero(np.bincount(present.indices, minlength=present.shape[1]) >= 2)
    learner = _RuleLearner(present[:, columns])
    # Of two classes, the larger is what is left.
    wanted = [] if not len(columns) else [int(sizes.argmin())] if len(sizes) == 2 else list(range(len(sizes)))
    found = [rule for one in track(wanted, "Learning rules") for rule in learner.rules(classes == one)]
    rules = [rule for _, rule in sorted(found, key=lambda each: -each[0])] + [{}]

    signs = np.array([sign for rule in rules for sign in rule.values()], np.float32)
    places = columns[[column for rule in rules for column in rule]]
    conditions = csr_array((signs, places, np.cumsum([0, *map(len, rules)])), shape=(len(rules), features.shape[1]))
    holds = Rules(conditions, sizes[None]).holding(features)
    holds[:, -1] = ~holds[:, :-1].any(1)
    return Rules(conditions, np.column_stack([holds[classes == one].sum(0) for one in range(len(sizes))]))


class _RuleLearner:
    def __init__(self, present: csr_array) -> None:
        self._present, self._by_column = present, present.tocsc()
        self._totals = np.diff(self._by_column.indptr)

    def _counts(self, rows: Array) -> Array:
        """How many of these documents have each feature. It reads the smaller part of the corpus."""
        if 2 * rows.sum() > len(rows):
            return np.asarray(self._totals - self._counts(~rows))
        return np.bincount(self._present[np.flatnonzero(rows)].indices, minlength=len(self._totals))

    def _having(self, column: int) -> Array:
        having, (start, end) = np.zeros(self._present.shape[0], bool), self._by_column.indptr[column : column + 2]
        having[self._by_column.indices[start:end]] = True
        return having

    def rules(self, is_in: Array) -> list[tuple[float, Rule]]:
        """Each with its estimated precision. A rule covers some documents, and the next is grown on the others."""
        found: list[tuple[float, Rule]] = []
        left, failures = is_in.copy(), 0
        with_it, against = self._counts(left), self._counts(~is_in)
        while left.any() and len(found) < _MOST_RULES_A_CLASS and failures < _MOST_FAILURES:
            precision, rule, holds = self._grow(left, ~is_in, with_it, against)
            if precision >= 0.5 and rule:
                right = (holds & is_in).sum()
                found.append((right / (holds.sum() + _DOUBT), rule))
            else:
                failures += 1
            with_it = with_it - self._counts(left & holds)
            left &= ~holds
        return found

    def _grow(self, positive: Array, negative: Array, with_it: Array, against: Array) -> tuple[float, Rule, Array]:
        """Adds the condition with the highest gain until no negative is left, then goes back to the best stage.

        `with_it` and `against` are the counts of the positive documents and of the negative.
        """
        holds, rule = np.ones(len(positive), bool), Rule()
        stages = [(0.0, Rule(), holds)]
        while len(rule) < _MOST_CONDITIONS and (wrong := (negative & holds).sum()):
            if rule:
                with_it, against = self._counts(positive & holds), self._counts(negative & holds)
            right, seen = (positive & holds).sum(), np.flatnonzero((with_it > 0) | (against > 0))
            with_it, against = with_it[seen], against[seen]
            # A rule starts with something that a document has. After that, lacking a feature is a condition too.
            kept, missed = np.r_[with_it, (right - with_it) * bool(rule)], np.r_[against, wrong - against]
            options = np.flatnonzero(kept * (right + wrong) > right * (kept + missed))
            if not len(options):
                break
            kept, missed = kept[options], missed[options]
            gains = kept * np.log(kept / (kept + missed) * (right + wrong) / right)
            is_negated, place = divmod(int(options[gains.argmax()]), len(seen))
            column = int(seen[place])
            rule = rule | {column: -1 if is_negated else 1}
            holds = holds & (self._having(column) != is_negated)
            stages.append(((positive & holds).sum() / (((positive | negative) & holds).sum() + _DOUBT), rule, holds))
        return max(stages, key=lambda stage: stage[0])
