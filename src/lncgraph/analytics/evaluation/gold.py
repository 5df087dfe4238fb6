"""The DislncRF paper's test on lncRNAs: a gold standard against as many random lncRNAs for each disease."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from lncgraph.analytics.comparison import Comparison, ComparisonFeatures
from lncgraph.analytics.evaluation.classification import Tally, threshold_of
from lncgraph.analytics.evaluation.hiding import Hider, scores_without
from lncgraph.analytics.evaluation.metrics import Row
from lncgraph.analytics.labels import known_lncrnas
from lncgraph.analytics.scores import average_ranks

DRAWS = 10  # the paper draws its negatives once; pooling several draws leaves less to luck


def scored_examples(
    methods: Mapping[str, Comparison],
    features: ComparisonFeatures,
    associations: pd.DataFrame,
    pairs: pd.DataFrame,
    columns: np.ndarray,
) -> pd.DataFrame:
    """Return a row for each `method`, pair and column: `score`, and `positive` for the pair's own lncRNA."""
    examples = pairs[["lncrna", "disease"]].take(np.arange(len(pairs)).repeat(columns.shape[1]))
    examples["positive"] = np.tile(np.arange(columns.shape[1]) == 0, len(pairs))
    return pd.concat(
        [
            examples.assign(
                method=name, score=scores_without(method, features, associations, pairs, columns).ravel()
            )
            for name, method in methods.items()
        ],
        ignore_index=True,
    )


def tally(examples: pd.DataFrame) -> Tally:
    """Pool one method's examples. A lncRNA's pairs, with their negatives, are one cluster."""
    return Tally(
        examples["score"].to_numpy(),
        examples["positive"].to_numpy(),
        pd.factorize(examples["lncrna"], sort=True)[0],
        threshold_of(examples["method"].iloc[0]),
        1 / DRAWS,
    )


def gold_measures(examples: pd.DataFrame, seed: int) -> Row:
    return {"pairs": int(examples["positive"].sum())} | tally(examples).with_intervals(seed)


def genome_ranks(
    methods: Mapping[str, Comparison],
    features: ComparisonFeatures,
    associations: pd.DataFrame,
    pairs: pd.DataFrame,
) -> pd.DataFrame:
    """Return, by pair and method, the average rank among all lncRNAs not known for the disease.

    The pairs are hidden first. Where a method gives no score there is no rank.
    """
    remaining = Hider(associations, features.ontology).without(pairs)
    known = known_lncrnas(remaining, features.ontology)
    positions = features.lncrnas.get_indexer(pairs["lncrna"])
    rows_of = pairs.groupby("disease").indices
    ranks = np.full((len(pairs), len(methods)), np.nan)
    for column, method in enumerate(methods.values()):
        values = method(features, remaining, sorted(map(str, rows_of)), None).values
        for disease, scores in zip(values.index, values.to_numpy(), strict=True):
            among = ~features.lncrnas.isin(list(known.get(disease, ())))
            rank = np.where(np.isnan(scores), np.nan, average_ranks(scores, among))
            ranks[rows_of[disease], column] = rank[positions[rows_of[disease]]]
    return pd.DataFrame(ranks, index=pairs.index, columns=list(methods))
