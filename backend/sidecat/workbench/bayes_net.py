"""A Bayesian network over binary terms (lecture slides 61 to 64), built as in Sahami's k-dependence classifier."""

import numpy as np
from scipy.sparse import csr_array
from scipy.special import xlogy

from sidecat.model.trained.rules import BayesNet, states_of
from sidecat.model.trained.scorers import Array
from sidecat.workbench.selection import class_sums, ranked

# Every pair of these is weighed. The other terms have only the class as their parent.
_MOST_DEPENDENT = 1000
# A term's chance given its parents starts from its chance in the class, with the weight of this many documents.
_PRIOR_DOCUMENTS = 5
_AT_A_TIME = 5000


def conditional_information(present: csr_array, classes: Array) -> Array:
    """For every two terms, in nats: what one says about the other once the class is known."""
    found = np.zeros((present.shape[1],) * 2)
    for one in np.unique(classes):
        members = present[classes == one].astype(np.int32)
        seen, size = np.unique(members.indices), members.shape[0]
        both = (members[:, seen].T @ members[:, seen]).toarray()
        each, n_log_n = both.diagonal(), xlogy(counts := np.arange(size + 1), counts)
        only_first, alone = each[:, None] - both, n_log_n[each] + n_log_n[size - each]
        joint = n_log_n[both] + n_log_n[only_first] + n_log_n[only_first.T] + n_log_n[size - each - only_first]
        found[np.ix_(seen, seen)] += joint - alone - alone[:, None] + n_log_n[size]
    return np.asarray(found / len(classes))


def bayes_net(features: csr_array, classes: Array, most_parents: int) -> BayesNet:
    """Terms are taken in order of information gain. Each gets the earlier ones that say most about it as parents."""
    present, sizes = csr_array(features > 0), np.bincount(classes)
    dependent = ranked("ig", present, classes)[:_MOST_DEPENDENT]
    chosen = present[:, dependent]
    information = np.tril(conditional_information(chosen, classes), -1)
    best = np.argsort(-information, axis=1, kind="stable")[:, :most_parents]
    parents = np.where(np.take_along_axis(information, best, 1) > 1e-9, best, -1)

    in_class = ((class_sums(present, classes) + 1) / (sizes[:, None] + 2)).T
    seen = np.zeros((len(dependent) * (2 << parents.shape[1]), len(sizes)))
    for start in range(0, len(classes), _AT_A_TIME):
        rows = slice(start, start + _AT_A_TIME)
        sums = class_sums(states_of(chosen[rows].toarray(), parents), classes[rows])
        seen[:, : len(sums)] += sums.T
    # By term, its parents' state, its own presence, and class.
    counts = seen.reshape(len(dependent), -1, 2, len(sizes))
    counts += _PRIOR_DOCUMENTS * np.stack([1 - in_class[dependent], in_class[dependent]], axis=1)[:, None]
    tables = np.log(counts / counts.sum(2, keepdims=True)).reshape(-1, len(sizes))

    has, lacks = np.log(in_class), np.log1p(-in_class)
    has[dependent] = lacks[dependent] = 0
    weights, bias = _centred(has - lacks), _centred(np.log(sizes) + lacks.sum(0))
    return BayesNet(weights, bias, dependent, parents, _centred(tables))


def _centred(scores: Array) -> Array:
    """Only differences between classes matter, and this keeps them exact in 32 bits."""
    return np.ascontiguousarray(scores - scores.mean(-1, keepdims=True), np.float32)
