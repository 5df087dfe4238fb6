"""What the local server exposes, and how it comes back from trouble."""

import os
import socket
import stat
import subprocess
import sys

import psutil
import pytest
from command_line import command, refusal, table
from snapshot import count

import lncgraph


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
    files = [file for file in demo_graph.home.path.rglob("*") if file.is_file()]
    assert [file for file in files if password.encode() in file.read_bytes()] == [server.password_file]


def test_it_reports_nothing_to_anyone(demo_graph):
    silent = ["dbms.usage_report.enabled", "client.allow_telemetry", "server.fleet_discovery.enabled"]
    silent += ["dbms.fleet_manager.enabled", "dbms.security.allow_csv_import_from_file_urls"]
    settings = demo_graph.query("SHOW SETTINGS YIELD name, value").set_index("name")["value"]
    assert settings[silent].tolist() == ["false"] * len(silent)


def test_two_first_commands_share_one_server_that_then_outlives_its_troubles(example, tmp_path):
    graph = lncgraph.connect(tmp_path)
    server = graph.store.server
    loads = [("genes", "genes.gtf"), ("diseases", "diseases.obo")]
    bystander = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
    try:
        started = [
            subprocess.Popen(
                command(tmp_path, "load", kind, example.manifest.parent / file), stdout=subprocess.DEVNULL
            )
            for kind, file in loads
        ]
        assert [process.wait(300) for process in started] == [0, 0]
        assert len(graph.status()) == 2
        assert sum(map(server._is_ours, psutil.process_iter())) == 1

        server.password_file.write_text("not the password")
        assert str(server.password_file) in refusal(tmp_path, "status")

        # Its port is taken, its recorded process id is another program's, and its password is lost.
        ports = server.ports
        graph.stop()
        assert server.process() is None
        (server.root / "ready.pid").write_text(str(bystander.pid))
        assert table(tmp_path, "stop")["server"].tolist() == ["was not running"]
        (server.root / "ready.pid").write_text(str(bystander.pid))
        server.password_file.unlink()
        with socket.create_server(("127.0.0.1", ports.bolt)):
            assert count(graph, "(:LncRNA)") == 300
        assert server.ports.bolt != ports.bolt
        assert bystander.poll() is None
    finally:
        bystander.kill()
        bystander.wait()
        graph.stop()


@pytest.mark.parametrize("words", [["status"], ["rank", "cancer"], ["derive"], ["unload", "x"]])
def test_a_newer_format_is_refused_untouched(words, empty_graph):
    empty_graph.query("MATCH (m:LncGraph) SET m.format = 99, m.pending = 'theirs'", write=True)
    before = empty_graph.store.database.read("MATCH (n) RETURN properties(n)")
    assert "format version 99" in refusal(empty_graph.home.path, *words)
    assert empty_graph.store.database.read("MATCH (n) RETURN properties(n)") == before
