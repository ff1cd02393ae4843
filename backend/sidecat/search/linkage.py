"""Average-link clustering that can start from groups which must stay whole.

SciPy's has no such constraint, and importing it would take a fifth of the time allowed for a cold start.
"""

import numpy as np

from sidecat.model.taxonomy import Matrix


def average_link(likeness: Matrix, least: float, settled: list[list[int]]) -> list[list[int]]:
    """Merge clusters while their mean likeness is at least `least`.

    `settled` clusters are never split. They grow, and may merge.
    """
    taken = {index for cluster in settled for index in cluster}
    clusters = [*map(list, settled), *([index] for index in range(len(likeness)) if index not in taken)]
    if len(clusters) < 2:
        return clusters
    sizes = np.array([len(cluster) for cluster in clusters], np.float32)
    order, starts = np.concatenate(clusters), (np.cumsum(sizes) - sizes).astype(int)
    totals = np.add.reduceat(np.add.reduceat(likeness[np.ix_(order, order)], starts, axis=0), starts, axis=1)
    means = totals / np.outer(sizes, sizes)
    np.fill_diagonal(means, -np.inf)
    # Follow nearest neighbours until two are each other's: such a pair merges in average linkage, whatever else does.
    for first in range(len(clusters)):
        chain = [first]
        while chain:
            last = chain[-1]
            nearest = int(means[last].argmax())
            if means[last, nearest] < least:
                chain.pop()
            elif len(chain) > 1 and means[last, chain[-2]] >= means[last, nearest] - 1e-6:
                keep, gone = sorted((chain.pop(), chain.pop()))
                total = sizes[keep] + sizes[gone]
                means[keep] = means[:, keep] = (sizes[keep] * means[keep] + sizes[gone] * means[gone]) / total
                means[gone] = means[:, gone] = -np.inf
                sizes[keep] = total
                clusters[keep], clusters[gone] = clusters[keep] + clusters[gone], []
                chain = chain or [first]
            else:
                chain.append(nearest)
    return [sorted(cluster) for cluster in clusters if cluster]
