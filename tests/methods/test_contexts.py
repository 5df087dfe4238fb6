"""The compiled similarity kernels, against plain loops over their definitions."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from scipy.sparse import csgraph

from lncgraph.analytics.contexts import GoContext, NetworkContext, lncrna_similarity
from lncgraph.analytics.hierarchy import Hierarchy

SEEDS = st.integers(0, 10_000).map(np.random.default_rng)


def names(prefix, numbers):
    return [f"{prefix}{number:03}" for number in numbers]


def random_network(random, genes, edges):
    ends = random.integers(genes, size=(edges, 2))
    ends = ends[ends[:, 0] != ends[:, 1]]
    return pd.DataFrame({"start": names("g", [0, *ends[:, 0]]), "end": names("g", [1, *ends[:, 1]])})


@given(SEEDS, st.integers(2, 200), st.integers(1, 300))
def test_hops_equal_scipys(random, genes, edges):
    network = random_network(random, genes, edges)
    context = NetworkContext(network)
    ends = tuple(context.genes.get_indexer(network[side]) for side in ("start", "end"))
    matrix = sparse.csr_matrix((np.ones(len(network)), ends), shape=(len(context.genes),) * 2)
    expected = csgraph.shortest_path(matrix, directed=False, unweighted=True)
    rows, columns = random.permutation(len(context.genes)), random.permutation(len(context.genes))[::2]
    np.testing.assert_array_equal(
        context.against(columns)(rows), 1 / np.maximum(expected[rows][:, columns], 1)
    )


def test_a_path_longer_than_a_byte_is_measured():
    context = NetworkContext(
        pd.DataFrame({"start": names("g", range(400)), "end": names("g", range(1, 401))})
    )
    assert context.hops(np.array([0]), np.array([400])).item() == 400


@given(SEEDS, st.integers(1, 90))
def test_go_similarity_is_the_most_informative_common_term(random, genes):
    ontology = Hierarchy({f"t{term:03}": names("t", random.integers(term, size=2)) for term in range(2, 25)})
    annotations = pd.DataFrame(
        {
            "gene": names("g", random.integers(genes, size=150)),
            "term": names("t", random.integers(25, size=150)),
        }
    )
    terms = [
        {up for term in own for up in ontology.ancestors(term)}
        for _, own in annotations.groupby("gene")["term"]
    ]
    content = {term: -np.log(sum(term in own for own in terms) / 100) for term in set().union(*terms)}
    expected = [[max((content[term] for term in a & b), default=0) for b in terms] for a in terms]
    everyone = np.arange(len(terms))
    np.testing.assert_allclose(GoContext(annotations, ontology, 100).against(everyone)(everyone), expected)


@given(SEEDS)
def test_lncrna_similarity_is_the_mean_over_partners_in_the_context(random):
    context = NetworkContext(random_network(random, 30, 25))
    partners = pd.DataFrame(
        {"lncrna": names("l", random.integers(8, size=25)), "gene": names("g", random.integers(40, size=25))}
    ).drop_duplicates()
    everyone = np.arange(len(context.genes))
    genes = pd.DataFrame(context.against(everyone)(everyone), context.genes, context.genes)
    present = {
        name: own.tolist()
        for name, own in partners[partners["gene"].isin(genes.index)].groupby("lncrna")["gene"]
    }
    seeds = pd.Index(["l000", "l003", "absent"])

    similarity = lncrna_similarity(context, partners, seeds)

    assert similarity.columns.tolist() == list(present)
    assert similarity.index.tolist() == [seed for seed in seeds if seed in present]
    for seed, other in product(similarity.index, similarity.columns):
        assert similarity.loc[seed, other] == pytest.approx(
            genes.loc[present[seed], present[other]].to_numpy().mean()
        )


def test_ancestors_survive_a_cycle_and_come_nearest_first():
    ontology = Hierarchy({"a": ["b", "c"], "b": ["d"], "d": ["a"]})
    assert ontology.ancestors("a") == {"a": 0, "b": 1, "c": 1, "d": 2}
    assert ontology.nearest("a", {"c", "b", "d"}) == ["b", "c"]
