"""Gathering values into list cells, without a Python call per group."""

from itertools import pairwise

import numpy as np
import pandas as pd


def lists_by_position(values: pd.Series, size: int) -> pd.Series:
    """Return `size` sorted lists of the distinct values, which are indexed by their list's position."""
    table = pd.DataFrame({"at": values.index.to_numpy("int64"), "value": values.array})
    table = table.dropna().drop_duplicates().sort_values(["at", "value"])
    flat = table["value"].tolist()
    bounds = np.searchsorted(table["at"].to_numpy(), np.arange(size + 1)).tolist()
    return pd.Series([flat[start:stop] for start, stop in pairwise(bounds)], dtype=object)


class Pairs:
    """The distinct (start, end) pairs of some rows, sorted, and which pair each row belongs to."""

    def __init__(self, start: pd.Series, end: pd.Series) -> None:
        start_codes, starts = pd.factorize(start, sort=True)
        end_codes, ends = pd.factorize(end, sort=True)
        width = max(len(ends), 1)
        distinct, positions = np.unique(start_codes.astype("int64") * width + end_codes, return_inverse=True)
        self.table = pd.DataFrame(
            {"start": starts.take(distinct // width), "end": ends.take(distinct % width)}, dtype="str"
        )
        self._positions = pd.Series(positions, index=start.index)

    def by_pair(self, values: pd.Series) -> pd.Series:
        """Index values, which carry their rows' labels, by their pair's position; other rows' are dropped."""
        values = values[values.index.isin(self._positions.index)]
        return values.set_axis(self._positions.loc[values.index].to_numpy())

    def lists(self, values: pd.Series) -> pd.Series:
        return lists_by_position(self.by_pair(values), len(self.table))
