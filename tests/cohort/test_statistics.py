import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from statsmodels.duration.survfunc import SurvfuncRight

from lncgraph.analytics import cox
from lncgraph.analytics.differential import adjust, compare_groups
from lncgraph.analytics.survival import kaplan_meier, median_split_curves, survival_table, with_validation

seeds = st.integers(0, 10_000)


def outcomes(rng, patients=40):
    """Follow-up with many tied times."""
    return pd.DataFrame({"time": rng.integers(1, 15, patients) * 1.0, "event": rng.random(patients) < 0.6})


@given(seeds, st.booleans())
def test_t_tests_equal_scipys_with_missing_values(seed, paired):
    rng = np.random.default_rng(seed)
    case, control = rng.normal(size=(2, 6, 9))
    case[0, 0] = control[0, 1] = control[1, 2] = np.nan
    table = compare_groups(pd.DataFrame(case), pd.DataFrame(control), paired=paired)
    test, options = (stats.ttest_rel, {}) if paired else (stats.ttest_ind, {"equal_var": False})
    expected = test(case, control, axis=1, nan_policy="omit", **options)
    np.testing.assert_allclose(table["p"], expected.pvalue)
    assert (np.sign(table["logfc"]) == np.sign(expected.statistic)).all()


@pytest.mark.parametrize("paired", [False, True])
def test_untestable_genes_are_marked_and_do_not_count_as_tests(paired):
    case = pd.DataFrame([[0.1, 0.1, 0.1], [1, np.nan, np.nan], [3, 4, 6]])
    control = pd.DataFrame([[0.3, 0.3, 0.3], [1, 2, 3], [1, 1, 2]])
    table = compare_groups(case, control, paired=paired, correction="bonferroni")
    assert table["status"].tolist() == ["constant", "too few values", "tested"]
    assert table["p"].isna().tolist() == [True, True, False]
    assert table["p_adjusted"][2] == table["p"][2]


def test_corrections():
    p = pd.Series([0.01, np.nan, 0.04, 0.6])
    np.testing.assert_allclose(adjust(p), [0.03, np.nan, 0.06, 0.6])
    np.testing.assert_allclose(adjust(p, "bonferroni"), [0.03, np.nan, 0.12, 1])
    assert adjust(pd.Series([np.nan])).isna().all()


@pytest.mark.parametrize("seed", range(8))
def test_a_gene_with_one_extreme_patient_is_fitted_at_its_maximum(seed):
    rng = np.random.default_rng(seed)
    time, x = np.arange(1.0, 101), rng.lognormal(-5, 1, 100)
    x[1] = 1  # from here Newton's method overshoots

    def likelihood(beta):
        return (beta * x - np.log(np.exp(beta * x)[::-1].cumsum()[::-1])).sum()

    coefficient, error = cox.fit(x, time, np.ones(100, bool))
    assert likelihood(coefficient) > max(likelihood(coefficient + side * error / 100) for side in (-1, 1))


def test_a_gene_gets_the_same_numbers_in_a_list_as_alone():
    rng = np.random.default_rng(0)
    followed = outcomes(rng)
    expression = pd.DataFrame(rng.normal(size=(10, 40))).mask(rng.random((10, 40)) < 0.02)
    table = survival_table(expression, followed).drop(columns="p_adjusted")
    gene = table["p"][table["patients"] < 40].idxmax()
    measured = expression.loc[[gene]].dropna(axis=1)
    alone = survival_table(measured, followed.loc[measured.columns]).drop(columns="p_adjusted")
    pd.testing.assert_frame_equal(table.loc[[gene]], alone)


def test_genes_that_cannot_be_fitted_are_marked_and_get_no_number():
    followed = pd.DataFrame({"time": np.arange(1.0, 9), "event": [True] * 6 + [False] * 2})
    genes = {
        "constant": [2] * 8,
        "in order of death": [8, 7, 6, 5, 4, 3, 2, 1],
        "only in survivors": [0, 0, 0, 0, 0, 0, 1, 2],
        "absent": [np.nan] * 8,
        "measured in survivors": [np.nan] * 6 + [1, 2],
        "ordinary": [3, 1, 4, 1, 5, 9, 2, 6],
    }
    table = survival_table(pd.DataFrame(genes).T, followed)
    assert table["status"].tolist() == [
        *("constant", "did not converge", "did not converge", "not measured", "no events", "tested")
    ]
    numbers = table[["hazard_ratio", "ci_low", "ci_high", "p", "p_adjusted", "logrank_p"]]
    assert numbers.count(axis=1).tolist() == [0, 0, 0, 0, 0, 6]


@given(st.lists(st.tuples(st.integers(1, 3), st.booleans(), st.integers(0, 2)), min_size=2, max_size=6))
def test_tiny_cohorts_give_numbers_or_a_reason(patients):
    followed = pd.DataFrame(patients, columns=["time", "event", "x"])
    row = survival_table(followed[["x"]].T, followed).iloc[0]
    assert (row["status"] == "tested") == (row["ci_low"] < row["hazard_ratio"] < row["ci_high"] < np.inf)


@given(seeds)
def test_kaplan_meier_equals_statsmodels(seed):
    followed = outcomes(np.random.default_rng(seed))
    curve, expected = kaplan_meier(followed), SurvfuncRight(followed["time"], followed["event"])
    np.testing.assert_allclose(curve.survival[np.isin(curve.time, expected.surv_times)], expected.surv_prob)
    times = np.array([0, 2.5, 7, 99])
    assert curve.at_risk_at(times).tolist() == [(followed["time"] >= time).sum() for time in times]


def test_patients_at_the_median_are_low():
    curves = median_split_curves(pd.Series([0, 0, 0, 1, 2]), outcomes(np.random.default_rng(0), 5))
    assert {name: curve.at_risk[0] for name, curve in curves.items()} == {"high": 2, "low": 3}


def test_a_finding_holds_only_in_the_same_direction():
    first = pd.DataFrame(
        {"coefficient": [1, 1, -1, 1, 1, np.nan], "p": [0.01, 0.01, 0.01, 0.01, 0.5, np.nan]}
    )
    second = pd.DataFrame(
        {"coefficient": [2, -2, -1, np.nan, 1, 1], "p": [0.01, 0.01, 0.3, np.nan, 0.01, 0.01]}
    )
    table = with_validation(first, second)
    assert table["verdict"].tolist() == [
        *("holds", "opposite direction", "same direction, not significant"),
        *("not tested in validation", "nothing to confirm", "not tested"),
    ]
    assert table["validated"].tolist() == [True] + [False] * 5
    assert table["validation_p_adjusted"][0] == pytest.approx(0.015)
