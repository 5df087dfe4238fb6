"""DislncRF: score lncRNAs with forests that learned a disease's tissue pattern from protein-coding genes."""

from collections.abc import Sequence

import pandas as pd

from lncgraph.analytics.features import Features
from lncgraph.analytics.scores import Scores, score_table

MIN_POSITIVES = 50
FORESTS = 5


def model_for(features: Features, disease: str) -> str | None:
    """Return the disease itself if it has forests, else its nearest ancestor that has: the most specific."""
    modelled = features.modelled_diseases
    return min(features.ontology.nearest(disease, modelled), key=modelled.__getitem__, default=None)


def model_note(features: Features, disease: str) -> str:
    model = model_for(features, disease)
    if model is None:
        return (
            f"DislncRF has no model: neither this disease nor an ancestor has {MIN_POSITIVES} disease genes "
            f"in the atlas and {FORESTS} times as many other genes."
        )
    genes = features.modelled_diseases[model]
    if model == disease:
        return f"DislncRF learned from {genes} protein-coding disease genes."
    return f"DislncRF has no model for this disease and borrows that of its ancestor {model} ({genes} genes)."


def dislncrf(
    features: Features,
    associations: pd.DataFrame,
    diseases: Sequence[str],
    candidates: pd.Index | None = None,
) -> Scores:
    """No lncRNA label enters this method, and a score does not depend on the other candidates."""
    models = {disease: model for disease in diseases if (model := model_for(features, disease))}
    forests = features.forests(set(models.values()))
    rows = {disease: forests[model].scores for disease, model in models.items()}
    notes = {disease: [model_note(features, disease)] for disease in diseases}
    return Scores(score_table(rows, features.lncrnas), notes)
