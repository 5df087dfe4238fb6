"""Carries out a staged change in transactions of a bounded size."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa

from lncgraph import progress
from lncgraph.cypher import query
from lncgraph.errors import DeadlockError
from lncgraph.graph.change import Change, Step
from lncgraph.graph.database import Database
from lncgraph.graph.schema import Relationship, condition

_EDGES_A_BATCH = 20_000
_NODES_A_BATCH = 10_000
_DELETED_NODES_A_BATCH = 500  # each takes its edges with it
_BYTES_A_BATCH = 8_000_000


def apply_change(database: Database, change: Change, description: str) -> None:
    steps = change.saved_steps()
    with progress.step(description, sum(step["rows"] for step in steps), "rows") as advance:
        writer = _Writer(database, change, advance)
        for step in steps:
            {"nodes": writer.replace_nodes, "edges": writer.replace_edges}[step["action"]](step)
        writer.write(query("write/clear_pending"), change=change.id)
    change.discard()


class _Writer:
    def __init__(self, database: Database, change: Change, advance: Callable[[int], object]) -> None:
        self.database, self.change, self.advance = database, change, advance

    def write(self, text: str, **parameters: Any) -> list[Any]:
        with self.database.transaction() as transaction:
            transaction.run(query("write/mark_pending"), change=self.change.id)
            return list(transaction.run(text, parameters))

    def replace_nodes(self, step: Step) -> None:
        label, where, table = step["label"], step["where"], self.change.table(step)
        [(present,)] = self.write(query("read/node_ids", label=label, where=condition(where)), where=where)
        unwanted = sorted(set(present) - set(table["id"].to_pylist() if table else ()))
        for first in range(0, len(unwanted), _DELETED_NODES_A_BATCH):
            ids = unwanted[first : first + _DELETED_NODES_A_BATCH]
            self.write(query("write/delete_nodes", label=label), ids=ids)
        for batch in _batches(table, _NODES_A_BATCH):
            self.write(query("write/merge_nodes", label=label), nodes=batch.to_pylist())
            self.advance(len(batch))
        if label == "Gene":
            self.write(query("write/label_genes"))

    def replace_edges(self, step: Step) -> None:
        relationship = Relationship(*step["relationship"])
        self._delete_edges(relationship, step["where"])
        create = partial(self._create_edges, relationship, step["constants"])
        pool = ThreadPoolExecutor(2)  # one batch is built while the one before it is committed
        put_off = []
        try:
            batches = list(_batches(self.change.table(step), _EDGES_A_BATCH))
            for batch, attempt in [(batch, pool.submit(create, batch)) for batch in batches]:
                try:
                    attempt.result()
                except DeadlockError:  # Neo4j makes no promise about the locks that creating takes
                    put_off.append(batch)
                self.advance(len(batch))
        finally:
            pool.shutdown(cancel_futures=True)
        for batch in put_off:
            create(batch)

    def _create_edges(self, relationship: Relationship, constants: dict[str, str], batch: pa.Table) -> None:
        names = [name for name in batch.column_names if name not in ("start", "end")]
        properties = [f"{name}: $constant_{name}" for name in constants]
        properties += [f"{name}: $column_{name}[i]" for name in names]
        starts, ends = (batch[side].combine_chunks().dictionary_encode() for side in ("start", "end"))
        parameters = {
            "start_ids": starts.dictionary.to_pylist(),
            "end_ids": ends.dictionary.to_pylist(),
            "starts": starts.indices.to_numpy().tolist(),
            "ends": ends.indices.to_numpy().tolist(),
            **{f"constant_{name}": value for name, value in constants.items()},
            **{f"column_{name}": batch[name].to_pylist() for name in names},
        }
        text = query("write/create_edges", **relationship._asdict(), properties=", ".join(properties))
        with self.database.transaction() as transaction:
            transaction.run(text, parameters).consume()
            # Creating reads nothing that a change alters, so the marker need only be held for the commit.
            transaction.run(query("write/mark_pending"), change=self.change.id).consume()

    def _delete_edges(self, relationship: Relationship, where: dict[str, list[str]]) -> None:
        fragments = {"start": relationship.start, "type": relationship.type, "where": condition(where)}
        [(ids, edges)] = self.write(query("write/count_edges", **fragments), where=where)
        batch_of = np.cumsum(edges) // _EDGES_A_BATCH
        for batch in np.unique(batch_of):
            chosen = [ids[position] for position in np.flatnonzero(batch_of == batch)]
            self.write(query("write/delete_edges", **fragments), ids=chosen, where=where)


def _batches(table: pa.Table | None, most_rows: int) -> Iterator[pa.Table]:
    if table is None:
        return
    rows = max(1, min(most_rows, _BYTES_A_BATCH * len(table) // table.nbytes))
    for first in range(0, len(table), rows):
        yield table.slice(first, rows)
