"""All the evidence for a lncRNA and a disease. Each part is read from the open graph when first asked for."""

from functools import cached_property
from typing import Any

import pandas as pd

from lncgraph.analytics.methods import DEFAULT_METHOD, METHODS
from lncgraph.api.evidence.indexes import atlas_parts, disease_genes, loci
from lncgraph.api.evidence.literature import Report, related_chance, reports
from lncgraph.api.evidence.neighbours import Neighbour, neighbours
from lncgraph.api.evidence.paths import Paths, PathWeights
from lncgraph.api.evidence.ranks import MethodRank, Place, context_places, method_rank
from lncgraph.api.evidence.similar import Similar, similar_known
from lncgraph.api.evidence.tissues import DiseaseTissues, Expression, disease_tissues, expression
from lncgraph.api.features import GraphFeatures
from lncgraph.api.runs import Settings, forest_settings, last_settings
from lncgraph.api.scored import score_contributions
from lncgraph.api.view import View


class DiseaseEvidence:
    """What is the same for every lncRNA. `given` holds `atlas`, `tune` and `random_seed`, as for `rank`."""

    def __init__(self, view: View, disease: str, **given: Any) -> None:
        self.view, self.id, self._given = view, disease, given
        self.name: str = view.disease_titles[disease]
        self.known = view.known.get(disease, set())
        self._features = GraphFeatures(view, self.settings("dislncrf"))

    def settings(self, method: str) -> Settings:
        return forest_settings(
            self.view.state, last_settings(self.view.state, method, self.id), **self._given
        )

    def papers(self, lncrna: str) -> list[int]:
        """Return the PubMed ids that make a lncRNA known for the disease, newest first."""
        table, ontology = self.view.associations, self.view.ontology
        rows = table.iloc[
            table["lncrna"].searchsorted(lncrna) : table["lncrna"].searchsorted(lncrna, "right")
        ]
        found = zip(rows["disease"].tolist(), rows["pmid"].tolist(), strict=True)
        papers = {pmid for disease, pmid in found if self.id in ontology.ancestors(disease)}
        return sorted(papers - {pd.NA}, reverse=True)

    @cached_property
    def genes(self) -> pd.DataFrame:
        return disease_genes(self.view, self.id)

    @cached_property
    def path_weights(self) -> PathWeights:
        return PathWeights(self.view, self.genes)

    @cached_property
    def tissues(self) -> DiseaseTissues | None:
        return disease_tissues(self._features, self.id)

    @cached_property
    def similarities(self) -> dict[str, pd.DataFrame]:
        return self._features.similarities(self.known)


class PairEvidence:
    def __init__(self, disease: DiseaseEvidence, lncrna: str, most_paths: int | None) -> None:
        self.disease, self.id, self._most_paths = disease, lncrna, most_paths
        self._view = disease.view
        self.locus = loci(self._view, "lncrna").loc[lncrna]
        self.symbol: str = self.locus["symbol"]
        self.known = lncrna in disease.known
        counts = self._view.lncrnas.loc[lncrna]
        self.known_diseases, self.partners = int(counts["known_diseases"]), int(counts["partners"])

    def has(self, kind: str) -> bool:
        """Tell whether the graph has a source of this kind."""
        return bool(self._view.state.of_kind(kind))

    @cached_property
    def ranks(self) -> dict[str, MethodRank]:
        """By method, the default first."""
        return {
            method: method_rank(self._view, method, self.disease.settings(method), self.id, self.disease.id)
            for method in dict.fromkeys([DEFAULT_METHOD, *METHODS])
        }

    @cached_property
    def contributions(self) -> pd.DataFrame:
        """What each kind of evidence adds to the integrated score, largest first."""
        return score_contributions(self._view, self.disease.settings("integrated"), self.id, self.disease.id)

    @cached_property
    def contexts(self) -> dict[str, Place]:
        return context_places(self._view, self._similarities, self.id, self.disease.known)

    @cached_property
    def reports(self) -> list[Report]:
        return reports(self._view, [self.id], self.disease.id)[self.id]

    @property
    def related_chance(self) -> float:
        return related_chance(self._view, self.reports, self.disease.id)

    @cached_property
    def paths(self) -> Paths:
        return self.disease.path_weights.paths(self.id, self._most_paths)

    @cached_property
    def similar(self) -> list[Similar]:
        others = pd.Index(sorted(self.disease.known - {self.id}), dtype="str")
        atlases = [a for a in self._view.state.atlases if self.expression and a.name == self.expression.atlas]
        levels = atlas_parts(self._view, atlases[0]).levels if atlases else pd.DataFrame()
        return similar_known(self._view, self.id, others, self._similarities, levels)

    @cached_property
    def neighbours(self) -> list[Neighbour]:
        return neighbours(self._view, self.id, self.disease.genes)

    @cached_property
    def expression(self) -> Expression | None:
        return expression(self._view, self.id, self.disease.tissues)

    @property
    def _similarities(self) -> dict[str, pd.DataFrame]:
        return self.disease.similarities if self.partners else {}
