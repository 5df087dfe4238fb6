"""Running out of space, on a small file system made for the test."""

import os
import subprocess
import sys

import pytest
from command_line import refusal
from snapshot import count

import lncgraph
from lncgraph.errors import ServerError
from lncgraph.graph import store


@pytest.fixture
def small_disk(tmp_path):
    mount = ["mount", "-t", "tmpfs", "-o", "size=200m", "tmpfs", tmp_path]
    if sys.platform != "linux" or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("making a small file system needs root on Linux")
    yield tmp_path
    subprocess.run(["umount", "--lazy", tmp_path], check=True)


def fill(disk, leaving):
    space = os.statvfs(disk)
    with (disk / "filler").open("ab", buffering=0) as filler:
        filler.write(bytes(max(0, space.f_bavail * space.f_frsize - leaving)))


def test_a_full_disk_leaves_the_old_graph_or_the_new(small_disk, example, monkeypatch):
    graph = lncgraph.connect(small_disk / "home")
    folder, edges = example.manifest.parent, "()-[:INTERACTS_WITH]->()"
    try:
        graph.load("genes", folder / "genes.gtf")

        fill(small_disk, leaving=5 << 20)
        with pytest.raises(ServerError, match="too full"):
            graph.load("ppi", folder / "network_b.tsv")
        assert count(graph, edges) == 0

        # The disk fills after the check for room, while Neo4j writes.
        (small_disk / "filler").unlink()
        apply_change = store.apply_change
        with monkeypatch.context() as patch:
            patch.setattr(
                store, "apply_change", lambda *given: (fill(small_disk, 64 << 10), apply_change(*given))
            )
            with pytest.raises(ServerError, match="too full"):
                graph.load("ppi", folder / "network_b.tsv")
        fill(small_disk, leaving=0)
        assert "too full" in refusal(graph.home.path, "status")
        (small_disk / "filler").unlink()
        after_recovery = count(graph, edges)
        assert len(graph.status()) == (2 if after_recovery else 1)

        graph.load("ppi", folder / "network_b.tsv", name="again")
        whole = count(graph, "()-[:INTERACTS_WITH {source: 'again'}]->()")
        assert whole > 0 and after_recovery in (0, whole)
    finally:
        graph.stop()
