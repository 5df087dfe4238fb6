"""Univariate Cox regression with Efron's ties, by statsmodels."""

import warnings

import numpy as np

_NO_FIT = (np.nan, np.nan)
_SETTLED = 1e-4  # standard errors from the maximum


def fit(x: np.ndarray, time: np.ndarray, event: np.ndarray) -> tuple[float, float]:
    """Return the coefficient and its standard error; NaN where the likelihood has no finite maximum."""
    from statsmodels.duration.hazard_regression import PHReg

    if _highest_fail_first(x, time, event) or _highest_fail_first(-x, time, event):
        return _NO_FIT
    scale = x.std()
    model = PHReg(time, (x[:, None] - x.mean()) / scale, status=event, ties="efron")
    with warnings.catch_warnings(action="ignore"):  # convergence is judged below
        try:
            result = model.fit(method="bfgs", gtol=1e-7)  # the default, Newton, overshoots on skewed genes
        except ValueError:  # the likelihood is flat, so there is no covariance
            return _NO_FIT
        if not abs(model.score(result.params)[0] * result.bse[0]) < _SETTLED:
            return _NO_FIT
    return result.params[0] / scale, result.bse[0] / scale


def _highest_fail_first(x: np.ndarray, time: np.ndarray, event: np.ndarray) -> bool:
    """Whether every event befalls the highest patient at risk, where a fit would stop at some huge number."""
    order = np.lexsort((-x, -time))
    return bool((x[order] == np.maximum.accumulate(x[order]))[event[order]].all())
