"""Univariate Cox regression with Efron's ties, for many genes over the same patients.

statsmodels fits one gene at a time, takes minutes over a genome and can overshoot on a skewed gene.
So a damped Newton search over all genes at once finds the maxima, and statsmodels fits from there.
"""

import numpy as np

_MAX_STEPS = 60
_TOLERANCE = 1e-9


def fit_one(x: np.ndarray, time: np.ndarray, event: np.ndarray, start: float) -> tuple[float, float]:
    """Return the coefficient and its standard error, by statsmodels."""
    from statsmodels.duration.hazard_regression import PHReg

    scale = x.std()
    model = PHReg(time, (x[:, None] - x.mean()) / scale, status=event, ties="efron")
    fit = model.fit(start_params=[start * scale])
    return fit.params[0] / scale, fit.bse[0] / scale


def find_maxima(x: np.ndarray, time: np.ndarray, event: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return each row's coefficient and standard error; NaN where the likelihood has no finite maximum."""
    order = np.lexsort((event, -time))  # so that a risk set is a prefix, which ends with its tied events
    risk_sets = _RiskSets(time[order], event[order])
    x = x[:, order]
    coefficient, error = np.full((2, len(x)), np.nan)
    rows = np.flatnonzero(~risk_sets.always_highest(x) & ~risk_sets.always_highest(-x))
    scale = x[rows].std(axis=1)
    x = (x[rows] - x[rows].mean(axis=1, keepdims=True)) / scale[:, None]

    beta = np.zeros(len(rows))
    low, high = beta - np.inf, beta + np.inf
    for _ in range(_MAX_STEPS):
        with np.errstate(all="ignore"):  # a row that overflows never settles, and stays NaN
            score, information = risk_sets.derivatives(x, beta)
            step = (score / information).clip(-1, 1)
        settled = (np.abs(step) < _TOLERANCE) & (information > 0)
        coefficient[rows[settled]] = beta[settled] / scale[settled]
        error[rows[settled]] = information[settled] ** -0.5 / scale[settled]
        # The sign of the score brackets the maximum. A step that would leave the bracket bisects it.
        low, high = np.where(score > 0, beta, low), np.where(score < 0, beta, high)
        beta = beta + step
        outside = ((beta <= low) | (beta >= high)) & np.isfinite(high - low)
        beta[outside] = (low[outside] + high[outside]) / 2
        rows, x, scale, beta, low, high = (each[~settled] for each in (rows, x, scale, beta, low, high))
        if not len(rows):
            break
    return coefficient, error


class _RiskSets:
    """For patients in order of falling time: who is at risk at each event, and which events tie with it."""

    def __init__(self, time: np.ndarray, event: np.ndarray) -> None:
        self.events = np.flatnonzero(event)
        _, first, tie, size = np.unique(
            -time[self.events], return_index=True, return_inverse=True, return_counts=True
        )
        self.tie_start = self.events[first][tie]
        self.tie_end = self.tie_start + size[tie]
        self.gone = (self.events - self.tie_start) / size[tie]  # Efron: the share of the tie already removed

    def always_highest(self, x: np.ndarray) -> np.ndarray:
        """Whether every event befalls the highest patient at risk, so that the coefficient is infinite."""
        highest = np.maximum.accumulate(x, axis=1)[:, self.tie_end - 1]
        return (highest - x[:, self.events]).max(axis=1) == 0

    def derivatives(self, x: np.ndarray, beta: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the score and the information of the partial likelihood."""
        linear = x * beta[:, None]
        risk = np.exp(linear - linear.max(axis=1, keepdims=True))
        total = self._sums(risk)
        mean, square = self._sums(risk * x) / total, self._sums(risk * x * x) / total
        return (x[:, self.events] - mean).sum(axis=1), (square - mean**2).sum(axis=1)

    def _sums(self, values: np.ndarray) -> np.ndarray:
        running = np.pad(values, ((0, 0), (1, 0))).cumsum(axis=1)
        return (1 - self.gone) * running[:, self.tie_end] + self.gone * running[:, self.tie_start]
