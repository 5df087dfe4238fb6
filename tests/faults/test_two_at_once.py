"""One command writes at a time, and no other sees half of its change."""

import subprocess
from concurrent.futures import ThreadPoolExecutor

from command_line import command
from snapshot import count

import lncgraph
from lncgraph.graph import writer


def test_readers_see_whole_changes_while_two_writers_compete(empty_graph, example, tmp_path, monkeypatch):
    monkeypatch.setattr(writer, "_EDGES_A_BATCH", 300)
    home, network, half = empty_graph.home.path, example.manifest.parent / "network_b.tsv", tmp_path / "half"
    lines = network.read_text().splitlines(keepends=True)
    half.write_text("".join(lines[: len(lines) // 2]))
    empty_graph.load("genes", example.manifest.parent / "genes.gtf")
    edges, whole_states = "()-[:INTERACTS_WITH]->()", set()
    for file in (network, half):
        empty_graph.load("ppi", file, name="network")
        whole_states.add(count(empty_graph, edges))

    def write(rival):
        with lncgraph.connect(home) as graph:
            while rival.poll() is None:
                graph.load("ppi", network, name="network")
                graph.load("ppi", half, name="network")

    seen = set()
    words = command(home, "load", "ppi", network, "--name", "network")
    with subprocess.Popen(words, stdout=subprocess.DEVNULL) as rival, ThreadPoolExecutor() as pool:
        writing = pool.submit(write, rival)
        while not writing.done():
            seen.add(count(empty_graph, edges))
        writing.result()
    assert rival.returncode == 0
    assert seen == whole_states
