"""The DisLncPri paper's test: hide one known lncRNA, and rank it among 99 decoys."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from scipy import stats

from lncgraph import progress
from lncgraph.analytics.comparison import (
    BASELINES,
    COMPARISONS,
    LABEL_FREE,
    Comparison,
    ComparisonFeatures,
    disease_count,
)
from lncgraph.analytics.dislncrf import dislncrf
from lncgraph.analytics.evaluation.hiding import Hider, baseline_scores_without_each, look_up, scores_without
from lncgraph.analytics.evaluation.metrics import Row, mean_measures
from lncgraph.analytics.labels import known_lncrnas
from lncgraph.analytics.order_statistic import q_statistic

DECOYS = 99
CANDIDATES = DECOYS + 1
FOLDS = 5  # for a method that trains a model on the known pairs


def testable_pairs(associations: pd.DataFrame, similarities: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Return the pairs whose lncRNA is in a context, as is another of the same disease's."""
    present = set().union(*(table.index.tolist() for table in similarities.values()))
    pairs = associations[["lncrna", "disease"]].drop_duplicates()
    pairs = pairs[pairs["lncrna"].isin(present)]
    return pairs[pairs.duplicated("disease", keep=False)].sort_values(
        ["disease", "lncrna"], ignore_index=True
    )


def is_trained(name: str) -> bool:
    """Whether a method is too slow to run once for each pair, and so is given folds."""
    return name not in {"dislncpri", "fusion", *BASELINES, *COMPARISONS, *LABEL_FREE}


def held_out_ranks(
    methods: Mapping[str, Comparison],
    features: ComparisonFeatures,
    associations: pd.DataFrame,
    similarities: Mapping[str, pd.DataFrame],
    pairs: pd.DataFrame,
    pools: Mapping[str, np.ndarray],
    seed: int,
) -> pd.DataFrame:
    """Return each pair's `rank`, by `decoys` and `method`. `pools` holds what `with_decoys` returns."""
    columns = np.hstack(list(pools.values()))
    columns_of = {
        pool: slice(place * CANDIDATES, (place + 1) * CANDIDATES) for place, pool in enumerate(pools)
    }

    def ranks_of(scores: np.ndarray) -> dict[str, np.ndarray]:
        return {pool: _ranks(scores[:, part]) for pool, part in columns_of.items()}

    def fused(lists: list[np.ndarray]) -> np.ndarray:
        return np.hstack([_fuse(np.array(lists)[:, :, part]) for part in columns_of.values()])

    def of_baseline(baseline: Comparison) -> np.ndarray:
        values = baseline_scores_without_each(baseline, features, associations, pairs, columns)
        values[:, ::CANDIDATES] = values[:, :1]  # the pair's own lncRNA leads every pool
        return values

    scores: dict[str, np.ndarray] = {}
    contexts: dict[str, np.ndarray] = {}
    if {"dislncpri", "fusion"} & methods.keys():
        known = known_lncrnas(associations, features.ontology)
        contexts = {
            name: _seed_similarity(table, features.lncrnas, known, pairs, columns)
            for name, table in similarities.items()
        }
    for name, method in methods.items():
        if name == "dislncpri":
            scores[name] = fused(list(contexts.values()))
            scores |= {f"{name}:{context}": values for context, values in contexts.items()}
        elif name == "fusion":
            forests = scores_without(dislncrf, features, associations, pairs, columns)
            scores[name] = fused([forests, fused(list(contexts.values()))])
        elif name in LABEL_FREE:
            scores[name] = scores_without(method, features, associations, pairs, columns)
        elif name in BASELINES:
            scores[name] = of_baseline(method)
            if name == "popularity":
                scores["popularity:count"] = of_baseline(disease_count)
        else:
            order = np.random.default_rng(seed).permutation(len(pairs))
            batches = np.array_split(order, min(FOLDS, len(pairs)) if is_trained(name) else len(pairs))
            scores[name] = _in_batches(name, method, features, associations, pairs, columns, batches)
    by_method = {name: ranks_of(values) for name, values in scores.items()}
    return pd.concat(
        [
            pairs.assign(decoys=pool, method=name, rank=ranks[pool][:, 0])
            for pool in pools
            for name, ranks in by_method.items()
        ],
        ignore_index=True,
    )


def rank_measures(ranks: pd.DataFrame, seed: int) -> Row:
    """Return the share of decoys beaten, and the paper's enrichment score, log₂(50 / rank)."""
    rank = ranks["rank"]
    values = pd.DataFrame({"auc": (CANDIDATES - rank) / DECOYS, "enrichment": np.log2(CANDIDATES / 2 / rank)})
    return {"pairs": len(ranks)} | mean_measures(values, ranks["lncrna"], seed)


def rank_curve(ranks: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """Return the ROC curve: the share of pairs that no more than a given share of decoys beat."""
    beaten_by = np.sort((ranks["rank"].to_numpy() - 1) / DECOYS)
    steps = np.arange(len(beaten_by) + 1) / len(beaten_by)
    return np.concatenate([[0], beaten_by.repeat(2), [1]]), steps.repeat(2)


def _ranks(scores: np.ndarray) -> np.ndarray:
    """Return average ranks along the last axis. Missing scores tie for last."""
    return stats.rankdata(np.where(np.isnan(scores), np.inf, -scores), axis=-1)


def _fuse(lists: np.ndarray) -> np.ndarray:
    """Do `order_statistic.fuse` for all pairs of a list-by-pair-by-candidate array.

    A list that scores none of a pair's candidates is left out for that pair.
    """
    ratios, scored = _ranks(lists) / CANDIDATES, ~np.isnan(lists)
    patterns, pattern_of = np.unique(scored.any(axis=2).T, axis=0, return_inverse=True)
    fused = np.empty(lists.shape[1:], np.float32)
    for number, used in enumerate(patterns):
        rows = pattern_of == number
        fused[rows] = -np.log10(q_statistic(ratios[used][:, rows]))
    return np.where(scored.any(axis=0), fused, np.nan)


def _seed_similarity(
    table: pd.DataFrame,
    lncrnas: pd.Index,
    known: Mapping[str, set[str]],
    pairs: pd.DataFrame,
    columns: np.ndarray,
) -> np.ndarray:
    """Return the candidates' mean similarity, in one context, to the disease's other lncRNAs."""
    values, row_of = table.to_numpy(), {seed: row for row, seed in enumerate(table.index.tolist())}
    positions = table.columns.get_indexer(lncrnas)[columns]
    own_rows = table.index.get_indexer(pairs["lncrna"])
    means = np.full(columns.shape, np.nan, np.float32)
    for disease, at in pairs.groupby("disease").indices.items():
        seeds = sorted(row_of[seed] for seed in known[str(disease)] if seed in row_of)
        if seeds:
            own, wanted = own_rows[at, None], positions[at]
            totals = values[seeds].sum(axis=0, dtype=np.float64)[wanted] - (own >= 0) * values[own, wanted]
            others = len(seeds) - (own >= 0)
            means[at] = np.where((wanted >= 0) & (others > 0), totals / np.maximum(others, 1), np.nan)
    return means


def _in_batches(
    name: str,
    method: Comparison,
    features: ComparisonFeatures,
    associations: pd.DataFrame,
    pairs: pd.DataFrame,
    columns: np.ndarray,
    batches: list[np.ndarray],
) -> np.ndarray:
    if not is_trained(name):  # these count pairs, not papers
        associations = associations.drop_duplicates(["lncrna", "disease"], ignore_index=True)
    hider, scores = Hider(associations, features.ontology), np.empty(columns.shape, np.float32)
    for rows in progress.track(batches, f"Hiding pairs from {name}", len(batches)):
        hidden = pairs.take(rows)
        found = method(features, hider.without(hidden), sorted(set(hidden["disease"].tolist())), None)
        scores[rows] = look_up(found.values, hidden["disease"], columns[rows])
    return scores
