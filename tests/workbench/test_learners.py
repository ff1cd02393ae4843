"""One battery of checks for every learner, and the parts in combination."""

from contextlib import suppress
from unittest import SkipTest

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import GridSearchCV
from sklearn.naive_bayes import ComplementNB
from sklearn.preprocessing import normalize
from sklearn.utils.estimator_checks import estimator_checks_generator

from sidecat.errors import SidecatError
from sidecat.model.trained.terms import Analysis
from sidecat.workbench import Html, Learner, TextClassifier
from sidecat.workbench.choosing import completed, usual_depth
from sidecat.workbench.recipe import HIERARCHIES, LEARNERS, REDUCTIONS, Recipe
from sidecat.workbench.selection import MEASURES
from tests.workbench.samples import WORDS, documents

TRAINING, UNSEEN = documents(), documents(8, seed=1)
ODD_TEXTS = ["", " ", "unheardof", "\0\ud800", "😀" * 50, Html(""), Html("<p"), "engine " * 5000]


def passes_the_battery(classifier, folder, least=0.85):
    texts, labels = UNSEEN
    fitted = clone(classifier).fit(*TRAINING)
    assert fitted.score(texts, labels) >= least
    probabilities = fitted.predict_proba(texts + ODD_TEXTS)
    assert probabilities.shape == (len(texts + ODD_TEXTS), len(fitted.classes_))
    assert ((probabilities >= 0) & (probabilities <= 1)).all()
    assert fitted.other or np.allclose(probabilities.sum(1), 1, atol=1e-4)
    assert fitted.predict_labels(texts[:1]) == fitted.predict_labels(texts)[:1], "a batch must not change an answer"
    assert fitted.predict([]).shape == (0,)

    fitted.save(folder / "one")
    assert (TextClassifier.load(folder / "one").predict_proba(texts + ODD_TEXTS) == probabilities).all()
    clone(classifier).fit(*TRAINING).save(folder / "two")
    assert (folder / "one").read_bytes() == (folder / "two").read_bytes(), "the same seed must give the same file"


@pytest.mark.parametrize("learner", LEARNERS)
class TestEveryLearner:
    @pytest.mark.parametrize("reduction", [None, *REDUCTIONS])
    def test_with_each_reduction(self, learner, reduction, tmp_path):
        passes_the_battery(TextClassifier(learner=learner, reduction=reduction), tmp_path, least=0.7)

    def test_with_every_kind_of_part_at_once(self, learner, tmp_path):
        parts = {"representation": "m-norm-logtf-words2-lsi8", "selection": "ig", "features": 40}
        passes_the_battery(TextClassifier(learner=learner, hierarchy="best-first", **parts), tmp_path, least=0.7)

    def test_on_one_document_a_class(self, learner):
        fitted = TextClassifier(learner=learner, hierarchy="greedy").fit(list(WORDS.values()), list(WORDS))
        assert set(fitted.predict(UNSEEN[0])) <= set(WORDS)

    def test_on_several_labels_a_document(self, learner):
        texts, labels = TRAINING
        pairs = [(f"{texts[at]} {texts[at + 2]}", [labels[at], labels[at + 2]]) for at in range(0, 100, 5)]
        fitted = TextClassifier(learner=learner).fit(*zip(*pairs, *zip(texts, labels, strict=True), strict=True))
        both = {"Nature/Cats", "Machines/Cars"}
        (found,) = fitted.predict_labels([pairs[0][0]])
        assert set(found) <= both
        assert len(found) == (1 if learner == "shrinkage" else 2)

    def test_scikit_learns_own_checks(self, learner):
        checks = list(estimator_checks_generator(Learner(learner)))
        assert len(checks) > 40
        for estimator, check in checks:
            with suppress(SkipTest):  # Some need pandas.
                check(estimator)


@pytest.mark.parametrize(
    "name", ["01", "m-tf", "m-norm-logtf", "m-norm-tfidf", "norm-chars3to5", "norm-idf-lsi", "encoder"]
)
def test_every_representation(name):
    assert TextClassifier(representation=name, learner="mnb").fit(*TRAINING).score(*UNSEEN) >= 0.85


@pytest.mark.parametrize("selection", MEASURES)
def test_validation_chooses_the_cut_off(selection):
    fitted = TextClassifier(selection=selection, learner="svm").fit(*TRAINING)
    assert fitted.score(*UNSEEN) >= 0.85
    # With the blankets' best 30, one of the few held-out documents here goes wrong, so all are kept.
    if selection not in ("frequency", "markov-blanket"):
        assert len(fitted.classifier_.tree.branches[0].scorer.columns) <= 30


def test_each_node_has_its_own_features():
    fitted = TextClassifier(learner="mnb", hierarchy="greedy", selection="chi", features=8).fit(*TRAINING).classifier_
    terms, branches = np.array(fitted.representation.terms), fitted.tree.branches
    (nature,) = (branch.scorer for branch in branches if branch.topic == fitted.tree.topics.index("Nature"))
    kept = set(terms[nature.columns[nature.inner.columns]])
    assert len(kept) == 8
    assert not kept & {"habitat", "speci", "engin"}, "what both subtopics have, or neither, tells nothing there"


@pytest.mark.parametrize("hierarchy", HIERARCHIES)
def test_stopping_at_an_inner_node(hierarchy):
    fitted = TextClassifier(learner="mnb", hierarchy=hierarchy, stop_below=0.8).fit(*TRAINING)
    assert list(fitted.predict(["habitat species habitat species", "leopard cubs prey"])) == ["Nature", "Nature/Cats"]
    texts, labels = TRAINING
    general = TextClassifier(learner="svm", hierarchy=hierarchy).fit(
        texts + ["wildlife ecology"] * 9, labels + ["Nature"] * 9
    )
    assert list(general.predict(["ecology", "leopard cubs"])) == ["Nature", "Nature/Cats"]


def test_cats_is_a_binary_complement_naive_bayes_for_each_topic():
    texts, labels = TRAINING
    unseen = [*UNSEEN[0], "leopard cubs prey nest football coach", "unheardof"]

    def accepts(topic):
        rows = [at for at, label in enumerate(labels) if label.startswith(topic.rpartition("/")[0])]
        counter = CountVectorizer(analyzer=Analysis(stem=True).terms)
        features = normalize(counter.fit_transform([texts[at] for at in rows]))
        is_in = np.array([labels[at].startswith(topic) for at in rows], int)
        weights = (np.bincount(is_in).max() / np.bincount(is_in))[is_in]
        return ComplementNB().fit(features, is_in, weights).predict(normalize(counter.transform(unseen)))

    says = {topic: accepts(topic) for topic in ["Nature", "Machines", *WORDS]}
    found = TextClassifier("cats").fit(texts, labels).predict_labels(unseen)
    for at, paths in enumerate(found):
        taken = {topic for topic in says if says[topic][at] and says[topic.split("/")[0]][at]}
        assert {step for path in paths for step in (path, path.split("/")[0])} == taken
    assert (set(found[-2]), found[-1]) == ({"Nature/Cats", "Sport"}, ())


def test_the_default_passes_the_battery(tmp_path):
    passes_the_battery(TextClassifier(), tmp_path, least=0.95)


def test_the_default_suits_itself_to_the_corpus():
    def chosen(text, count=100, labels=(("a",), ("b",))):
        return completed(Recipe(), [text] * count, labels)

    english, german = (
        "Owls hunt at night in the woods",
        "Die Eulen jagen nachts im Wald und schlafen am Tag in den Bäumen",
    )
    assert chosen(english).representation.endswith("encoder")
    assert "tags" in chosen(Html(f"<p>{english}")).representation
    assert {"m", "encoder"} & set(chosen(german).representation.split("-")) == {"encoder"}
    assert "encoder" not in chosen("Οι κουκουβάγιες κυνηγούν τη νύχτα στο δάσος").representation
    assert chosen(english * 100, 1_000_000).learner == "cnb"
    directory = [(f"{top}/{middle}/{low}",) for top in range(10) for middle in range(20) for low in range(20)]
    assert (chosen(english, labels=directory).hierarchy, usual_depth(directory)) == ("best-first", 2)


def test_it_works_under_scikit_learns_search_with_numbers_as_labels():
    numbers = [list(WORDS).index(label) * 5 for label in TRAINING[1]]
    search = GridSearchCV(TextClassifier(), {"learner": ["cnb", "svm"]}, cv=2, scoring="f1_macro").fit(
        TRAINING[0], numbers
    )
    assert search.best_score_ > 0.9
    assert search.classes_.tolist() == [0, 5, 10, 15, 20]


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"learner": "forest"}, "no learner called “forest”. Choose from"),
        ({"representation": "m-tf-logtf"}, "clashing part, “logtf”"),
        ({"features": 10}, "needs --selection"),
        ({"recipe": "cats", "reduction": "ecoc"}, "yes or no"),
        ({"depth": 1, "learner": "svm"}, "only “a”"),
        ({"learner": "svm"}, "no words"),
    ],
)
def test_a_bad_recipe_or_corpus_is_named(parts, cause):
    with pytest.raises(SidecatError, match=cause):
        TextClassifier(**parts).fit(["the", "12"], ["a/x", "a/y"])
