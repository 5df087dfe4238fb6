"""Each library query against the same answer worked out in pandas or networkx."""

from collections import Counter

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from analysts.oddities import DISEASE, LNCRNA
from hypothesis import given
from hypothesis import strategies as st

from lncgraph.analytics.methods import DEFAULT_METHOD
from lncgraph.cypher.catalogue import library

LIVER, KIDNEY, CANCER = "DOID:9900001", "DOID:9900005", "DOID:162"


@pytest.fixture(scope="module")
def ask(odd_graph):
    return lambda name, **parameters: odd_graph.query(name, parameters)


def test_every_query_is_tested_here():
    assert [name for name in library() if f"test_{name}" not in globals()] == []


def test_cerna_partners(ask, plain):
    lncrna = plain.id(LNCRNA)
    expected = plain.pairs[plain.pairs["start"] == lncrna].sort_values(["p", "end"])
    found = ask("cerna_partners", lncrna=LNCRNA, limit=0)
    assert len(found) > 25
    assert found[["id", "shared", "q"]].values.tolist() == expected[["end", "shared", "q"]].values.tolist()
    for row in found.itertuples():
        assert row.mirnas == sorted(plain.names[list(plain.mirnas(lncrna) & plain.mirnas(row.id))])
        assert len(row.mirnas) == row.shared
    first = ask("cerna_partners", lncrna=LNCRNA)
    pd.testing.assert_frame_equal(first, found[:25])
    assert "limit=0" in first.attrs["notes"][0]


def test_competing_lncrnas(ask, plain):
    gene = plain.pairs["end"].mode()[0]
    found = ask("competing_lncrnas", gene=plain.names[gene], limit=0)
    assert list(found["id"]) == list(
        plain.pairs[plain.pairs["end"] == gene].sort_values(["p", "start"])["start"]
    )
    for row in found.itertuples():
        assert row.mirnas == sorted(plain.names[list(plain.mirnas(gene) & plain.mirnas(row.id))])


def test_cerna_hubs(ask, plain):
    known = plain.edges["ASSOCIATED_WITH"].query("screen == False").groupby("start")["end"].nunique()
    expected = [
        [lncrna, partners, len(plain.mirnas(lncrna)), known.get(lncrna, 0)]
        for lncrna, partners in Counter(plain.pairs["start"]).items()
    ]
    expected.sort(key=lambda row: (-row[1], row[0]))
    assert ask("cerna_hubs", limit=0).drop(columns="symbol").values.tolist() == expected


def test_network_hubs(ask, plain):
    edges = plain.edges["INTERACTS_WITH"].query("source == 'Demo network B'")
    degrees = sorted(nx.from_pandas_edgelist(edges, "start", "end").degree, key=lambda d: (-d[1], d[0]))
    found = ask("network_hubs", network="demo NETWORK b", limit=0)
    assert list(zip(found["id"], found["interactors"], strict=True)) == degrees


def test_disease_triplets(ask, plain):
    pairs = plain.pairs[plain.pairs["end"].isin(plain.disease_genes(LIVER))].sort_values(
        ["p", "start", "end"]
    )
    mirnas, known = plain.edges["TARGETS"].groupby("end")["start"].agg(set), plain.papers(LIVER)
    expected = [
        [lncrna, plain.names[mirna], gene, lncrna in known]
        for lncrna, gene in zip(pairs["start"], pairs["end"], strict=True)
        for mirna in mirnas[lncrna] & mirnas[gene]
    ]
    found = ask("disease_triplets", disease=DISEASE, limit=0)
    assert sorted(found[["lncrna_id", "mirna", "gene_id", "known"]].values.tolist()) == sorted(expected)
    first = ask("disease_triplets", disease=DISEASE)
    assert first[["lncrna_id", "gene_id"]].values.tolist() == pairs[["start", "end"]][:25].values.tolist()


@given(st.integers(1, 1200), st.integers(1, 1200), st.sampled_from(["Demo network A", "Demo network B"]))
def test_shortest_path(ask, plain, a, b, network):
    edges = plain.edges["INTERACTS_WITH"]
    graph = nx.from_pandas_edgelist(edges[edges["source"] == network], "start", "end")
    graph.add_nodes_from(plain.coding)
    ends = plain.id(f"DEMO-PC{a}"), plain.id(f"DEMO-PC{b}")
    found = ask("shortest_path", a=f"DEMO-PC{a}", b=f"demo-pc{b}", network=network).iloc[0]
    if nx.has_path(graph, *ends):
        assert found["hops"] == nx.shortest_path_length(graph, *ends)
        assert nx.is_path(graph, [plain.id(symbol) for symbol in found["genes"]])
    else:
        assert pd.isna(found["hops"])


def test_path_to_disease(ask, plain, odd_example):
    edges = pd.concat(plain.edges[name] for name in ("COMPETES_WITH", "TARGETS", "INTERACTS_WITH"))
    graph, seen = nx.from_pandas_edgelist(edges, "start", "end"), set()
    graph.add_nodes_from(plain.lncrnas)
    for disease in (
        LIVER,
        *map(plain.id, [odd_example.disease_with_borrowed_forests, odd_example.disease_without_data]),
    ):
        ends = plain.disease_genes(disease) | set(plain.papers(disease))
        for lncrna in plain.lncrnas[::10]:
            near = nx.single_source_shortest_path_length(graph, lncrna, cutoff=3)
            expected = min((steps + 1 for node, steps in near.items() if node in ends), default=None)
            found = ask("path_to_disease", lncrna=lncrna, disease=disease).iloc[0]
            assert (None if pd.isna(found["hops"]) else found["hops"]) == expected
            if expected:
                *genes, last = map(plain.id, found["nodes"])
                assert nx.is_path(graph, genes) and genes[-1] in ends and last in plain.subtypes(disease)
            seen.add(expected)
    assert {None, 1, 2, 3} <= seen


def test_partner_go_terms(ask, plain):
    notes = plain.edges["ANNOTATED_WITH"].drop_duplicates(["start", "end"])
    own = notes[notes["start"].isin(plain.pairs["end"][plain.pairs["start"] == plain.id(LNCRNA)])]
    terms = pd.DataFrame({"partners": own["end"].value_counts(), "genes": notes["end"].value_counts()})
    terms["fold"] = (terms["partners"] / own["start"].nunique()) / (terms["genes"] / notes["start"].nunique())
    expected = terms.query("partners >= 2 and fold > 1").sort_index()
    found = ask("partner_go_terms", lncrna=LNCRNA, limit=0).set_index("id")
    assert len(found) > 10 and sorted(found.index) == list(expected.index)
    np.testing.assert_allclose(found.loc[expected.index, expected.columns], expected)
    assert found["symbols"].iloc[0] == sorted(plain.names[own["start"][own["end"] == found.index[0]]])


def enriched_in_atlas_b(example):
    levels = pd.read_csv(example.manifest.with_name("atlas_b.tsv"), sep="\t", index_col=0)
    others = levels.rsub(levels.sum(axis=1), axis=0) / (levels.shape[1] - 1)
    return levels[(levels >= 1) & (levels >= 4 * others)]


def test_tissue_lncrnas(ask, plain, odd_example):
    expected = enriched_in_atlas_b(odd_example)["liver"].reindex(plain.lncrnas).dropna()
    found = ask("tissue_lncrnas", tissue="LIVER", limit=0)
    assert found["specificity"].is_monotonic_decreasing and found["atlas"].nunique() == 2
    in_b = found[found["atlas"] == "Demo atlas B"]
    assert dict(zip(in_b["id"], in_b["level"], strict=True)) == pytest.approx(expected.to_dict())


def test_enriched_tissues(ask, odd_example):
    enriched = enriched_in_atlas_b(odd_example)
    gene = enriched.count(axis=1).idxmax()
    found = ask("enriched_tissues", gene=gene).query("atlas == 'Demo atlas B'")
    assert found.set_index("tissue")["level"].to_dict() == pytest.approx(
        enriched.loc[gene].dropna().to_dict()
    )


@pytest.mark.parametrize("disease", [LIVER, CANCER])
def test_known_lncrnas(ask, plain, disease):
    found = ask("known_lncrnas", disease=disease, limit=0)
    assert dict(zip(found["id"], map(set, found["pmids"]), strict=True)) == plain.papers(disease)
    assert found["papers"].is_monotonic_decreasing and 10 < len(found) < 100


def test_known_diseases(ask, plain):
    links = plain.edges["ASSOCIATED_WITH"].query("start == 'ENSG00009100001'")
    found = ask("known_diseases", lncrna="DEMO-LNC1")
    columns = ["source", "screen", "pmids", "assays", "directions"]
    assert sorted(found[["id", *columns]].values.tolist()) == sorted(links[["end", *columns]].values.tolist())
    assert list(found["screen"]) == [False, True, True]


def test_shared_lncrnas(ask, plain):
    for other in (KIDNEY, CANCER):
        ours, theirs = plain.papers(LIVER), plain.papers(other)
        expected = [[lncrna, len(ours[lncrna]), len(theirs[lncrna])] for lncrna in ours.keys() & theirs]
        found = ask("shared_lncrnas", disease=DISEASE, other_disease=other, limit=0)
        assert sorted(found[["id", "papers", "other_papers"]].values.tolist()) == sorted(expected)
    assert expected


@given(st.integers(0, 299), st.sampled_from([0, 30_000, 1_000_000]))
def test_genomic_neighbours(ask, plain, position, distance):
    gene = plain.nodes.loc[plain.lncrnas[position]]
    others = plain.nodes[plain.nodes["chromosome"] == gene["chromosome"]].drop(gene.name)
    between = np.maximum(others["start"], gene["start"]) - np.minimum(others["end"], gene["end"]) - 1
    found = ask("genomic_neighbours", gene=gene.name, distance=distance).set_index("id")
    assert found["gap"].to_dict() == between[between <= distance].clip(lower=0).to_dict()
    assert {id for id, overlaps in found["overlaps"].items() if overlaps} == set(others.index[between < 0])


def test_predictions(ask, odd_graph):
    found, ranking = ask("predictions", disease=DISEASE), odd_graph.rank(DISEASE, top=25)
    assert found[["rank", "id"]].values.tolist() == ranking[["rank", "id"]].values.tolist()
    np.testing.assert_allclose(found["score"], ranking["score"], rtol=1e-6)
    assert set(found["method"]) == {DEFAULT_METHOD}
    assert any(source.startswith("Demo genes (") for source in found["sources"][0])


def test_around_disease(ask, plain, odd_graph):
    found = ask("around_disease", disease=DISEASE, limit=0).groupby("relation")["id"].agg(set).to_dict()
    assert found == {
        "itself": {LIVER},
        "known lncRNA": set(plain.papers(LIVER)),
        "predicted lncRNA": set(ask("predictions", disease=LIVER, limit=0)["id"]),
        "gene": plain.disease_genes(LIVER),
        "tissue": {f"Demo atlas A|{name}" for name in odd_graph.tissues(LIVER)["tissue"][:3]},
        "parent": {CANCER},
    }


def test_around_lncrna(ask, plain):
    lncrna = plain.id("DEMO-LNC6")

    def ends(edge_type, condition="start == start"):
        edges = plain.edges[edge_type].query(condition)
        return set(edges["end"][edges["start"] == lncrna])

    found = ask("around_lncrna", lncrna="DEMO-LNC6", limit=0).groupby("relation")["id"].agg(set).to_dict()
    assert found == {
        "itself": {lncrna},
        "known disease": ends("ASSOCIATED_WITH", "screen == False"),
        "predicted disease": ends("PREDICTED_FOR", f"method == '{DEFAULT_METHOD}'"),
        "ceRNA partner": ends("COMPETES_WITH"),
        "miRNA": plain.mirnas(lncrna),
        "tissue": ends("EXPRESSED_IN"),
    }
