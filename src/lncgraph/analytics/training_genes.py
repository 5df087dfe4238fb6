"""The protein-coding genes that a disease's forests learn from."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from lncgraph.analytics.dislncrf import FORESTS, MIN_POSITIVES
from lncgraph.analytics.hierarchy import Hierarchy

MIN_CONFIDENCE = 2


class TrainingGenes(NamedTuple):
    """Masks over the genes of an atlas."""

    positive: np.ndarray
    negative: np.ndarray


def confident(evidence: pd.DataFrame) -> pd.DataFrame:
    """Return the rows with enough confidence, and the curated ones, which have none."""
    return evidence[~(evidence["confidence"] < MIN_CONFIDENCE)]


def training_genes(
    evidence: pd.DataFrame, ontology: Hierarchy, measured: pd.Index
) -> dict[str, TrainingGenes]:
    """Return the genes of each disease that has enough, from a table of `gene`, `disease` and `confidence`.

    A positive has confident or curated evidence for the disease or a descendant. A negative has evidence
    for another disease, and none at all for this one or a descendant.
    """
    from scipy import sparse

    evidence = evidence[evidence["gene"].isin(measured)].reset_index(drop=True)
    genes = measured.get_indexer(evidence["gene"])
    disease_codes, diseases = pd.factorize(evidence["disease"])
    closure = ontology.closure(diseases)
    ancestor_codes, ancestors = pd.factorize(closure["ancestor"], sort=True)
    below = sparse.csr_array(
        (np.ones(len(closure)), (ancestor_codes, diseases.get_indexer(closure["term"]))),
        shape=(len(ancestors), len(diseases)),
    )

    def linked(rows: np.ndarray) -> sparse.csr_array:
        direct = (np.ones(rows.sum()), (disease_codes[rows], genes[rows]))
        return (below @ sparse.csr_array(direct, shape=(len(diseases), len(measured)))).astype(bool)

    certain = linked(evidence.index.isin(confident(evidence).index))
    mentioned = linked(np.ones(len(evidence), bool))
    studied = np.bincount(genes, minlength=len(measured)) > 0
    positives, negatives = certain.sum(axis=1), studied.sum() - mentioned.sum(axis=1)
    enough = np.flatnonzero((positives >= MIN_POSITIVES) & (negatives >= FORESTS * positives))
    masks = zip(certain[enough].toarray(), studied & ~mentioned[enough].toarray(), strict=True)
    return {disease: TrainingGenes(*pair) for disease, pair in zip(ancestors[enough], masks, strict=True)}
