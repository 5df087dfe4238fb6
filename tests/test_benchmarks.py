"""The peers give lncgraph's answers on the example. Nothing here is timed."""

import importlib

import pytest


@pytest.mark.parametrize(
    ("module", "comparison", "peer"),
    [
        ("similarity", "go_similarity", "go3"),
        ("similarity", "network_distances", "go3"),
        ("transfer", "pulling", "py2neo"),
    ],
)
@pytest.mark.filterwarnings("ignore")  # py2neo is end-of-life
def test_a_peer_agrees(module, comparison, peer, demo_graph):
    pytest.importorskip(peer, reason='the peers are installed by pip install ".[benchmarks]"')
    with demo_graph.reading() as view:
        results = list(getattr(importlib.import_module(f"benchmarks.{module}"), comparison)(view))
    assert results and all(result.agree for result in results), results
