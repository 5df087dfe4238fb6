"""Digests that decide whether something has changed."""

import hashlib
import json
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd


def fingerprint(*parts: object) -> str:
    """Return a short digest of values that JSON can hold."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:24]


def file_sha256(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def table_fingerprint(table: "pd.DataFrame") -> str:
    """Return a digest of a table's column names and cells, which may be lists."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    sink = pa.BufferOutputStream()
    cells = pa.Table.from_pandas(table, preserve_index=False).replace_schema_metadata().combine_chunks()
    pq.write_table(cells, sink, compression="none", write_statistics=False)
    return hashlib.sha256(sink.getvalue()).hexdigest()[:24]
