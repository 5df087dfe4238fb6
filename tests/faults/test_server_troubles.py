"""The local server comes back from whatever happens to it."""

import shutil
import socket
import subprocess
import sys
import time

import pytest
from command_line import command
from snapshot import count

import lncgraph
from lncgraph.errors import ServerError
from lncgraph.graph.server_process import is_alive


@pytest.fixture(scope="module")
def first_start(example, tmp_path_factory):
    """A home whose first command and server were killed, and in which three commands then began at once."""
    graph = lncgraph.connect(tmp_path_factory.mktemp("troubles") / "Zoë's home #1 (100%)")
    home, server, folder = graph.home.path, graph.store.server, example.manifest.parent
    commands = [["load", "genes", folder / "genes.gtf"], ["load", "go", folder / "go.obo"], ["connection"]]
    try:
        with subprocess.Popen(command(home, *commands[0])) as first:
            while not (server.root / "data" / "databases" / "system" / "neostore").exists():
                assert first.poll() is None
                time.sleep(0.01)
            first.kill()
        [half_started] = server.processes.every()
        half_started.kill()
        started = [subprocess.Popen(command(home, *words), stdout=subprocess.DEVNULL) for words in commands]
        yield graph, [process.wait(600) for process in started]
    finally:
        graph.stop()


@pytest.fixture
def graph(first_start):
    return first_start[0]


def test_commands_that_begin_at_once_share_one_server(first_start):
    graph, statuses = first_start
    assert statuses == [0, 0, 0]
    assert len(graph.status()) == 2
    assert len(graph.store.server.processes.every()) == 1


def test_a_taken_port_a_stale_process_id_and_a_lost_password(graph):
    server, ports = graph.store.server, graph.store.server.ports
    server.password_file.write_text("not the password")
    with pytest.raises(ServerError, match=r"refused the password.*Delete .*password"):
        graph.status()
    graph.stop()
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as bystander:
        (server.root / "ready.pid").write_text(str(bystander.pid))
        assert graph.stop()["server"].tolist() == ["was not running"]
        (server.root / "ready.pid").write_text(str(bystander.pid))
        server.password_file.unlink()
        with socket.create_server(("127.0.0.1", ports.bolt)):
            assert count(graph, "(:LncRNA)") == 300
        assert server.ports.bolt != ports.bolt
        assert bystander.poll() is None
        bystander.communicate(b"\n")


def test_an_open_session_leaves_alone_the_server_that_another_has_started(graph):
    assert count(graph, "(:LncRNA)") == 300
    with lncgraph.connect(graph.home.path) as other:
        other.stop()
        other.status()
        started = other.store.server.process()
    graph.store.server.stop_failed()
    assert count(graph, "(:LncRNA)") == 300
    assert graph.store.server.process() == started


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not move a folder that is in use")
def test_a_running_home_can_be_moved_and_then_deleted(graph):
    graph.status()
    old_place, running = graph.home.path, graph.store.server.process()
    moved = lncgraph.connect(old_place.rename(old_place.with_name("moved")))
    try:
        assert count(moved, "(:LncRNA)") == 300
        assert not is_alive(running)
        shutil.rmtree(moved.home.path)
        assert moved.stop()["server"].tolist() == ["stopped"]
    finally:
        moved.stop()
