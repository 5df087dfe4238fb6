"""NEO4J_URI: the same code on a user's own, older server."""

import socket
from pathlib import Path

import pandas as pd
import pytest
from command_line import refusal
from snapshot import count, differing, snapshot

import lncgraph
from lncgraph.errors import LncGraphError, ServerError
from lncgraph.graph import store, writer
from lncgraph.graph.database import Database
from lncgraph.graph.home import Home
from lncgraph.graph.server import LocalServer
from lncgraph.graph.server_settings import server_settings


class OlderServer(LocalServer):
    jar_listing = Path(__file__).parents[1] / "neo4j-5.26.30.sha256"
    main_class = "org.neo4j.server.CommunityEntryPoint"

    def settings(self, ports):
        return server_settings(ports)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = OlderServer(Home(tmp_path_factory.mktemp("own server")))
    yield server
    server.processes.end(at_once=True)  # Neo4j 5.26 takes 12 s to stop


@pytest.fixture
def address(server, monkeypatch):
    address = server.start()
    database = Database(address)
    database.run("MATCH (n) DETACH DELETE n", {}, write=True)
    database.close()
    monkeypatch.setenv("NEO4J_URI", address.uri)
    monkeypatch.setenv("NEO4J_PASSWORD", address.password)
    return address


def test_it_builds_the_same_graph_which_any_home_reads_and_one_writes(demo_graph, example, address, tmp_path):
    with lncgraph.connect(tmp_path / "writer") as graph:
        graph.build(example.manifest)
        assert differing(snapshot(graph), snapshot(demo_graph)) == []
    assert not (tmp_path / "writer" / "neo4j").exists()

    with lncgraph.connect(tmp_path / "reader") as reader:
        for disease in (example.disease, example.disease_with_borrowed_forests):
            pd.testing.assert_frame_equal(reader.rank(disease), demo_graph.rank(disease))
        pd.testing.assert_frame_equal(
            reader.explain(example.lncrna, example.disease),
            demo_graph.explain(example.lncrna, example.disease),
        )
        with pytest.raises(ServerError, match="another home"):
            reader.unload("Demo GO")

    (tmp_path / "writer").rename(tmp_path / "moved")
    with lncgraph.connect(tmp_path / "moved") as moved:
        moved.unload("Demo gene names")
        assert len(moved.status()) == len(demo_graph.status()) - 1


def test_another_home_never_reads_half_a_change(example, address, tmp_path, monkeypatch):
    monkeypatch.setattr(store, "_SECONDS_FOR_OTHER_HOME", 0)
    with lncgraph.connect(tmp_path / "writer") as graph, lncgraph.connect(tmp_path / "reader") as reader:
        graph.load("diseases", example.manifest.parent / "diseases.obo")
        with pytest.raises(ServerError, match="changed while it was being read"), reader.reading():
            graph.load("go", example.manifest.parent / "go.obo")

        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(writer._Writer, "replace_edges", interrupt)
            graph.unload("go.obo")
        with pytest.raises(ServerError, match="Another home is changing this graph"):
            reader.status()
        assert len(graph.status()) == len(reader.status()) == 1
        assert count(reader, "(:GOTerm)") == 0


def interrupt(*_):
    raise KeyboardInterrupt


def test_a_database_with_other_data_is_not_written_to(example, address, tmp_path):
    with lncgraph.connect(tmp_path) as graph:
        graph.store.connect().run("CREATE (:Gene {id: 'theirs'})", {}, write=True)
        for write in (lambda: graph.build(example.manifest), lambda: graph.query("CREATE ()", write=True)):
            with pytest.raises(ServerError, match="holds other data"):
                write()
        assert count(graph, "()") == 1


def test_a_wrong_login_or_address_is_named_without_the_password(server, address, tmp_path, monkeypatch):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        cases = [
            ({"NEO4J_URI": f"bolt://127.0.0.1:{server.ports.http}"}, "HTTP"),
            ({"NEO4J_URI": f"{address.uri}?password=s3cret-word"}, "NEO4J_PASSWORD"),
            ({"NEO4J_URI": address.uri.replace("bolt", "bolt+ssc")}, "encrypt"),
            ({"NEO4J_URI": f"bolt://127.0.0.1:{unused.getsockname()[1]}"}, "cannot be reached"),
            ({"NEO4J_URI": f"neo4j://127.0.0.1:{server.ports.http}"}, "HTTP"),
            ({"NEO4J_URI": "127.0.0.1:7687"}, "bolt://"),
            ({"NEO4J_URI": "bolt://neo4j:s3cret-word@127.0.0.1"}, "NEO4J_PASSWORD"),
            ({"NEO4J_PASSWORD": address.password, "NEO4J_DATABASE": "absent"}, "absent"),
        ]
        monkeypatch.setenv("NEO4J_PASSWORD", "s3cret-word")
        messages = [refusal(tmp_path, "status")]
        assert "refused the password" in messages[0]
        for environment, cause in cases:
            with monkeypatch.context() as patch, pytest.raises(LncGraphError, match=cause) as failure:
                for name, value in environment.items():
                    patch.setenv(name, value)
                lncgraph.connect(tmp_path).status()
            messages.append(str(failure.value))
    assert not [text for text in messages if "s3cret-word" in text or address.password in text]


def test_a_server_that_is_too_old_is_refused(server, address, tmp_path, monkeypatch):
    server.processes.end(at_once=True)
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", "-Dinternal.neo4j.custom.version=5.25.1 -XX:TieredStopAtLevel=1")
    try:
        monkeypatch.setenv("NEO4J_URI", server.start().uri)
        with pytest.raises(ServerError, match=r"5\.25\.1.*5\.26 or newer"):
            lncgraph.connect(tmp_path).status()
    finally:
        server.processes.end(at_once=True)
