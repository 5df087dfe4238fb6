"""How surprising it is that two lncRNAs share so many miRNAs."""

import numpy as np
import pandas as pd


class MirnaOverlap:
    def __init__(self, targets: pd.DataFrame, lncrnas: pd.Index, mirnas: int) -> None:
        """`targets` has `mirna` and `lncrna`; `mirnas` is the number that could have been shared."""
        from scipy import sparse, special

        targets = targets.drop_duplicates(["mirna", "lncrna"])
        codes, distinct = pd.factorize(targets["mirna"])
        cells = (np.ones(len(codes), np.int32), (lncrnas.get_indexer(targets["lncrna"]), codes))
        self._targets = sparse.csr_array(cells, shape=(len(lncrnas), len(distinct)))
        self._mirnas = mirnas
        self._counts = self._targets.sum(axis=1)
        self._sizes, self._size_of = np.unique(self._counts, return_inverse=True)
        self._log_factorial = special.gammaln(np.arange(mirnas + 1) + 1)
        self._rows: dict[int, np.ndarray] = {}
        self.present = self._counts > 0

    def mean_surprise(self, seeds: np.ndarray) -> np.ndarray:
        """Return each lncRNA's mean −log₁₀ P(X ≥ shared) with the seeds, which are positions."""
        for seed in set(seeds.tolist()) - self._rows.keys():
            shared = self._targets @ self._targets[[seed]].toarray()[0]
            self._rows[seed] = self._surprise(self._counts[seed])[self._size_of, shared][self.present]
        scores = np.full(len(self.present), np.nan)
        scores[self.present] = np.mean([self._rows[seed] for seed in seeds.tolist()], axis=0)
        return scores

    def _surprise(self, own: int) -> np.ndarray:
        """Return the hypergeometric tail by the other's size and the number shared. It stays in logarithms,
        since p for two well-covered lncRNAs is below the smallest float.
        """
        shared, other = np.arange(own + 1), self._sizes[:, None]
        point = self._log_choose(own, shared) + self._log_choose(self._mirnas - own, other - shared)
        tail = np.logaddexp.accumulate(point[:, ::-1], axis=1)[:, ::-1]
        return (tail[:, :1] - tail) / np.log(10)

    def _log_choose(self, n: int, k: np.ndarray) -> np.ndarray:
        possible = k.clip(0, n)
        ways = self._log_factorial[n] - self._log_factorial[possible] - self._log_factorial[n - possible]
        return np.where(k == possible, ways, -np.inf)
