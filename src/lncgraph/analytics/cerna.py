"""Which lncRNAs and protein-coding genes share more miRNAs than chance allows."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from scipy import special, stats


def significant_pairs(
    batches: Iterable[pd.DataFrame],
    lncrna_mirnas: pd.Series,
    gene_mirnas: pd.Series,
    mirnas: int,
    max_q: float = 0.01,
    min_shared: int = 1,
) -> pd.DataFrame:
    """Return `lncrna`, `gene`, `shared`, `p` and `q` of the pairs with q below `max_q`.

    The batches hold `shared` for every pair that shares a miRNA, with `lncrna` and `gene` as positions in
    the two series of miRNA counts. Benjamini-Hochberg runs over all pairs, also those that share none.
    """
    lncrna_counts, gene_counts = lncrna_mirnas.to_numpy(), gene_mirnas.to_numpy()
    log_factorial = special.gammaln(np.arange(mirnas + 1) + 1)

    def log_choose(n: np.ndarray | int, k: np.ndarray) -> np.ndarray:
        return log_factorial[n] - log_factorial[k] - log_factorial[n - k]

    def counts(pairs: pd.DataFrame) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        return pairs["shared"].to_numpy(), lncrna_counts[pairs["lncrna"]], gene_counts[pairs["gene"]]

    def could_pass(pairs: pd.DataFrame) -> pd.DataFrame:
        """P(X = x) ≤ p ≤ q, so most pairs are ruled out without the tail sum."""
        x, k, m = counts(pairs)
        log_point = log_choose(k, x) + log_choose(mirnas - k, m - x) - log_choose(mirnas, m)
        return pairs[log_point < np.log(max_q) + 1e-6].astype(np.int32)

    nothing = pd.DataFrame({"lncrna": [], "gene": [], "shared": []}, dtype=np.int32)
    pairs = pd.concat([nothing, *map(could_pass, batches)], ignore_index=True)
    shape = (mirnas + 1,) * 3
    case, cases = pd.factorize(np.ravel_multi_index(counts(pairs), shape))
    x, k, m = np.unravel_index(cases, shape)
    p = stats.hypergeom.sf(x - 1, mirnas, k, m)[case]
    q = _benjamini_hochberg(p, tests=len(lncrna_counts) * len(gene_counts))
    pairs = pairs.assign(p=p, q=q)[(q < max_q) & (pairs["shared"] >= min_shared)]
    pairs = pairs.sort_values(["lncrna", "gene"], ignore_index=True)
    return pairs.assign(lncrna=lncrna_mirnas.index[pairs["lncrna"]], gene=gene_mirnas.index[pairs["gene"]])


def _benjamini_hochberg(smallest: np.ndarray, tests: int) -> np.ndarray:
    """Adjust the smallest p-values of a larger family. Exact for every q below the first p left out."""
    if not len(smallest):
        return smallest
    return np.minimum(stats.false_discovery_control(smallest) * tests / len(smallest), 1)
