"""`evaluate loocv`."""

import json

import numpy as np
import pandas as pd
import pytest
from command_line import table
from scipy import stats
from shared_data import real_file
from sklearn.metrics import auc

from lncgraph.analytics.comparison import COMPARISONS
from lncgraph.analytics.evaluation import alikeness, loocv
from lncgraph.analytics.evaluation.decoys import with_decoys
from lncgraph.analytics.evaluation.hiding import Hider
from lncgraph.analytics.labels import known_lncrnas
from lncgraph.analytics.scores import Scores, score_table
from lncgraph.api.evaluation_inputs import EvaluationFeatures, every_method
from lncgraph.errors import InputError, MissingDataError


@pytest.fixture
def trial(demo_graph):
    """Return a function from methods to ranks, and the inputs that it uses."""
    with demo_graph.reading() as view:
        features, associations = EvaluationFeatures(view), view.associations
        similarities = features.similarities(set(associations["lncrna"]))
        pairs = loocv.testable_pairs(associations, similarities)
        everyone = np.ones(len(features.lncrnas), bool)
        columns = with_decoys(pairs, features.lncrnas, everyone, view.known, loocv.DECOYS, 0)

        def ranks(methods):
            found = loocv.held_out_ranks(
                methods, features, associations, similarities, pairs, {"all": columns}, 0
            )
            return found.groupby("method")["rank"].agg(list)

        yield ranks, features, associations, pairs, columns


@pytest.mark.parametrize("name", ["dislncpri", "fusion", "funsim", "popularity"])
def test_a_rank_is_what_the_method_gives_once_the_pair_is_gone(name, trial):
    ranks, features, associations, pairs, columns = trial
    method, hider = every_method()[name], Hider(associations, features.ontology)
    found = ranks({name: method})[name]
    for row in pairs.index[::3]:
        candidates, disease = features.lncrnas[columns[row]], pairs["disease"][row]
        scores = method(features, hider.without(pairs.loc[[row]]), [disease], candidates).values
        scores = scores.reindex([disease]).loc[disease, candidates].fillna(-np.inf)
        assert found[row] == stats.rankdata(-scores)[0]


@pytest.mark.parametrize("name", ["funsim", "trained"])  # hidden one by one, and in folds
def test_a_method_that_only_remembers_gets_chance(name, trial):
    def remembering(features, associations, diseases, candidates):
        known = known_lncrnas(associations, features.ontology)
        rows = {disease: features.lncrnas.isin(known.get(disease, ())) for disease in diseases}
        return Scores(score_table(rows, features.lncrnas))

    assert set(trial[0]({name: remembering})[name]) == {50.5}


def test_decoys_are_distinct_and_not_known_for_the_disease(trial):
    _, features, associations, pairs, columns = trial
    known = known_lncrnas(associations, features.ontology)
    for (lncrna, disease), row in zip(pairs[["lncrna", "disease"]].to_numpy(), columns, strict=True):
        own, *decoys = features.lncrnas[row]
        assert own == lncrna
        assert len(set(decoys) - known[disease]) == 99


def test_the_measures_are_the_papers():
    ranks = pd.DataFrame({"rank": [1, 25, 100], "lncrna": list("abc")})
    row = loocv.rank_measures(ranks, 0)
    assert row["auc"] == pytest.approx((1 + 75 / 99 + 0) / 3)
    assert row["enrichment"] == pytest.approx((np.log2(50) + 1 - 1) / 3)
    assert auc(*loocv.rank_curve(ranks)) == pytest.approx(row["auc"])


def test_the_planted_signal_beats_the_baselines_in_every_context(demo_graph):
    found = demo_graph.evaluate_loocv(method="all")
    assert set(found["method"]) > {*every_method(), "dislncpri:BP", "dislncpri:Demo network A"}
    fair = found[found["decoys"] == "partners"].set_index("method")["auc"]
    informed = [*fair.filter(like="dislnc").index, *COMPARISONS.keys() - {"gausssim", "funsim"}]
    assert fair[informed].min() > 0.8 > 0.7 > fair[["popularity", "expression", "ontology"]].max()


def test_shuffled_pairs_get_chance_against_fair_decoys(demo_graph, example, tmp_path):
    with demo_graph.reading() as view:
        with_partners = view.lncrnas.index[view.lncrnas["partners"] > 0]
    random, found = np.random.default_rng(0), []
    for _ in range(4):
        pairs = example.planted.assign(lncrna=random.choice(with_partners, len(example.planted)))
        pairs[["lncrna", "disease"]].to_csv(tmp_path / "pairs.csv", index=False)
        found.append(demo_graph.evaluate_loocv(tmp_path / "pairs.csv"))
    means = pd.concat(found).query("method == 'dislncpri'").groupby("decoys")["auc"].mean()
    assert means["partners"] == pytest.approx(0.5, abs=0.08)
    assert means["all"] > 0.75  # having partners is enough, which is why both pools are shown


def test_a_diseases_lncrnas_are_more_alike_than_random_ones(demo_graph, tmp_path):
    found = demo_graph.evaluate_loocv(similarity=True, plots=tmp_path)
    assert (found["similarity"] > found["random"]).all()
    assert found.query("context == 'BP'")["p"].max() < 0.05
    assert (tmp_path / "loocv_similarity.png").stat().st_size > 10_000


def test_the_command_splits_by_group_and_draws(demo_graph, tmp_path):
    found = table(
        demo_graph.store.home.path, "evaluate", "loocv", "--by", "group", "--plots", tmp_path / "new"
    )
    whole = demo_graph.evaluate_loocv().query("method == 'dislncpri' and decoys == 'all'").iloc[0]
    parts = found.query("method == 'dislncpri' and decoys == 'all'")
    assert parts["group"].tolist() == ["cancer", "other"]
    assert np.average(parts["auc"], weights=parts["pairs"]) == pytest.approx(whole["auc"])
    drawn = {path.name for path in (tmp_path / "new").iterdir()}
    assert drawn > {"loocv.png", "loocv_roc.png", "loocv_groups_all.png", "loocv_diseases_partners.png"}


def test_mistakes_are_explained(demo_graph, example, tmp_path):
    example.planted[["lncrna", "disease"]][:1].to_csv(tmp_path / "one.csv", index=False)
    with pytest.raises(MissingDataError, match="a disease with two lncRNAs"):
        demo_graph.evaluate_loocv(tmp_path / "one.csv")
    with pytest.raises(InputError, match='No method is called "magic"'):
        demo_graph.evaluate_loocv(method="magic")
    with pytest.raises(InputError, match="--plots needs a folder"):
        demo_graph.evaluate_loocv(plots=tmp_path / "one.csv")


def test_the_reference_figures_agree_with_an_independent_implementation(reference_graph):
    expected = json.loads(real_file("expected.json").read_text())["dislncpri_gold_standard_loocv"]
    found = reference_graph.evaluate_loocv(real_file("evaluation/dislncrf_data_disease_doid.txt.gz"))
    assert found["pairs"][0] == pytest.approx(expected["pairs"], rel=0.03)
    aucs = found.set_index(["decoys", "method"])["auc"]
    for pool, name in {"all": "all_lncrnas", "partners": "lncrnas_with_partners"}.items():
        own = {"auc": aucs[pool, "dislncpri"], "auc_of_popularity": aucs[pool, "popularity:count"]}
        assert own == pytest.approx(expected[f"decoys_from_{name}"], abs=0.03)


def test_lncrnas_that_are_alike_and_in_every_disease_show_nothing_specific():
    lncrnas = pd.Index([f"L{number}" for number in range(105)])
    likeness = np.where(np.arange(105) < 5, 2.0, 1.0)
    similarities = {"BP": pd.DataFrame(np.outer(likeness, likeness), lncrnas, lncrnas)}
    random, chances = np.random.default_rng(0), likeness**4 / (likeness**4).sum()
    members = [random.choice(lncrnas, 4, replace=False, p=chances) for _ in range(150)]
    pairs = pd.DataFrame({"lncrna": np.concatenate(members), "disease": np.arange(600) // 4})
    pools = {"anyone": pd.Series(1, lncrnas), "studied": pairs["lncrna"].value_counts()}
    groups = alikeness.group_similarities(pairs, similarities, pools, 0).groupby("random_from")
    aucs = {pool: alikeness.alikeness_measures(own, 0)["auc"] for pool, own in groups}
    assert aucs["anyone"] > 0.8
    assert aucs["studied"] == pytest.approx(0.5, abs=0.08)
