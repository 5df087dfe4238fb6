"""The graph's nodes and edges with all their properties, in batches of a bounded size."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from lncgraph.cypher import query
from lncgraph.graph.database import Database
from lncgraph.report.text_tables import cell_text

KINDS = ("LncRNA", "ProteinCoding", "Gene", "MiRNA", "GOTerm", "Disease", "Tissue")  # a node's is its first
_NODES_A_BATCH = 10_000
_EDGES_A_BATCH = 50_000
_ARROW_TYPES = {bool: pa.bool_(), int: pa.int64(), float: pa.float64(), str: pa.string()}


class Subgraph:
    """Some nodes, given by their numbers within the server, or all; and every edge between two of them."""

    def __init__(self, database: Database, among: list[int] | None = None) -> None:
        self.database, self.among = database, among
        [found] = database.read(query("export/index"), among=among, kinds=KINDS)
        self.nodes = pd.DataFrame(dict(found.items())).sort_values("id").set_index("number")

    def node_batches(self) -> Iterator[pa.Table]:
        """Yield `id`, `name` and `kind`, then the properties, in the order of ids."""
        for first in range(0, len(self.nodes), _NODES_A_BATCH):
            wanted = self.nodes.index[first : first + _NODES_A_BATCH].tolist()
            [(numbers, properties)] = self.database.read(query("export/nodes"), numbers=wanted)
            own = {name: self._column(name, numbers) for name in ("id", "name", "kind")}
            yield _table(own, properties, repeated=("id", "name")).sort_by("id")

    def edge_batches(self) -> Iterator[pa.Table]:
        """Yield `start`, `type`, `end` and the ends' names, then the properties, in the order of ids."""
        for _, batch in self.nodes.groupby(self.nodes["degree"].cumsum() // _EDGES_A_BATCH):
            [(starts, types, ends, properties)] = self.database.read(
                query("export/edges"), numbers=batch.index.tolist(), among=self.among
            )
            own = {
                "start": self._column("id", starts),
                "type": pa.array(types, pa.string()),
                "end": self._column("id", ends),
                "start_name": self._column("name", starts),
                "end_name": self._column("name", ends),
            }
            table = _table(own, properties).filter(own["end"].is_valid())
            order = [
                name for name in ("start", "type", "end", "source", "method") if name in table.schema.names
            ]
            yield table.sort_by([(name, "ascending") for name in order])

    def _column(self, name: str, numbers: Sequence[int]) -> pa.Array:
        positions = self.nodes.index.get_indexer(np.array(numbers, np.int64))
        return pa.array(self.nodes[name].array.take(positions, allow_fill=True), pa.string())


def _table(
    own: dict[str, pa.Array], properties: list[dict[str, Any]], repeated: Sequence[str] = ()
) -> pa.Table:
    """Add a column for each property. One that an analyst named like a column of ours is kept apart."""
    columns = dict(own)
    for key in set().union(*properties) - set(repeated):
        columns[f"{key}_property" if key in own else key] = _array([row.get(key) for row in properties])
    return pa.table(columns)


def _array(values: list[Any]) -> pa.Array:
    """Keep numbers, truth values and text as they are. Lists and anything else become text."""
    types = set(map(type, values)) - {type(None)}
    if len(types) == 1 and (arrow_type := _ARROW_TYPES.get(types.pop())):
        return pa.array(values, arrow_type)
    return pa.array([None if value in (None, []) else cell_text(value) for value in values], pa.string())
