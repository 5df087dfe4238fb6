"""`evaluate coding`."""

import random

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lncgraph.analytics.evaluation import coding
from lncgraph.analytics.hierarchy import Hierarchy
from lncgraph.analytics.training_genes import TrainingGenes
from lncgraph.errors import InputError

ATLAS = "Demo atlas A"


def genes(positives):
    rows = np.arange(8 * positives)
    return TrainingGenes(rows < positives, rows >= 2 * positives)


@given(st.integers(50, 200), st.integers(0, 10_000))
def test_no_gene_is_on_both_sides_of_a_split(positives, seed):
    given = genes(positives)
    split = coding.split_genes(given, "gout", seed)
    assert len({*split.train, *split.test}) == len(split.train) + len(split.test) == 6 * positives
    assert len(split.test_negative) == 5 * len(split.test_positive) == 5 * round(positives / 5)
    for rows, labels in ((split.train, split.train_labels), (split.test, split.test_labels)):
        assert (given.positive[rows] == labels).all()
        assert (given.negative[rows] != labels).all()


def test_the_leaky_split_copies_as_many_genes_as_pythons_shuffle_of_an_array():
    rows = np.arange(5000)[:, None]
    random.Random(0).shuffle(rows)
    split = coding.split_genes(genes(5000), "gout", 0, leaky=True)
    seen = np.isin(split.test_positive, split.train_positive).mean()
    assert seen == pytest.approx(np.isin(rows[:1000], rows[1000:]).mean(), abs=0.05)


def test_noise_gets_chance_on_the_clean_split_and_far_more_on_the_leaky_one():
    def auc(leaky):
        split = coding.split_genes(genes(400), "gout", 0, leaky=leaky)
        scores = coding.forest_scores(np.zeros((3200, 10), np.float32), split, "noise", "gout", 0, False)
        return coding.tally(scores, split, "noise").values()["auc"]

    assert auc(leaky=False) == pytest.approx(0.5, abs=0.08)
    assert auc(leaky=True) > 0.85


@pytest.mark.parametrize("baseline", ["popularity", "ontology"])
def test_a_baseline_cannot_see_the_disease_under_test(baseline):
    ontology = Hierarchy({"nsclc": ["lung"], "lung": ["cancer"], "skin": ["cancer"]})
    levels = pd.DataFrame(1.0, index=list("abc"), columns=["x", "y"])
    evidence = pd.DataFrame({"gene": list("aaab"), "disease": ["lung", "nsclc", "cancer", "skin"]})
    none = np.array([], int)
    split = coding.Split(none, none, np.array([0]), np.array([1, 2]))
    a, b, c = coding.GeneScorer(levels, np.ones(3), evidence, ontology).scores(baseline, split, "lung")
    assert a == c < b


def test_the_planted_genes_are_found_and_cached_votes_change_nothing(demo_graph, tmp_path):
    found = demo_graph.evaluate_coding(method="all", atlas=ATLAS, plots=tmp_path)
    aucs = found.set_index("method")["auc"]
    assert aucs[["dislncrf", "cnc", "knn"]].min() > 0.9 > 0.7 > aucs[["popularity", "expression"]].max()
    assert len(list(tmp_path.glob("coding*.png"))) == 4
    each = demo_graph.evaluate_coding(atlas=ATLAS, by="disease").query("method == 'dislncrf'")
    assert each["auc"].mean() == pytest.approx(aucs["dislncrf"])
    assert "sample" not in " ".join(found.attrs["notes"])


def test_a_sample_says_so(demo_graph):
    found = demo_graph.evaluate_coding(atlas=ATLAS, sample=2, leaky=True)
    assert set(found["diseases"]) == {2}
    assert found["method"].tolist()[-2:] == ["dislncrf:leaky", "noise:leaky"]
    assert "2 of 6 on Demo atlas A. They are a seeded sample" in " ".join(found.attrs["notes"])


def test_a_method_that_starts_from_lncrnas_is_refused(demo_graph):
    with pytest.raises(InputError, match="no method for protein-coding genes"):
        demo_graph.evaluate_coding(method="dislncpri")


def test_the_published_auc_needs_the_leak(reference_graph):
    found = reference_graph.evaluate_coding(atlas="GTEx", sample=3, leaky=True).set_index("method")["auc"]
    assert 0.55 < found["dislncrf"] < 0.8
    assert found[["dislncrf:leaky", "noise:leaky"]].min() > 0.88
