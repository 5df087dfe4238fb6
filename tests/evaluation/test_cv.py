"""Cross-validation over a file's pairs."""

import numpy as np
import pandas as pd
import pytest
from command_line import table
from hypothesis import given
from hypothesis import strategies as st
from shared_data import real_file
from sklearn.metrics import average_precision_score, roc_auc_score

from lncgraph.analytics.evaluation.cross_validation import CrossValidation, deal
from lncgraph.errors import InputError


@given(st.integers(0, 10_000))
def test_the_measures_are_scikit_learns(seed):
    random = np.random.default_rng(seed)
    linked = random.permutation(np.arange(72) < 20).reshape(8, 9)
    fold_of, scores = deal(linked, 3, seed), random.choice([0, 1, 2, 5, np.nan], (3, 8, 9))
    row = CrossValidation(fold_of, list(scores)).measure(np.arange(8), 0)
    for name, measure in {"auc": roc_auc_score, "aupr": average_precision_score}.items():
        tested = [~linked | (fold_of == fold) for fold in range(3)]
        by_fold = [
            measure(linked[t], np.nan_to_num(s, nan=-1)[t]) for s, t in zip(scores, tested, strict=True)
        ]
        assert row[name] == pytest.approx(np.mean(by_fold))


def test_pairs_and_their_matrix_give_one_result(demo_graph, example, tmp_path):
    strangers = pd.DataFrame({"disease": "moon fever", "lncrna": ["NOWHERE1", example.planted["lncrna"][0]]})
    pairs = pd.concat([example.planted[["disease", "lncrna"]], strangers], ignore_index=True)
    pairs.to_csv(tmp_path / "pairs.csv", index=False)
    pd.crosstab(pairs["lncrna"], pairs["disease"]).iloc[::-1].to_excel(tmp_path / "matrix.xlsx")
    rows = table(
        demo_graph.home.path,
        "evaluate",
        "cv",
        tmp_path / "pairs.csv",
        "--method",
        "integrated,fusion",
        "--plots",
        tmp_path,
    )
    again = demo_graph.evaluate_cv(tmp_path / "matrix.xlsx", method="integrated,fusion")
    pd.testing.assert_frame_equal(again, rows, check_dtype=False)
    rows = rows.set_index("method")
    assert set(rows["pairs"]) == {len(pairs)}
    assert min(rows.loc[["integrated", "fusion"], "auc"]) > 0.8 > rows.loc["degree", "auc"]
    assert len(list(tmp_path.glob("cv*.png"))) == 5
    by_disease = demo_graph.evaluate_cv(tmp_path / "pairs.csv", method="expression", by="disease")
    assert by_disease.loc[by_disease["disease"].isna(), "name"].unique().tolist() == ["moon fever"]


def test_random_pairs_score_one_half(demo_graph, tmp_path):
    random = np.random.default_rng(0)
    with demo_graph.reading() as view:
        lncrnas, diseases = view.lncrnas.index[:120], view.diseases.index
    linked = random.random((len(lncrnas), len(diseases))) < 0.3
    pd.DataFrame(linked.astype(int), lncrnas, diseases).to_csv(tmp_path / "noise.csv")
    rows = demo_graph.evaluate_cv(tmp_path / "noise.csv")
    assert rows["auc"].tolist() == pytest.approx([0.5] * len(rows), abs=0.06)


def test_too_few_pairs_are_refused(demo_graph, example, tmp_path):
    example.planted[["disease", "lncrna"]][:3].to_csv(tmp_path / "few.csv", index=False)
    with pytest.raises(InputError, match="5 folds need"):
        demo_graph.evaluate_cv(tmp_path / "few.csv")


@pytest.mark.parametrize(
    ("file", "degree", "published"),
    [
        ("fu2018_240x412.csv.gz", 0.888, (0.9935, 0.779)),
        ("hgcmlda_dataset1_861x253.csv.gz", 0.883, (0.941, 0)),
    ],
)
def test_the_default_matches_the_published_figures(file, degree, published, reference_graph):
    rows = reference_graph.evaluate_cv(real_file(f"evaluation/{file}")).set_index("method")
    assert rows.loc["degree", "auc"] == pytest.approx(degree, abs=0.01)
    assert (rows.loc["integrated", ["auc", "aupr"]] >= list(published)).all()
