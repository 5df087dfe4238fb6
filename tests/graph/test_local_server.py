"""What the local server exposes, and which graphs it refuses."""

import json
import os
import socket
import stat
import zipfile
from operator import methodcaller

import psutil
import pytest
from command_line import refusal

from lncgraph.errors import ServerError


def test_it_listens_on_loopback_alone_and_keeps_its_password_private(demo_graph):
    server = demo_graph.store.server
    password = demo_graph.connection()["password"][0]
    sockets = server.process().net_connections("inet")
    assert {s.type for s in sockets} == {socket.SOCK_STREAM}
    assert {end.ip.removeprefix("::ffff:") for s in sockets for end in (s.laddr, s.raddr) if end} == {
        "127.0.0.1"
    }
    assert {s.laddr.port for s in sockets if s.status == psutil.CONN_LISTEN} == set(server.ports)
    assert len(password) >= 32
    assert os.name == "nt" or stat.S_IMODE(server.password_file.stat().st_mode) == 0o600
    assert password not in " ".join([*server.process().cmdline(), *server.process().environ().values()])
    files = [file for file in demo_graph.home.path.rglob("*") if file.is_file() and "lock" not in file.name]
    assert [file for file in files if password.encode() in file.read_bytes()] == [server.password_file]


def test_it_reports_nothing_to_anyone(demo_graph):
    silent = ["dbms.usage_report.enabled", "client.allow_telemetry", "server.fleet_discovery.enabled"]
    silent += ["dbms.fleet_manager.enabled", "dbms.security.allow_csv_import_from_file_urls"]
    settings = demo_graph.query("SHOW SETTINGS YIELD name, value").set_index("name")["value"]
    assert settings[silent].tolist() == ["false"] * len(silent)


def test_a_newer_format_is_refused_untouched(empty_graph, example, tmp_path):
    empty_graph.query("MATCH (m:LncGraph) SET m.format = 99, m.pending = 'theirs'", write=True)
    before = empty_graph.store.database.read("MATCH (n) RETURN properties(n)")
    with zipfile.ZipFile(tmp_path / "older.zip", "w") as archive:
        archive.writestr("lncgraph.json", json.dumps({"format": 1, "graph": "0" * 32}))
        archive.writestr("neo4j.dump", "")
    calls = [
        methodcaller("rank", "cancer"),
        methodcaller("derive"),
        methodcaller("build", example.manifest),
        methodcaller("query", "CREATE ()", write=True),
        methodcaller("backup", tmp_path / "new.zip"),
        methodcaller("restore", tmp_path / "older.zip"),
    ]
    for call in calls:
        with pytest.raises(ServerError, match="format version 99"):
            call(empty_graph)
    assert "format version 99" in refusal(empty_graph.home.path, "status")
    assert empty_graph.store.database.read("MATCH (n) RETURN properties(n)") == before
