"""The exported files, read back with pandas and networkx."""

import csv
import tempfile
from collections import Counter
from pathlib import Path

import networkx as nx
import pandas as pd
import pyarrow as pa
import pytest
from analysts.oddities import DISEASE, LNCRNA
from command_line import table
from hypothesis import example, given
from hypothesis import strategies as st

from lncgraph.errors import LncGraphError
from lncgraph.graph import export_batches
from lncgraph.report.graph_files import Batches, write_graphml, write_tsv_file


def edges_among(plain, nodes):
    return Counter(
        (start, name, end)
        for name, edges in plain.edges.items()
        for start, end in zip(edges["start"], edges["end"], strict=True)
        if start in nodes and end in nodes
    )


def test_tsv_holds_the_whole_graph_and_no_formula(odd_graph, plain, tmp_path, monkeypatch):
    monkeypatch.setattr(export_batches, "_NODES_A_BATCH", 700)
    monkeypatch.setattr(export_batches, "_EDGES_A_BATCH", 9000)
    odd_graph.export(tmp_path / "new" / "graph")
    nodes, edges = (
        pd.read_csv(tmp_path / "new" / "graph" / name, sep="\t", low_memory=False)
        for name in ("nodes.tsv", "edges.tsv")
    )
    assert (
        dict(zip(nodes["id"], nodes["name"], strict=True))
        == plain.names.replace(LNCRNA, f"'{LNCRNA}").to_dict()
    )
    assert Counter(map(tuple, edges[["start", "type", "end"]].values)) == edges_among(
        plain, plain.nodes.index
    )
    assert sorted(edges["q"].dropna()) == pytest.approx(sorted(plain.pairs["q"]), rel=1e-12, abs=0)
    for cells in (nodes, edges):
        assert not any(column.str.startswith("=").any() for _, column in cells.select_dtypes("str").items())
    assert [path.name for path in tmp_path.iterdir()] == ["new"]


@pytest.mark.parametrize(("kind", "name"), [("disease", DISEASE), ("lncrna", LNCRNA)])
def test_graphml_holds_a_neighbourhood_and_every_edge_in_it(odd_graph, plain, tmp_path, kind, name):
    odd_graph.export(tmp_path / "near.GraphML", around=name, top=5)
    graph = nx.read_graphml(tmp_path / "near.GraphML", force_multigraph=True)
    near = set(odd_graph.query(f"around_{kind}", {kind: name, "limit": 5})["id"])
    assert near <= set(graph) <= near | plain.subtypes(plain.id(DISEASE))
    assert dict(graph.nodes(data="name")) == plain.names[list(graph)].to_dict()
    assert Counter((a, name, b) for a, b, name in graph.edges(data="interaction")) == edges_among(
        plain, graph
    )
    assert {type(rank) for *_, rank in graph.edges(data="rank")} == {int, type(None)}


@given(st.text(st.characters(exclude_categories=["Cc", "Cs", "Cn"], include_characters="\t\n"), min_size=1))
@example('=HYPERLINK("x")')
@example(' @a\t"<&>]]>')
def test_any_name_survives_both_formats(name):
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        nodes, edges = Batches(folder / "n", ["id", "name"]), Batches(folder / "e", ["start", "type", "end"])
        nodes.add(pa.table({"id": ["a"], "name": [name]}))
        write_graphml(nodes, edges, folder / "graph")
        write_tsv_file(nodes, folder / "table")
        assert nx.read_graphml(folder / "graph").nodes["a"]["name"] == name
        with (folder / "table").open(encoding="utf-8", newline="") as stream:
            _, (_, cell) = csv.reader(stream, delimiter="\t")
    assert cell in (name, f"'{name}") and not cell.lstrip().startswith(("=", "@"))


@pytest.mark.parametrize(
    ("path", "options", "cause"),
    [
        (".", {}, "replaces nothing"),
        ("edges.tsv/graph", {}, "is a file"),
        ("new", {"around": "nothing at all"}, "No disease is called"),
        ("new", {"top": 3}, "--around"),
    ],
)
def test_a_refusal_leaves_the_folder_as_it_was(demo_graph, tmp_path, path, options, cause):
    (tmp_path / "edges.tsv").write_text("mine")
    with pytest.raises(LncGraphError, match=cause):
        demo_graph.export(tmp_path / path, **options)
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"edges.tsv": "mine"}


def test_the_command_counts_what_it_wrote(demo_graph, tmp_path):
    written = table(demo_graph.home.path, "export", tmp_path / "near.graphml", "--around", "DEMO-LNC6")
    graph = nx.read_graphml(written["file"][0])
    assert written[["nodes", "edges"]].values.tolist() == [[len(graph), graph.number_of_edges()]]
