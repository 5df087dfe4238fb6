"""The layouts that link genes to GO terms."""

from lncgraph.loaders.formats.common import (
    GENE_IDS,
    GENES,
    HUMAN_ONLY,
    OTHER_SPECIES,
    SPECIES,
)
from lncgraph.loaders.layouts import Layout, Rule

_GO_RULES = (
    Rule("NOT qualifier", "_qualifier", drop=r"(?:^|\|)NOT(?:$|[|_ ])"),
    Rule("no data (ND)", "evidence", drop="^ND$"),
)
GO_ANNOTATIONS = (
    Layout(
        "GAF",
        shape=r"([^\t]*\t){4}GO:\d{7}\t[^\t]*\t[A-Z]{2,3}\t",
        positions={"gene_id": 1, "gene": 2, "_qualifier": 3, "term": 4, "evidence": 6, "_species": 12},
        rules=(Rule(OTHER_SPECIES, "_species", keep=r"^(?:ncbi)?taxon:9606\b"), *_GO_RULES),
    ),
    Layout(
        "gene2go",
        columns={
            "_species": "tax_id",
            "gene_id": "GeneID",
            "term": "GO_ID",
            "evidence": "Evidence",
            "_qualifier": "Qualifier",
        },
        marks=("_species", "gene_id", "term"),
        shape=r"\d+\t\d+\tGO:\d{7}\t",
        positions={"_species": 0, "gene_id": 1, "term": 2, "evidence": 3, "_qualifier": 4},
        rules=(HUMAN_ONLY, *_GO_RULES),
    ),
)
ANY_GO_ANNOTATIONS = Layout(
    "gene-term table",
    columns={
        "gene": GENES,
        "gene_id": f"{GENE_IDS}|gene stable id|uniprot",
        "term": "go id|go term accession|go|term id",
        "evidence": "evidence|evidence code|go term evidence code",
        "_qualifier": "qualifier",
        "_species": SPECIES,
    },
    content={"term": r"GO:\d{7}$"},
    certain=("term",),
    rules=(HUMAN_ONLY, *_GO_RULES),
)
