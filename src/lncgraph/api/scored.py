"""A method's scores for some diseases: the stored ones where they are current, else computed now."""

from collections.abc import Sequence

import pandas as pd

from lncgraph.analytics.integrated import fitted_model
from lncgraph.analytics.methods import METHODS
from lncgraph.analytics.scores import Scores
from lncgraph.api.features import GraphFeatures
from lncgraph.api.runs import Settings, run_fingerprint
from lncgraph.api.view import View
from lncgraph.graph.score_vectors import pull_scores


def scores_for(view: View, method: str, settings: Settings, diseases: Sequence[str]) -> Scores:
    digest = run_fingerprint(view.state, method, settings)
    stored = {
        d for run in view.state.runs if run.fingerprint == digest and not run.stale for d in run.diseases
    }
    if diseases and stored.issuperset(diseases):
        return pull_scores(view.database, method, diseases, view.lncrnas.index)
    return compute_scores(view, method, settings, diseases)


def compute_scores(
    view: View,
    method: str,
    settings: Settings,
    diseases: Sequence[str],
    *,
    seeds: Sequence[str] | None = None,
    candidates: pd.Index | None = None,
) -> Scores:
    """`seeds` stand in for the known lncRNAs."""
    if METHODS[method].cerna:
        view.require_cerna()
    associations = view.associations
    if seeds is not None:
        pairs = [(seed, disease, None) for seed in seeds for disease in diseases]
        associations = pd.DataFrame(pairs, columns=associations.columns).astype(associations.dtypes)
    return METHODS[method].score(GraphFeatures(view, settings), associations, diseases, candidates)


def score_contributions(view: View, settings: Settings, lncrna: str, disease: str) -> pd.DataFrame:
    """Return what each kind of evidence adds to a pair's integrated score."""
    return fitted_model(GraphFeatures(view, settings), view.associations).contributions(lncrna, disease)
