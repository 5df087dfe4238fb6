"""What the graph says of each disease, leaving lncRNAs aside: its organ and its protein-coding genes."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from lncgraph.analytics.hierarchy import Hierarchy
from lncgraph.analytics.integrated.organs import named_tissues
from lncgraph.analytics.training_genes import confident

_MIN_GENES = 20  # a disease with fewer takes those of its nearest ancestor that has enough


class DiseaseTraits:
    def __init__(
        self, ontology: Hierarchy, titles: Mapping[str, str], evidence: pd.DataFrame, profiles: pd.DataFrame
    ) -> None:
        """`profiles` are the protein-coding genes' `tissue_profiles`."""
        self._ontology, self._titles, self._tissues = ontology, titles, list(map(str, profiles.columns))
        self._all_genes = profiles.index
        direct = confident(evidence)
        direct = direct.assign(row=profiles.index.get_indexer(direct["gene"]))
        found: dict[str, list[np.ndarray]] = {}
        for disease, rows in direct[direct["row"] >= 0].groupby("disease")["row"]:
            for ancestor in ontology.ancestors(str(disease)):
                found.setdefault(ancestor, []).append(rows.to_numpy(np.int32))
        genes = {disease: np.unique(np.concatenate(rows)) for disease, rows in found.items()}
        self._genes = {disease: rows for disease, rows in genes.items() if len(rows) >= _MIN_GENES}
        values = profiles.to_numpy(float)
        means = {disease: values[rows].mean(axis=0) for disease, rows in self._genes.items()}
        usual = sum(means.values()) / max(len(means), 1)
        self._profiles = {disease: mean - usual for disease, mean in means.items()}

    def organs(self, diseases: Sequence[str]) -> np.ndarray:
        """Return, for each disease, weights over the tissues that its name points to."""
        rows = [named_tissues(disease, self._tissues, self._ontology, self._titles) for disease in diseases]
        return np.array(rows, float).reshape(len(diseases), len(self._tissues))

    def gene_tissues(self, diseases: Sequence[str]) -> np.ndarray:
        """Return, for each disease, signed weights over the tissues: where its genes are unusually high."""
        rows = np.zeros((len(diseases), len(self._tissues)))
        for row, disease in zip(rows, diseases, strict=True):
            if source := self.gene_source(disease):
                row[:] = self._profiles[source]
        return rows / (np.abs(rows).sum(axis=1, keepdims=True) + 0.02 * len(self._tissues))

    def has_genes(self, diseases: Sequence[str], genes: pd.Series) -> np.ndarray:
        """Return, disease by gene, whether it is one of the disease's."""
        own = np.zeros((len(diseases), len(self._all_genes) + 1), bool)  # the last column stands for no gene
        for row, disease in zip(own, diseases, strict=True):
            if source := self.gene_source(disease):
                row[self._genes[source]] = True
        return own[:, self._all_genes.get_indexer(genes)]

    def gene_source(self, disease: str) -> str | None:
        nearest = self._ontology.nearest(disease, self._genes)
        return min(nearest, key=lambda term: len(self._genes[term]), default=None)
