"""An atlas in the graph: its tissues, the genes enriched in them, and every gene's levels."""

import numpy as np
import pandas as pd

from lncgraph.graph.change import Change, Step
from lncgraph.graph.database import Database
from lncgraph.graph.pull import pull_nodes
from lncgraph.graph.schema import EXPRESSED_IN

_GENES_A_PROFILE = 1000


def tissue_id(atlas: str, tissue: str) -> str:
    return f"{atlas}|{tissue}"


def atlas_steps(change: Change, atlas: str, levels: pd.DataFrame, enriched: pd.DataFrame) -> list[Step]:
    """Store a gene-by-tissue table, and the `gene`, `tissue`, `level` and `specificity` of enriched genes."""
    names = [str(name) for name in levels.columns]
    ids = {name: tissue_id(atlas, name) for name in names}
    tissues = pd.DataFrame({"id": list(ids.values()), "name": names, "atlas": atlas})
    blocks = [
        levels.iloc[first : first + _GENES_A_PROFILE] for first in range(0, len(levels), _GENES_A_PROFILE)
    ]
    profiles = pd.DataFrame(
        {
            "id": f"{atlas}|{number:06}",
            "atlas": atlas,
            "genes": block.index.tolist(),
            "tissues": names,
            "levels": block.to_numpy("<f4").tobytes(),
        }
        for number, block in enumerate(blocks)
    )
    edges = enriched.rename(columns={"gene": "start", "tissue": "end"}).assign(
        end=lambda t: t["end"].map(ids)
    )
    return [
        change.nodes("Tissue", {"n.atlas": [atlas]}, tissues),
        change.nodes("Profile", {"n.atlas": [atlas]}, profiles),
        change.edges(EXPRESSED_IN, {"r.source": [atlas]}, edges, {"source": atlas}),
    ]


def atlas_removal_steps(change: Change, atlas: str) -> list[Step]:
    return [change.nodes(label, {"n.atlas": [atlas]}) for label in ("Tissue", "Profile")]


def pull_atlas(database: Database, atlas: str) -> pd.DataFrame:
    """Return the levels of the genes that the atlas measured, by gene id and tissue."""
    profiles = pull_nodes(database, "Profile", {"n.atlas": [atlas]})
    genes = [gene for block in profiles["genes"] for gene in block]
    levels = np.frombuffer(b"".join(profiles["levels"]), "<f4").reshape(len(genes), -1)
    return pd.DataFrame(levels, index=genes, columns=profiles["tissues"].iloc[0])
