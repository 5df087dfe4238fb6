"""A whole graph as a value that can be compared."""

_CLOCKS = {"loaded_at", "created_at"}


def snapshot(graph):
    """Return every node and edge by label or type, without the marker and the clock times."""
    nodes = graph.query(
        "MATCH (n) WHERE NOT n:LncGraph RETURN labels(n) AS kind, collect(properties(n)) AS rows"
    )
    edges = graph.query(
        "MATCH (a)-[r]->(b) RETURN [type(r)] AS kind, collect(r {.*, from: a.id, to: b.id}) AS rows"
    )
    found = {}
    for table in (nodes, edges):
        for kind, rows in zip(table["kind"], table["rows"], strict=True):
            found[":".join(sorted(kind))] = sorted(
                repr(sorted(item for item in row.items() if item[0] not in _CLOCKS)) for row in rows
            )
    return found


def differing(one, other):
    """Return the labels and types in which two snapshots differ: short enough for a failure's message."""
    return sorted(kind for kind in one.keys() | other.keys() if one.get(kind) != other.get(kind))


def count(graph, pattern):
    return int(graph.query(f"MATCH {pattern} RETURN count(*) AS n")["n"][0])
