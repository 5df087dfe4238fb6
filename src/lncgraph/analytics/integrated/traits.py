"""What the graph says of each lncRNA before anyone has studied it. Names and HGNC entries are never seen."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from lncgraph.analytics.integrated.loci import loci

GENE_COLUMNS = "gene_class biotype chromosome start end strand transcripts exons length".split()  # noqa: SIM905
EXPRESSION, STRUCTURE = "expression level and tissue pattern", "gene structure"
LOCUS, MIRNAS = "neighbouring genes", "miRNA sites and ceRNA partners"
_PATTERNS = 12
_FLOOR = 0.1  # of TPM or FPKM: below it, differences are noise


@dataclass(frozen=True)
class Traits:
    """A row for each lncRNA. What was not measured is missing."""

    table: pd.DataFrame  # the columns have two levels: the kind of evidence, and the trait
    tissues: pd.DataFrame  # how far above its usual level a lncRNA is, in each tissue of each atlas

    def of(self, lncrnas: pd.Index | pd.Series) -> "Traits":
        return Traits(self.table.reindex(lncrnas), self.tissues.reindex(lncrnas))


def lncrna_traits(genes: pd.DataFrame, atlases: Sequence[pd.DataFrame], counts: pd.DataFrame) -> Traits:
    """`genes` has the GENE_COLUMNS of every gene, and `counts` each lncRNA's `mirnas` and `partners`."""
    own = genes.loc[counts.index]
    levels = [atlas.reindex(counts.index) for atlas in atlases]
    tissues = pd.concat([own[[]], *map(_relative_levels, levels)], axis=1).astype(np.float32)
    sizes = own[["transcripts", "exons", "length"]].assign(span=own["end"] - own["start"] + 1).astype(float)
    biotypes = pd.get_dummies(own["biotype"], prefix="biotype")
    kinds = {
        EXPRESSION: _levels(levels, counts.index).join(_patterns(tissues)),
        STRUCTURE: np.log(sizes.where(sizes > 0)).join(biotypes),
        LOCUS: loci(genes).drop(columns="neighbour"),
        MIRNAS: np.log1p(counts).join(counts.gt(0).add_prefix("has_")),
    }
    return Traits(pd.concat(kinds, axis=1).astype(float).reindex(counts.index), tissues)


def _levels(atlases: Sequence[pd.DataFrame], lncrnas: pd.Index) -> pd.DataFrame:
    """Average percentiles over the atlases that measured a lncRNA, so that it matters little which did."""
    percentiles = []
    for levels in atlases:
        logged = np.log2(1 + levels)
        summary = {"mean": logged.mean(axis=1), "highest": logged.max(axis=1), "spread": logged.std(axis=1)}
        percentiles.append(pd.DataFrame(summary).rank(pct=True))
    if not percentiles:
        return pd.DataFrame(index=lncrnas)
    table = pd.concat(percentiles).groupby(level=0).mean().reindex(lncrnas)
    return table.assign(measured=table["mean"].notna())


def _relative_levels(levels: pd.DataFrame) -> pd.DataFrame:
    logged = np.log2(_FLOOR + levels)
    relative = logged.sub(logged.mean(axis=1), axis=0)
    return relative - relative.mean()


def _patterns(tissues: pd.DataFrame) -> pd.DataFrame:
    """Return the principal components of the tissue profiles."""
    profiles = np.nan_to_num(tissues.to_numpy(float))
    variances, axes = np.linalg.eigh(profiles.T @ profiles)
    main = axes[:, variances > 1e-6][:, ::-1][:, :_PATTERNS]
    return pd.DataFrame(profiles @ main, index=tissues.index).add_prefix("pattern_")
