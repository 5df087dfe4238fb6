"""The reference build, against the figures of an independent implementation."""

import json

import numpy as np
import pandas as pd
import pytest
from command_line import table
from shared_data import real_file
from snapshot import count

from lncgraph.analytics.contexts import lncrna_similarity
from lncgraph.analytics.order_statistic import q_statistic
from lncgraph.analytics.training_genes import training_genes
from lncgraph.api.features import GraphFeatures
from lncgraph.graph.pull import pull_edges
from lncgraph.graph.schema import ASSOCIATED_WITH


@pytest.fixture(scope="module")
def expected():
    return json.loads(real_file("expected.json").read_bytes())


@pytest.fixture
def view(reference_graph):
    with reference_graph.reading() as view:
        yield view


def distinct(graph, pattern, what):
    return int(graph.query(f"MATCH {pattern} WITH DISTINCT {what} RETURN count(*) AS n")["n"][0])


def test_every_source_accounts_for_its_rows(reference_graph):
    status = reference_graph.status()
    assert len(status) == 27
    assert (status["loaded"] > 0).all()
    assert (status["read"] == status["loaded"] + status["filtered"] + status["unmatched"]).all()
    assert status.attrs["notes"] == []


def test_node_counts_are_exact(reference_graph, expected):
    labels = {
        "lncrnas": "LncRNA",
        "protein_coding": "ProteinCoding",
        "mirnas": "MiRNA",
        "diseases": "Disease",
    }
    for name, label in labels.items():
        assert count(reference_graph, f"(:{label})") == expected["counts"][name]


def test_edge_counts_agree(reference_graph, view, expected):
    counts = expected["counts"]
    patterns = {
        "mirna_lncrna_pairs": "(a:MiRNA)-[:TARGETS]->(b:LncRNA)",
        "mirna_protein_coding_pairs": "(a:MiRNA)-[:TARGETS]->(b:ProteinCoding)",
        "disease_gene_pairs": "(a:ProteinCoding)-[:ASSOCIATED_WITH]->(b)",
    }
    for name, pattern in patterns.items():
        assert distinct(reference_graph, pattern, "a, b") == pytest.approx(counts[name], rel=0.03)
    lncrna_pairs = distinct(reference_graph, "(a:LncRNA)-[:ASSOCIATED_WITH]->(b)", "a, b")
    assert lncrna_pairs >= counts["lncrna_disease_pairs_at_least"]
    networks = reference_graph.query("MATCH ()-[r:INTERACTS_WITH]->() RETURN r.source AS name, count(*) AS n")
    assert networks.set_index("name")["n"].to_dict() == pytest.approx(counts["ppi"], rel=0.03)
    features = GraphFeatures(view)
    annotated = {name: len(features.contexts[name].genes) for name in counts["go_annotated_genes"]}
    assert annotated == pytest.approx(counts["go_annotated_genes"], rel=0.03)


def test_the_diseases_with_forests_agree_but_for_those_that_names_add(view, expected):
    """The other implementation maps DisGeNET by UMLS id alone, where lncgraph also tries the name."""
    file = real_file("reference/disgenet_v3.0_curated_gene_disease_associations.txt.gz")
    rows = pd.read_csv(file, sep="\t", dtype="str", comment="#")
    by_id = {
        "gene": view.gene_names.match(rows["geneId"], "protein_coding")["id"],
        "disease": view.disease_names.match(rows["diseaseId"])["id"],
    }
    others = [source.name for source in view.state.of_kind("disease-genes") if source.layout != "DisGeNET"]
    edges = pull_edges(view.database, ASSOCIATED_WITH, ["confidence"], {"r.source": others})
    evidence = pd.concat(
        [edges.rename(columns={"start": "gene", "end": "disease"}), pd.DataFrame(by_id).dropna()]
    )
    alike = len(training_genes(evidence, view.ontology, view.atlas().index))
    assert alike == pytest.approx(expected["counts"]["diseases_with_gtex_forests"], rel=0.01)
    assert alike <= len(GraphFeatures(view).modelled_diseases) < 1.05 * alike


def test_cerna_edges_agree(reference_graph, view, expected):
    cerna, partners = expected["cerna"], view.partners
    found = {
        "edges": len(partners),
        "lncrnas": partners["lncrna"].nunique(),
        "genes": partners["gene"].nunique(),
    }
    assert found == pytest.approx({name: cerna[name] for name in found}, rel=0.03)
    for example in cerna["examples"]:
        edge = reference_graph.query(
            "MATCH (:LncRNA {symbol: $lncrna})-[r:COMPETES_WITH]->(:Gene {id: $gene_id}) "
            "RETURN r.shared AS shared, r.p AS p, r.q AS q",
            example,
        ).iloc[0]
        assert edge["shared"] == example["shared"]
        assert edge["p"] == pytest.approx(example["p"], rel=0.001, abs=0)
        assert edge["q"] == pytest.approx(example["q"], rel=0.03, abs=0)


def test_gene_similarities_agree(view, expected):
    contexts = GraphFeatures(view).contexts
    for pair, values in expected["gene_similarity"].items():
        ids = [view.gene_names.find(symbol, "protein_coding") for symbol in pair.split("~")]
        positions = {name: context.genes.get_indexer(ids) for name, context in contexts.items()}
        found = {name: contexts[name].against(at[:1])(at[1:]).item() for name, at in positions.items()}
        assert found == pytest.approx(values, rel=0.02)


def test_lncrna_similarities_agree(view, expected):
    contexts = GraphFeatures(view).contexts
    for pair, values in expected["lncrna_similarity"].items():
        a, b = (view.gene_names.find(symbol, "lncrna") for symbol in pair.split("~"))
        partners = view.partners[view.partners["lncrna"].isin([a, b])]
        found = {
            name: lncrna_similarity(c, partners, pd.Index([a])).loc[a, b] for name, c in contexts.items()
        }
        assert found == pytest.approx(values, rel=0.02)


def test_q_agrees(expected):
    for case in expected["q_statistic"]:
        assert q_statistic(np.array(case["rank_ratios"])[:, None])[0] == pytest.approx(case["q"], rel=1e-4)


def test_the_command_ranks_prostate_cancer(reference_graph, expected):
    ranking = table(reference_graph.home.path, "rank", "prostate cancer", "--top", 0, "--include-known")
    assert len(ranking) == expected["counts"]["lncrnas"]
    assert ranking.set_index("symbol").loc["PCA3", "known"]
    assert ranking["score"].dropna().is_monotonic_decreasing


def test_a_gene_now_known_to_be_coding_is_named_in_a_ranking(reference_graph):
    notes = reference_graph.rank("Alzheimer's disease", candidates=["SYN2", "H19"]).attrs["notes"]
    assert notes[-1].endswith("calls them protein-coding: SYN2.")
