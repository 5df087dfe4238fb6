"""The field's benchmark: hide each fold of a matrix's pairs, and tell them from all its unknown pairs."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from lncgraph.analytics.evaluation.metrics import Row, bootstrap, ratio
from lncgraph.analytics.scores import Scores


def deal(linked: np.ndarray, folds: int, seed: int) -> np.ndarray:
    """Return the fold of each linked cell, and -1 for the others."""
    fold_of = np.full(linked.shape, -1)
    fold_of[linked] = np.random.default_rng(seed).permutation(linked.sum()) % folds
    return fold_of


def degree_product(visible: np.ndarray) -> np.ndarray:
    """The trivial baseline: row sum times column sum."""
    return np.outer(visible.sum(axis=1), visible.sum(axis=0)).astype(float)


def pooled(scores: Scores) -> pd.DataFrame:
    """Return scores to compare between diseases."""
    return scores.values if scores.levels is None else scores.values.add(scores.levels, axis=0)


class _Tally:
    """One fold's hidden and unknown pairs, counted by lncRNA and by their place among the hidden scores."""

    def __init__(self, scores: np.ndarray, hidden: np.ndarray, unknown: np.ndarray) -> None:
        worse = np.where(np.isnan(scores), np.inf, -scores)
        steps = np.unique(worse[hidden])

        def count(cells: np.ndarray) -> sparse.csr_array:
            """Odd columns hold the pairs that tie with a hidden score, and even ones those in between."""
            places = steps.searchsorted(worse[cells], "left") + steps.searchsorted(worse[cells], "right")
            where = (np.nonzero(cells)[1], places)
            return sparse.csr_array((np.ones(cells.sum()), where), (scores.shape[1], 2 * len(steps) + 1))

        self.hidden, self.unknown = count(hidden), count(unknown)

    def measures(self, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the AUC and the average precision, for each row of weights over the lncRNAs."""
        hits, misses = weights @ self.hidden, weights @ self.unknown
        found, wrong = hits.cumsum(axis=1), misses.cumsum(axis=1)
        beaten = (hits * (wrong[:, -1:] - wrong + misses / 2)).sum(axis=1)
        precise = (hits * found / np.maximum(found + wrong, 1)).sum(axis=1)
        return ratio(beaten, found[:, -1] * wrong[:, -1]), ratio(precise, found[:, -1])


@dataclass(frozen=True)
class CrossValidation:
    fold_of: np.ndarray  # disease by lncRNA
    scores: Sequence[np.ndarray]  # one such table for each fold; missing scores tie for last

    def measure(self, diseases: np.ndarray, seed: int) -> Row:
        """Return the means over the folds, within some rows. The intervals resample lncRNAs."""
        tallies = self._tallies(diseases)

        def statistic(weights: np.ndarray) -> dict[str, np.ndarray]:
            by_fold = np.array([tally.measures(weights) for tally in tallies])
            auc, aupr = ratio(np.nansum(by_fold, axis=0), (~np.isnan(by_fold)).sum(axis=0))
            return {"auc": auc, "aupr": aupr}

        row = bootstrap(statistic, np.arange(self.fold_of.shape[1]), seed)
        return {
            "auc": row["auc"],
            "aupr": row["aupr"],
            "pairs": int((self.fold_of[diseases] >= 0).sum()),
        } | row

    def curves(self) -> dict[str, tuple[np.ndarray, np.ndarray]]:
        """Return the first fold's ROC and precision-recall curves."""
        tally = self._tallies(np.arange(len(self.fold_of)))[0]
        found, wrong = (counts.sum(axis=0).cumsum() for counts in (tally.hidden, tally.unknown))
        recall, some = found / found[-1], found > 0
        return {
            "ROC": (np.append(0, wrong / wrong[-1]), np.append(0, recall)),
            "precision": (recall[some], found[some] / (found + wrong)[some]),
        }

    def _tallies(self, diseases: np.ndarray) -> list[_Tally]:
        fold_of = self.fold_of[diseases]
        return [_Tally(own[diseases], fold_of == fold, fold_of < 0) for fold, own in enumerate(self.scores)]
