"""Freund and Schapire's voted perceptron (thesis 2.2.4)."""

import numpy as np
from scipy.sparse import csr_array

from sidecat.model.trained.scorers import Array, Perceptrons


def voted_perceptron(features: csr_array, is_positive: Array, order: Array) -> Perceptrons:
    """`order` lists the rows to learn from, each as often as there are passes."""
    weights, bias = np.zeros(features.shape[1], np.float32), 0.0
    signs = np.where(is_positive, 1, -1).astype(np.float32)
    starts, mistakes = features.indptr.tolist(), []
    for step, (row, sign) in enumerate(zip(order.tolist(), signs[order].tolist(), strict=True)):
        span = slice(starts[row], starts[row + 1])
        columns, values = features.indices[span], features.data[span]
        if sign * (weights.take(columns).dot(values) + bias) <= 0:
            weights[columns] += sign * values
            bias += sign
            mistakes.append(step)
    rows = order[mistakes]
    updates = csr_array(features[rows].multiply(signs[rows, None]))
    return Perceptrons(updates, signs[rows], np.diff([*mistakes, len(order)]).astype(np.float32))
