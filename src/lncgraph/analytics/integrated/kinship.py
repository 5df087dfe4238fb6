"""What a lncRNA's reports for other diseases say of this one."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from lncgraph.analytics.disease_similarity import disease_similarity
from lncgraph.analytics.integrated.literature import Literature


class Kinship:
    def __init__(self, literature: Literature, diseases: Sequence[str]) -> None:
        self._literature = literature
        self._listed = literature.listed.astype(float)
        self._others = pd.Index(diseases).to_numpy()[:, None] != literature.diseases.to_numpy()
        self._own = ~self._others @ self._listed
        column_of = {disease: column for column, disease in enumerate(literature.diseases)}
        subtypes, above = np.zeros((2, *self._others.shape), bool)
        for row, disease in enumerate(diseases):
            subtypes[row, literature.below.get(disease, [])] = True
            above[row, [column_of[d] for d in literature.ontology.ancestors(disease) if d in column_of]] = (
                True
            )
        self._above = (above & self._others).astype(float)
        self._implied = (subtypes & self._others) @ self._listed > 0
        self._known = self._implied | (self._own > 0)
        self._closeness = disease_similarity(literature.ontology, diseases, list(literature.diseases))
        self._closeness *= self._others

    def levels(self) -> dict[str, np.ndarray]:
        """Return, for each disease, signals that lift or lower all of its lncRNAs alike."""
        return {
            "unlisted": (~self._own.any(axis=1)).astype(float),
            "listed": np.log1p(self._own.sum(axis=1)),
            "depth": np.log1p(self._above.sum(axis=1)),
        }

    def signals(self) -> dict[str, np.ndarray]:
        """Return disease-by-studied-lncRNA signals. An unstudied lncRNA's would all be zero."""
        listed, implied = self._listed, self._implied
        diseases_of, lncrnas_of = listed.sum(axis=0), listed.sum(axis=1)
        # Of another disease's lncRNAs, the share that this one has too.
        overlap = (self._own @ listed.T) * self._others / (lncrnas_of + 2)
        unlisted_though_implied = (implied & (self._own == 0)).sum(axis=1, keepdims=True)
        return {
            "mean_closeness": self._closeness @ listed / (diseases_of - self._own + 2),
            "best_closeness": self._best(self._closeness),
            "best_overlap": self._best(overlap),
            "subtype": implied.astype(float),
            "subtype_seldom_listed": implied * np.log1p(unlisted_though_implied),
            **self._ancestry(),
        }

    def tissue_pattern(self, patterns: np.ndarray) -> np.ndarray:
        """Return how the `patterns` of each disease's lncRNAs, and its relatives', depart from the usual."""
        diseases_of = self._listed.sum(axis=0)
        own = patterns[self._literature.studied]
        usual = np.sqrt(diseases_of) @ own / max(np.sqrt(diseases_of).sum(), 1)
        weights = (self._known + self._closeness**2 @ self._listed) / np.sqrt(diseases_of)
        return weights @ (own - usual) / (weights.sum(axis=1, keepdims=True) + 10)

    def _best(self, by_disease: np.ndarray) -> np.ndarray:
        """Return, for each lncRNA, the largest value among its diseases."""
        lncrnas, diseases = np.nonzero(self._listed.T)
        starts = np.flatnonzero(np.diff(lncrnas, prepend=-1))
        return np.maximum.reduceat(by_disease[:, diseases], starts, axis=1)

    def _ancestry(self) -> dict[str, np.ndarray]:
        """Tell which of the disease's listed ancestors the lncRNA's other diseases cover."""
        literature, above = self._literature, self._above
        total = above.sum(axis=1, keepdims=True)
        only_by_this = self._own * (above @ (literature.reports_below == 1))
        most_exact = self._listed * (literature.reports_below == 1)  # no subtype of it is listed
        held = above @ (literature.reports_below > 0) - only_by_this
        return {
            "ancestors": np.log1p(total) - np.log1p(total - held),
            "broader": (above @ most_exact > 0).astype(float),
        }
