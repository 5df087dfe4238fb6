"""The six measures of the DislncRF paper's tables, for many resamples at once."""

import numpy as np
from scipy import sparse

from lncgraph.analytics.evaluation.metrics import Row, bootstrap, ratio

MEASURES = ("sensitivity", "specificity", "auc", "mcc", "precision", "auprc")
PROBABILITY_THRESHOLD = 0.5


class Tally:
    """Scored examples, counted by cluster and by the scores that positives have. Missing scores are last.

    Examples above `threshold` are called positive. Without one, as many are called as there are positives,
    and those tied at the edge share the remaining calls. A negative counts `negative_weight` times.
    """

    def __init__(
        self,
        scores: np.ndarray,
        positive: np.ndarray,
        clusters: np.ndarray,
        threshold: float | None = None,
        negative_weight: float = 1,
    ) -> None:
        worse = np.where(np.isnan(scores), np.inf, -scores)
        weights = np.where(positive, 1.0, negative_weight)
        levels = np.unique(worse[positive])  # best first
        # Even bins lie between the levels, odd bins on them.
        bins = np.searchsorted(levels, worse, "left") + np.searchsorted(levels, worse, "right")
        self.clusters = int(clusters.max()) + 1
        shape = (self.clusters, 2 * len(levels) + 1)
        self._positives = sparse.csr_array((weights * positive, (clusters, bins)), shape=shape)
        self._negatives = sparse.csr_array((weights * ~positive, (clusters, bins)), shape=shape)
        called = _best_share(worse, weights, positive.sum()) if threshold is None else -worse > threshold
        self._true_calls = np.bincount(clusters, weights * called * positive)
        self._false_calls = np.bincount(clusters, weights * called * ~positive)

    def measures(self, weights: np.ndarray) -> dict[str, np.ndarray]:
        """Return each measure for each row of the clusters' weights."""
        positives, negatives = weights @ self._positives, weights @ self._negatives
        positives_so_far, negatives_so_far = positives.cumsum(axis=1), negatives.cumsum(axis=1)
        p, n = positives_so_far[:, -1], negatives_so_far[:, -1]
        true, false = weights @ self._true_calls, weights @ self._false_calls
        beaten = n[:, None] - negatives_so_far + negatives / 2
        precisions = np.nan_to_num(ratio(positives_so_far, positives_so_far + negatives_so_far))
        spread = np.sqrt(np.maximum(p * n * (true + false) * (p + n - true - false), 0))
        return {
            "sensitivity": ratio(true, p),
            "specificity": 1 - ratio(false, n),
            "auc": ratio((positives * beaten).sum(axis=1), p * n),
            "mcc": np.nan_to_num(ratio(true * n - false * p, spread)).round(12) + 0.0,  # never -1e-17
            "precision": ratio(true, true + false),
            "auprc": ratio((positives * precisions).sum(axis=1), p),
        }

    def values(self) -> Row:
        return {name: float(value) for name, [value] in self.measures(np.ones((1, self.clusters))).items()}

    def with_intervals(self, seed: int) -> Row:
        return bootstrap(self.measures, np.arange(self.clusters), seed)

    def roc(self) -> tuple[np.ndarray, np.ndarray]:
        false, true = (np.append(0, each.sum(axis=0).cumsum()) for each in (self._negatives, self._positives))
        return false / false[-1], true / true[-1]


def threshold_of(method: str) -> float | None:
    """Only the forests' vote has a threshold of its own."""
    return PROBABILITY_THRESHOLD if method.partition(":")[0] in ("dislncrf", "noise") else None


def _best_share(worse: np.ndarray, weights: np.ndarray, calls: float) -> np.ndarray:
    level = np.unique(worse, return_inverse=True)[1]
    sizes = np.bincount(level, weights)
    return np.clip((calls - sizes.cumsum() + sizes) / sizes, 0, 1)[level]
