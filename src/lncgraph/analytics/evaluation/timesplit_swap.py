"""Disease swap: does a lncRNA rank higher for the disease it was reported in than for another one?"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from lncgraph.analytics.evaluation.metrics import Row, bootstrap, ratio, with_bounds

_NAME = "disease_swap_auc"
_PAIRS_A_BLOCK = 512


@dataclass(frozen=True)
class DiseaseSwap:
    """Compares test pairs (d, l) and (d′, l′) where neither (d′, l) nor (d, l′) is known or tested.

    Both lncRNAs count in each comparison, so whatever lifts or lowers a whole disease cancels.
    """

    ranks: np.ndarray  # test pair by disease: the rank of its lncRNA among all lncRNAs
    disease: np.ndarray  # each test pair's own column
    unlinked: np.ndarray  # shaped like `ranks`

    def shares(self, chosen: np.ndarray) -> np.ndarray:
        """Return each test pair's wins and comparisons, over the comparisons that a chosen pair starts."""
        own = self.ranks[np.arange(len(self.disease)), self.disease]
        shares = np.zeros((len(self.disease), 2))
        starters = np.flatnonzero(chosen)
        for first in range(0, len(starters), _PAIRS_A_BLOCK):
            block = starters[first : first + _PAIRS_A_BLOCK]
            valid = self.unlinked[block][:, self.disease] & self.unlinked[:, self.disease[block]].T
            forth = np.sign(self.ranks[block][:, self.disease] - own[block, None])
            back = np.sign(self.ranks[:, self.disease[block]].T - own)
            for column, counted in enumerate(((2 + forth + back) / 4 * valid, valid)):
                shares[block, column] += counted.sum(axis=1, dtype=float)
                shares[:, column] += counted.sum(axis=0, dtype=float)
        return shares

    @staticmethod
    def measure(shares: np.ndarray, lncrnas: pd.Series, seed: int) -> Row:
        """Return the share of wins, with bounds."""
        wins, comparisons = shares.sum(axis=0)
        if not comparisons:
            return with_bounds(_NAME, np.nan, np.empty(0))
        by_lncrna = pd.DataFrame(shares).groupby(lncrnas.to_numpy()).sum()

        def statistic(weights: np.ndarray) -> dict[str, np.ndarray]:
            # A comparison is shared between two lncRNAs, so drawing them moves the mean twice as far.
            drawn = ratio(*(weights @ by_lncrna.to_numpy()).T)
            return {_NAME: np.clip(2 * drawn - wins / comparisons, 0, 1)}

        return bootstrap(statistic, by_lncrna.index, seed)
