"""The CatS recipe written plainly with nltk and scikit-learn, to compare with. As a script, it classifies a stream."""

import json
import re
import sys
import unicodedata
from itertools import islice
from typing import Any

import joblib
import numpy as np
from nltk.stem.porter import PorterStemmer
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.multiclass import OneVsRestClassifier
from sklearn.naive_bayes import ComplementNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MultiLabelBinarizer

from sidecat.model.words import STOP_WORDS

_STEMMER = PorterStemmer(PorterStemmer.MARTIN_EXTENSIONS)
_STOP_WORDS = {piece for word in STOP_WORDS for piece in word.split("'")}


def stems(text: str) -> list[str]:
    words = re.findall(r"[^\W\d_]{2,}", unicodedata.normalize("NFKC", text).lower())
    return [_STEMMER.stem(word) for word in words if word not in _STOP_WORDS and len(word) <= 40]


class EvenComplementNB(ComplementNB):  # type: ignore[misc]
    def fit(self, X: Any, y: Any) -> Any:
        sizes = np.bincount(y)
        return super().fit(X, y, sample_weight=(sizes.max() / sizes)[y])


def train(texts: list[str], paths: list[str]) -> Any:
    """The levels share one vectoriser, so that a text is stemmed only once."""
    vectoriser = make_pipeline(TfidfVectorizer(analyzer=stems, use_idf=False))
    features, nodes = vectoriser.fit_transform(texts), {}
    for parent in ["", *{path.split("/")[0] for path in paths if "/" in path}]:
        rows = [row for row, path in enumerate(paths) if parent in ("", path.split("/")[0])]
        columns = np.unique(features[rows].indices)
        names = MultiLabelBinarizer()
        belongs = names.fit_transform([paths[row].split("/")[bool(parent) :][:1] for row in rows])
        nodes[parent] = columns, names, OneVsRestClassifier(EvenComplementNB()).fit(features[rows][:, columns], belongs)
    return vectoriser, nodes


def classify(model: Any, texts: list[str]) -> list[list[str]]:
    vectoriser, nodes = model
    features = vectoriser.transform(texts)

    def accepted(parent: str, rows: list[int]) -> Any:
        if parent not in nodes or not rows:
            return [()] * len(rows)
        columns, names, classifier = nodes[parent]
        return names.inverse_transform(classifier.predict(features[rows][:, columns]))

    tops = accepted("", list(range(len(texts))))
    labels: list[list[str]] = [[] for _ in texts]
    for top in nodes[""][1].classes_:
        rows = [row for row, found in enumerate(tops) if top in found]
        for row, below in zip(rows, accepted(top, rows), strict=True):
            labels[row] += [f"{top}/{name}" for name in below] or [top]
    return labels


if __name__ == "__main__":
    loaded = joblib.load(sys.argv[1])
    while batch := list(islice(sys.stdin, 5000)):
        print("\n".join(map(json.dumps, classify(loaded, batch))))
