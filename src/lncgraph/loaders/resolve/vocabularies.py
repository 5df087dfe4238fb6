"""The sources that define things: their rows become the catalog's nodes, and an ontology's edges."""

import pandas as pd

from lncgraph.loaders.names.gene_matcher import ABSENT
from lncgraph.loaders.names.lookup import is_among
from lncgraph.loaders.records import Parsed, Resolved
from lncgraph.loaders.resolve.catalog import Catalog, accessions
from lncgraph.loaders.resolve.gene_table import is_y_copy
from lncgraph.loaders.resolve.ledger import Ledger
from lncgraph.loaders.resolve.ontology import Ontology


def genes(parsed: Parsed, catalog: Catalog) -> Resolved:
    ledger = Ledger(parsed)
    ledger.filter("no gene id", ledger.text("gene_id").isna())
    ledger.filter("Y-chromosome copy of a gene", is_y_copy(ledger.text("gene_id")))
    return ledger.close()


def gene_names(parsed: Parsed, catalog: Catalog) -> Resolved:
    ledger = Ledger(parsed)
    reasons = pd.Series(ABSENT, index=ledger.rows.index, dtype="str")
    ledger.reject("gene", ledger.text("symbol"), reasons.mask(catalog.gene_table.is_annotated(ledger.rows)))
    return ledger.close()


def mirnas(parsed: Parsed, catalog: Catalog) -> Resolved:
    ledger = Ledger(parsed)
    ledger.filter("no accession", accessions(ledger.rows).isna())
    return ledger.close()


def mirna_names(parsed: Parsed, catalog: Catalog) -> Resolved:
    ledger = Ledger(parsed)
    ledger.filter(
        "not a mature human miRNA of this release", ~accessions(ledger.rows).isin(catalog.mirna_ids)
    )
    return ledger.close()


def go(parsed: Parsed, catalog: Catalog) -> Resolved:
    return _ontology(parsed, catalog.gene_ontology, ("is_a", "part_of"))


def diseases(parsed: Parsed, catalog: Catalog) -> Resolved:
    return _ontology(parsed, catalog.disease_ontology, ("is_a",))


def _ontology(parsed: Parsed, ontology: Ontology, relations: tuple[str, ...]) -> Resolved:
    ledger = Ledger(parsed)
    ids = ledger.text("id")
    ledger.filter("obsolete term", ledger.rows["obsolete"].astype(bool) | ids.isin(ontology.obsolete))
    ledger.filter("not a term of this ontology", pd.Series(~is_among(ids, ontology.terms["id"])))
    live = ledger.rows[ledger.kept]
    return ledger.close({relation.upper(): ontology.edges(live, relation) for relation in relations})
