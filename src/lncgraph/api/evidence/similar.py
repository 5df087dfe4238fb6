"""The disease's known lncRNAs that a lncRNA most resembles."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from lncgraph.analytics.order_statistic import fuse
from lncgraph.analytics.scores import shared_ranks
from lncgraph.api.evidence.indexes import loci, targets
from lncgraph.api.view import View

MIN_CORRELATION = 0.3  # below it, two tissue patterns are not called alike


@dataclass(frozen=True)
class Similar:
    lncrna: str
    symbol: str
    function_rank: int | None  # among the known lncRNAs, by DisLncPri's similarity of ceRNA partners
    shared_mirnas: int
    correlation: float  # of log expression across tissues; missing if either is flat or not measured


def similar_known(
    view: View, lncrna: str, known: pd.Index, similarities: Mapping[str, pd.DataFrame], atlas: pd.DataFrame
) -> list[Similar]:
    """Order the known lncRNAs by the Q statistic over function, miRNAs and expression, the closest first."""
    if known.empty:
        return []
    everyone = np.ones(len(known), bool)
    by_context = [
        table[lncrna].reindex(known).to_numpy() for table in similarities.values() if lncrna in table.columns
    ]
    function = fuse(by_context, everyone) if by_context else np.full(len(known), np.nan)
    shared, jaccard = _shared_mirnas(view, lncrna, known)
    correlation = _correlations(atlas, lncrna, known)
    measures = [
        function,
        np.where(shared > 0, jaccard, np.nan),
        np.where(correlation >= MIN_CORRELATION, correlation, np.nan),
    ]
    closeness, function_ranks = fuse(measures, everyone), shared_ranks(function, everyone)
    ids, symbols = known.tolist(), view.lncrnas["symbol"].loc[known].tolist()
    return [
        Similar(
            ids[each],
            symbols[each],
            None if np.isnan(function[each]) else int(function_ranks[each]),
            int(shared[each]),
            float(correlation[each]),
        )
        for each in np.argsort(-closeness, kind="stable")
        if not np.isnan(closeness[each])
    ]


def _shared_mirnas(view: View, lncrna: str, known: pd.Index) -> tuple[np.ndarray, np.ndarray]:
    """Return the counts, and their share of the miRNAs that bind either, which holds hubs back."""
    index, lncrnas = targets(view), loci(view, "lncrna").index
    own = index.site_mirna[index.site_lncrna == lncrnas.get_loc(lncrna)]
    positions = lncrnas.get_indexer(known)
    shared = np.bincount(index.site_lncrna[np.isin(index.site_mirna, own)], minlength=len(lncrnas))[positions]
    theirs = np.bincount(index.site_lncrna, minlength=len(lncrnas))[positions]
    return shared, shared / np.maximum(theirs + len(own) - shared, 1)


def _correlations(atlas: pd.DataFrame, lncrna: str, known: pd.Index) -> np.ndarray:
    if lncrna not in atlas.index or atlas.shape[1] < 3:
        return np.full(len(known), np.nan)
    logged = np.ma.masked_invalid(np.log2(1 + atlas.reindex([lncrna, *known]).to_numpy(np.float64)))
    centred = (logged - logged.mean(axis=1, keepdims=True)).filled(0)
    lengths = np.linalg.norm(centred, axis=1)
    unit = centred / np.where(lengths > 1e-9, lengths, np.nan)[:, None]
    return unit[1:] @ unit[0]
