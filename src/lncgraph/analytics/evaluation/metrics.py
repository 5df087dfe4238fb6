"""Summary tables: a row for each `method`, and a column for each measure with `_low` and `_high` beside it.

The bounds are those of a seeded 95% percentile bootstrap. Equal data and seed give equal draws, so the
methods of one table are resampled alike.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence

import numpy as np
import pandas as pd

from lncgraph.analytics.hierarchy import Hierarchy

RESAMPLES = 1000
CANCER = "DOID:162"
BREAKDOWNS = ("disease", "group")
_CELLS_A_BLOCK = 2_000_000

Row = dict[str, float]
# From weights, draw by item, to each measure's value in each draw. A weight is how often an item was drawn.
Statistic = Callable[[np.ndarray], Mapping[str, np.ndarray]]


def bootstrap(
    statistic: Statistic, clusters: np.ndarray | pd.Series | pd.Index, seed: int, resamples: int = RESAMPLES
) -> Row:
    """Return each measure and its bounds. Items with the same label in `clusters` are drawn together.

    Fewer than two clusters give no bounds.
    """
    cluster_of, distinct = pd.factorize(clusters, sort=True)
    row: Row = {}
    draws: list[Mapping[str, np.ndarray]] = []
    if len(distinct) > 1:
        random = np.random.default_rng(seed)
        block = max(1, _CELLS_A_BLOCK // len(cluster_of))
        for first in range(0, resamples, block):
            shape = (min(block, resamples - first), len(distinct))
            drawn = random.integers(shape[1], size=shape) + shape[1] * np.arange(shape[0])[:, None]
            counts = np.bincount(drawn.ravel(), minlength=drawn.size).reshape(shape)
            draws.append(statistic(counts[:, cluster_of].astype(float)))
    for name, [value] in statistic(np.ones((1, len(cluster_of)))).items():
        row |= with_bounds(name, value, np.concatenate([[], *(draw[name] for draw in draws)]))
    return row


def with_bounds(name: str, value: float, draws: np.ndarray) -> Row:
    """Return a measure's three cells, given its value in each resample."""
    defined = draws[~np.isnan(draws)]
    low, high = np.percentile(defined, [2.5, 97.5]) if len(defined) else (np.nan, np.nan)
    return {name: float(value), f"{name}_low": float(low), f"{name}_high": float(high)}


def mean_measures(values: pd.DataFrame, clusters: np.ndarray | pd.Series | pd.Index, seed: int) -> Row:
    """Return the mean of each column, with bounds. Missing values are left out."""
    numbers = values.to_numpy(float)
    present, filled = (~np.isnan(numbers)).astype(float), np.nan_to_num(numbers)

    def means(weights: np.ndarray) -> dict[str, np.ndarray]:
        return dict(zip(values.columns, ratio(weights @ filled, weights @ present).T, strict=True))

    return bootstrap(means, clusters, seed)


def ratio(above: np.ndarray, below: np.ndarray) -> np.ndarray:
    """Divide, with a missing value where there is nothing to divide by."""
    return above / np.where(below > 0, below, np.nan)


def disease_groups(diseases: Iterable[str], ontology: Hierarchy) -> list[str]:
    """Return "cancer" or "other" for each disease."""
    return ["cancer" if CANCER in ontology.ancestors(disease) else "other" for disease in diseases]


def summary_table(
    items: pd.DataFrame,
    measure: Callable[[pd.DataFrame], Mapping[str, float]],
    by: str | None,
    ontology: Hierarchy,
    titles: pd.Series,
    keys: Sequence[str] = ("method",),
) -> pd.DataFrame:
    """Apply `measure` to the items of each method, in their order. `items` has the `keys` and `disease`.

    `by` splits the rows further: by "group" (cancer or other), or by "disease", which adds its `name`.
    """
    if by == "group":
        items = items.assign(group=disease_groups(items["disease"].tolist(), ontology))
    if by:
        items, keys = items.sort_values(by, kind="stable"), [by, *keys]
    parts = items.groupby(list(keys), sort=False)
    table = pd.DataFrame([dict(zip(keys, key, strict=True)) | dict(measure(part)) for key, part in parts])
    if by == "disease":
        table.insert(1, "name", table["disease"].map(titles).fillna(table["disease"]))
    return table


def measures_of(summary: pd.DataFrame) -> list[str]:
    return [name for name in summary.columns if f"{name}_low" in summary.columns]
