"""The default method: its parts, what it may read, and how it copes with missing sources."""

import numpy as np
import pandas as pd
import pytest
from command_line import refusal, run

from lncgraph.analytics.hierarchy import Hierarchy
from lncgraph.analytics.integrated import fitted_model
from lncgraph.analytics.integrated.disease_traits import DiseaseTraits
from lncgraph.analytics.integrated.literature import rehearsals
from lncgraph.analytics.integrated.loci import loci
from lncgraph.analytics.integrated.model import IntegratedModel
from lncgraph.analytics.integrated.organs import named_tissues
from lncgraph.analytics.integrated.traits import lncrna_traits, tissue_profiles
from lncgraph.analytics.integrated.weights import PRIORS, fit_weights
from lncgraph.analytics.methods import METHODS
from lncgraph.api.features import GraphFeatures
from lncgraph.api.runs import FOREST_DEFAULTS
from lncgraph.api.scored import compute_scores
from lncgraph.graph.cache import Cache


def test_the_default_score_is_a_general_part_plus_a_specific_one(demo_graph, example):
    own, other = (
        demo_graph.rank(disease, top=0, include_known=True).set_index("id").sort_index()
        for disease in (example.disease, example.disease_without_data)
    )
    assert own.attrs["method"] == "integrated"
    assert (own["score"] == own["general"] + own["specific"]).all()
    assert own["general"].equals(other["general"])
    assert other["score"].notna().all()
    assert other["specific"].std() < own["specific"].std() / 2


def test_specific_orders_by_that_part_and_the_default_points_to_unstudied(demo_graph, example):
    ranking = demo_graph.rank(example.disease, specific=True, top=0)
    assert ranking["specific"].is_monotonic_decreasing and not ranking["score"].is_monotonic_decreasing
    assert "--unstudied" in run(demo_graph.home.path, "rank", example.disease).stderr
    assert not any(
        "--unstudied" in n for n in demo_graph.rank(example.disease, unstudied=True).attrs["notes"]
    )
    assert "no specific part" in refusal(
        demo_graph.home.path, "rank", "cancer", "--specific", "--method=fusion"
    )


def test_an_option_of_the_papers_methods_is_never_ignored(demo_graph, example):
    assert (
        "by fusion, on the atlas Demo atlas B"
        in demo_graph.rank(example.disease, atlas="Demo atlas B").attrs["notes"][0]
    )
    assert "no forests" in refusal(demo_graph.home.path, "rank", "cancer", "--method=integrated", "--tune")


def test_contributions_add_up_to_each_part(demo_graph, example):
    ranking = demo_graph.rank(example.disease, top=0, include_known=True)
    with demo_graph.reading() as view:
        model = fitted_model(GraphFeatures(view), view.associations)
    for row in ranking.iloc[::25].itertuples():
        sums = model.contributions(row.id, ranking.attrs["disease"]).groupby("part")["contribution"].sum()
        assert sums.tolist() == pytest.approx([row.general, row.specific], abs=1e-5)


@pytest.mark.parametrize(
    "without", ["atlases", "disease genes", "dates", "associations", "all but one", "structure"]
)
def test_it_works_without_a_source(without, demo_graph, example):
    with demo_graph.reading() as view:
        genes, evidence, associations, ontology = (
            view.genes,
            view.disease_genes,
            view.associations,
            view.ontology,
        )
        atlases, counts, titles = [view.atlas()], view.lncrnas[["mirnas", "partners"]], view.disease_titles
        disease = view.disease_names.find(example.disease)
    atlases = [] if without == "atlases" else atlases
    evidence = evidence[:0] if without == "disease genes" else evidence
    genes = genes.drop(columns=["transcripts", "exons", "length"]) if without == "structure" else genes
    associations = {
        "dates": associations.assign(pmid=pd.NA).astype({"pmid": "Int64"}),
        "associations": associations[:0],
        "all but one": associations[:1],
    }.get(without, associations)
    profiles = tissue_profiles(atlases, genes.index[genes["gene_class"] == "protein_coding"])
    traits = lncrna_traits(genes, atlases, counts, evidence, [])
    model = IntegratedModel(
        traits, DiseaseTraits(ontology, titles.to_dict(), evidence, profiles), associations, ontology
    )
    scores = model.scores([disease]).values.iloc[0]
    assert np.isfinite(scores).all()
    hidden = example.planted.query("disease == @disease and not known")["lncrna"]
    assert scores.rank(pct=True)[hidden].mean() > (0.55 if atlases == [] else 0.8)


def test_no_method_reads_predictions_or_names(scratch_graph, example, monkeypatch, tmp_path):
    def fresh_scores(folder):
        with scratch_graph.reading() as view:
            monkeypatch.setattr(view, "cache", Cache(tmp_path / folder))
            monkeypatch.setattr(view, "_memory", {})
            disease = view.disease_names.find(example.disease)
            return view.lncrnas["symbol"], {
                m: compute_scores(view, m, FOREST_DEFAULTS, [disease]).values for m in METHODS
            }

    symbols, before = fresh_scores("before")
    for change in (
        "MATCH (l:LncRNA) SET l.symbol = 'X' + toInteger(rand() * 1e9), l.annotation_symbol = 'Y', "
        "l.aliases = [], l.previous_symbols = [], l.hgnc = null, l.description = null",
        "MATCH ()-[p:PREDICTED_FOR]->() SET p.score = -p.score, p.rank = 1",
        "MATCH (l:LncRNA), (d:Disease) CREATE (l)-[:PREDICTED_FOR {method: 'integrated', score: 9}]->(d)",
    ):
        scratch_graph.query(change, write=True)
    renamed, after = fresh_scores("after")
    assert not renamed.isin(symbols).any()
    for method in METHODS:
        pd.testing.assert_frame_equal(after[method], before[method], check_exact=True)


@pytest.mark.parametrize("dated", [True, False])
def test_a_rehearsal_shows_no_hidden_pair(dated):
    random = np.random.default_rng(1)
    table = pd.DataFrame(random.integers([80, 20, 900], size=(700, 3)), columns=["lncrna", "disease", "pmid"])
    table["pmid"] = table["pmid"].astype("Int64").where(np.full(700, dated))
    splits = list(rehearsals(table))
    assert len(splits) == (8 if dated else 5)
    for visible, hidden in splits:
        assert len(hidden) and len(visible) and visible.merge(hidden).empty


def test_weights_follow_the_data_but_keep_their_sign():
    random = np.random.default_rng(0)
    signals = {name: np.zeros(40_000) for name in PRIORS} | {"intercept": np.ones(40_000)}
    signals |= {name: random.normal(size=40_000) for name in ("papers", "organ")}
    reported = random.logistic(size=40_000) < -2 + 1.5 * signals["papers"] - signals["organ"]
    weights = fit_weights(signals, reported, np.ones(40_000))
    assert weights["papers"] == pytest.approx(1.3, abs=0.1)
    assert weights["organ"] == 0
    assert weights["diseases"] == pytest.approx(PRIORS["diseases"].default, abs=1e-3)


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("hepatocellular carcinoma", ["Liver"]),
        ("gallbladder cancer", ["gall bladder"]),
        ("urinary bladder cancer", ["Bladder"]),
        ("renal cell carcinoma", ["Kidney - Cortex"]),
        ("adrenal cortex cancer", ["adrenal_gland"]),
        ("Wilson disease", ["Liver"]),  # by its parent
    ],
)
def test_a_name_points_to_its_organ(title, expected):
    tissues = ["Liver", "gall bladder", "Bladder", "Kidney - Cortex", "adrenal_gland", "Brain - Cortex"]
    weights = named_tissues("d", tissues, Hierarchy({"d": ["p"]}), {"d": title, "p": "liver disease"})
    assert [tissue for tissue, weight in zip(tissues, weights, strict=True) if weight] == expected


def test_a_locus_is_described_by_strand():
    columns = ["gene_class", "biotype", "chromosome", "start", "end", "strand"]
    rows = {
        "coding": ("protein_coding", "protein_coding", "1", 10_000, 20_000, "+"),
        "divergent": ("lncrna", "lincRNA", "1", 5_000, 9_500, "-"),
        "antisense": ("lncrna", "antisense", "1", 15_000, 30_000, "-"),
        "snoRNA": ("other", "snoRNA", "1", 25_000, 25_100, "-"),
        "alone": ("lncrna", "lincRNA", "2", 1, 500, "+"),
    }
    found = loci(pd.DataFrame.from_dict(rows, orient="index", columns=columns))
    flags = found[["divergent", "antisense", "sense", "hosts_snorna"]]
    assert flags[:2].to_numpy().tolist() == [[1, 0, 0, 0], [0, 1, 0, 1]]
    assert found.loc["alone"].isna().all()
