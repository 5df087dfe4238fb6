"""A kill at any point leaves the old graph or the new one, and the next command needs no help."""

import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from command_line import command
from snapshot import count, differing, snapshot

import lncgraph


def killed(graph, victim, point, method, arguments, options):
    script = [sys.executable, Path(__file__).with_name("killing.py"), graph.home.path, victim, str(point)]
    call = [method, json.dumps(arguments), json.dumps(options)]
    return subprocess.run([*script, *call], capture_output=True, text=True, timeout=300)


def two_calls(method, example, folder):
    """Return two calls that lead to different graphs, each undoing the other."""
    if method == "derive":
        return [([], {"min_shared": 6}), ([], {})]
    if method == "score":
        return [([], {"method": "dislncrf", "random_seed": seed}) for seed in (1, 0)]
    genes = example.manifest.parent / "genes.gtf"
    lines = genes.read_text().splitlines(keepends=True)
    (folder / "fewer.gtf").write_text("".join(line for line in lines if not re.search(r'DEMO-PC\d*7"', line)))
    return [(["genes", str(file)], {"name": "Demo genes"}) for file in (folder / "fewer.gtf", genes)]


@pytest.mark.parametrize("method", ["load", "derive", "score"])
def test_a_kill_leaves_the_old_graph_or_the_new(method, scratch_graph, example, tmp_path):
    calls = two_calls(method, example, tmp_path)
    getattr(scratch_graph, method)(*calls[0][0], **calls[0][1])
    graphs = [snapshot(scratch_graph)]
    points = int(killed(scratch_graph, "command", 0, method, *calls[1]).stdout)
    graphs.append(snapshot(scratch_graph))
    assert differing(*graphs)

    inside = np.linspace(2, points - 2, 4).astype(int).tolist()
    kills = [("command", point) for point in [1, *inside]] + [("server", points // 2)]
    now = 1
    for victim, point in kills:
        done = killed(scratch_graph, victim, point, method, *calls[1 - now])
        assert done.returncode != 0 or point > int(done.stdout), done.stderr
        assert "Traceback" not in done.stderr
        now = now if point == 1 else 1 - now  # a change counts from its first commit
        assert differing(snapshot(scratch_graph), graphs[now]) == [], (victim, point)


def test_readers_see_whole_changes_while_two_writers_compete(scratch_graph, example, tmp_path):
    network = example.manifest.parent / "network_b.tsv"
    lines = network.read_text().splitlines(keepends=True)
    (tmp_path / "half.tsv").write_text("".join(lines[: len(lines) // 2]))
    edges = "()-[:INTERACTS_WITH {source: 'Demo network B'}]->()"
    whole_states = {count(scratch_graph, edges)}
    scratch_graph.load("ppi", tmp_path / "half.tsv", name="Demo network B")
    whole_states.add(count(scratch_graph, edges))

    def write():
        with lncgraph.connect(scratch_graph.home.path) as graph:
            for file in [network, tmp_path / "half.tsv"] * 3:
                graph.load("ppi", file, name="Demo network B")

    seen = set()
    rival = command(scratch_graph.home.path, "load", "ppi", network, "--name", "Demo network B")
    with ThreadPoolExecutor() as pool:
        writers = [
            pool.submit(write),
            pool.submit(subprocess.run, rival, check=True, capture_output=True, timeout=300),
        ]
        while not all(writer.done() for writer in writers):
            seen.add(count(scratch_graph, edges))
        for writer in writers:
            writer.result()
    assert seen == whole_states
