"""Training and measuring classifiers on one's own taxonomy. docs/python-api.md shows how."""

from sidecat.model.trained.neighbours import WebPage
from sidecat.model.trained.terms import Html
from sidecat.workbench.corpora import Corpus, Layout, read_corpus
from sidecat.workbench.estimator import TextClassifier
from sidecat.workbench.learners import Learner
from sidecat.workbench.metrics import Evaluation

__all__ = ["Corpus", "Evaluation", "Html", "Layout", "Learner", "TextClassifier", "WebPage", "read_corpus"]
