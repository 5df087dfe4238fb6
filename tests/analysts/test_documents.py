"""The docs on the graph, against the graph."""

import re

import pytest
from analysts.compose import ROOT

from lncgraph.cypher.catalogue import library


def document(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("client", ["neo4j", "py2neo"])
def test_the_notebook_code_reads_predictions(demo_graph, example, monkeypatch, client):
    monkeypatch.setenv("LNCGRAPH_HOME", str(demo_graph.home.path))
    login, *clients = re.findall(r"```python\n(.*?)```", document("cypher.md"), re.DOTALL)
    [code] = [block for block in clients if f"import {client}" in block]
    names = {}
    exec(login.replace("breast cancer", example.disease) + code, names)
    if client == "py2neo":
        names["old_graph"].service.connector.close()
    expected = demo_graph.rank(example.disease, method="fusion", top=10)
    assert names["table"][["rank", "symbol"]].values.tolist() == expected[["rank", "symbol"]].values.tolist()
    assert list(names["table"]["score"]) == pytest.approx(list(expected["score"]))


def test_the_library_is_listed_as_it_is():
    for named in library().values():
        parameters = ", ".join(f"`{parameter.name}`" for parameter in named.parameters)
        assert f"| `{named.name}` | {parameters} | {named.answers} |" in document("cypher.md")


def test_the_schema_has_every_label_relationship_and_property(odd_graph):
    text = document("schema.md")
    described = {
        name: set(re.findall(r"`(\w+)", rest)) for name, rest in re.findall(r"\n\| `(\w+)` (.*)", text)
    }
    nodes = odd_graph.query(
        "MATCH (n) UNWIND keys(n) AS key WITH * WHERE key <> 'id' "
        "RETURN CASE WHEN n:Gene THEN 'Gene' ELSE labels(n)[0] END AS name, collect(DISTINCT key)"
    )
    edges = odd_graph.query("MATCH ()-[r]->() UNWIND keys(r) AS key RETURN type(r), collect(DISTINCT key)")
    found = {name: set(keys) for name, keys in [*nodes.values, *edges.values]}
    not_in_the_example = {"Source": {"url", "licence"}, "LncGraph": {"pending"}}
    del described["AbsentGene"]
    assert {name: keys | not_in_the_example.get(name, set()) for name, keys in found.items()} == described

    arrows = re.findall(r"(\w+) -[-.] ([A-Z_, ]+) [-.]-> (\w+)", text)
    ends = odd_graph.query(
        "MATCH (a)-[r]->(b) RETURN DISTINCT [l IN labels(a) WHERE l <> 'Gene'][0], type(r), "
        "[l IN labels(b) WHERE l <> 'Gene'][0]"
    )
    assert {(a, name, b) for a, names, b in arrows for name in names.split(", ")} == set(
        map(tuple, ends.values)
    )
