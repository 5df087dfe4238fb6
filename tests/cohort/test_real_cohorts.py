"""TCGA-LUAD and the other real files, against results from R."""

import json

import pytest
from shared_data import real_file

EXPRESSION = "cohorts/tcga_luad_tanric_lncrna_rpkm.tsv.gz"


@pytest.fixture
def expected():
    return json.loads(real_file("expected.json").read_text())["tcga_luad"]


def test_survival_matches_r_to_four_digits(no_graph, expected):
    genes = [gene["id"] for gene in expected["cox"]]
    table = no_graph.cohort_survival(
        real_file(EXPRESSION), real_file("cohorts/tcga_cdr_survival.tsv.gz"), genes=genes
    )
    for row, gene in zip(table.to_dict("records"), expected["cox"], strict=True):
        assert (row["id"], row["patients"], row["events"]) == (
            gene["id"],
            expected["patients"],
            expected["deaths"],
        )
        for column in ("coefficient", "hazard_ratio", "ci_low", "ci_high", "p", "logrank_p"):
            assert row[column] == pytest.approx(gene[column], rel=1e-4)


def test_the_paired_t_test_matches_r(no_graph, expected):
    table = no_graph.cohort_differential(real_file(EXPRESSION), paired=True, correction="bonferroni")
    figures = expected["paired_t_test"]
    assert table["p"].count() == figures["rows_with_variance"]
    assert (table["p_adjusted"] < 0.05).sum() == figures["bonferroni_below_0.05"]
    assert any(f"{figures['pairs']} pairs" in note for note in table.attrs["notes"])


def test_xenas_follow_up_gives_the_same_patients(no_graph, expected):
    follow_up = real_file("cohorts/xena_TCGA-LUAD.survival.tsv")
    row = no_graph.cohort_survival(real_file(EXPRESSION), follow_up, genes=[expected["cox"][0]["id"]]).iloc[0]
    assert (row["patients"], row["events"]) == (expected["patients"], expected["deaths"])
    assert row["hazard_ratio"] == pytest.approx(expected["cox"][0]["hazard_ratio"], rel=1e-3)
