"""Known lncRNAs. `associations` is the direct evidence: `lncrna`, `disease` and `pmid` (may be missing)."""

from collections import defaultdict

import pandas as pd

from lncgraph.analytics.hierarchy import Hierarchy


def known_lncrnas(associations: pd.DataFrame, ontology: Hierarchy) -> dict[str, set[str]]:
    """Return the lncRNAs of each disease that has any. An association also holds for the ancestors."""
    direct: defaultdict[str, set[str]] = defaultdict(set)
    known: defaultdict[str, set[str]] = defaultdict(set)
    for lncrna, disease in zip(
        associations["lncrna"].tolist(), associations["disease"].tolist(), strict=True
    ):
        direct[disease].add(lncrna)
    for disease, lncrnas in direct.items():
        for ancestor in ontology.ancestors(disease):
            known[ancestor] |= lncrnas
    return dict(known)


def known_disease_counts(associations: pd.DataFrame, lncrnas: pd.Index) -> pd.Series:
    """Return the number of diseases that each lncRNA is directly known for."""
    return associations.groupby("lncrna")["disease"].nunique().reindex(lncrnas, fill_value=0)
