"""The methods' label-free inputs, computed from the graph's subgraphs and cached by fingerprint."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

import numpy as np
import pandas as pd

from lncgraph import progress
from lncgraph.analytics.expression import tissue_features
from lncgraph.analytics.features import Forests
from lncgraph.analytics.hierarchy import Hierarchy
from lncgraph.analytics.integrated.disease_traits import DiseaseTraits
from lncgraph.analytics.integrated.traits import Traits, lncrna_traits, tissue_profiles
from lncgraph.analytics.methods import METHODS, TRAIT_KINDS
from lncgraph.analytics.training_genes import TrainingGenes, training_genes
from lncgraph.api.runs import (
    CONTEXT_KINDS,
    FOREST_DEFAULTS,
    Settings,
    forest_key,
    run_fingerprint,
    similarity_key,
)
from lncgraph.api.view import View
from lncgraph.fingerprint import fingerprint
from lncgraph.graph import schema
from lncgraph.graph.pull import pull_edges, pull_nodes

if TYPE_CHECKING:
    from lncgraph.analytics.contexts import Context

T = TypeVar("T")
_TRANSCRIPTION_FACTOR = ["GO:0003700", "GO:0000981"]


class GraphFeatures:
    def __init__(self, view: View, settings: Settings = FOREST_DEFAULTS) -> None:
        self.view = view
        self.settings = settings
        self._forest_key = forest_key(view.state, settings)

    @property
    def lncrnas(self) -> pd.Index:
        return self.view.lncrnas.index

    @property
    def ontology(self) -> Hierarchy:
        return self.view.ontology

    @property
    def atlas(self) -> pd.DataFrame:
        """The atlas that the forests use."""
        return self.view.atlas(self.settings["atlas"])

    @cached_property
    def modelled_diseases(self) -> dict[str, int]:
        def compute() -> dict[str, int]:
            return {disease: int(genes.positive.sum()) for disease, genes in self.training_genes.items()}

        return self.view.remember("modelled-diseases", self._forest_key, compute)

    @cached_property
    def training_genes(self) -> dict[str, TrainingGenes]:
        """Masks over the rows of `atlas`, for each disease with enough genes."""
        if not self.view.state.atlases or self.view.disease_genes.empty:
            return {}
        return training_genes(self.view.disease_genes, self.ontology, self.atlas.index)

    def forests(self, diseases: Iterable[str]) -> dict[str, Forests]:
        key = fingerprint(self._forest_key)
        found = {disease: self.view.cache.get("forests", key, disease) for disease in sorted(diseases)}
        if missing := [disease for disease, forests in found.items() if forests is None]:
            for disease, forests in self._train(missing):
                self.view.cache.put("forests", key, forests, disease)
                found[disease] = forests
        return found

    def _train(self, diseases: list[str]) -> Iterable[tuple[str, Forests]]:
        from joblib import Parallel, delayed

        from lncgraph.analytics.forests import fit_and_score, random_state

        features = tissue_features(self.atlas)
        rows = self.atlas.index.get_indexer(self.lncrnas)
        targets = features[rows[rows >= 0]]
        seed, tune = self.settings["random_seed"], self.settings["tune"]
        diseases = sorted(diseases, key=lambda disease: -self.modelled_diseases[disease])  # slowest first
        results = Parallel(n_jobs=-1 if len(diseases) > 8 else None, return_as="generator")(
            delayed(fit_and_score)(
                features, self.training_genes[disease], targets, random_state(seed, disease), tune
            )
            for disease in diseases
        )
        tracked = progress.track(results, f"Training forests (diseases: {len(diseases)})", len(diseases))
        for disease, (probabilities, importances) in zip(diseases, tracked, strict=True):
            scores = np.full(len(rows), np.nan, np.float32)
            scores[rows >= 0] = probabilities
            by_tissue = pd.Series(importances[:-1], index=self.atlas.columns)
            yield disease, Forests(scores, by_tissue, self.modelled_diseases[disease])

    @property
    def traits(self) -> Traits:
        def compute() -> Traits:
            view = self.view
            annotated = schema.ANNOTATED_WITH._replace(start="ProteinCoding")
            regulators = pull_edges(view.database, annotated, where={"end.id": _TRANSCRIPTION_FACTOR})[
                "start"
            ]
            counts = view.lncrnas[["mirnas", "partners"]]
            return lncrna_traits(view.genes, self._atlases, counts, view.disease_genes, set(regulators))

        self.view.require_cerna()
        return self.view.remember("traits", self._trait_key, compute)

    @property
    def disease_traits(self) -> DiseaseTraits:
        def compute() -> DiseaseTraits:
            view = self.view
            profiles = tissue_profiles(
                self._atlases, view.genes.index[view.genes["gene_class"] == "protein_coding"]
            )
            return DiseaseTraits(view.ontology, view.disease_titles.to_dict(), view.disease_genes, profiles)

        return self.view.remember("disease-traits", self._trait_key, compute)

    @property
    def _atlases(self) -> list[pd.DataFrame]:
        """In an order that does not depend on how they were loaded."""
        return [self.view.atlas(name) for name in sorted(source.name for source in self.view.state.atlases)]

    @property
    def _trait_key(self) -> list[object]:
        content = self.view.state.content("genes", "diseases", *TRAIT_KINDS)
        return [METHODS["integrated"].version, content, self.view.cerna_key]

    def kept(self, method: str, associations: pd.DataFrame, fit: Callable[[], T]) -> T:
        """Only the model of the graph's own associations is worth keeping."""
        if associations is not self.view.associations:
            return fit()
        return self.view.remember(
            f"{method}-model", run_fingerprint(self.view.state, method, self.settings), fit
        )

    @property
    def contexts(self) -> dict[str, "Context"]:
        return self.view.remember(
            "contexts", self.view.state.content("genes", *CONTEXT_KINDS), self._pull_contexts
        )

    def _pull_contexts(self) -> dict[str, "Context"]:
        from lncgraph.analytics.contexts import GO_CONTEXTS, GoContext, NetworkContext

        progress.log.info("Pulling GO and the networks")
        database = self.view.database
        contexts: dict[str, Context] = {}
        annotations = pull_edges(database, schema.ANNOTATED_WITH._replace(start="ProteinCoding"))
        if len(annotations):
            annotations = annotations.rename(columns={"start": "gene", "end": "term"})
            namespace = pull_nodes(database, "GOTerm").set_index("id")["namespace"]
            links = pd.concat([pull_edges(database, edge) for edge in (schema.GO_IS_A, schema.GO_PART_OF)])
            links = links[links["start"].map(namespace) == links["end"].map(namespace)]
            ontology = Hierarchy.from_edges(links["start"], links["end"])
            protein_coding = int((self.view.genes["gene_class"] == "protein_coding").sum())
            namespaces = annotations["term"].map(namespace)
            for name, short_name in GO_CONTEXTS.items():
                if (namespaces == name).any():
                    contexts[short_name] = GoContext(
                        annotations[namespaces == name], ontology, protein_coding
                    )
        for name, edges in pull_edges(database, schema.INTERACTS_WITH, ["source"]).groupby("source"):
            contexts[f"{name} network" if name in contexts else str(name)] = NetworkContext(edges)
        return contexts

    def similarities(self, seeds: Iterable[str]) -> dict[str, pd.DataFrame]:
        """The rows of the studied lncRNAs serve every disease, so they are computed together and kept."""
        self.view.require_cerna()
        wanted = pd.Index(sorted(seeds), dtype="str")
        if wanted.empty or not self.view.cerna_key:
            return {}
        studied = self.lncrnas[self.view.lncrnas["known_diseases"] > 0]
        if not wanted.isin(studied).all():
            return self._similarities(wanted)
        key = [similarity_key(self.view.state), studied.tolist()]
        return self.view.remember("similarities", key, lambda: self._similarities(studied))

    def _similarities(self, seeds: pd.Index) -> dict[str, pd.DataFrame]:
        from joblib import cpu_count

        from lncgraph.analytics.contexts import lncrna_similarity

        contexts, partners = self.contexts, self.view.partners
        with ThreadPoolExecutor(min(cpu_count(), 4)) as pool:
            tables = pool.map(lambda context: lncrna_similarity(context, partners, seeds), contexts.values())
            return dict(
                zip(contexts, progress.track(tables, "Comparing lncRNAs", len(contexts)), strict=True)
            )
