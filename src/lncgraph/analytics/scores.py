"""What a method returns, and how scores become ranks."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd


@dataclass(frozen=True)
class Scores:
    """Disease by lncRNA, as float32; higher is better, and a lncRNA without data is missing.

    A disease that the method cannot score has no row. Its notes say why.
    """

    values: pd.DataFrame
    notes: dict[str, list[str]] = field(default_factory=dict)
    parts: dict[str, pd.DataFrame] = field(default_factory=dict)  # shaped like `values`
    levels: pd.Series | None = None  # by disease: added, they make scores comparable between diseases


def score_table(rows: dict[str, np.ndarray], lncrnas: pd.Index) -> pd.DataFrame:
    values = np.array(list(rows.values()), dtype=np.float32).reshape(len(rows), len(lncrnas))
    return pd.DataFrame(values, index=pd.Index(list(rows), dtype="str"), columns=lncrnas, copy=False)


def count_better(scores: np.ndarray, among: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return how many of the scores that `among` selects beat each score, and how many equal it.

    Missing scores tie for last.
    """
    distinct, level = np.unique(np.where(np.isnan(scores), np.inf, -scores), return_inverse=True)
    counts = np.bincount(level[among], minlength=len(distinct))
    return (np.cumsum(counts) - counts)[level], counts[level]


def shared_ranks(scores: np.ndarray, among: np.ndarray) -> np.ndarray:
    """Return the ranks that users see: 1, 2, 2, 4. An outsider gets the rank that it would take."""
    return count_better(scores, among)[0] + 1


def average_ranks(scores: np.ndarray, among: np.ndarray) -> np.ndarray:
    """Return the ranks that evaluations use: 1, 2.5, 2.5, 4."""
    better, equal = count_better(scores, among)
    return better + (equal + 1) / 2


def rank_ratios(scores: np.ndarray, among: np.ndarray) -> np.ndarray:
    """Return average rank over the number of candidates. An outsider is ranked as if it alone joined them."""
    better, equal = count_better(scores, among)
    return (better + (equal + ~among + 1) / 2) / (among.sum() + ~among)
