"""The tissues that matter to a disease, and a lncRNA's expression in them."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from lncgraph.analytics.dislncrf import model_for
from lncgraph.analytics.expression import enriched_genes
from lncgraph.analytics.integrated.organs import named_tissues
from lncgraph.api.evidence.indexes import atlas_parts, disease_genes
from lncgraph.api.features import GraphFeatures
from lncgraph.api.runs import find_atlas
from lncgraph.api.view import View
from lncgraph.graph.state import Source


@dataclass(frozen=True)
class DiseaseTissues:
    disease: str
    atlas: Source
    # By tissue, the most important first. `organ` marks those that the disease's name points to. The other
    # columns are missing without forests: `importance` is theirs, and `genes_fold` the tissue's share of the
    # expression of their disease genes over that of all genes.
    table: pd.DataFrame


@dataclass(frozen=True)
class Expression:
    atlas: str
    # The disease's table, with the lncRNA's `level`, its `percentile` among lncRNAs, `own_fold` (like
    # `genes_fold`), and whether it is `enriched` there.
    table: pd.DataFrame
    total_percentile: float


def disease_tissues(features: GraphFeatures, disease: str) -> DiseaseTissues | None:
    view = features.view
    if not view.state.atlases:
        return None
    atlas = find_atlas(view.state, features.settings["atlas"])
    tissues, model = _without_forests(view, disease, atlas), model_for(features, disease)
    if model is None:
        return tissues
    shares = atlas_parts(view, atlas).coding_shares
    table = tissues.table.assign(
        importance=features.forests([model])[model].importances,
        genes_fold=_fold(_mean(shares[disease_genes(view, model).index]), _mean(shares)),
    )
    return DiseaseTissues(disease, atlas, table.sort_values("importance", ascending=False, kind="stable"))


def expression(view: View, lncrna: str, tissues: DiseaseTissues | None) -> Expression | None:
    """Use the forests' atlas, or else the first that measured the lncRNA."""
    if tissues is None:
        return None
    for atlas in (tissues.atlas, *view.state.atlases):
        parts = atlas_parts(view, atlas)
        if lncrna not in parts.levels.index:
            continue
        row, levels = parts.levels.index.get_loc(lncrna), parts.levels.to_numpy()
        own = pd.DataFrame(
            {
                "level": levels[row].astype(float),
                "percentile": (levels < levels[row]).mean(axis=0),
                "own_fold": _fold(parts.features[row, :-1], _mean(parts.coding_shares)),
                "enriched": parts.levels.columns.isin(enriched_genes(parts.levels.iloc[[row]])["tissue"]),
            },
            parts.levels.columns,
        )
        about = tissues if atlas == tissues.atlas else _without_forests(view, tissues.disease, atlas)
        table = about.table.join(own)
        totals = parts.features[:, -1]
        return Expression(atlas.name, table[table["level"].notna()], float(np.mean(totals < totals[row])))
    return None


def _without_forests(view: View, disease: str, atlas: Source) -> DiseaseTissues:
    names = atlas_parts(view, atlas).levels.columns
    organ = named_tissues(disease, names.tolist(), view.ontology, view.disease_titles) > 0
    table = pd.DataFrame({"organ": organ, "importance": np.nan, "genes_fold": np.nan}, names)
    return DiseaseTissues(disease, atlas, table)


def _mean(shares: np.ndarray) -> np.ndarray:
    return np.nansum(shares, axis=0) / np.maximum((~np.isnan(shares)).sum(axis=0), 1)


def _fold(share: np.ndarray, usual: np.ndarray) -> np.ndarray:
    return share / np.where(usual > 0, usual, np.nan)
