"""A change to the graph, staged in the home so that it can be finished after a kill.

Each step replaces a selection of nodes or edges with a table, so running a change twice does no harm.
"""

import json
import shutil
import uuid
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from lncgraph.graph.home import write_atomically
from lncgraph.graph.schema import Relationship, Where

Step = dict[str, Any]
_STEPS = "steps.json"


def parquet_bytes(table: pd.DataFrame) -> bytes:
    sink = pa.BufferOutputStream()
    pq.write_table(pa.Table.from_pandas(table, preserve_index=False), sink)
    return sink.getvalue().to_pybytes()


def discard_changes(staging: Path, *, saved_too: bool) -> None:
    """Remove staged changes. A saved one may yet be marked as pending, by a killed command's last commit."""
    for folder in staging.iterdir():
        if saved_too or not (folder / _STEPS).exists():
            shutil.rmtree(folder, ignore_errors=True)


class Change:
    def __init__(self, staging: Path, change_id: str | None = None) -> None:
        self.id = change_id or uuid.uuid4().hex
        self.folder = staging / self.id

    def nodes(self, label: str, where: Where, table: pd.DataFrame | None = None) -> Step:
        """Return a step that makes the selected nodes those of the table. Kept nodes keep their edges."""
        return {"action": "nodes", "label": label, "where": where} | self._stage(table)

    def edges(
        self,
        relationship: Relationship,
        where: Where,
        table: pd.DataFrame | None = None,
        constants: Mapping[str, str] | None = None,
    ) -> Step:
        """Return a step that replaces the selected edges with a table of `start`, `end` and properties."""
        step = {"action": "edges", "relationship": relationship, "where": where, "constants": constants or {}}
        return step | self._stage(table)

    def save(self, steps: list[Step]) -> None:
        write_atomically(self.folder / _STEPS, json.dumps(steps).encode())

    def saved_steps(self) -> list[Step]:
        return json.loads((self.folder / _STEPS).read_bytes())

    def table(self, step: Step) -> pa.Table | None:
        return pq.read_table(self.folder / step["file"]) if step["rows"] else None

    @property
    def size(self) -> int:
        return sum(file.stat().st_size for file in self.folder.glob("*.parquet"))

    def discard(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)

    def _stage(self, table: pd.DataFrame | None) -> Step:
        if table is None or table.empty:
            return {"rows": 0}
        file = f"{uuid.uuid4().hex}.parquet"
        write_atomically(self.folder / file, parquet_bytes(table))
        return {"rows": len(table), "file": file}
