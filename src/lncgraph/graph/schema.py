"""The graph's labels, relationship types and format version."""

from collections.abc import Mapping
from typing import NamedTuple

FORMAT_VERSION = 1

LABELS = (
    "LncGraph",
    "Gene",
    "AbsentGene",
    "MiRNA",
    "GOTerm",
    "Disease",
    "Tissue",
    "Source",
    "Run",
    "Profile",
    "Scores",
)
INDEXES = (("Gene", "symbol"), ("LncRNA", "symbol"), ("LncRNA", "id"), ("Disease", "name"), ("MiRNA", "name"))


class Relationship(NamedTuple):
    start: str
    type: str
    end: str


TARGETS = Relationship("MiRNA", "TARGETS", "Gene")
ANNOTATED_WITH = Relationship("Gene", "ANNOTATED_WITH", "GOTerm")
GO_IS_A = Relationship("GOTerm", "IS_A", "GOTerm")
GO_PART_OF = Relationship("GOTerm", "PART_OF", "GOTerm")
DISEASE_IS_A = Relationship("Disease", "IS_A", "Disease")
INTERACTS_WITH = Relationship("Gene", "INTERACTS_WITH", "Gene")
ASSOCIATED_WITH = Relationship("Gene", "ASSOCIATED_WITH", "Disease")
EXPRESSED_IN = Relationship("Gene", "EXPRESSED_IN", "Tissue")
COMPETES_WITH = Relationship("Gene", "COMPETES_WITH", "Gene")
PREDICTED_FOR = Relationship("Gene", "PREDICTED_FOR", "Disease")
MANIFESTS_IN = Relationship("Disease", "MANIFESTS_IN", "Tissue")

# What each kind of source writes. Every such edge names its source.
SOURCE_EDGES = {
    "go": (GO_IS_A, GO_PART_OF),
    "diseases": (DISEASE_IS_A,),
    "mirna-targets": (TARGETS,),
    "go-annotations": (ANNOTATED_WITH,),
    "ppi": (INTERACTS_WITH,),
    "disease-genes": (ASSOCIATED_WITH,),
    "lncrna-diseases": (ASSOCIATED_WITH,),
    "expression": (EXPRESSED_IN,),
}

# A selection of nodes or edges: for each property, such as "n.source", "r.run" or "end.id", its values.
Where = Mapping[str, list[str]]


def condition(where: Where) -> str:
    """Return the Cypher test for a selection that is passed as the parameter `$where`."""
    return " AND ".join(f"{name} IN $where['{name}']" for name in where) or "true"
