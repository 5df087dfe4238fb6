"""What the graph says of each lncRNA before anyone has studied it. Names and HGNC entries are never seen."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from lncgraph.analytics.integrated.loci import loci
from lncgraph.analytics.training_genes import confident

EXPRESSION, STRUCTURE = "expression level and tissue pattern", "gene structure"
LOCUS, MIRNAS = "neighbouring genes", "miRNA sites and ceRNA partners"
_COMPONENTS = 30
_GENERAL_COMPONENTS = 12
_FLOOR = 0.1  # of TPM or FPKM: below it, differences are noise
_ADJACENT = 20_000  # bases between two genes' starts
_REACH = 100_000  # bases over which a neighbour's say falls by a factor of e


@dataclass(frozen=True)
class Traits:
    """Each table has a row for each lncRNA."""

    table: pd.DataFrame  # the columns have two levels: the kind of evidence, and the trait
    tissues: pd.DataFrame  # `tissue_profiles`
    patterns: pd.DataFrame  # their principal components, evened out
    neighbour: pd.Series  # the protein-coding gene that starts nearest
    neighbour_tissues: pd.DataFrame  # its profile, fading with the distance

    def of(self, lncrnas: pd.Series) -> "Traits":
        """Return the traits under other labels, given an id or a missing value for each."""

        def rows(table: pd.DataFrame) -> pd.DataFrame:
            return table.reindex(lncrnas.to_numpy()).set_axis(lncrnas.index)

        profiles = [rows(table).fillna(0) for table in (self.tissues, self.patterns, self.neighbour_tissues)]
        return Traits(rows(self.table), profiles[0], profiles[1], lncrnas.map(self.neighbour), profiles[2])


def tissue_profiles(atlases: Sequence[pd.DataFrame], genes: pd.Index) -> pd.DataFrame:
    """Return how far above its usual level a gene is in each tissue of each atlas; zero if not measured.

    Each row has a spread of about 1, less for a gene whose differences are small.
    """
    relative = []
    for atlas in atlases:
        logged = np.log2(_FLOOR + atlas.reindex(genes))
        above = logged.sub(logged.mean(axis=1), axis=0)
        relative.append(above - above.mean())
    profiles = pd.concat([pd.DataFrame(index=genes), *relative], axis=1).astype(float).fillna(0)
    return profiles.div(np.sqrt((profiles**2).mean(axis=1) + 0.1), axis=0).copy()  # as one block


def lncrna_traits(
    genes: pd.DataFrame,
    atlases: Sequence[pd.DataFrame],
    counts: pd.DataFrame,
    disease_genes: pd.DataFrame,
    regulators: Collection[str],
) -> Traits:
    """`counts` has each lncRNA's `mirnas` and `partners`; `regulators` are the transcription factors."""
    lncrnas, own, places = counts.index, genes.loc[counts.index], loci(genes).reindex(counts.index)
    neighbour, distance = places.pop("neighbour"), np.expm1(places["distance"])
    tissues = tissue_profiles(atlases, lncrnas)
    patterns = _patterns(tissues)
    coding = tissue_profiles(atlases, genes.index[genes["gene_class"] == "protein_coding"])
    theirs = coding.reindex(neighbour).set_axis(lncrnas).mul(np.exp(-distance / _REACH), axis=0)

    adjacent = neighbour.where((distance < _ADJACENT) | places["antisense"].eq(1))
    diseases = confident(disease_genes).drop_duplicates(["gene", "disease"])["gene"].value_counts()
    sizes = own.reindex(columns=["transcripts", "exons", "length"]).assign(span=own["end"] - own["start"] + 1)
    kinds = {
        EXPRESSION: _levels(atlases, lncrnas).join(patterns.iloc[:, :_GENERAL_COMPONENTS]),
        STRUCTURE: np.log(sizes.astype(float).clip(lower=1))
        .assign(unspliced=sizes["exons"].eq(1).where(sizes["exons"].notna()))
        .join(pd.get_dummies(own["biotype"], prefix="biotype")),
        LOCUS: places.assign(
            neighbour_diseases=np.log1p(adjacent.map(diseases).astype(float).fillna(0)),
            neighbour_regulates=adjacent.isin(regulators),
        ),
        MIRNAS: np.log1p(counts).join(counts.gt(0).add_prefix("has_")),
    }
    table = pd.concat(kinds, axis=1).astype(float)
    return Traits(table, tissues, patterns, neighbour, theirs.fillna(0).copy())


def _levels(atlases: Sequence[pd.DataFrame], lncrnas: pd.Index) -> pd.DataFrame:
    """`highest` averages percentiles over the atlases that measured a lncRNA, whichever those are."""
    table, highest = pd.DataFrame(index=lncrnas), pd.DataFrame(index=lncrnas)
    for number, atlas in enumerate(atlases):
        logged = np.log2(_FLOOR + atlas.reindex(lncrnas))
        table[f"mean_{number}"], table[f"highest_{number}"] = logged.mean(axis=1), logged.max(axis=1)
        highest[number] = table[f"highest_{number}"].rank(pct=True)
    return table.assign(highest=highest.mean(axis=1), measured=highest.notna().any(axis=1))


def _patterns(tissues: pd.DataFrame) -> pd.DataFrame:
    """Without the evening out, an atlas's dozen brain regions would outvote every other organ."""
    profiles = tissues.to_numpy(float)
    variances, axes = np.linalg.eigh(profiles.T @ profiles / len(profiles))
    main = np.flatnonzero(variances > 1e-9)[::-1][:_COMPONENTS]
    evened = profiles @ axes[:, main] / np.sqrt(variances[main] + variances.sum() / max(len(variances), 1))
    evened /= np.sqrt((evened**2).sum(axis=1, keepdims=True) + 1)
    return pd.DataFrame(evened, index=tissues.index).add_prefix("pattern_")
