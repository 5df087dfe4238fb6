"""The kinds of source, and what each must be resolved against."""

from dataclasses import dataclass

_GENES = ("genes", "gene-names")
_MIRNAS = ("mirnas", "mirna-names")


@dataclass(frozen=True)
class Kind:
    depends_on: tuple[str, ...] = ()  # a change to one of these resolves this kind's rows again
    requires: tuple[str, ...] = ()  # without these no row can match


# In loading order.
KINDS = {
    "genes": Kind(),
    "gene-names": Kind(_GENES, ("genes",)),
    "mirnas": Kind(),
    "mirna-names": Kind(("mirnas",), ("mirnas",)),
    "go": Kind(("go",)),
    "diseases": Kind(("diseases",)),
    "mirna-targets": Kind(_GENES + _MIRNAS, ("genes", "mirnas")),
    "go-annotations": Kind((*_GENES, "go"), ("genes", "go")),
    "ppi": Kind(_GENES, ("genes",)),
    "disease-genes": Kind((*_GENES, "diseases"), ("genes", "diseases")),
    "lncrna-diseases": Kind((*_GENES, "diseases"), ("genes", "diseases")),
    "expression": Kind(_GENES, ("genes",)),
}
