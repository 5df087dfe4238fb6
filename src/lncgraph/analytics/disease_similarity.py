"""How close two diseases are in the ontology."""

from collections.abc import Sequence

import numpy as np

from lncgraph.analytics.hierarchy import Hierarchy

_DECAY = 0.5


def disease_similarity(ontology: Hierarchy, rows: Sequence[str], columns: Sequence[str]) -> np.ndarray:
    """Return Wang's measure: the share of two terms' ancestry that is common, halving with each step up."""
    position: dict[str, int] = {}
    for disease in rows:
        for ancestor in ontology.ancestors(disease):
            position.setdefault(ancestor, len(position))

    def ancestry(diseases: Sequence[str]) -> np.ndarray:
        """The last column gathers the ancestors that no row has."""
        weights = np.zeros((len(diseases), len(position) + 1))
        for row, disease in zip(weights, diseases, strict=True):
            for ancestor, steps in ontology.ancestors(disease).items():
                row[position.get(ancestor, -1)] += _DECAY**steps
        return weights

    first, second = ancestry(rows), ancestry(columns)
    common = first @ (second > 0).T + (first > 0) @ second.T
    return common / np.add.outer(first.sum(axis=1), second.sum(axis=1))
