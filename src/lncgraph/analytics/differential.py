"""Differential expression between two groups by t-test, and correction for multiple testing."""

import warnings
from typing import Literal

import numpy as np
import pandas as pd

Correction = Literal["bh", "bonferroni"]
TESTED, CONSTANT, TOO_FEW = "tested", "constant", "too few values"
_NO_SPREAD = 1e-10  # on the log scale, anything smaller is rounding


def adjust(p: pd.Series, correction: Correction = "bh") -> pd.Series:
    """Correct over the tests that were made: a missing p is no test, and stays missing."""
    from scipy.stats import false_discovery_control

    tested = p.dropna()
    adjusted = tested * len(tested) if correction == "bonferroni" else false_discovery_control(tested)
    return pd.Series(adjusted, index=tested.index, dtype=float).clip(upper=1).reindex(p.index)


def compare_groups(
    case: pd.DataFrame, control: pd.DataFrame, *, paired: bool = False, correction: Correction = "bh"
) -> pd.DataFrame:
    """Test each gene (row) of two tables of log₂ values, by Welch's test or the paired test.

    Paired tables have the same columns. A missing value leaves out that sample, or its pair, for that gene.
    """
    from scipy import stats

    if paired:
        case, control = case.where(control.notna()), control.where(case.notna())
    case_mean, control_mean = case.mean(axis=1), control.mean(axis=1)
    case_count, control_count = case.count(axis=1), control.count(axis=1)
    logfc = case_mean - control_mean
    if paired:
        spread = (case - control).std(axis=1)
        t = logfc / spread * np.sqrt(case_count)
        p = 2 * stats.t.sf(t.abs(), case_count - 1)
    else:
        case_sd, control_sd = case.std(axis=1), control.std(axis=1)
        spread = case_sd + control_sd
        with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # such genes are marked below
            t, p = stats.ttest_ind_from_stats(
                *np.array([case_mean, case_sd, case_count, control_mean, control_sd, control_count]),
                equal_var=False,
            )
    status = np.select([spread.isna(), spread < _NO_SPREAD], [TOO_FEW, CONSTANT], TESTED)
    tests = pd.DataFrame({"p": p, "t": t}, index=case.index)
    tests.loc[status != TESTED] = np.nan
    return pd.DataFrame(
        {
            "logfc": logfc,
            "p": tests["p"],
            "p_adjusted": adjust(tests["p"], correction),
            "t": tests["t"],
            "case_mean": case_mean,
            "control_mean": control_mean,
            "status": status,
        }
    )
