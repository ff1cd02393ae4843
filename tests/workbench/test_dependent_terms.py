"""Rules, dependent terms, blankets and clusters, each on a case where its plain rival must fail."""

import random

import numpy as np
import pytest
from scipy.sparse import csr_array
from sklearn.metrics import mutual_info_score

from sidecat.errors import SidecatError
from sidecat.workbench import Learner, TextClassifier
from sidecat.workbench.bayes_net import conditional_information
from sidecat.workbench.recipe import REDUCTIONS
from sidecat.workbench.selection import ranked
from sidecat.workbench.term_clusters import term_clusters
from tests.workbench.samples import FILLER, documents
from tests.workbench.test_learners import passes_the_battery

COINS = np.random.default_rng(0).integers(0, 2, (400, 6))


def test_a_bayesian_network_learns_what_only_two_terms_together_tell():
    differ = COINS[:, 0] ^ COINS[:, 1]
    assert Learner("bnb").fit(COINS, differ).score(COINS, differ) < 0.65
    assert Learner("bayes-net1").fit(COINS, differ).score(COINS, differ) == 1
    assert Learner("bayes-net3").fit(COINS, differ).scorer_.parents.shape == (6, 3)
    by_definition = sum(
        (differ == one).mean() * mutual_info_score(*COINS[differ == one][:, [0, 2]].T) for one in (0, 1)
    )
    assert conditional_information(csr_array(COINS), differ)[0, 2] == pytest.approx(by_definition)


def test_a_copy_has_a_markov_blanket():
    classes = np.where(COINS[:, 0], 2, COINS[:, 1])
    features = csr_array(COINS[:, [2, 0, 0, 1, 3]])
    assert set(ranked("ig", features, classes)[:2]) == {1, 2}
    assert ranked("markov-blanket", features, classes)[:2].tolist() == [1, 3]


def test_terms_cluster_by_their_classes_even_if_they_never_meet():
    classes, features = np.arange(60) % 3, np.eye(6)[np.arange(60) % 6]
    cluster_of = term_clusters(csr_array(features), classes, 3, seed=0).toarray().argmax(1)
    assert (cluster_of[:3] == cluster_of[3:]).all()
    assert len(set(cluster_of)) == 3


@pytest.mark.parametrize("learner", ["mnb", "blend", "foil"])
def test_clusters_pass_the_battery(learner, tmp_path):
    parts = {"representation": "m-norm-tf-clusters12", "selection": "markov-blanket", "features": 50}
    passes_the_battery(TextClassifier(learner=learner, hierarchy="greedy", **parts), tmp_path, least=0.8)


def test_clusters_and_lsi_exclude_each_other():
    with pytest.raises(SidecatError, match="both lsi and clusters"):
        TextClassifier(representation="lsi-clusters").fit(*documents())


def test_foil_finds_the_rule_and_names_it(run, ask, tmp_path):
    chance = random.Random(0)
    texts = [chance.sample(["jaguar", "engine", "forest", "river", *FILLER[:3]], 3) for _ in range(300)]
    labels = ["cat" if "jaguar" in words and "engine" not in words else "rest" for words in texts]
    TextClassifier(learner="foil").fit(list(map(" ".join, texts)), labels).save(model := tmp_path / "m")
    rule = f"cat if it has “jaguar”, and lacks “engin” ({labels.count('cat')} of {labels.count('cat')})"
    assert run("rules", model).stdout.splitlines()[2] == rule
    assert f"by the rule: {rule}" in run("classify", "--model", model, "--explain", "a jaguar").stdout
    (answer,) = ask("classify", "--model", model, "--explain", "a jaguar engine")
    assert answer["rules"][0].startswith("rest if no rule holds")
    TextClassifier(learner="foil", representation="clusters9").fit(list(map(" ".join, texts)), labels).save(model)
    assert "lacks all of “engine”" in run("rules", model).stdout


@pytest.mark.parametrize(
    "parts",
    [
        *({"reduction": reduction, "hierarchy": "greedy"} for reduction in REDUCTIONS),
        {"representation": "tf-clusters9", "selection": "chi", "features": 40},
        {"representation": "norm-tf-lsi8"},
    ],
)
def test_rules_are_named_under_other_parts(parts, ask, tmp_path):
    TextClassifier(learner="foil", **parts).fit(*documents()).save(model := tmp_path / "m")
    (answer,) = ask("classify", "--model", model, "--explain", "touchdown quarterback coach season roster playoffs")
    assert "Sport" in answer["rules"][0].partition(" if ")[0]
    assert "Sport" in {topic for rules in ask("rules", model) for rule in rules for topic in rule["topics"]}


def test_a_model_without_rules_says_so(run, cats_model):
    with pytest.raises(SidecatError, match="has no rules"):
        run("rules", cats_model)
