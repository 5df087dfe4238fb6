"""Subgraphs as DataFrames. Rows are sorted, so nothing depends on how Neo4j stored them."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
import pandas as pd

from lncgraph.cypher import query
from lncgraph.graph.database import Database
from lncgraph.graph.schema import Relationship, Where, condition


def pull_nodes(database: Database, label: str, where: Where | None = None) -> pd.DataFrame:
    """Return one row a node and one column a property."""
    [(nodes,)] = database.read(query("read/nodes", label=label, where=condition(where or {})), where=where)
    table = pd.DataFrame(nodes) if nodes else pd.DataFrame({"id": pd.Series(dtype="str")})
    return table.sort_values("id", ignore_index=True).sort_index(axis="columns")


def pull_edges(
    database: Database, relationship: Relationship, properties: Sequence[str] = (), where: Where | None = None
) -> pd.DataFrame:
    """Return the columns `start` and `end`, which hold ids, and the given properties."""
    lists = "".join(f", [r IN edges | r.{name}]" for name in properties)
    text = query("read/edges", **relationship._asdict(), where=condition(where or {}), properties=lists)
    rows = database.read(text, where=where)
    starts, *columns = zip(*rows, strict=True) if rows else [()] * (2 + len(properties))
    values = [list(chain.from_iterable(column)) for column in columns[1:]]
    start_codes, start_ids = pd.factorize(np.array(starts, dtype=object), sort=True)
    start_codes = np.repeat(start_codes, [len(row) for row in columns[0]])
    ends, numbers = pd.factorize(np.fromiter(chain.from_iterable(columns[0]), np.int64, len(start_codes)))
    [(ids,)] = database.read(query("read/numbered_ids"), numbers=numbers.tolist())
    id_codes, end_ids = pd.factorize(np.array(ids, dtype=object), sort=True)
    end_codes = id_codes[ends]
    order = np.argsort(start_codes * len(end_ids) + end_codes, kind="stable")
    table = {
        "start": pd.array(start_ids, dtype="str").take(start_codes[order]),
        "end": pd.array(end_ids, dtype="str").take(end_codes[order]),
    }
    table |= {
        name: pd.Series(column).array.take(order) for name, column in zip(properties, values, strict=True)
    }
    return pd.DataFrame(table)


def pull_degrees(database: Database, label: str, edge_type: str, other: str) -> pd.Series:
    """Return, by id, the number of distinct neighbours of the nodes that have any."""
    [(ids, degrees)] = database.read(query("read/degrees", label=label, type=edge_type, other=other))
    return pd.Series(degrees, index=pd.Index(ids, dtype="str"), dtype="int64").sort_index()
