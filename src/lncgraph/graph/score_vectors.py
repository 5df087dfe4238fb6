"""Whole rankings in the graph: one `Scores` node for each method and disease."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import pyarrow as pa

from lncgraph.analytics.scores import Scores
from lncgraph.graph.database import Database
from lncgraph.graph.pull import pull_nodes


def scores_id(method: str, disease: str) -> str:
    return f"{method}|{disease}"


def scores_table(scores: Scores, method: str, run: str) -> pd.DataFrame:
    """Return the nodes. `values` holds the score, then each part, as float32 in the order of lncRNA ids."""
    layers = [scores.values.to_numpy(), *(part.to_numpy() for part in scores.parts.values())]
    return pd.DataFrame(
        {
            "id": scores_id(method, disease),
            "method": method,
            "disease": disease,
            "run": run,
            "notes": scores.notes.get(disease, []),
            "parts": list(scores.parts),
            "values": pa.compress(
                np.stack([layer[row] for layer in layers]).astype("<f4").tobytes(), "zstd", asbytes=True
            ),
        }
        for row, disease in enumerate(scores.values.index)
    )


def pull_scores(database: Database, method: str, diseases: Sequence[str], lncrnas: pd.Index) -> Scores:
    nodes = pull_nodes(database, "Scores", {"n.id": [scores_id(method, disease) for disease in diseases]})
    names = nodes["parts"].iloc[0]
    shape = (1 + len(names), len(lncrnas))
    unpacked = (pa.decompress(packed, 4 * shape[0] * shape[1], "zstd") for packed in nodes["values"])
    layers = np.stack([np.frombuffer(values, "<f4").reshape(shape) for values in unpacked], axis=1)
    values, *parts = (
        pd.DataFrame(layer, pd.Index(nodes["disease"]), lncrnas, copy=False) for layer in layers
    )
    notes = dict(zip(nodes["disease"], nodes["notes"], strict=True))
    return Scores(values, notes, dict(zip(names, parts, strict=True)))
