"""The signals that tie a lncRNA to one disease even if nobody has studied it."""

from collections.abc import Sequence

import numpy as np

from lncgraph.analytics.integrated.disease_traits import DiseaseTraits
from lncgraph.analytics.integrated.kinship import Kinship
from lncgraph.analytics.integrated.traits import Traits

EVIDENCE = {
    "organ": "expression in the disease's organ",
    "neighbour_organ": "its neighbouring gene's ties to the disease",
    "neighbour_gene": "its neighbouring gene's ties to the disease",
    "gene_tissues": "likeness to the disease genes' tissue pattern",
    "lncrna_tissues": "likeness to the known lncRNAs' tissue pattern",
}


def label_free(traits: Traits, of_disease: DiseaseTraits, diseases: Sequence[str]) -> dict[str, np.ndarray]:
    """Return disease-by-lncRNA signals."""
    organs, tissues = of_disease.organs(diseases), traits.tissues.to_numpy(float).T
    return {
        "organ": organs @ tissues,
        "neighbour_organ": organs @ traits.neighbour_tissues.to_numpy(float).T,
        "neighbour_gene": of_disease.has_genes(diseases, traits.neighbour),
        "gene_tissues": of_disease.gene_tissues(diseases) @ tissues,
    }


def from_labels(traits: Traits, kinship: Kinship) -> dict[str, np.ndarray]:
    patterns = traits.patterns.to_numpy(float)
    return {"lncrna_tissues": kinship.tissue_pattern(patterns) @ patterns.T}


def usual(signals: dict[str, np.ndarray], shares: np.ndarray) -> dict[str, np.ndarray]:
    """Return each signal's mean over the diseases, which is no part of what is specific to one."""
    return {name: shares @ values for name, values in signals.items()}
