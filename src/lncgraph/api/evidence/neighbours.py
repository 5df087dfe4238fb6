"""The protein-coding genes at and around a lncRNA's locus."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from lncgraph.api.evidence.indexes import loci
from lncgraph.api.view import View

WINDOW = 500_000  # bases on either side


@dataclass(frozen=True)
class Neighbour:
    gene: str
    symbol: str
    distance: int  # from the end of one gene to the start of the other; 0 if they overlap
    same_strand: bool | None
    disease: str | None  # for a disease gene, the name of the disease or subtype that it is linked to
    chance: float  # that a disease gene is among as many coding genes as lie this near


def neighbours(view: View, lncrna: str, disease_genes: pd.DataFrame) -> list[Neighbour]:
    """Return the coding genes that the lncRNA overlaps and the disease genes in its window, nearest first."""
    coding, locus = loci(view, "protein_coding"), loci(view, "lncrna").loc[lncrna]
    gaps = _gaps(coding, locus["start"], locus["end"])
    near = np.flatnonzero((coding["chromosome"] == locus["chromosome"]).to_numpy() & (gaps <= WINDOW))
    found = []
    for position in near[np.argsort(gaps[near], kind="stable")]:
        linked = position in disease_genes.index
        if linked or gaps[position] == 0:
            strands = {locus["strand"], coding["strand"].iloc[position]}
            as_near = np.count_nonzero(gaps[near] <= gaps[position])
            found.append(
                Neighbour(
                    coding.index[position],
                    coding["symbol"].iloc[position],
                    int(gaps[position]),
                    len(strands) == 1 if strands <= {"+", "-"} else None,
                    view.disease_titles[disease_genes["disease"].loc[position]] if linked else None,
                    float(1 - (1 - len(disease_genes) / len(coding)) ** as_near),
                )
            )
    return found


def overlapped_genes(view: View, lncrnas: pd.Index) -> dict[str, list[str]]:
    """Return the symbols of the coding genes that each lncRNA overlaps."""
    coding, found = loci(view, "protein_coding"), dict[str, list[str]]()
    for chromosome, here in loci(view, "lncrna").loc[lncrnas].groupby("chromosome"):
        genes = coding[coding["chromosome"] == chromosome]
        ids, symbols = here.index.tolist(), genes["symbol"].tolist()
        for lncrna, gene in np.argwhere(
            _gaps(genes, here[["start"]].to_numpy(), here[["end"]].to_numpy()) == 0
        ):
            found.setdefault(ids[lncrna], []).append(symbols[gene])
    return found


def _gaps(genes: pd.DataFrame, start: float | np.ndarray, end: float | np.ndarray) -> np.ndarray:
    """A missing position gives a missing gap."""
    return np.maximum(genes["start"].to_numpy() - end, start - genes["end"].to_numpy()).clip(min=0)
