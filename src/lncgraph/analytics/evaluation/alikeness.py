"""The DisLncPri paper's premise: are a disease's lncRNAs more alike than random ones?"""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from scipy import stats

from lncgraph.analytics.evaluation.classification import Tally
from lncgraph.analytics.evaluation.metrics import Row, bootstrap, ratio
from lncgraph.analytics.forests import random_state

DRAWS = 10  # random groups for each disease; the paper's single one leaves much to luck
MOST_RANDOM = 1000  # lncRNAs that random groups are drawn from: their similarities must all be computed


def random_pool(lncrnas: pd.Index, seed: int) -> pd.Index:
    return lncrnas[np.sort(np.random.default_rng(seed).permutation(len(lncrnas))[:MOST_RANDOM])]


def group_similarities(
    pairs: pd.DataFrame,
    similarities: Mapping[str, pd.DataFrame],
    pools: Mapping[str, pd.Series],
    seed: int,
) -> pd.DataFrame:
    """Return the mean similarity within each disease's lncRNAs, `own`, and within `random` groups as large.

    There is a row for each pool (`random_from`), `context` and `disease`. A pool gives each of its lncRNAs
    a weight in the draw.
    """
    rows = []
    for pool_name, pool in pools.items():
        for context, table in similarities.items():
            values, column_of = table.to_numpy(), table.columns.get_indexer(table.index)
            weights = pool.reindex(table.index, fill_value=0).to_numpy(float)
            free = np.flatnonzero(weights)
            present = pairs.assign(row=table.index.get_indexer(pairs["lncrna"])).query("row >= 0")
            for disease, group in present.groupby("disease")["row"]:
                if min(len(group), len(free)) > 1:
                    random = random_state(seed, f"group of {disease}")
                    size, chances = min(len(group), len(free)), weights[free] / weights.sum()
                    drawn = [random.choice(free, size, replace=False, p=chances) for _ in range(DRAWS)]
                    own, *others = (
                        _within(values[np.ix_(at, column_of[at])]) for at in (group.to_numpy(), *drawn)
                    )
                    rows.append((pool_name, context, disease, own, others))
    return pd.DataFrame(rows, columns=["random_from", "context", "disease", "own", "random"])


def alikeness_measures(groups: pd.DataFrame, seed: int) -> Row:
    """Compare the two with a one-sided Mann-Whitney test. Its U, scaled to 0 to 1, is the `auc`."""
    own, random = groups["own"].to_numpy(), np.array(groups["random"].tolist())
    each, values = np.arange(len(groups)), np.append(own, random)
    tally = Tally(values, np.arange(len(values)) < len(own), np.append(each, each.repeat(DRAWS)))

    def measures(weights: np.ndarray) -> dict[str, np.ndarray]:
        total = weights.sum(axis=1)
        means = {
            "similarity": ratio(weights @ own, total),
            "random": ratio(weights @ random.mean(axis=1), total),
        }
        return means | {"auc": tally.measures(weights)["auc"]}

    p = stats.mannwhitneyu(own, random.ravel(), alternative="greater").pvalue if len(groups) > 1 else np.nan
    return {"diseases": len(groups)} | bootstrap(measures, each, seed) | {"p": float(p)}


def _within(square: np.ndarray) -> float:
    return float(square[~np.eye(len(square), dtype=bool)].mean(dtype=np.float64))
