"""Edges into and out of Neo4j, against py2neo. Writing uses a scratch server, never the given graph."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

import pandas as pd
import py2neo
from py2neo.bulk import merge_relationships

import lncgraph
from benchmarks.timing import Comparison, timed
from lncgraph.api.view import View
from lncgraph.graph.change import Change, Step
from lncgraph.graph.database import Address
from lncgraph.graph.pull import pull_edges
from lncgraph.graph.schema import INTERACTS_WITH

PEER_BATCH = 10_000


def pulling(view: View) -> Iterator[Comparison]:
    cypher = "MATCH (a:Gene)-[:INTERACTS_WITH]->(b:Gene) RETURN a.id AS start, b.id AS end"
    ours, edges = timed(lambda: pull_edges(view.database, INTERACTS_WITH), repeats=5)
    with _py2neo(view.database.address) as peer:
        theirs, rows = timed(lambda: peer.run(cypher).to_data_frame(), repeats=3)
    same = rows.sort_values(["start", "end"], ignore_index=True).equals(edges)
    yield Comparison(f"Pulling {len(edges):,} edges", "py2neo to_data_frame", ours, theirs, same, "equal")


def writing(view: View) -> Iterator[Comparison]:
    """Write the largest network into a graph that holds only the genes."""
    name = max(view.state.of_kind("ppi"), key=lambda source: source.loaded).name
    edges = pull_edges(view.database, INTERACTS_WITH, where={"r.source": [name]})
    rows = [(start, {"source": name}, end) for start, end in edges.itertuples(index=False)]
    with tempfile.TemporaryDirectory() as home:
        scratch = lncgraph.connect(home)
        store = scratch.store

        def commit(step_of: Callable[[Change], Step]) -> None:
            with store.writing() as state:
                change = store.begin(state)
                store.commit(change, [step_of(change)], "Writing")

        def write(table: pd.DataFrame | None = None) -> None:
            commit(lambda change: change.edges(INTERACTS_WITH, {"r.source": [name]}, table, {"source": name}))

        def write_by_peer() -> None:
            for first in range(0, len(rows), PEER_BATCH):
                batch, key = rows[first : first + PEER_BATCH], ("Gene", "id")
                merge_relationships(
                    peer.auto(), batch, "INTERACTS_WITH", start_node_key=key, end_node_key=key
                )

        try:
            commit(lambda change: change.nodes("Gene", {}, view.genes[["gene_class"]].reset_index()))
            with _py2neo(store.database.address) as peer:
                theirs, _ = timed(write_by_peer, repeats=3, before=write)
            their_edges = pull_edges(store.database, INTERACTS_WITH, ["source"])
            ours, _ = timed(lambda: write(edges), repeats=3, before=write)
            same = pull_edges(store.database, INTERACTS_WITH, ["source"]).equals(their_edges)
        finally:
            scratch.stop()
    yield Comparison(
        f"Writing {name}, {len(edges):,} edges", "py2neo merge_relationships", ours, theirs, same, "equal"
    )


@contextmanager
def _py2neo(address: Address) -> Iterator[py2neo.Graph]:
    graph = py2neo.Graph(address.uri, auth=(address.user, address.password), name=address.database)
    with closing(graph.service.connector):
        yield graph
