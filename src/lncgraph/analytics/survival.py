"""Survival by expression: Cox regression, the median-split log-rank test, Kaplan-Meier curves, validation.

Expression is genes by patients on the log₂ scale. `outcomes` has `time` and `event` for the same patients.
"""

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
import pandas as pd
from joblib import Parallel, delayed

from lncgraph.analytics import cox
from lncgraph.analytics.differential import CONSTANT, TESTED, adjust
from lncgraph.progress import track

ALPHA = 0.05
NOT_MEASURED, NO_EVENTS, NOT_CONVERGED = "not measured", "no events", "did not converge"
HOLDS, NOT_RETESTED = "holds", "not tested in validation"
_Z = NormalDist().inv_cdf(1 - ALPHA / 2)
_GENES_WORTH_WORKERS = 200
_LARGEST_LOG = np.log(np.finfo(float).max)


@dataclass(frozen=True)
class Curve:
    """A Kaplan-Meier estimate. The arrays run over time 0 and each distinct time of follow-up."""

    time: np.ndarray
    survival: np.ndarray
    at_risk: np.ndarray
    censored: np.ndarray  # whether someone's follow-up ended there without an event

    def at_risk_at(self, times: np.ndarray) -> np.ndarray:
        return np.append(self.at_risk, 0)[np.searchsorted(self.time, times)]


def survival_table(expression: pd.DataFrame, outcomes: pd.DataFrame) -> pd.DataFrame:
    """Test each gene over the patients in whom it was measured. `status` says why a gene has no numbers."""
    x = expression[outcomes.index].to_numpy(float)
    time, event = outcomes["time"].to_numpy(float), outcomes["event"].to_numpy(bool)
    measured = ~np.isnan(x)
    patients, events = measured.sum(axis=1), (measured & event).sum(axis=1)
    constant = np.fmax.reduce(x, axis=1) == np.fmin.reduce(x, axis=1)
    status = np.select([patients == 0, events == 0, constant], [NOT_MEASURED, NO_EVENTS, CONSTANT], TESTED)

    coefficient, error, logrank_p = np.full((3, len(x)), np.nan)
    testable = np.flatnonzero(status == TESTED)
    fits = Parallel(n_jobs=-1 if len(testable) > _GENES_WORTH_WORKERS else None, return_as="generator")(
        delayed(_test_gene)(*(each[measured[row]] for each in (x[row], time, event))) for row in testable
    )
    for row, found in zip(testable, track(fits, "Fitting Cox models", len(testable)), strict=True):
        coefficient[row], error[row], logrank_p[row] = found

    p = pd.Series(_wald_p(coefficient / error), index=expression.index)
    return pd.DataFrame(
        {
            "hazard_ratio": np.exp(coefficient),
            "ci_low": np.exp(coefficient - _Z * error),
            "ci_high": np.exp(coefficient + _Z * error),
            "p": p,
            "p_adjusted": adjust(p),
            "logrank_p": logrank_p,
            "coefficient": coefficient,
            "patients": patients,
            "events": events,
            "status": np.where((status == TESTED) & np.isnan(coefficient), NOT_CONVERGED, status),
        }
    )


def _test_gene(values: np.ndarray, time: np.ndarray, event: np.ndarray) -> tuple[float, float, float]:
    """Return the Cox coefficient, its standard error and the log-rank p."""
    beta, spread = cox.fit(values, time, event)
    if abs(beta) + _Z * spread < _LARGEST_LOG:  # an interval that no number can hold is infinite
        return beta, spread, _logrank_p(above_median(values), time, event)
    return np.nan, np.nan, np.nan


def above_median(values: np.ndarray) -> np.ndarray:
    return values > np.median(values)


def _wald_p(z: np.ndarray) -> np.ndarray:
    from scipy.special import ndtr

    return 2 * ndtr(-np.abs(z))


def _logrank_p(high: np.ndarray, time: np.ndarray, event: np.ndarray) -> float:
    from statsmodels.duration.survfunc import survdiff

    if not high.any():
        return np.nan
    try:
        chi_square, _ = survdiff(time, event, high)
    except np.linalg.LinAlgError:  # no event while both groups were at risk
        return np.nan
    return float(_wald_p(np.sqrt(chi_square)))  # survdiff's own p rounds to 0 below 1e-16


def median_split_curves(values: pd.Series, outcomes: pd.DataFrame) -> dict[str, Curve]:
    """Return the curves of the patients above the median ("high") and of the others ("low")."""
    values = values[outcomes.index].dropna()
    high = above_median(values.to_numpy())
    groups = {"high": values.index[high], "low": values.index[~high]}
    return {name: kaplan_meier(outcomes.loc[patients]) for name, patients in groups.items() if len(patients)}


def kaplan_meier(outcomes: pd.DataFrame) -> Curve:
    leaving = outcomes.groupby("time")["event"].agg(["size", "sum"])
    at_risk = leaving["size"][::-1].cumsum()[::-1]
    return Curve(
        time=np.append(0, leaving.index),
        survival=np.append(1, (1 - leaving["sum"] / at_risk).cumprod()),
        at_risk=np.append(len(outcomes), at_risk),
        censored=np.append(False, leaving["size"] > leaving["sum"]),
    )


def with_validation(first: pd.DataFrame, second: pd.DataFrame) -> pd.DataFrame:
    """Join two cohorts' tables for the same genes, and say which findings of the first hold in the second.

    A finding is a gene with p < ALPHA in the first cohort. The second cohort's p is corrected over those.
    """
    found = first["p"] < ALPHA
    second = second.assign(p_adjusted=adjust(second["p"].where(found)))
    agree = np.sign(first["coefficient"]) == np.sign(second["coefficient"])
    verdict = np.select(
        [first["p"].isna(), ~found, second["p"].isna(), ~agree, second["p_adjusted"] < ALPHA],
        ["not tested", "nothing to confirm", NOT_RETESTED, "opposite direction", HOLDS],
        "same direction, not significant",
    )
    return first.join(second.add_prefix("validation_")).assign(validated=verdict == HOLDS, verdict=verdict)
