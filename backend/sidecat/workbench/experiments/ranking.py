"""The corrected resampled t-test, and wins minus losses (thesis 2.2.1 and 5.1.4)."""

from dataclasses import dataclass

import numpy as np
from scipy import stats

from sidecat.model.trained.scorers import Array
from sidecat.workbench.experiments.running import Results
from sidecat.workbench.metrics import MEASURES


def corrected_t_test(differences: Array, test_to_training: float) -> tuple[Array, Array]:
    """Nadeau and Bengio's t, and its two-sided p. The last axis has a difference of scores for each fold.

    The folds share their training documents, so the variance of the mean is more than 1/n of theirs.
    """
    count = differences.shape[-1]
    error = np.sqrt((1 / count + test_to_training) * differences.var(-1, ddof=1))
    t = differences.mean(-1) / np.maximum(error, 1e-12)
    return t, 2 * stats.t.sf(abs(t), count - 1)


def victories(scores: Array, test_to_training: float, significance: float) -> Array:
    """From settings × folds: for each pair, 1 where the first is significantly better, -1 where worse, else 0."""
    tests = (corrected_t_test(own - scores, test_to_training) for own in scores)
    return np.array([np.sign(t) * (p < significance) for t, p in tests], np.int8)


@dataclass
class Ranking:
    """Each array is datasets × settings × measures."""

    means: Array
    # Against every other setting.
    wins: Array
    losses: Array
    # Wins minus losses against the settings that differ only in their feature selection, as in Table 5.2.
    in_family: Array

    def order(self, measure: str, in_family: bool = False) -> list[int]:
        """Settings, best first: by wins minus losses over all datasets, and then by the mean."""
        at = MEASURES.index(measure)
        net = self.in_family if in_family else self.wins - self.losses
        order: list[int] = np.lexsort((-self.means[:, :, at].mean(0), -net[:, :, at].sum(0))).tolist()
        return order


def rank(results: Results) -> Ranking:
    families = np.array([setting.family for setting in results.settings])
    related = families[:, None] == families
    wins, losses, in_family = (np.zeros((len(results.scores), len(families), len(MEASURES)), int) for _ in range(3))
    for number, (dataset, scores) in enumerate(zip(results.datasets, results.scores, strict=True)):
        for at in range(len(MEASURES)):
            won = victories(scores[:, :, at], dataset.test_to_training, results.grid.significance)
            wins[number, :, at], losses[number, :, at] = (won > 0).sum(1), (won < 0).sum(1)
            in_family[number, :, at] = (won * related).sum(1)
    return Ranking(np.array([scores.mean(1) for scores in results.scores]), wins, losses, in_family)
