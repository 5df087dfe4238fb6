"""`evaluate tissues`, and its files of links."""

import numpy as np
import pandas as pd
import pytest
from loaders.resaving import OF_CELLS
from shared_data import real_file
from sklearn.metrics import roc_auc_score

from lncgraph.analytics.evaluation.tissues import named_tissues
from lncgraph.demo.world import TISSUES
from lncgraph.errors import InputError, MissingDataError
from lncgraph.loaders.tissue_links import match_tissues, read_tissue_links

ATLAS = "Demo atlas A"
HEADER = ["disease", "tissue", "score"]
SCORED = [
    ["demo liver cancer", "liver", "4.5"],
    ["demo liver cancer", "Skin", "1.25"],
    ["DOID:9900002", "heart", "3"],
]


@pytest.fixture
def saved(tmp_path):
    def save(rows, how="csv"):
        (tmp_path / "links").write_bytes(OF_CELLS[how](rows))
        return tmp_path / "links"

    return save


@pytest.fixture
def read(demo_graph):
    def links(path, **columns):
        with demo_graph.reading() as view:
            found = read_tissue_links(path, view.disease_names, TISSUES, columns)
        return found.scored, found.by_tissue(["Liver", "Heart", "Skin"]).to_numpy().tolist()

    return links


def planted(example, shift=0):
    diseases = sorted(set(example.planted["disease"]))
    return [[disease, TISSUES[(place + shift) % len(diseases)]] for place, disease in enumerate(diseases)]


def test_the_planted_tissues_are_found_and_others_are_not(demo_graph, example, saved, tmp_path):
    found = demo_graph.evaluate_tissues(saved(planted(example)), atlas=ATLAS, plots=tmp_path)
    aucs = found.set_index("method")["auc"]
    assert aucs["dislncrf"] > 0.95 > 0.6 > aucs[["dislncrf:other diseases", "popularity", "ontology"]].max()
    assert len(list(tmp_path.glob("tissues*.png"))) == 3
    wrong = [
        demo_graph.evaluate_tissues(saved(planted(example, n)), atlas=ATLAS)["auc"][0] for n in range(1, 6)
    ]
    assert np.mean(wrong) == pytest.approx(0.5, abs=0.2)


def test_scores_give_pearsons_r_and_plain_links_an_auc(demo_graph, example, saved):
    importances = demo_graph.tissues(example.disease).set_index("tissue")["importance"]
    known = pd.Series({"Liver": 4.5, "Skin": 1.25}).reindex(importances.index, fill_value=0)
    scored = demo_graph.evaluate_tissues(saved([HEADER, *SCORED]), atlas=ATLAS, by="disease")
    assert scored["pearson"][0] == pytest.approx(importances.corr(known), abs=1e-4)
    plain = demo_graph.evaluate_tissues(saved([row[:2] for row in SCORED]), atlas=ATLAS, by="disease")
    assert plain["auc"][0] == pytest.approx(roc_auc_score(known > 0, importances))


def test_a_tissue_that_a_broad_file_never_names_is_no_negative():
    links = pd.DataFrame(np.eye(3, 4), columns=["liver", "heart", "lung", "colon"])
    assert named_tissues(links).columns.tolist() == ["liver", "heart", "lung"]
    assert named_tissues(links[:1]).shape == (1, 4)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("brain", ["Brain - Cortex", "Frontalcortex", "Cortex"]),
        ("cortex of kidney", ["Kidney - Cortex"]),
        ("urinary bladder", ["Urinarybladder"]),
        ("gall bladder", ["Gallbladder"]),
        ("muscle tissue", ["Muscle - Skeletal", "skeletal muscle"]),
        ("Skeletal muscle", ["Muscle - Skeletal", "skeletal muscle"]),
        ("blood", ["Whole Blood"]),
        ("blood vessel", []),
        ("adrenal cortex", []),
    ],
)
def test_anatomy_names_match_the_atlases_tissues(name, expected):
    tissues = [
        "Brain - Cortex",
        "Kidney - Cortex",
        "Frontalcortex",
        "Cortex",
        "Urinarybladder",
        "Gallbladder",
    ]
    tissues += ["Muscle - Skeletal", "skeletal muscle", "Whole Blood"]
    assert set(match_tissues([name], tissues)[name]) == set(expected)


@pytest.mark.parametrize("how", OF_CELLS)
def test_links_read_the_same_however_they_were_saved(how, read, saved):
    for rows in ([HEADER, *SCORED], [row[::-1] for row in SCORED]):
        assert read(saved(rows, how)) == (True, [[4.5, 0, 1.25], [0, 3, 0]])


def test_unclear_files_are_explained(read, saved, demo_graph):
    two = saved([["disease", "tissue", "z", "stars"], *([*row, str(n)] for n, row in enumerate(SCORED))])
    with pytest.raises(InputError, match="several columns of numbers: z, stars"):
        read(two)
    assert read(two, score="z")[1] == [[4.5, 0, 1.25], [0, 3, 0]]
    with pytest.raises(InputError, match="line 5: the link has no usable score"):
        read(saved([HEADER, *SCORED, ["DOID:9900002", "skin", ""]]))
    with pytest.raises(InputError, match="no row has both"):
        read(saved([HEADER, ["", "liver", "1"], ["", "skin", "2"]]))
    with pytest.raises(MissingDataError, match="No disease can be tested"):
        demo_graph.evaluate_tissues(saved([HEADER[:2], ["demo liver cancer", "toenail"]]))


def test_importances_point_at_hetionets_tissues(reference_graph):
    path = real_file("evaluation/hetionet_v1.0_DlA.tsv.gz")
    found = reference_graph.evaluate_tissues(path, atlas="GTEx").set_index("method")
    assert found["diseases"]["dislncrf"] > 50
    assert found["auc_low"]["dislncrf"] > found["auc"]["dislncrf:other diseases"]
