"""The time split measures what it says, and nothing of the test period reaches a score."""

import itertools

import numpy as np
import pandas as pd
import pytest
from command_line import refusal, table
from hypothesis import given
from hypothesis import strategies as st

from lncgraph.analytics.evaluation.timesplit import (
    MEASURES,
    Split,
    paper_splits,
    place,
    summarise,
    time_split,
)
from lncgraph.analytics.hierarchy import Hierarchy
from lncgraph.analytics.labels import known_lncrnas
from lncgraph.api.benchmarking import CUTOFF
from lncgraph.api.evaluation_inputs import EvaluationFeatures, every_method
from lncgraph.errors import InputError
from lncgraph.graph.cache import Cache

TREE = Hierarchy({"d1": ["d0"], "d2": ["d0"], "d3": ["d1"]})
DISEASES, LNCRNAS = [f"d{n}" for n in range(6)], pd.Index([f"l{n:02}" for n in range(14)])


def associations(rows):
    return pd.DataFrame(rows, columns=["lncrna", "disease", "pmid"]).astype({"pmid": "Int64"})


def invented(random, size=40):
    columns = random.choice(LNCRNAS, size), random.choice(DISEASES, size), random.integers(100, size=size)
    return associations(list(zip(*columns, strict=True)))


def summary(split, scores):
    return summarise({"m": [place(split, scores, TREE)]}, None, TREE, pd.Series(dtype="str"), 0).iloc[0]


def test_a_pair_is_dated_by_its_first_paper_and_an_implied_one_is_no_test():
    rows = [
        ("a", "d3", 1),
        ("a", "d3", 9),
        ("a", "d0", 9),
        ("a", "d2", 5),
        ("b", "d1", None),
        ("c", "d0", 4),
        ("c", "d1", 7),
    ]
    split = time_split(associations(rows), 5, TREE)
    assert split.training[["lncrna", "disease"]].to_numpy().tolist() == [["a", "d3"], ["c", "d0"]]
    assert split.test.to_numpy().tolist() == [["a", "d2"], ["c", "d1"]]


@given(st.integers(0, 10_000))
def test_the_measures_equal_their_definitions(seed):
    random = np.random.default_rng(seed)
    split = time_split(invented(random), 45, TREE)
    scores = pd.DataFrame(random.choice([0, 1, 2, 3, 4, np.nan], (6, 14)), DISEASES, LNCRNAS)
    filled, known = scores.fillna(-1), known_lncrnas(split.training, TREE)
    linked = known_lncrnas(pd.concat([split.training, split.test]), TREE)
    pairs = list(split.test.itertuples(index=False))

    def percentile(lncrna, disease, left_out):
        others = filled.loc[disease].drop([*left_out, lncrna])
        return (np.sign(filled.loc[disease, lncrna] - others) / 2 + 0.5).mean()

    studied = set(split.training["lncrna"])
    ranks = filled.rank(axis=1)
    wins = [
        np.sign(ranks.loc[own, lncrna] - ranks.loc[other, lncrna]) / 2 + 0.5
        for (lncrna, own), (second, other) in itertools.permutations(pairs, 2)
        if lncrna not in linked[other] and second not in linked[own]
    ]
    expected = {
        "auc": [percentile(lncrna, d, known.get(d, ())) for lncrna, d in pairs],
        "unstudied_auc": [percentile(lncrna, d, studied) for lncrna, d in pairs if lncrna not in studied],
        "disease_swap_auc": wins,
    }
    row = summary(split, scores)
    for name, values in expected.items():
        assert row[name] == pytest.approx(pd.Series(values, dtype=float).mean(), nan_ok=True), name


def test_a_ranking_that_knows_only_sizes_gets_a_swap_of_one_half():
    random = np.random.default_rng(3)
    split = time_split(invented(random), 30, TREE)
    scores = pd.DataFrame(np.add.outer(random.random(6), random.random(14)), DISEASES, LNCRNAS)
    assert summary(split, scores)["disease_swap_auc"] == 0.5


def test_folds_hide_whole_papers():
    everything = invented(np.random.default_rng(0), 80)
    splits = list(paper_splits(everything, 4, TREE, 0))
    hidden = [set(everything["pmid"]) - set(split.training["pmid"]) for split in splits]
    assert sorted(itertools.chain(*hidden)) == sorted(set(everything["pmid"]))
    assert all(split.training.merge(split.test).empty for split in splits)


def test_the_test_period_changes_no_score(scratch_graph, monkeypatch, tmp_path):
    """The graph itself is changed, so a leak through any feature would show."""

    def fresh_scores(folder):
        with scratch_graph.reading() as view:
            monkeypatch.setattr(view, "cache", Cache(tmp_path / folder))
            monkeypatch.setattr(view, "_memory", {})
            split, diseases = time_split(view.associations, CUTOFF, view.ontology), list(view.diseases.index)
            features = EvaluationFeatures(view)
            return split, {
                n: m(features, split.training, diseases, None).values for n, m in every_method().items()
            }

    split, before = fresh_scores("before")
    scratch_graph.query(
        f"MATCH (:LncRNA)-[a:ASSOCIATED_WITH]->(d) WHERE all(p IN a.pmids WHERE p >= {CUTOFF}) "
        "WITH d, a, properties(a) AS kept DELETE a WITH d, kept "
        "MATCH (l:LncRNA) WHERE l.start % 37 = kept.pmids[0] % 37 "
        "CREATE (l)-[moved:ASSOCIATED_WITH]->(d) SET moved = kept",
        write=True,
    )
    changed, after = fresh_scores("after")
    assert len(changed.test.merge(split.test)) < len(split.test) / 2 < len(changed.test)
    for name, scores in before.items():
        pd.testing.assert_frame_equal(after[name], scores, check_exact=True, obj=name)


def test_shuffled_test_pairs_score_one_half(demo_graph):
    random = np.random.default_rng(0)
    with demo_graph.reading() as view:
        split = time_split(view.associations, CUTOFF, view.ontology)
        scores = every_method()["integrated"](EvaluationFeatures(view), split.training, split.diseases, None)
        drawn = {
            "lncrna": random.choice(view.lncrnas.index, 1500),
            "disease": random.choice(split.diseases, 1500),
        }
        late = pd.concat([split.training, pd.DataFrame(drawn).assign(pmid=CUTOFF)])
        shuffled = Split(split.training, time_split(late, CUTOFF, view.ontology).test)
        placed = {"integrated": [place(shuffled, scores.values, view.ontology)]}
        row = summarise(placed, None, view.ontology, view.disease_titles, 0).iloc[0]
    assert row[["auc", "unstudied_auc", "disease_swap_auc"]].tolist() == pytest.approx([0.5] * 3, abs=0.04)


def test_the_command_shows_methods_baselines_and_plots(demo_graph, tmp_path):
    rows = table(demo_graph.home.path, "evaluate", "timesplit", "--plots", tmp_path).set_index("method")
    assert list(rows.index) == [
        "integrated",
        "dislncrf",
        "dislncpri",
        "fusion",
        "popularity",
        "expression",
        "ontology",
    ]
    assert tuple(rows.columns[:6]) == MEASURES
    assert rows.loc["integrated", "auc_low"] > rows.loc["expression", "auc_high"]
    assert rows.loc["integrated", "disease_swap_auc_low"] > 0.5 == rows.loc["popularity", "disease_swap_auc"]
    assert len(list(tmp_path.glob("timesplit*.png"))) == 4


def test_breakdowns_add_up(demo_graph):
    whole, groups, diseases = (
        demo_graph.evaluate_timesplit(folds=3, method="expression", by=by).query("method == 'popularity'")
        for by in (None, "group", "disease")
    )
    assert set(groups["group"]) == {"cancer", "other"}
    for parts in (groups, diseases):
        assert np.average(parts["auc"], weights=parts["pairs"]) == pytest.approx(whole["auc"].item())


def test_an_outside_method_is_measured_like_ours(demo_graph, tmp_path):
    training, asked, theirs = (tmp_path / name for name in ("training.tsv", "diseases.tsv", "mine.csv"))
    demo_graph.evaluate_timesplit(method="expression", write_training=training, write_diseases=asked)
    pairs, diseases = pd.read_csv(training, sep="\t"), pd.read_csv(asked, sep="\t")
    assert pairs["pmid"].max() < CUTOFF
    with demo_graph.reading() as view:
        scores = every_method()["ontology"](
            EvaluationFeatures(view), pairs, list(diseases["disease"]), None
        ).values
        scores = scores.set_axis(diseases["name"].str.upper()).rename_axis(index="Disease", columns="lncRNA")
    scores.stack().rename("Score").reset_index().iloc[::-1, ::-1].to_csv(
        theirs, sep=";", decimal=",", index=False
    )
    rows = demo_graph.evaluate_timesplit(method="expression", scores=theirs).set_index("method")
    pd.testing.assert_series_equal(rows.loc["mine.csv"], rows.loc["ontology"], check_names=False)

    with pytest.raises(InputError, match="file of their own"):
        demo_graph.evaluate_timesplit(scores=theirs, write_training=theirs)
    with pytest.raises(InputError, match="no column called score"):
        demo_graph.evaluate_timesplit(scores=training)


def test_a_cutoff_outside_the_papers_is_explained(demo_graph):
    assert "no pair to learn from" in refusal(demo_graph.home.path, "evaluate", "timesplit", "--cutoff", 2017)
    with pytest.raises(InputError, match="single one"):
        demo_graph.evaluate_timesplit(folds=3, cutoff=CUTOFF)


@pytest.mark.parametrize("cutoff", [CUTOFF, 28_000_000])
def test_the_default_beats_the_baselines_on_the_reference_data(cutoff, reference_graph):
    rows = reference_graph.evaluate_timesplit(cutoff=cutoff, method="integrated").set_index("method")
    ours, best = rows.loc["integrated"], rows.drop("integrated").max()
    assert ours["auc"] >= best["auc"] + 0.025
    assert ours["top100"] > best["top100"]
    assert ours["unstudied_auc"] >= best["unstudied_auc"] + 0.08
    assert ours["unstudied_top100"] >= (2 if cutoff == CUTOFF else 1.5) * best["unstudied_top100"]
    assert ours["disease_swap_auc_low"] > 0.5
