import numpy as np
import pandas as pd
import pytest

from lncgraph.api.features import GraphFeatures


@pytest.mark.parametrize(
    "fixture", ["demo_graph", pytest.param("reference_graph", marks=pytest.mark.reference)]
)
def test_cyphers_distances_equal_the_scorings(fixture, request):
    graph = request.getfixturevalue(fixture)
    random = np.random.default_rng(0)
    lengths = set()
    with graph.reading() as view:
        for network in view.state.of_kind("ppi"):
            context = GraphFeatures(view).contexts[network.name]
            for a, b in [(0, 0), *random.integers(len(context.genes), size=(20, 2))]:
                ends = {"a": context.genes[a], "b": context.genes[b], "network": network.name}
                found = graph.query("shortest_path", ends)["hops"]
                in_cypher = -1 if found.empty or pd.isna(found[0]) else found[0]
                assert in_cypher == context.hops(np.array([a]), np.array([b])).item()
                lengths.add(in_cypher)
    assert lengths >= {0, 2, 3}
