"""Parsed rows to facts between ids."""

from collections.abc import Callable

from lncgraph.loaders.records import Parsed, Resolved
from lncgraph.loaders.resolve import associations, expression, links, vocabularies
from lncgraph.loaders.resolve.catalog import Catalog

__all__ = ["RESOLVER_VERSION", "Catalog", "resolve"]

# Raise this when the same rows would give other facts, so that loaded sources are resolved again.
RESOLVER_VERSION = 1

_RESOLVERS: dict[str, Callable[[Parsed, Catalog], Resolved]] = {
    "genes": vocabularies.genes,
    "gene-names": vocabularies.gene_names,
    "mirnas": vocabularies.mirnas,
    "mirna-names": vocabularies.mirna_names,
    "go": vocabularies.go,
    "diseases": vocabularies.diseases,
    "mirna-targets": links.mirna_targets,
    "go-annotations": links.go_annotations,
    "ppi": links.ppi,
    "disease-genes": associations.disease_genes,
    "lncrna-diseases": associations.lncrna_diseases,
    "expression": expression.expression,
}


def resolve(kind: str, parsed: Parsed, catalog: Catalog) -> Resolved:
    """Return a source's facts, and account for every row that gave none."""
    return _RESOLVERS[kind](parsed, catalog)
