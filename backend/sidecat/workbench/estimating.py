"""How accurate a model will be, by training it again without some of its documents."""

import math

import numpy as np
from msgspec import Struct
from scipy.stats import binomtest
from sklearn.model_selection import GroupKFold

from sidecat.errors import SidecatError
from sidecat.workbench.progress import track
from sidecat.workbench.training import Training

_FOLDS, _FEWEST = 5, 10
# More folds are tried until this many documents were held out.
_ENOUGH_HELD_OUT = 200
# Of a larger corpus only a sample is used, so that the estimate errs on the low side but stays quick.
_MOST_USED = 60_000


class Estimate(Struct):
    accuracy: float
    # Wilson's 95% interval.
    low: float
    high: float
    held_out: int
    # By each of the classifiers that were measured.
    learnt_from: int

    def sentence(self) -> str:
        return (
            f"Held-out estimate: accuracy {self.accuracy:.3f} (95% interval {self.low:.2f} to {self.high:.2f}), "
            f"on {self.held_out:,} documents, each unseen by a model trained on about {self.learnt_from:,} others."
        )


def held_out_estimate(training: Training) -> Estimate | None:
    """Copies of a text stay on one side. None if there are too few documents."""
    if len(np.unique(training.digests)) < _FEWEST:
        return None
    seed, right, count = training.recipe.seed, 0, 0
    random, folding = np.random.default_rng(seed), GroupKFold(_FOLDS, shuffle=True, random_state=seed)
    some = np.sort(random.permutation(len(training.texts))[:_MOST_USED])
    folds = [(some[learning], some[held]) for learning, held in folding.split(some, groups=training.digests[some])]
    for learning, held in track(folds[: math.ceil(_FOLDS * _ENOUGH_HELD_OUT / len(some))], "Estimating its accuracy"):
        if len({label for row in learning for label in training.labels[row]}) < 2:
            return None
        try:
            predicted = training.predictions(learning, held)
        except SidecatError:  # The fold has no words to learn from.
            return None
        right += sum(bool(said) and said[0] in training.labels[row] for row, said in zip(held, predicted, strict=True))
        count += len(held)
    low, high = binomtest(right, count).proportion_ci(method="wilson")
    return Estimate(round(right / count, 4), round(float(low), 4), round(float(high), 4), count, len(learning))
