"""What an atlas says of a gene."""

import numpy as np
import pandas as pd

_ENRICHED_FOLD = 4
_ENRICHED_LEVEL = 1


def tissue_features(levels: pd.DataFrame) -> np.ndarray:
    """Return each tissue's share of a gene's log expression, then the sum. A silent gene is all zeros."""
    logged = np.log2(1 + levels.to_numpy(np.float64))
    total = np.nansum(logged, axis=1, keepdims=True)
    return np.hstack([logged / np.where(total > 0, total, 1), total]).astype(np.float32)


def enriched_genes(levels: pd.DataFrame) -> pd.DataFrame:
    """Return where a gene has a level of at least 1, and four times its mean in the other tissues."""
    values = levels.to_numpy(np.float64)
    other_tissues = (~np.isnan(values)).sum(axis=1, keepdims=True) - 1
    other_mean = (np.nansum(values, axis=1, keepdims=True) - values) / np.maximum(other_tissues, 1)
    enriched = (values >= _ENRICHED_LEVEL) & (values >= _ENRICHED_FOLD * other_mean) & (other_tissues > 0)
    genes, tissues = np.nonzero(enriched)
    return pd.DataFrame(
        {
            "gene": levels.index[genes],
            "tissue": levels.columns[tissues],
            "level": values[genes, tissues],
            "specificity": tissue_features(levels)[genes, tissues].astype(np.float64).round(6),
        }
    )
