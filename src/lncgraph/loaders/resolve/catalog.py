"""The things that names can refer to, as node tables."""

from collections.abc import Callable
from functools import cached_property

import pandas as pd

from lncgraph.loaders.names.diseases import DiseaseNames
from lncgraph.loaders.names.genes import GeneNames
from lncgraph.loaders.names.lookup import values_of
from lncgraph.loaders.names.mirnas import MirnaNames
from lncgraph.loaders.records import Parsed
from lncgraph.loaders.resolve.gene_table import GeneTable
from lncgraph.loaders.resolve.grouping import lists_by_position
from lncgraph.loaders.resolve.ontology import Ontology


def accessions(rows: pd.DataFrame) -> pd.Series:
    return values_of(rows, "accession").str.strip().str.upper().reindex(rows.index)


class Catalog:
    """Node tables, sorted by `id`, and their matchers. Each is built when first asked for."""

    def __init__(self, parsed_of: Callable[[str], list[Parsed]]) -> None:
        """Take a function that returns all the sources of a kind, in loading order."""
        self._parsed_of = parsed_of

    @cached_property
    def genes(self) -> pd.DataFrame:
        # Transcript and protein ids serve only to read files, and would double the size of the nodes.
        return self._all_genes[0].drop(columns=["transcript_ids", "proteins"])

    @cached_property
    def absent_genes(self) -> pd.DataFrame:
        """The genes that a name list knows and the annotation lacks."""
        return self._all_genes[1].drop(columns="proteins")

    @cached_property
    def mirnas(self) -> pd.DataFrame:
        rows, old = self._joined("mirnas"), self._joined("mirna-names")
        table = pd.DataFrame({"id": accessions(rows), "name": values_of(rows, "name")}, dtype="str")
        table = table.dropna(subset="id").drop_duplicates("id").sort_values("id").reset_index(drop=True)
        names = values_of(old, "names")
        names = names.set_axis(pd.Index(table["id"]).get_indexer(accessions(old).loc[names.index]))
        names = names[names.index >= 0]
        names = names[names.array != table["name"].array.take(names.index)]
        return table.assign(aliases=lists_by_position(names, len(table)))

    @cached_property
    def go_terms(self) -> pd.DataFrame:
        go = self.gene_ontology
        return pd.DataFrame({column: go.text(column) for column in ("id", "name", "namespace")}).assign(
            alt_ids=go.alt_ids()
        )

    @cached_property
    def diseases(self) -> pd.DataFrame:
        ontology = self.disease_ontology
        return pd.DataFrame(
            {
                "id": ontology.text("id"),
                "name": ontology.text("name").fillna(ontology.text("id")),
                **{column: ontology.lists(column) for column in ("synonyms", "other_synonyms", "xrefs")},
                "alt_ids": ontology.alt_ids(),
                "parents": lists_by_position(ontology.parents(ontology.terms, "is_a"), len(ontology.terms)),
            }
        )

    @cached_property
    def mirna_ids(self) -> pd.Series:
        return accessions(self._joined("mirnas")).dropna()

    @cached_property
    def gene_table(self) -> GeneTable:
        return GeneTable(self._rows("genes"), self._rows("gene-names"))

    @cached_property
    def gene_ontology(self) -> Ontology:
        return Ontology(self._rows("go"))

    @cached_property
    def disease_ontology(self) -> Ontology:
        return Ontology(self._rows("diseases"), prefix="DOID:")

    @cached_property
    def gene_names(self) -> GeneNames:
        return GeneNames(*self._all_genes)

    @cached_property
    def mirna_names(self) -> MirnaNames:
        return MirnaNames(self.mirnas)

    @cached_property
    def disease_names(self) -> DiseaseNames:
        return DiseaseNames(self.diseases)

    @cached_property
    def _all_genes(self) -> tuple[pd.DataFrame, pd.DataFrame]:
        return self.gene_table.tables()

    def _rows(self, kind: str) -> list[pd.DataFrame]:
        return [parsed.rows for parsed in self._parsed_of(kind)]

    def _joined(self, kind: str) -> pd.DataFrame:
        return pd.concat(self._rows(kind) or [pd.DataFrame()], ignore_index=True)
