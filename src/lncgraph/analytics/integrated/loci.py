"""Where a lncRNA lies among the other genes."""

import numpy as np
import pandas as pd

_NEARBY = 200_000  # bases
_ROWS_A_BLOCK = 512
_COLUMNS = ["distance", "divergent", "antisense", "sense", "coding_nearby", "hosts_snorna", "hosts_mirna"]


def loci(genes: pd.DataFrame) -> pd.DataFrame:
    """Describe each lncRNA's place; `neighbour` is the protein-coding gene that starts nearest to it.

    `genes` has `gene_class`, `biotype`, `chromosome`, `start`, `end` and `strand`.
    """
    placed = genes.dropna(subset=["chromosome", "start", "end"]).astype({"start": int, "end": int})
    placed["reverse"] = placed["strand"].eq("-")
    placed["tss"] = placed["end"].where(placed["reverse"], placed["start"])
    blocks = [pd.DataFrame(columns=[*_COLUMNS, "neighbour"])]
    for _, chromosome in placed.groupby("chromosome"):
        lncrnas = chromosome[chromosome["gene_class"] == "lncrna"]
        if chromosome["gene_class"].eq("protein_coding").any():
            starts = range(0, len(lncrnas), _ROWS_A_BLOCK)
            blocks += [_among(lncrnas.iloc[first : first + _ROWS_A_BLOCK], chromosome) for first in starts]
    table = pd.concat(blocks).astype(dict.fromkeys(_COLUMNS, float) | {"neighbour": "str"})
    return table.reindex(genes.index[genes["gene_class"] == "lncrna"])


def _among(lncrnas: pd.DataFrame, chromosome: pd.DataFrame) -> pd.DataFrame:
    start, end, tss, reverse = (lncrnas[[name]].to_numpy() for name in ("start", "end", "tss", "reverse"))

    def gaps(others: pd.DataFrame) -> np.ndarray:
        """Negative where two genes overlap."""
        return np.maximum(start - others["end"].to_numpy(), others["start"].to_numpy() - end)

    def hosts(biotype: str) -> np.ndarray:
        small = chromosome[chromosome["biotype"] == biotype]
        return ((gaps(small) < 0) & (reverse == small["reverse"].to_numpy())).any(axis=1)

    coding = chromosome[chromosome["gene_class"] == "protein_coding"]
    gap, distance = gaps(coding), np.abs(tss - coding["tss"].to_numpy())
    same_strand = reverse == coding["reverse"].to_numpy()
    described = {
        "distance": np.log1p(distance.min(axis=1)),
        "divergent": ((distance < 2_000) & ~same_strand).any(axis=1),
        "antisense": ((gap < 0) & ~same_strand).any(axis=1),
        "sense": ((gap < 0) & same_strand).any(axis=1),
        "coding_nearby": np.log1p((gap < _NEARBY).sum(axis=1)),
        "hosts_snorna": hosts("snoRNA"),
        "hosts_mirna": hosts("miRNA"),
        "neighbour": coding.index[distance.argmin(axis=1)],
    }
    return pd.DataFrame(described, index=lncrnas.index)
