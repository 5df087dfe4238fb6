"""`evaluate gold`."""

import json

import numpy as np
import pandas as pd
import pytest
from command_line import table
from shared_data import real_file

from lncgraph.analytics.evaluation.classification import MEASURES
from lncgraph.analytics.methods import METHODS
from lncgraph.errors import InputError, MissingDataError

ATLAS = "Demo atlas A"


@pytest.fixture
def saved(tmp_path):
    def save(pairs):
        pairs[["lncrna", "disease"]].to_csv(tmp_path / "gold.csv", index=False)
        return tmp_path / "gold.csv"

    return save


@pytest.fixture
def hidden(example):
    return example.planted[~example.planted["known"]]


def test_the_command_finds_the_planted_pairs_on_every_atlas(demo_graph, hidden, saved):
    found = table(demo_graph.store.home.path, "evaluate", "gold", saved(hidden))
    assert found["method"].tolist() == ["dislncrf", "popularity", "expression", "ontology"] * 2
    aucs = found.pivot(index="atlas", columns="method", values="auc")
    assert (aucs["dislncrf"] > 0.9).all()
    assert (aucs["dislncrf"] > aucs["expression"]).all()
    for measure in MEASURES:
        assert found[measure].between(found[f"{measure}_low"] - 1e-9, found[f"{measure}_high"] + 1e-9).all()


def test_random_pairs_get_chance(demo_graph, hidden, saved):
    with demo_graph.reading() as view:
        lncrnas = view.lncrnas.index
    random = np.random.default_rng(0)
    pairs = pd.DataFrame({"lncrna": lncrnas, "disease": random.choice(hidden["disease"], len(lncrnas))})
    found = demo_graph.evaluate_gold(saved(pairs), method="all", atlas=ATLAS)
    assert found["auc"].tolist() == pytest.approx([0.5] * len(found), abs=0.07)


def test_pairs_that_the_graph_holds_are_hidden_from_the_methods(demo_graph, saved):
    with demo_graph.reading() as view:
        path = saved(view.associations)
    found = demo_graph.evaluate_gold(path, method="all", atlas=ATLAS)
    aucs = found.set_index("method")["auc"]
    assert aucs[["dislncpri", "expsim", "funsim", "hypertest", "ontology"]].tolist() == pytest.approx(
        [0.5] * 5
    )
    assert aucs["popularity"] == pytest.approx(aucs["expression"])
    assert "no data for, and so ranks last: dislncpri 100%" in " ".join(found.attrs["notes"])


def test_the_order_of_the_file_does_not_matter_and_the_seed_does(demo_graph, hidden, saved):
    first = demo_graph.evaluate_gold(saved(hidden), method="cnc", atlas=ATLAS)
    again = demo_graph.evaluate_gold(saved(pd.concat([hidden[::-1], hidden])), method="cnc", atlas=ATLAS)
    pd.testing.assert_frame_equal(first, again)
    assert not first.equals(demo_graph.evaluate_gold(saved(hidden), method="cnc", atlas=ATLAS, random_seed=1))


def test_each_disease_gets_rows_and_the_plots_are_drawn(demo_graph, hidden, saved, tmp_path):
    found = demo_graph.evaluate_gold(saved(hidden), atlas=ATLAS, by="disease", plots=tmp_path)
    assert set(found["disease"]) == set(hidden["disease"])
    assert "demo liver cancer" in set(found["name"])
    assert len(list(tmp_path.glob("gold*.png"))) == 4


@pytest.mark.parametrize("method", METHODS)
def test_genome_ranks_are_those_of_the_ranking(method, demo_graph, example, hidden, saved):
    pairs = hidden[hidden["disease"] == hidden["disease"].iloc[0]]
    found = demo_graph.evaluate_gold(saved(pairs), method=method, atlas=ATLAS, ranks=True).set_index("id")
    ranking = demo_graph.rank(example.disease, method=method, top=0).set_index("id")
    expected = ranking["score"].rank(ascending=False)[pairs["lncrna"]]
    assert found[method].tolist() == pytest.approx(expected.tolist(), nan_ok=True)


def test_a_disease_without_forests_is_tested_only_when_asked(demo_graph, example, hidden, saved):
    path = saved(hidden[:3].assign(disease=example.disease_with_borrowed_forests))
    with pytest.raises(MissingDataError, match="--all-diseases"):
        demo_graph.evaluate_gold(path)
    assert demo_graph.evaluate_gold(path, atlas=ATLAS, all_diseases=True)["auc"][0] > 0.8


def test_a_file_without_known_names_is_refused(demo_graph, hidden, saved):
    with pytest.raises(InputError, match="Unmatched lncRNAs, 1 of 1: NOBODY"):
        demo_graph.evaluate_gold(saved(hidden.assign(lncrna="NOBODY")))


def test_the_reference_figures_agree_with_an_independent_implementation(reference_graph):
    expected = json.loads(real_file("expected.json").read_text())["dislncrf_gold_standard"]
    path = real_file("evaluation/dislncrf_data_disease_doid.txt.gz")
    found = reference_graph.evaluate_gold(path, atlas="GTEx").set_index("method")
    assert found["pairs"]["dislncrf"] == pytest.approx(expected["pairs"], rel=0.03)
    assert found["auc"]["dislncrf"] == pytest.approx(expected["auc"], abs=0.03)
    assert found["auc"]["expression"] == pytest.approx(expected["auc_of_total_expression"], abs=0.03)
