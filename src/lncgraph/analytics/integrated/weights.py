"""The weight of each signal: a logistic regression that starts from defaults and keeps to sensible signs."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np


class Prior(NamedTuple):
    default: float  # what a graph without associations uses
    spread: float  # how far from it the data may be expected to lead
    signed: bool = False  # else never negative: evidence that does not help gets no weight


PRIORS = {
    "intercept": Prior(-8, 10, signed=True),
    "unlisted": Prior(0, 2, signed=True),
    "listed": Prior(1, 1),
    "depth": Prior(0, 2, signed=True),
    "promise_unstudied": Prior(1, 0.2),
    "promise_studied": Prior(0.4, 0.2),
    "studied": Prior(1, 1, signed=True),
    "diseases": Prior(0.3, 0.5),
    "papers": Prior(0.3, 0.5),
    "recent_papers": Prior(0.3, 0.5),
    "mean_closeness": Prior(2, 3),
    "best_closeness": Prior(0, 1.5),
    "best_overlap": Prior(0, 1.5),
    "subtype": Prior(0, 5),
    "subtype_seldom_listed": Prior(0, 2, signed=True),
    "ancestors": Prior(0, 1),
    "broader": Prior(0, 2),
    "organ": Prior(0.2, 0.1),
    "neighbour_organ": Prior(0.1, 0.1),
    "neighbour_gene": Prior(0.3, 0.2),
    "gene_tissues": Prior(0.3, 0.3),
    "lncrna_tissues": Prior(1, 1),
}


def fit_weights(
    signals: Mapping[str, np.ndarray], reported: np.ndarray, counts: np.ndarray
) -> dict[str, float]:
    """Each row stands for `counts` pairs. scikit-learn's models take neither defaults nor bounds."""
    from scipy.optimize import minimize
    from scipy.special import expit

    design = np.column_stack([signals[name] for name in PRIORS])
    default, spread, signed = map(np.array, zip(*PRIORS.values(), strict=True))
    # Optimising in units of each weight's likely error takes a fraction of the steps.
    unit = 1 / np.sqrt(counts[reported] @ design[reported] ** 2 + spread**-2.0)

    def loss(scaled: np.ndarray) -> tuple[float, np.ndarray]:
        weights = scaled * unit
        logits, departure = design @ weights, (weights - default) / spread
        value = counts @ (np.logaddexp(0, logits) - reported * logits) + departure @ departure / 2
        return value, ((counts * (expit(logits) - reported)) @ design + departure / spread) * unit

    bounds = [(None if free else 0, None) for free in signed]
    found = minimize(loss, default / unit, jac=True, bounds=bounds, options={"maxcor": 30, "ftol": 1e-11})
    return dict(zip(PRIORS, (found.x * unit).tolist(), strict=True))
