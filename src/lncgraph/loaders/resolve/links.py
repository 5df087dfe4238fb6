"""miRNA targets, GO annotations and protein interactions."""

from functools import partial

import pandas as pd

from lncgraph.loaders.names import mirnas
from lncgraph.loaders.names.lookup import BLANK, match_distinct
from lncgraph.loaders.records import Parsed, Resolved
from lncgraph.loaders.resolve.catalog import Catalog
from lncgraph.loaders.resolve.grouping import Pairs
from lncgraph.loaders.resolve.ledger import Ledger
from lncgraph.loaders.resolve.ontology import Ontology


def mirna_targets(parsed: Parsed, catalog: Catalog) -> Resolved:
    ledger = Ledger(parsed)
    mirna = ledger.match("mirna", catalog.mirna_names.match)
    gene = ledger.match("gene", catalog.gene_names.match)
    ledger.filter(mirnas.NOT_HUMAN, mirna["reason"] == mirnas.NOT_HUMAN)
    pairs = Pairs(mirna["id"][ledger.kept], gene["id"][ledger.kept])
    support = pairs.lists(ledger.text("support").dropna())
    joined = pd.Series(["; ".join(kinds) or None for kinds in support], dtype="str")
    return ledger.close({"TARGETS": pairs.table.assign(support=joined)})


def go_annotations(parsed: Parsed, catalog: Catalog) -> Resolved:
    ledger = Ledger(parsed)
    gene = ledger.match("gene", partial(catalog.gene_names.match, gene_class="protein_coding"))
    term = ledger.match("term", partial(_match_terms, catalog.gene_ontology))
    pairs = Pairs(gene["id"][ledger.kept], term["id"][ledger.kept])
    evidence = pairs.lists(ledger.text("evidence").str.strip().str.upper())
    return ledger.close({"ANNOTATED_WITH": pairs.table.assign(evidence=evidence)})


def ppi(parsed: Parsed, catalog: Catalog) -> Resolved:
    ledger = Ledger(parsed)
    match = partial(catalog.gene_names.match, gene_class="protein_coding", mixed_species=True)
    a, b = ledger.match("a", match)["id"], ledger.match("b", match)["id"]
    ledger.filter("a protein with itself", a == b)
    a, b = a[ledger.kept], b[ledger.kept]
    return ledger.close({"INTERACTS_WITH": Pairs(a.where(a < b, b), b.where(a < b, a)).table})


def _match_terms(ontology: Ontology, names: pd.Series, ids: pd.Series) -> pd.DataFrame:
    def match(term: str) -> tuple[str | None, str | None]:
        term = term.upper().replace("_", ":")
        if term in ontology.current:
            return ontology.current[term], None
        if term in ontology.obsolete:
            return None, "obsolete, with no single replacement"
        return None, "not in this release of the ontology" if term else BLANK

    return match_distinct(names, ids, lambda pairs: [match(term) for _, term in pairs], ["id", "reason"])
