"""the shipped model beside other classifiers trained on the same data"""

import csv
import lzma
import re
import sys
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.measuring import print_table, read_pages, request_for
from sidecat.app import App
from sidecat.jobs import finish
from sidecat.model.text import result_text
from tests.rig.user import REPOSITORY

Page = dict[str, Any]
# The likeliest subtopic for each result of a page.
Classifier = Callable[[Page], list[str]]

# SearchSnippets' classes, and the top-level topics under which this taxonomy keeps each one's subjects.
_SNIPPET_TOPICS = {
    "business": ["Business"],
    "computers": ["Computers"],
    "culture-arts-entertainment": ["Arts"],
    "education-science": ["Science", "Reference"],
    "engineering": ["Science", "Business", "Recreation"],
    "health": ["Health"],
    "politics-society": ["Society"],
    "sports": ["Sports"],
}


def _texts(page: Page) -> list[str]:
    return [result_text(result["title"], result["snippet"] or "", result["url"] or "") for result in page["results"]]


def _training_data(data: Path) -> tuple[list[str], list[str]]:
    sys.path.insert(0, str(REPOSITORY / "models"))
    from recipe.rows import real_rows, written_rows

    rows = [row for row in written_rows() + real_rows(data, seed=0) if "/" in row.topic]
    return [row.text for row in rows], [row.topic for row in rows]


def _cats(texts: list[str], topics: list[str]) -> Classifier:
    """Stemmed, normalised term frequencies and Complement Naive Bayes, from the top of the tree down."""
    from nltk.stem import PorterStemmer
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, TfidfVectorizer
    from sklearn.naive_bayes import ComplementNB

    stem = cache(PorterStemmer().stem)
    vectoriser = TfidfVectorizer(
        use_idf=False,
        analyzer=lambda text: [stem(w) for w in re.findall(r"\w\w+", text.lower()) if w not in ENGLISH_STOP_WORDS],
    )
    matrix, subtopics = vectoriser.fit_transform(texts), np.array(topics)
    tops = np.array([topic.split("/")[0] for topic in topics])
    root = ComplementNB().fit(matrix, tops)
    below = {top: ComplementNB().fit(matrix[tops == top], subtopics[tops == top]) for top in root.classes_}

    def classify(page: Page) -> list[str]:
        rows = vectoriser.transform(_texts(page))
        return [below[top].predict(row)[0] for top, row in zip(root.predict(rows), rows, strict=True)]

    return classify


def _svm(texts: list[str], topics: list[str]) -> Classifier:
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline
    from sklearn.svm import LinearSVC

    svm = make_pipeline(TfidfVectorizer(sublinear_tf=True), LinearSVC(C=0.3, random_state=0)).fit(texts, topics)
    return lambda page: list(svm.predict(_texts(page)))


def _fasttext(texts: list[str], topics: list[str]) -> Classifier:
    import fasttext

    def words(text: str) -> str:
        return " ".join(re.findall(r"\w+", text.lower()))

    names = sorted(set(topics))
    with tempfile.TemporaryDirectory() as folder:
        order = np.random.default_rng(0).permutation(len(texts))
        lines = (f"__label__{names.index(topics[row])} {words(texts[row])}\n" for row in order)
        Path(folder, "train.txt").write_text("".join(lines), "utf-8")
        model = fasttext.train_supervised(f"{folder}/train.txt", epoch=20, lr=0.7, wordNgrams=2, thread=2, verbose=0)
    return lambda page: [names[int(found[0][9:])] for found in model.predict(list(map(words, _texts(page))))[0]]


def _shipped(folder: str) -> Classifier:
    app = App(Path(folder))
    return lambda page: [result.best.path for result in finish(app.sort(request_for(page))).results]


def _with_interval(right: list[int], cases: list[int]) -> str:
    """Results on one page go right or wrong together, so whole pages are resampled."""
    picks = np.random.default_rng(0).integers(len(cases), size=(2000, len(cases)))
    low, high = np.percentile(np.array(right)[picks].sum(1) / np.array(cases)[picks].sum(1), [2.5, 97.5])
    return f"{sum(right) / sum(cases):.3f} ({low:.3f}–{high:.3f})"


def _accuracy(classify: Classifier, pages: list[Page]) -> tuple[str, str]:
    """At the top level, and of subtopics."""
    tops, subtopics, cases = [], [], []
    for page in pages:
        pairs = [
            (best, r["accepted"]) for best, r in zip(classify(page), page["results"], strict=True) if r["accepted"]
        ]
        tops.append(sum(best.split("/")[0] in [path.split("/")[0] for path in accepted] for best, accepted in pairs))
        subtopics.append(sum(best in accepted for best, accepted in pairs))
        cases.append(len(pairs))
    return _with_interval(tops, cases), _with_interval(subtopics, cases)


def _search_snippets(data: Path) -> list[Page]:
    """Each snippet is a page of its own, so no classifier gets help from its neighbours."""
    with lzma.open(data / "corpora/search-snippets/test.tsv.xz", "rt", encoding="utf-8") as lines:
        rows = list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))
    results = (
        {"title": "", "snippet": row["text"], "url": None, "accepted": _SNIPPET_TOPICS[row["label"]]} for row in rows
    )
    return [{"query": None, "results": [result]} for result in results]


def run(data: Path) -> None:
    pages, snippets = read_pages(data / "topics/pages.jsonl"), _search_snippets(data)
    texts, topics = _training_data(data)
    print(f"The peers train on {len(texts):,} texts.\n", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        makers: dict[str, Callable[[], Classifier]] = {
            "CatS recipe": lambda: _cats(texts, topics),
            "fastText": lambda: _fasttext(texts, topics),
            "tf-idf SVM": lambda: _svm(texts, topics),
            "Sidecat": lambda: _shipped(folder),
        }
        print_table(
            ["classifier", "top level", "subtopic", "SearchSnippets, top level"],
            ([name, *_accuracy(made := make(), pages), _accuracy(made, snippets)[0]] for name, make in makers.items()),
        )
