"""The measures and their intervals, against scikit-learn and textbook values."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from lncgraph.analytics.evaluation.classification import Tally
from lncgraph.analytics.evaluation.metrics import mean_measures, measures_of, summary_table
from lncgraph.analytics.hierarchy import Hierarchy
from lncgraph.cli.common import Format
from lncgraph.cli.evaluate_options import show_measures

seeds = st.integers(0, 10_000)


def examples(seed):
    """Return scores with ties and gaps, and labels of both kinds."""
    random = np.random.default_rng(seed)
    positive = np.append([True, False], random.random(random.integers(40)) < 0.4)
    scores = random.integers(0, 9, len(positive)) / 10 + 0.2 * positive
    return np.where(random.random(len(scores)) < 0.1, np.nan, scores), positive


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.UndefinedMetricWarning")
@given(seeds, st.sampled_from([1, 0.1]))
def test_a_resample_is_measured_as_scikit_learn_does(seed, negative_weight):
    scores, positive = examples(seed)
    clusters = np.arange(len(scores)) // 2
    drawn = np.random.default_rng(seed).integers(1, 4, clusters.max() + 1).astype(float)
    found = Tally(scores, positive, clusters, 0.5, negative_weight).measures(drawn[None])

    weights = {"sample_weight": drawn[clusters] * np.where(positive, 1, negative_weight)}
    filled, called = np.nan_to_num(scores, nan=-1), scores > 0.5
    expected = {
        "sensitivity": metrics.recall_score(positive, called, **weights),
        "specificity": metrics.recall_score(~positive, ~called, **weights),
        "auc": metrics.roc_auc_score(positive, filled, **weights),
        "mcc": metrics.matthews_corrcoef(positive, called, **weights),
        "precision": metrics.precision_score(positive, called, zero_division=np.nan, **weights),
        "auprc": metrics.average_precision_score(positive, filled, **weights),
    }
    assert {name: value for name, [value] in found.items()} == pytest.approx(expected, nan_ok=True, abs=1e-7)


@given(seeds)
def test_the_curve_encloses_the_auc(seed):
    scores, positive = examples(seed)
    tally = Tally(scores, positive, np.arange(len(scores)))
    assert metrics.auc(*tally.roc()) == pytest.approx(tally.values()["auc"])


@given(seeds)
def test_without_a_threshold_as_many_are_called_as_are_positive(seed):
    scores, positive = examples(seed)
    found = Tally(scores, positive, np.arange(len(scores))).values()
    assert found["precision"] == pytest.approx(found["sensitivity"])


def test_a_constant_score_gets_chance_whatever_the_order():
    positive = np.arange(70) < 7
    found = Tally(np.zeros(70), positive, np.arange(70), negative_weight=1 / 9).values()
    assert found.pop("mcc") == 0
    assert found == pytest.approx(dict.fromkeys(found, 0.5))


def test_an_interval_is_as_wide_as_the_clusters_warrant():
    values = pd.DataFrame({"x": np.random.default_rng(0).normal(size=400)})
    copies = values.loc[values.index.repeat(5)]
    for row in (mean_measures(values, values.index, 0), mean_measures(copies, copies.index, 0)):
        assert row["x"] == pytest.approx(values["x"].mean())
        assert row["x_high"] - row["x_low"] == pytest.approx(2 * 1.96 * values["x"].sem(), rel=0.1)


def test_one_cluster_has_no_interval():
    row = mean_measures(pd.DataFrame({"x": [1.0, np.nan, 3.0]}), np.zeros(3), 0)
    assert row == pytest.approx({"x": 2, "x_low": np.nan, "x_high": np.nan}, nan_ok=True)


def test_rows_split_into_cancers_and_others():
    ontology = Hierarchy({"glioma": ["DOID:162"]})
    items = pd.DataFrame({"method": "m", "disease": ["gout", "glioma", "DOID:162"], "auc": [0.1, 0.6, 0.8]})

    def measure(part):
        return mean_measures(part[["auc"]], part["disease"], 0)

    table = summary_table(items, measure, "group", ontology, pd.Series(dtype="str"))
    assert table.set_index("group")["auc"].to_dict() == pytest.approx({"cancer": 0.7, "other": 0.1})
    assert measures_of(table) == ["auc"]


def test_people_see_an_interval_beside_its_measure(capsys):
    rows = {"auc": [0.75, 0.5, np.nan], "auc_low": [0.7, np.nan, np.nan], "auc_high": [0.8, np.nan, np.nan]}
    show_measures(pd.DataFrame({"method": list("abc"), **rows}), Format.table)
    assert capsys.readouterr().out.splitlines()[2:] == ["a       0.750 (0.70, 0.80)", "b       0.500", "c"]
