"""Cypher from the user."""

from collections.abc import Mapping
from typing import Any

import pandas as pd
from neo4j import graph

from lncgraph.api.query_parameters import resolve_parameters
from lncgraph.api.session import Session
from lncgraph.cypher.catalogue import find_query


class Querying(Session):
    def query(
        self, cypher: str, parameters: Mapping[str, Any] | None = None, *, write: bool = False
    ) -> pd.DataFrame:
        """Run Cypher. The database refuses any change unless `write` is set."""
        with (self.writing if write else self.reading)(allow_empty=True) as view:
            if len(cypher.split()) == 1 and cypher.isidentifier():
                named = find_query(cypher)
                cypher, parameters = named.text, resolve_parameters(view, named, parameters or {})
            columns, rows = view.database.run(cypher, parameters or {}, write=write)
        return pd.DataFrame([[_plain(value) for value in row] for row in rows], columns=columns)


def _plain(value: Any) -> Any:
    """Turn the driver's nodes, relationships and paths into dictionaries and lists."""
    match value:
        case graph.Node():
            return dict(value)
        case graph.Relationship():
            return {"type": value.type, **value}
        case graph.Path():
            steps = zip(value.relationships, value.nodes[1:], strict=True)
            return [_plain(part) for part in (value.start_node, *(part for step in steps for part in step))]
        case list():
            return [_plain(item) for item in value]
        case dict():
            return {key: _plain(item) for key, item in value.items()}
    return value
