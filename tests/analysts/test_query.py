"""The query command: names, parameters, refusals and the bar on writing."""

import json
import re

import pytest
from command_line import refusal, run, table
from snapshot import count

from lncgraph.cypher.catalogue import library
from lncgraph.errors import InputError, LncGraphError


@pytest.mark.parametrize("named", library().values(), ids=library())
def test_a_query_describes_exactly_the_parameters_that_it_uses(named):
    assert {parameter.name for parameter in named.parameters} == set(re.findall(r"\$(\w+)", named.body))


def test_the_library_is_listed_and_shown_without_a_graph(tmp_path):
    assert list(table(tmp_path, "query")["name"]) == list(library())
    assert run(tmp_path, "query", "cerna-partners", "--show").stdout == library()["cerna_partners"].text
    assert not (tmp_path / "neo4j").exists()


def test_the_command_takes_aliases_and_json_and_refuses_to_write(demo_graph):
    home = demo_graph.home.path
    found = table(home, "query", "known_diseases", "--param", "lncrna=demo-lnc6", "--param", "limit=1")
    assert len(found) == 1 and "drawing" not in found
    words = ["query", "RETURN $n + 1 AS n, $text AS text", "--param", "n=2", "--param", "text=' OR 1=1 //"]
    assert json.loads(run(home, *words, "--format", "json").stdout) == [{"n": 3, "text": "' OR 1=1 //"}]
    assert "--write" in refusal(home, "query", "CREATE (:Note)")


@pytest.mark.parametrize(
    "cypher",
    [
        "MATCH (n:Note) SET n.text = 'changed'",
        "MATCH (n:Note) DETACH DELETE n",
        "MERGE (:Note {text: 'new'})",
        "FOREACH (x IN [1] | CREATE (:Note))",
        "UNWIND [1] AS x CALL (x) { CREATE (:Note) } IN TRANSACTIONS",
        "UNWIND [1] AS x CALL (x) { CREATE (:Note) } IN 2 CONCURRENT TRANSACTIONS",
        "CREATE INDEX notes FOR (n:Note) ON (n.text)",
        "CALL db.createLabel('Other')",
        "CREATE USER guest SET PASSWORD 'guest-password'",
    ],
)
def test_the_database_refuses_a_change_without_write(empty_graph, cypher):
    empty_graph.query("CREATE (:Note {text: $text})", {"text": "kept"}, write=True)
    with pytest.raises(InputError, match="--write"):
        empty_graph.query(cypher)
    assert list(empty_graph.query("MATCH (n:Note) RETURN n.text AS text")["text"]) == ["kept"]
    assert count(empty_graph, "(:Note)") == 1


@pytest.mark.parametrize(
    ("name", "parameters", "cause"),
    [
        ("cerna_partner", {}, "Did you mean cerna_partners"),
        ("cerna_partners", {}, "--param lncrna=LNCRNA"),
        ("cerna_partners", {"lncrna": "DEMO-LNC6", "top": 3}, 'no parameter "top"'),
        ("cerna_partners", {"lncrna": "DEMO-LNC6", "limit": -1}, "number of rows"),
        ("cerna_partners", {"lncrna": "DEMO-PC1"}, "protein-coding"),
        ("known_lncrnas", {"disease": "demo livr cancer"}, "demo liver cancer"),
        ("network_hubs", {"network": "STRING"}, "Demo network A"),
        ("tissue_lncrnas", {"tissue": "livr"}, "Did you mean"),
        ("predictions", {"disease": "demo unexplored syndrome"}, "--disease DOID:9800005"),
        ("MATCH (n RETURN n", {}, "cannot run this query"),
        ("RETURN $absent", {}, "absent"),
        (" ", {}, "empty"),
    ],
)
def test_a_mistake_is_named(demo_graph, name, parameters, cause):
    with pytest.raises(LncGraphError, match=cause):
        demo_graph.query(name, parameters)


def test_nodes_and_paths_come_as_plain_values(demo_graph):
    [path] = demo_graph.query("MATCH p = (:Disease {id: 'DOID:162'})-[:IS_A]->() RETURN p")["p"]
    assert [part.get("name") or part["type"] for part in path] == ["cancer", "IS_A", "disease"]


@pytest.mark.parametrize("name", library())
def test_every_query_answers_for_hubs(reference_graph, name):
    hubs = {"lncrna": "NEAT1", "gene": "TP53", "a": "TP53", "b": "UBC", "tissue": "testis", "network": "HPRD"}
    hubs |= {"disease": "breast cancer", "other_disease": "cancer"}
    if name == "enriched_tissues":
        hubs["gene"] = "ALB"
    given = {p.name: hubs[p.name] for p in library()[name].parameters if p.default is None}
    assert len(reference_graph.query(name, given)) > 0
