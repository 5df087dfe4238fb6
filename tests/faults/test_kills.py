"""A kill at any point leaves the old graph or the new one, and the next command needs no help.

LNCGRAPH_TEST_KILLS=N tries about N times as many points.
"""

import os
import re
from operator import methodcaller

import numpy as np
import pytest
from faults.killing import FIRST_COMMIT, REFUSED, call_and_kill
from snapshot import differing, snapshot

THOROUGHNESS = int(os.environ.get("LNCGRAPH_TEST_KILLS", "1"))


def two_calls(method, example, folder):
    """Return two calls that lead to different graphs, each undoing the other."""
    if method == "derive":
        return [methodcaller("derive", min_shared=shared) for shared in (6, 1)]
    if method == "score":
        return [methodcaller("score", method="dislncrf", random_seed=seed) for seed in (1, 0)]
    genes = example.manifest.parent / "genes.gtf"
    lines = genes.read_text().splitlines(keepends=True)
    (folder / "fewer.gtf").write_text("".join(line for line in lines if not re.search(r'DEMO-PC\d*7"', line)))
    return [methodcaller("load", "genes", file, name="Demo genes") for file in (folder / "fewer.gtf", genes)]


def spread(first, last, count):
    """Return points that lie evenly between two others."""
    return np.linspace(first, last, count + 2)[1:-1].round().astype(int).tolist()


@pytest.mark.parametrize("method", ["load", "derive", "score"])
def test_a_kill_leaves_the_old_graph_or_the_new(method, derived_graph, example, tmp_path):
    calls, graphs, points = two_calls(method, example, tmp_path), [], []
    calls[0](derived_graph)  # what this outdates is gone from now on
    calls[1](derived_graph)
    for call in calls:
        outcome = call_and_kill(derived_graph, call)
        assert outcome.status == 0
        points.append(outcome.points)
        graphs.append(snapshot(derived_graph))
    assert differing(*graphs)

    def plan(points):
        begun, last = points.index(FIRST_COMMIT), len(points) - 1
        of_command = [*spread(0, begun, THOROUGHNESS), begun - 1, begun, last - 1]
        of_command += spread(begun, last, 2 * THOROUGHNESS)
        of_server = [*spread(0, begun, THOROUGHNESS // 2), *spread(begun, last, THOROUGHNESS)]
        return [("command", points[i]) for i in of_command] + [("server", points[i]) for i in of_server]

    now = 1
    for kill in zip(*map(plan, points), strict=True):
        victim, point = kill[1 - now]
        outcome = call_and_kill(derived_graph, calls[1 - now], victim, point)
        assert point in outcome.points or point[0] == "saving"  # an earlier call may have left its files
        assert outcome.status != 1, "a traceback"
        assert victim == "server" or outcome.status != REFUSED
        if FIRST_COMMIT in outcome.points:  # a change counts from its first commit
            now = 1 - now
        assert differing(snapshot(derived_graph), graphs[now]) == [], (victim, point)


def test_a_kill_while_a_change_is_being_finished_does_no_harm(derived_graph, example, tmp_path):
    fewer, usual = two_calls("derive", example, tmp_path)
    fewer(derived_graph)
    points = call_and_kill(derived_graph, usual).points
    expected = snapshot(derived_graph)
    fewer(derived_graph)

    call_and_kill(derived_graph, usual, "command", points[-4])
    for point in (("committed", 2), ("uncommitted", 4)):
        outcome = call_and_kill(derived_graph, methodcaller("status"), "command", point)
        assert outcome.points[-1] == point
    assert differing(snapshot(derived_graph), expected) == []
    assert not list(
        derived_graph.home.path.glob(f"graphs/{derived_graph.store.state().marker.graph}/staged/*")
    )
