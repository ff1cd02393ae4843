"""Building linear scorers."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from sidecat.model.trained.scorers import Array, Linear, Scorer, SideBySide, margins, two_sided


def linear(weights: Array, bias: ArrayLike = 0, binary: bool = False) -> Linear:
    """From a row of weights for each class. Only differences matter, and centring keeps them exact in 32 bits."""
    biases = np.broadcast_to(bias, len(weights))
    centred = np.ascontiguousarray((weights - weights.mean(0)).T, np.float32)
    return Linear(centred, (biases - biases.mean()).astype(np.float32), binary)


def linear_of(fitted: Any) -> Linear:
    """From a scikit-learn linear model, which keeps one row of weights for two classes."""
    weights, bias = np.atleast_2d(fitted.coef_), np.ravel(fitted.intercept_)
    if len(weights) == 1:
        return Linear(two_sided(weights[0]), two_sided(bias[0]))
    return Linear(np.ascontiguousarray(weights.T, np.float32), bias.astype(np.float32))


def constant(width: int, scores: ArrayLike) -> Linear:
    bias = np.asarray(scores, np.float32)
    return Linear(np.zeros((width, len(bias)), np.float32), bias)


def side_by_side(parts: list[Scorer]) -> Scorer:
    """The margins of two-class scorers. Linear ones become one matrix, which is many times quicker to apply."""
    linears = [part for part in parts if isinstance(part, Linear)]
    if len(linears) < len(parts):
        return SideBySide(parts)
    weights = np.column_stack([margins(part.weights) for part in linears])
    return Linear(weights, margins(np.array([part.bias for part in linears])), any(part.binary for part in linears))
