"""Random lncRNAs to rank a pair's own against."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from lncgraph.analytics.forests import random_state
from lncgraph.errors import MissingDataError


def with_decoys(
    pairs: pd.DataFrame,
    lncrnas: pd.Index,
    pool: np.ndarray,
    known: Mapping[str, set[str]],
    count: int,
    seed: int,
) -> np.ndarray:
    """Return, for each pair, its lncRNA's position and then those of its decoys.

    Decoys come from the mask `pool` and are not known for the disease. They repeat only if it has too few.
    """
    columns = np.empty((len(pairs), 1 + count), np.int64)
    columns[:, 0] = lncrnas.get_indexer(pairs["lncrna"])
    for disease, rows in pairs.groupby("disease").indices.items():
        free = np.flatnonzero(pool & ~lncrnas.isin(list(known[str(disease)])))
        if not len(free):
            raise MissingDataError(f"Every lncRNA that could be a decoy for {disease} is known for it.")
        random = random_state(seed, f"decoys of {disease}")
        for row in rows:
            columns[row, 1:] = random.choice(free, count, replace=len(free) < count)
    return columns
