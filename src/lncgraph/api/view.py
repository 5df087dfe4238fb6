"""One revision of the graph as tables. Each is pulled from Neo4j once, then kept under its fingerprint."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from lncgraph.analytics.hierarchy import Hierarchy
from lncgraph.analytics.labels import known_disease_counts, known_lncrnas
from lncgraph.api.runs import can_derive, cerna_key, current_cerna, find_atlas
from lncgraph.errors import MissingDataError
from lncgraph.fingerprint import fingerprint
from lncgraph.graph import schema
from lncgraph.graph.cache import Cache
from lncgraph.graph.database import Database
from lncgraph.graph.profiles import pull_atlas
from lncgraph.graph.pull import pull_degrees, pull_edges, pull_nodes
from lncgraph.graph.state import State
from lncgraph.graph.store import Store
from lncgraph.loaders.names.diseases import DiseaseNames
from lncgraph.loaders.names.genes import GeneNames

T = TypeVar("T")
_GENES = ("genes", "gene-names")
_CACHE_VERSION = 1  # raise it when a cached object changes shape


class View:
    def __init__(self, store: Store, state: State) -> None:
        self.store = store
        self.state = state
        self.cache = Cache(store.home.folder("cache"))
        self._memory: dict[tuple[str, str, str], Any] = {}

    @property
    def database(self) -> Database:
        return self.store.database

    def remember(self, name: str, key: object, compute: Callable[[], T], item: str = "value") -> T:
        """Return a value from memory or the home's cache, else compute it. `key` covers its inputs."""
        digest = fingerprint(_CACHE_VERSION, key)
        if (name, digest, item) not in self._memory:
            self._memory[name, digest, item] = self.cache.fetch(name, digest, compute, item)
        return self._memory[name, digest, item]

    def require(self, kind: str) -> None:
        if not self.state.of_kind(kind):
            raise MissingDataError(f'The graph has no {kind}. Load them with "lncgraph load {kind} FILE".')

    def require_cerna(self) -> None:
        if can_derive(self.state) and not current_cerna(self.state):
            stale = any(run.method == "cerna" for run in self.state.runs)
            cause = "are stale, as a source has changed" if stale else "have not been derived"
            raise MissingDataError(f'The ceRNA edges {cause}. Run "lncgraph derive", then "lncgraph score".')

    @property
    def cerna_key(self) -> str | None:
        return cerna_key(self.state)

    @property
    def genes(self) -> pd.DataFrame:
        """Every gene's properties, by id."""
        self.require("genes")
        return self._of(_GENES, "genes", lambda: pull_nodes(self.database, "Gene").set_index("id"))

    @property
    def gene_names(self) -> GeneNames:
        def compute() -> GeneNames:
            return GeneNames(self.genes.reset_index(), pull_nodes(self.database, "AbsentGene"))

        return self._of(_GENES, "gene-names", compute)

    @property
    def diseases(self) -> pd.DataFrame:
        """Every disease's properties, by id."""
        self.require("diseases")
        return self._of(
            ("diseases",), "diseases", lambda: pull_nodes(self.database, "Disease").set_index("id")
        )

    @property
    def disease_names(self) -> DiseaseNames:
        return self._of(("diseases",), "disease-names", lambda: DiseaseNames(self.diseases.reset_index()))

    @property
    def disease_titles(self) -> pd.Series:
        """Every disease's name, by id."""
        return self._of(("diseases",), "disease-titles", lambda: self.diseases["name"])

    @cached_property
    def ontology(self) -> Hierarchy:
        def compute() -> Hierarchy:
            edges = pull_edges(self.database, schema.DISEASE_IS_A).drop_duplicates()
            return Hierarchy.from_edges(edges["start"], edges["end"])

        return self._of(("diseases",), "ontology", compute)

    @property
    def associations(self) -> pd.DataFrame:
        """What makes a lncRNA known: one row for each `lncrna`, `disease` and `pmid`. Screens do not."""

        def compute() -> pd.DataFrame:
            relationship = schema.ASSOCIATED_WITH._replace(start="LncRNA")
            edges = pull_edges(
                self.database,
                relationship,
                ["pmids", "screen_pmids", "screen"],
                self._from("lncrna-diseases"),
            )
            edges = edges[edges["screen"].ne(True)]
            lists = zip(edges["pmids"], edges["screen_pmids"], strict=True)
            studies = [list(set(papers or ()) - set(screens or ())) for papers, screens in lists]
            rows = (
                edges[["start", "end"]].assign(pmids=pd.Series(studies, edges.index, object)).explode("pmids")
            )
            rows = rows.set_axis(["lncrna", "disease", "pmid"], axis="columns").astype({"pmid": "Int64"})
            return rows.drop_duplicates().sort_values(list(rows.columns), ignore_index=True)

        return self._of(("lncrna-diseases",), "associations", compute)

    @cached_property
    def known(self) -> dict[str, set[str]]:
        """The lncRNAs known for each disease or a descendant."""
        return known_lncrnas(self.associations, self.ontology)

    @property
    def disease_genes(self) -> pd.DataFrame:
        """`gene`, `disease` and `confidence` of protein-coding genes, once for each source."""

        def compute() -> pd.DataFrame:
            relationship = schema.ASSOCIATED_WITH._replace(start="ProteinCoding")
            edges = pull_edges(self.database, relationship, ["confidence"], self._from("disease-genes"))
            return edges.rename(columns={"start": "gene", "end": "disease"}).astype({"confidence": float})

        return self._of(("disease-genes",), "disease-genes", compute)

    @property
    def partners(self) -> pd.DataFrame:
        """The ceRNA pairs: `lncrna` and `gene`."""
        self.require_cerna()

        def compute() -> pd.DataFrame:
            edges = pull_edges(self.database, schema.COMPETES_WITH._replace(start="LncRNA"))
            return edges.rename(columns={"start": "lncrna", "end": "gene"})

        return self.remember("partners", self.cerna_key, compute)

    def atlas(self, name: str | None = None) -> pd.DataFrame:
        """Return an atlas's levels by gene id and tissue. With no name, the default atlas's."""
        source = find_atlas(self.state, name)
        key, item = self.state.content("expression"), source.content
        return self.remember("atlases", key, lambda: pull_atlas(self.database, source.name), item)

    @property
    def lncrnas(self) -> pd.DataFrame:
        """By id: `symbol`, the counts `mirnas`, `partners` and `known_diseases`, and `evidence`.

        `listed_as_coding` marks those that the name list, unlike the annotation, calls protein-coding.
        """
        kinds = (*_GENES, "expression", "mirna-targets", "lncrna-diseases")
        return self.remember("lncrnas", [self.state.content(*kinds), self.cerna_key], self._lncrna_table)

    def _lncrna_table(self) -> pd.DataFrame:
        table = self.genes.loc[self.genes["gene_class"] == "lncrna", ["symbol"]]
        ids = table.index
        table["symbol"] = table["symbol"].fillna(ids.to_series())
        listed = self.genes.reindex(index=ids, columns=["listed_class"])["listed_class"]
        table["listed_as_coding"] = listed.eq("protein_coding")
        table["mirnas"] = pull_degrees(self.database, "LncRNA", "TARGETS", "MiRNA").reindex(ids, fill_value=0)
        partners = self.partners["lncrna"] if self.cerna_key else pd.Series([], dtype="str")
        table["partners"] = partners.value_counts().reindex(ids, fill_value=0)
        table["known_diseases"] = known_disease_counts(self.associations, ids)
        measured = np.zeros(len(ids), bool)
        for source in self.state.atlases:
            measured |= ids.isin(self.atlas(source.name).index)
        has = {
            "expression": measured,
            "miRNAs": table["mirnas"] > 0,
            "ceRNA": table["partners"] > 0,
            "literature": table["known_diseases"] > 0,
        }
        table["evidence"] = [
            ",".join(kind for kind, present in zip(has, row, strict=True) if present) or "none"
            for row in zip(*has.values(), strict=True)
        ]
        return table

    def _of(self, kinds: tuple[str, ...], name: str, compute: Callable[[], T]) -> T:
        return self.remember(name, self.state.content(*kinds), compute)

    def _from(self, kind: str) -> schema.Where:
        return {"r.source": [source.name for source in self.state.of_kind(kind)]}
