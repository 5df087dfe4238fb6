"""Fusion: the Q statistic over DislncRF and DisLncPri, or over the one that can score a disease."""

from collections.abc import Sequence

import pandas as pd

from lncgraph.analytics.dislncpri import candidate_mask, dislncpri
from lncgraph.analytics.dislncrf import dislncrf
from lncgraph.analytics.features import Features
from lncgraph.analytics.labels import known_lncrnas
from lncgraph.analytics.order_statistic import fuse
from lncgraph.analytics.scores import Scores, score_table


def fusion(
    features: Features,
    associations: pd.DataFrame,
    diseases: Sequence[str],
    candidates: pd.Index | None = None,
) -> Scores:
    both = [method(features, associations, diseases, candidates) for method in (dislncrf, dislncpri)]
    known = known_lncrnas(associations, features.ontology)
    rows = {}
    for disease in diseases:
        if rankings := [each.values.loc[disease].to_numpy() for each in both if disease in each.values.index]:
            rows[disease] = fuse(
                rankings, candidate_mask(features.lncrnas, known.get(disease, ()), candidates)
            )
    notes = {disease: [note for each in both for note in each.notes[disease]] for disease in diseases}
    return Scores(score_table(rows, features.lncrnas), notes)
