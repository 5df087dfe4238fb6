"""Hide the pairs under test from the methods that learn from known lncRNAs."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from lncgraph.analytics.comparison import Comparison, ComparisonFeatures
from lncgraph.analytics.hierarchy import Hierarchy


def telling_diseases(disease: str, linked: Collection[str], ontology: Hierarchy) -> set[str]:
    """Return those of a gene's `linked` diseases that give its link with `disease` away.

    They are the disease, its descendants, and the ancestors of both: some databases list all ancestors.
    """
    below = [other for other in linked if disease in ontology.ancestors(other)]
    return set().union(*map(ontology.ancestors, [disease, *below])).intersection(linked)


class Hider:
    """Takes pairs, as `lncrna` and `disease`, out of a table of associations."""

    def __init__(self, associations: pd.DataFrame, ontology: Hierarchy) -> None:
        self._associations, self._ontology = associations, ontology
        self._diseases = associations["disease"].tolist()
        self._rows_of = associations.groupby("lncrna").indices

    def without(self, pairs: pd.DataFrame) -> pd.DataFrame:
        kept = np.ones(len(self._associations), bool)
        for rows, telling in self._own_rows(pairs):
            kept[rows[telling]] = False
        return self._associations[kept].reset_index(drop=True)

    def left_of_each(self, pairs: pd.DataFrame) -> list[np.ndarray]:
        """Return, for each pair, the rows that its lncRNA keeps when that pair alone is hidden."""
        return [rows[~telling] for rows, telling in self._own_rows(pairs)]

    def _own_rows(self, pairs: pd.DataFrame) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        for lncrna, disease in zip(pairs["lncrna"].tolist(), pairs["disease"].tolist(), strict=True):
            rows = np.asarray(self._rows_of.get(lncrna, ()), np.int64)
            linked = [self._diseases[row] for row in rows.tolist()]
            telling = telling_diseases(disease, set(linked), self._ontology)
            yield rows, np.array([other in telling for other in linked], bool)


def look_up(values: pd.DataFrame, diseases: Sequence[str] | pd.Series, columns: np.ndarray) -> np.ndarray:
    """Return scores by pair and position, given each pair's disease. An unscored disease's are missing."""
    rows = values.index.get_indexer(pd.Index(diseases))
    found = np.full(columns.shape, np.nan, np.float32)
    found[rows >= 0] = values.to_numpy()[rows[rows >= 0, None], columns[rows >= 0]]
    return found


def scores_without(
    method: Comparison,
    features: ComparisonFeatures,
    associations: pd.DataFrame,
    pairs: pd.DataFrame,
    columns: np.ndarray,
) -> np.ndarray:
    """Hide all the pairs at once, and return the scores of each pair's row of `columns` for its disease."""
    remaining = Hider(associations, features.ontology).without(pairs)
    scores = method(features, remaining, sorted(set(pairs["disease"].tolist())), None)
    return look_up(scores.values, pairs["disease"], columns)


@dataclass(frozen=True)
class _WithCopies:
    lncrnas: pd.Index
    ontology: Hierarchy
    total_expression: np.ndarray


def baseline_scores_without_each(
    baseline: Comparison,
    features: ComparisonFeatures,
    associations: pd.DataFrame,
    pairs: pd.DataFrame,
    columns: np.ndarray,
) -> np.ndarray:
    """Like `scores_without`, with one pair hidden at a time. A pair's lncRNA is its first column.

    A baseline looks only at a lncRNA's own diseases, so one call serves all pairs: each gets a copy of its
    lncRNA that lacks it.
    """
    associations = associations.drop_duplicates(["lncrna", "disease"], ignore_index=True)
    left = Hider(associations, features.ontology).left_of_each(pairs)
    copies = pd.Index([f"copy {number}" for number in range(len(pairs))])
    copied = associations.take(np.concatenate(left)).assign(lncrna=copies.repeat(list(map(len, left))))
    expression = features.total_expression
    extended: Any = _WithCopies(
        features.lncrnas.append(copies), features.ontology, np.append(expression, expression[columns[:, 0]])
    )
    scores = baseline(
        extended, pd.concat([associations, copied]), sorted(set(pairs["disease"].tolist())), None
    )
    columns = np.column_stack([len(expression) + np.arange(len(pairs)), columns[:, 1:]])
    return look_up(scores.values, pairs["disease"], columns)
