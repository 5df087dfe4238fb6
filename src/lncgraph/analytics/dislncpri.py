"""DisLncPri: rank lncRNAs by their functional similarity to seeds in each context, and fuse the rankings."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np
import pandas as pd

from lncgraph.analytics.features import Features
from lncgraph.analytics.labels import known_lncrnas
from lncgraph.analytics.order_statistic import fuse
from lncgraph.analytics.scores import Scores, score_table


class SeedSimilarity:
    """Each lncRNA's mean similarity to a set of seeds, context by context."""

    def __init__(self, similarities: Mapping[str, pd.DataFrame], lncrnas: pd.Index) -> None:
        self.lncrnas = lncrnas
        self._contexts = {
            name: (
                {seed: row for row, seed in enumerate(table.index)},
                lncrnas.get_indexer(table.columns),
                table.to_numpy(),
            )
            for name, table in similarities.items()
        }

    def scores(self, seeds: Collection[str]) -> dict[str, np.ndarray]:
        """Leave out a context that has no seed; a lncRNA absent from a context is missing there."""
        by_context = {}
        for name, (row_of, positions, values) in self._contexts.items():
            if rows := sorted(row_of[seed] for seed in seeds if seed in row_of):
                by_context[name] = np.full(len(self.lncrnas), np.nan, np.float32)
                by_context[name][positions] = values[rows].mean(axis=0, dtype=np.float64)
        return by_context

    def usable(self, seeds: Collection[str]) -> int:
        """Return how many of the seeds are present in any context."""
        return sum(any(seed in row_of for row_of, _, _ in self._contexts.values()) for seed in seeds)


def candidate_mask(lncrnas: pd.Index, seeds: Collection[str], candidates: pd.Index | None) -> np.ndarray:
    """Return whom rank ratios are taken among: the user's list, or else all lncRNAs but the seeds."""
    return ~lncrnas.isin(list(seeds)) if candidates is None else lncrnas.isin(candidates)


def dislncpri(
    features: Features,
    associations: pd.DataFrame,
    diseases: Sequence[str],
    candidates: pd.Index | None = None,
) -> Scores:
    known = known_lncrnas(associations, features.ontology)
    seeds_of = {disease: known.get(disease, set()) for disease in diseases}
    similarity = SeedSimilarity(features.similarities(set().union(*seeds_of.values())), features.lncrnas)
    rows, notes = {}, {}
    for disease, seeds in seeds_of.items():
        if by_context := similarity.scores(seeds):
            rows[disease] = fuse(
                list(by_context.values()), candidate_mask(features.lncrnas, seeds, candidates)
            )
            notes[disease] = [
                f"DisLncPri used {similarity.usable(seeds)} of {len(seeds)} seed lncRNAs, those with ceRNA "
                f"partners, in the contexts {', '.join(by_context)}."
            ]
        elif seeds:
            notes[disease] = [
                f"DisLncPri has no seed: none of the {len(seeds)} seed lncRNAs has a ceRNA partner with GO "
                "terms or in a network. Name others with --seeds."
            ]
        else:
            notes[disease] = ["DisLncPri has no seed: no lncRNA is known for it. Name some with --seeds."]
    return Scores(score_table(rows, features.lncrnas), notes)
