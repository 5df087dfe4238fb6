"""Rankings of the example, and how they agree with what was written back."""

import pandas as pd
import pytest
from snapshot import count

from lncgraph.analytics.methods import METHODS
from lncgraph.api.runs import FOREST_DEFAULTS
from lncgraph.api.scored import compute_scores
from lncgraph.errors import InputError, MissingDataError, UnknownNameError
from lncgraph.graph.cache import Cache


@pytest.mark.parametrize("method", METHODS)
def test_predictions_are_the_top_of_the_ranking(method, demo_graph, example):
    ranking = demo_graph.rank(example.disease, method=method, top=0)
    written = demo_graph.query(
        "MATCH (l:LncRNA)-[p:PREDICTED_FOR {method: $method}]->(:Disease {name: $name}) "
        "MATCH (:Run {id: p.run}) RETURN p.rank AS rank, l.id AS id, p.score AS score ORDER BY rank, id",
        {"method": method, "name": example.disease},
    )
    top = ranking.dropna(subset="score").head(200)[["rank", "id", "score"]]
    pd.testing.assert_frame_equal(written, top, check_dtype=False, check_exact=True)
    assert not ranking["known"].any()


@pytest.mark.parametrize("method", METHODS)
def test_stored_scores_equal_those_computed_afresh(method, demo_graph, example, monkeypatch, tmp_path):
    stored = demo_graph.rank(example.disease, method=method, top=0, include_known=True)
    with demo_graph.reading() as view:
        monkeypatch.setattr(view, "cache", Cache(tmp_path))
        monkeypatch.setattr(view, "_memory", {})
        fresh = compute_scores(view, method, FOREST_DEFAULTS, [stored.attrs["disease"]]).values.iloc[0]
    pd.testing.assert_series_equal(
        fresh[stored["id"]], stored["score"], check_index=False, check_names=False, check_exact=True
    )


def test_a_lncrna_that_the_atlas_did_not_measure_comes_last_unscored(demo_graph, example):
    ranking = demo_graph.rank(example.disease, method="dislncrf", top=0)
    with demo_graph.reading() as view:
        measured = ranking["id"].isin(view.atlas().index)
    assert not measured.all()
    assert (ranking["score"].notna() == measured).all()
    assert set(ranking.loc[~measured, "rank"]) == {measured.sum() + 1}
    assert any(f"unscored and last: {(~measured).sum()}" in note for note in ranking.attrs["notes"])


def test_known_and_studied_lncrnas_are_left_out_as_asked(demo_graph, example):
    everyone = demo_graph.rank(example.disease, top=0, include_known=True)
    assert len(everyone) == 300
    assert (
        demo_graph.rank(example.disease, top=0)["id"].tolist() == everyone["id"][~everyone["known"]].tolist()
    )
    unstudied = demo_graph.rank(example.disease, top=0, unstudied=True)
    assert unstudied["id"].tolist() == everyone["id"][everyone["known_diseases"] == 0].tolist()
    of_parent = demo_graph.rank("cancer", top=0, include_known=True)
    assert set(everyone["id"][everyone["known"]]) < set(of_parent["id"][of_parent["known"]])


def test_the_known_lncrnas_as_seeds_give_the_stored_ranking(demo_graph, example):
    stored = demo_graph.rank(example.disease, method="dislncpri", top=0, include_known=True)
    seeds = stored["symbol"][stored["known"]].tolist()
    seeded = demo_graph.rank(example.disease, method="dislncpri", top=0, include_known=True, seeds=seeds)
    pd.testing.assert_frame_equal(seeded, stored)
    other = demo_graph.rank(
        example.disease_without_data, method="dislncpri", top=0, seeds=example.lncrna.lower()
    )
    assert len(other) == 299 and example.lncrna not in set(other["symbol"])
    with pytest.raises(InputError, match="takes no seeds"):
        demo_graph.rank(example.disease, method="dislncrf", seeds=seeds)


def test_a_small_disease_borrows_its_ancestors_forests(demo_graph, example):
    def scores(disease):
        ranking = demo_graph.rank(disease, method="dislncrf", top=0, include_known=True)
        return ranking["score"], ranking.attrs["notes"][1]

    borrowed, note = scores(example.disease_with_borrowed_forests)
    assert borrowed.equals(scores(example.disease)[0])
    assert "borrows" in note


def test_fusion_serves_a_disease_with_one_method_and_explains_one_with_none(demo_graph, example):
    for disease, method in [
        (example.disease_without_lncrnas, "dislncrf"),
        (example.disease_without_forests, "dislncpri"),
    ]:
        fused, alone = (
            demo_graph.rank(disease, method=each, top=0)[["rank", "id"]] for each in ("fusion", method)
        )
        pd.testing.assert_frame_equal(fused, alone)
    with pytest.raises(MissingDataError, match=r"no model.*no seed"):
        demo_graph.rank(example.disease_without_data, method="fusion")


def test_diseases_agrees_with_rank(demo_graph, example):
    diseases = demo_graph.diseases(example.lncrna, method="fusion", top=0).set_index("name")
    ranking = demo_graph.rank(example.disease, method="fusion", top=0).set_index("symbol")
    assert (
        diseases.loc[example.disease, ["score", "lncrna_rank"]].tolist()
        == ranking.loc[example.lncrna, ["score", "rank"]].tolist()
    )
    assert diseases.loc[example.disease, "rank"] <= 2


@pytest.mark.parametrize("atlas", [None, "demo ATLAS b"])
def test_the_planted_tissue_matters_most(atlas, demo_graph, example):
    assert "liver" in demo_graph.tissues(example.disease, atlas=atlas)["tissue"][0].lower()


def test_tissue_importances_are_written_back(demo_graph, example):
    written = demo_graph.query(
        "MATCH (:Disease {name: $name})-[m:MANIFESTS_IN]->(t) "
        "RETURN m.importance AS importance ORDER BY importance DESC",
        {"name": example.disease},
    )
    assert written["importance"].tolist() == demo_graph.tissues(example.disease)["importance"].tolist()
    with pytest.raises(UnknownNameError, match="Demo atlas A, Demo atlas B"):
        demo_graph.tissues(example.disease, atlas="GTEx")


def test_scoring_one_disease_leaves_the_others(scratch_graph, example):
    before = scratch_graph.rank(example.disease, method="dislncrf")
    edges = count(scratch_graph, "()-[:PREDICTED_FOR]->()")
    scratch_graph.score(method="dislncrf", disease=example.disease, atlas="Demo atlas B", tune=True)
    tuned = scratch_graph.rank(example.disease, method="dislncrf")
    assert "Demo atlas B, tuned" in tuned.attrs["notes"][0]
    assert not tuned["score"].equals(before["score"])
    assert (
        count(scratch_graph, "()-[p:PREDICTED_FOR]->(d) MATCH (r:Run {id: p.run}) WHERE d.id IN r.diseases")
        == edges
    )
    assert (
        "Demo atlas A"
        in scratch_graph.rank(example.disease_without_lncrnas, method="dislncrf").attrs["notes"][0]
    )

    scratch_graph.score(method="dislncrf")
    pd.testing.assert_frame_equal(scratch_graph.rank(example.disease, method="dislncrf"), before)
    assert count(scratch_graph, "(:Run {method: 'dislncrf'})") == 1


def test_a_candidates_genome_rank_is_its_place_among_all(demo_graph, example):
    everyone = demo_graph.rank(example.disease, top=0, include_known=True)[::7]
    listed = demo_graph.rank(example.disease, candidates=[*everyone["symbol"], "NO-SUCH-GENE"])
    assert listed["genome_rank"].tolist() == everyone["rank"].tolist() and listed["known"].any()
    assert [row["name"] for row in listed.attrs["skipped"]] == ["NO-SUCH-GENE"]
