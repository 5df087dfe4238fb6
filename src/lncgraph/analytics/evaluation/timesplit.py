"""The time split: would a ranking have pointed to what was published next?"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from lncgraph.analytics.evaluation.metrics import Row, mean_measures, summary_table
from lncgraph.analytics.evaluation.timesplit_swap import DiseaseSwap
from lncgraph.analytics.hierarchy import Hierarchy
from lncgraph.analytics.integrated.literature import Literature, deal_papers
from lncgraph.analytics.labels import known_lncrnas
from lncgraph.analytics.scores import average_ranks

MEASURES = ("auc", "top20", "top100", "unstudied_auc", "unstudied_top100", "disease_swap_auc")


class Split(NamedTuple):
    training: pd.DataFrame  # associations
    test: pd.DataFrame  # `lncrna` and `disease`

    @property
    def diseases(self) -> list[str]:
        return sorted(self.test["disease"].unique())


def time_split(associations: pd.DataFrame, cutoff: int, ontology: Hierarchy) -> Split:
    """Papers below the cut-off are known. Undated rows are in neither part."""
    dated = associations.dropna(subset="pmid")
    return _hiding(dated, (dated["pmid"] >= cutoff).to_numpy(bool), ontology)


def paper_splits(associations: pd.DataFrame, folds: int, ontology: Hierarchy, seed: int) -> Iterator[Split]:
    """Hide each fold of the papers in turn. An undated row counts as a paper."""
    fold_of_row = deal_papers(associations, folds, seed)
    for fold in np.unique(fold_of_row):
        yield _hiding(associations, fold_of_row == fold, ontology)


def _hiding(associations: pd.DataFrame, hidden: np.ndarray, ontology: Hierarchy) -> Split:
    """Test the hidden pairs, less those that the other rows list or imply."""
    training = associations[~hidden].reset_index(drop=True)
    known = known_lncrnas(training, ontology)
    pairs = associations.loc[hidden, ["lncrna", "disease"]].drop_duplicates()
    new = [lncrna not in known.get(disease, ()) for lncrna, disease in pairs.itertuples(index=False)]
    return Split(training, pairs[np.array(new, bool)].reset_index(drop=True))


class Placements(NamedTuple):
    """Where one method put the test pairs of one split."""

    pairs: pd.DataFrame  # `lncrna`, `disease`, `rank`, `candidates`, and the last two among the unstudied
    swap: DiseaseSwap


def place(split: Split, scores: pd.DataFrame, ontology: Hierarchy) -> Placements:
    """Rank each test pair among the lncRNAs not known for its disease. Missing scores tie for last."""
    lncrnas, diseases, test = scores.columns, split.diseases, split.test
    rows, columns = pd.Index(diseases).get_indexer(test["disease"]), lncrnas.get_indexer(test["lncrna"])
    past = Literature(split.training, lncrnas, ontology)
    known, unstudied = past.spread(past.known(diseases)), ~lncrnas.isin(split.training["lncrna"])
    ranks, unstudied_ranks = np.empty(len(test)), np.empty(len(test))
    overall = np.empty((len(test), len(diseases)), np.float32)
    for row, values in enumerate(scores.reindex(diseases).to_numpy()):
        own = rows == row
        ranks[own] = average_ranks(values, ~known[row])[columns[own]]
        unstudied_ranks[own] = average_ranks(values, unstudied)[columns[own]]
        overall[:, row] = average_ranks(values, np.ones(len(lncrnas), bool))[columns]
    pairs = test.assign(
        rank=ranks,
        candidates=(~known).sum(axis=1)[rows],
        unstudied_rank=np.where(unstudied[columns], unstudied_ranks, np.nan),
        unstudied_candidates=unstudied.sum(),
    )
    tested = Literature(test, lncrnas, ontology)
    linked = known[:, columns] | tested.known(diseases)[:, tested.rows]
    return Placements(pairs, DiseaseSwap(overall, rows, ~linked.T))


def summarise(
    placements: Mapping[str, Sequence[Placements]],
    by: str | None,
    ontology: Hierarchy,
    titles: pd.Series,
    seed: int,
) -> pd.DataFrame:
    """Pool each method's splits. The intervals resample lncRNAs, since one's pairs rise and fall together."""
    pooled = {
        method: pd.concat([each.pairs for each in splits], keys=range(len(splits))).assign(method=method)
        for method, splits in placements.items()
    }

    def measure(pairs: pd.DataFrame) -> Row:
        method = pairs["method"].iloc[0]
        everyone = pooled[method]
        chosen = pd.Series(everyone.index.isin(pairs.index), everyone.index)
        shares = [each.swap.shares(chosen[split].to_numpy()) for split, each in enumerate(placements[method])]
        return {
            "pairs": len(pairs),
            "unstudied_pairs": int(pairs["unstudied_rank"].notna().sum()),
            **mean_measures(_per_pair(pairs), pairs["lncrna"], seed),
            **DiseaseSwap.measure(np.vstack(shares), everyone["lncrna"], seed),
        }

    table = summary_table(pd.concat(pooled.values()), measure, by, ontology, titles)
    bounds = [f"{name}_{side}" for name in MEASURES for side in ("low", "high")]
    counts = ["pairs", "unstudied_pairs"]
    keys = table.columns.difference([*MEASURES, *bounds, *counts], sort=False)
    return table[[*keys, *MEASURES, *counts, *bounds]]


def _per_pair(pairs: pd.DataFrame) -> pd.DataFrame:
    rank, unstudied = pairs["rank"], pairs["unstudied_rank"]
    return pd.DataFrame(
        {
            "auc": _percentile(rank, pairs["candidates"]),
            "top20": rank <= 20,
            "top100": rank <= 100,
            "unstudied_auc": _percentile(unstudied, pairs["unstudied_candidates"]),
            "unstudied_top100": (unstudied <= 100).astype(float).where(unstudied.notna()),
        }
    )


def _percentile(rank: pd.Series, candidates: pd.Series) -> pd.Series:
    """The share of the other candidates that come after; ties count half."""
    return (candidates - rank) / (candidates - 1).where(candidates > 1)


def recall_curve(ranks: pd.Series, candidates: int) -> tuple[np.ndarray, np.ndarray]:
    """Return list lengths, and the share of the test pairs that lists so long hold."""
    lengths = np.unique(np.geomspace(1, max(candidates, 1), 200).round())
    found = np.sort(ranks.dropna().to_numpy())
    return lengths, np.searchsorted(found, lengths, side="right") / max(len(found), 1)
