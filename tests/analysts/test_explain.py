"""What an explanation says, against the ranking and the plain graph."""

import json
import re

import numpy as np
import pandas as pd
import pytest
from analysts.oddities import DISEASE, LNCRNA, SCREEN_PAPER
from command_line import refusal, run
from hypothesis import given, settings
from hypothesis import strategies as st

from lncgraph.analytics.methods import METHODS

LIVER = "DOID:9900001"


def section(table, key):
    return table[(table["section"] == key) & table["name"].notna()]


def said(table, key="summary"):
    return " ".join(table["detail"][table["section"] == key])


@pytest.mark.parametrize(("lncrna", "known"), [(LNCRNA, False), ("DEMO-LNC6", True)])
def test_the_ranks_are_those_of_rank(odd_graph, lncrna, known):
    ranks = section(odd_graph.explain(lncrna, DISEASE), "rank").set_index("id")
    assert set(ranks.index) == set(METHODS)
    for method, row in ranks.iterrows():
        ranking = odd_graph.rank(DISEASE, method=method, top=0, include_known=known).set_index("symbol")
        assert (row["rank"], row["value"]) == (
            ranking["rank"][lncrna],
            pytest.approx(ranking["score"][lncrna]),
        )
        assert f"of {len(ranking)}" in row["detail"]


def test_what_moved_the_score_is_the_rankings_two_parts(odd_graph):
    row = odd_graph.rank(DISEASE, top=0).set_index("symbol").loc[LNCRNA]
    specific = odd_graph.rank(DISEASE, top=0, specific=True).set_index("symbol")["rank"][LNCRNA]
    moved = section(odd_graph.explain(LNCRNA, DISEASE, top=0), "moved").set_index("id")["detail"][
        "integrated"
    ]
    parts = re.findall(r"([+-][\d.]+) \((.*?)\), which alone would rank it (\d+)", moved)
    for name, (total, causes, _) in zip(("general", "specific"), parts, strict=True):
        assert float(total) == pytest.approx(row[name], abs=0.051)
        assert sum(map(float, re.findall(r"[+-]\d\.\d", causes))) == pytest.approx(row[name], abs=0.25)
    assert int(parts[1][2]) == specific


def test_an_unstudied_lncrna_is_also_ranked_among_its_like(odd_graph):
    ranking = odd_graph.rank(DISEASE, top=0, unstudied=True)
    summary = said(odd_graph.explain(ranking["id"][4], DISEASE))
    assert f"and {ranking['rank'][4]}th of the {len(ranking)} unstudied ones" in summary


def test_a_known_pair_comes_with_its_papers_assay_and_direction(odd_graph, plain):
    table = odd_graph.explain("DEMO-LNC6", DISEASE)
    papers = plain.papers(LIVER)[plain.id("DEMO-LNC6")]
    assert f"Already reported for this disease and 1 subtype, in {len(papers)} papers." in said(table)
    same, subtype = section(table, "literature").to_dict("records")[:2]
    assert same["detail"] == "this disease; up-regulated; qPCR" and subtype["detail"].startswith("a subtype")
    assert {*same["pmids"], *subtype["pmids"]} == papers | {SCREEN_PAPER}
    assert "only DislncRF's rank is a prediction" in said(table, "rank")


def test_a_screen_is_shown_but_makes_nothing_known(odd_graph):
    table = odd_graph.explain(LNCRNA, DISEASE)
    assert "Not established" in said(table) and "a large screen lists it" in said(table)
    assert "from a large screen only" in said(table, "literature")


def test_paths_are_real_and_hubs_weigh_less(odd_graph, plain):
    links = plain.edges["ASSOCIATED_WITH"]
    links = links[links["start"].isin(plain.coding) & ~(links["confidence"] < 2)]
    links = links.assign(strength=(links["confidence"] / 5).fillna(1), own=links["end"] == LIVER)
    ours = links[links["end"].isin(plain.subtypes(LIVER))].sort_values(["own", "strength"])
    targets = plain.edges["TARGETS"].drop_duplicates(["start", "end"])
    sites, coding = (targets[targets["end"].isin(genes)] for genes in (plain.lncrnas, plain.coding))
    paths = coding[coding["start"].isin(plain.mirnas(plain.id(LNCRNA))) & coding["end"].isin(ours["start"])]
    mirna, gene = paths["start"], paths["end"]
    degrees = (
        mirna.map(sites["start"].value_counts())
        * mirna.map(coding["start"].value_counts())
        * gene.map(coding["end"].value_counts())
        * gene.map(links.groupby("start")["end"].nunique())
    )
    weights = (gene.map(ours.groupby("start")["strength"].last()) / np.sqrt(degrees)).groupby(gene).sum()

    found = section(odd_graph.explain(LNCRNA, DISEASE, top=0), "path").set_index("id")
    assert found["value"].to_dict() == pytest.approx((weights / weights.sum()).to_dict())
    assert len(found) > 10 and found["value"].is_monotonic_decreasing
    for each, detail in found["detail"].items():
        assert {f"hsa-{name}" for name in re.findall(r"miR-[\w-]+", detail)} == set(
            plain.names[mirna[gene == each]]
        )


@settings(max_examples=15)
@given(st.integers(0, 299))
def test_neighbours_similar_lncrnas_and_levels_are_the_graphs(odd_graph, odd_example, plain, position):
    lncrna = plain.nodes.loc[plain.lncrnas[position]]
    table = odd_graph.explain(lncrna.name, DISEASE, top=0)
    genes = plain.nodes.loc[plain.coding].query("chromosome == @lncrna.chromosome")
    gaps = (np.maximum(genes["start"], lncrna["start"]) - np.minimum(genes["end"], lncrna["end"])).clip(
        lower=0
    )
    expected = gaps[(gaps == 0) | ((gaps <= 500_000) & gaps.index.isin(plain.disease_genes(LIVER)))]
    assert section(table, "nearby").set_index("id")["value"].to_dict() == expected.to_dict()
    assert ("It overlaps" in said(table)) == (gaps == 0).any()

    atlas = pd.read_csv(odd_example.manifest.with_name("atlas_a.gct"), sep="\t", skiprows=2, index_col=0)
    atlas = atlas.iloc[:, 1:].rename(index=lambda name: name.partition(".")[0])
    similar = section(table, "similar")
    assert set(similar["id"]) <= plain.papers(LIVER).keys() - {lncrna.name}
    if lncrna.name in atlas.index and atlas.loc[lncrna.name].any():
        tissues = section(table, "tissue")
        assert tissues.set_index("name")["value"].to_dict() == pytest.approx(atlas.loc[lncrna.name].to_dict())
        assert tissues["name"].iloc[0] == "Liver" and "the affected organ" in tissues["detail"].iloc[0]
        for other, correlation in similar[["id", "value"]].dropna().values:
            assert correlation == pytest.approx(
                np.corrcoef(np.log2(1 + atlas.loc[[lncrna.name, other]]))[0, 1], abs=1e-5
            )


def test_it_says_when_a_lncrna_is_only_well_studied_or_a_disease_has_no_evidence(demo_graph, example):
    studied = demo_graph.query("cerna_hubs", {"limit": 0}).nlargest(1, "known_diseases")
    table = demo_graph.explain(studied["id"].iloc[0], example.disease_without_data)
    assert f"The evidence is only that {studied['symbol'].iloc[0]} is well studied" in said(table)
    assert "no known lncRNA and no confident gene" in said(table)


def test_every_kind_of_gap_is_put_into_words(demo_graph, example):
    lncrnas = demo_graph.rank(example.disease, top=0).drop_duplicates("evidence")
    diseases = [value for name, value in vars(example).items() if name.startswith("disease_with")]
    for lncrna, evidence in zip(lncrnas["id"], lncrnas["evidence"], strict=True):
        for disease in diseases:
            table = demo_graph.explain(lncrna, disease)
            assert not re.search(r"\b(nan|None|inf)\b|--seeds|DOID:", " ".join(table["detail"]))
            assert ("No atlas measured it." in said(table, "tissue")) == ("expression" not in evidence)
            assert ("No miRNA is known to bind it." in said(table, "path")) == ("miRNAs" not in evidence)


def test_a_graph_of_only_genes_and_diseases_says_what_is_not_loaded(empty_graph, example, tmp_path):
    for kind, file in (("genes", "genes.gtf"), ("diseases", "diseases.obo")):
        empty_graph.load(kind, example.manifest.with_name(file))
    table = empty_graph.explain(example.lncrna, example.disease, html=tmp_path / "page.html")
    assert "Only its annotation is known" in said(table)
    assert all(said(table, key).endswith("is loaded.") for key in ("literature", "path", "tissue"))


def test_the_command_prints_a_text_or_rows(demo_graph, example):
    home, pair = demo_graph.home.path, (example.lncrna, example.disease)
    text = run(home, "explain", *pair, "--format", "table").stdout
    rows = json.loads(run(home, "explain", *pair, "--format", "json").stdout)
    assert all(" ".join(row["detail"].split()) in " ".join(text.split()) for row in rows)
    assert "it is enriched in the affected organ (Liver)" in rows[1]["detail"]
    assert "protein-coding" in refusal(home, "explain", "DEMO-PC1", example.disease)


def test_real_pairs_read_as_a_biologist_knows_them(reference_graph):
    known = reference_graph.explain("HOTAIR", "breast cancer", top=0)
    assert "Already reported" in said(known) and "HOXC11 on the opposite strand" in said(known)
    assert 20393566 in section(known, "literature")["pmids"].iloc[0]
    assert "only that NEAT1 is well studied" in said(reference_graph.explain("NEAT1", "Crohn's disease"))
    coding = reference_graph.explain("UHRF1", "Alzheimer's disease")
    assert "UniProt lists a protein" in said(coding)
    assert section(coding, "tissue")["name"].iloc[0].startswith("Brain")
