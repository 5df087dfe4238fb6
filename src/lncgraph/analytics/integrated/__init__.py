"""The integrated method."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import pandas as pd

from lncgraph.analytics.scores import Scores

if TYPE_CHECKING:
    from lncgraph.analytics.features import Features
    from lncgraph.analytics.integrated.model import IntegratedModel


def integrated(
    features: "Features",
    associations: pd.DataFrame,
    diseases: Sequence[str],
    candidates: pd.Index | None = None,
) -> Scores:
    """Score every lncRNA for any disease. A score does not depend on the other candidates."""
    return fitted_model(features, associations).scores(diseases)


def fitted_model(features: "Features", associations: pd.DataFrame) -> "IntegratedModel":
    from lncgraph.analytics.integrated.model import IntegratedModel

    def fit() -> IntegratedModel:
        return IntegratedModel(features.traits, features.disease_traits, associations, features.ontology)

    return features.kept("integrated", associations, fit)
