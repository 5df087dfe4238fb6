import numpy as np
import pandas as pd
import pytest
from cohort.cohorts import SYMBOLS, barcodes, lncrna, matrix
from scipy import stats

from lncgraph.api.cohort_analysis import differential
from lncgraph.errors import InputError
from lncgraph.loaders.lab.cohort import Cohort

SAMPLES = [f"S-{number}" for number in range(12)]
VALUES = matrix(SAMPLES)
LOGS = np.log2(1 + VALUES)
SHEET = pd.DataFrame(
    {"sample": SAMPLES, "group": ["Disease"] * 6 + ["Control"] * 6, "patient": [*"abcdef"] * 2}
)
WELCH = stats.ttest_ind(LOGS[SAMPLES[:6]], LOGS[SAMPLES[6:]], axis=1, equal_var=False).pvalue
PAIRED = stats.ttest_rel(LOGS[SAMPLES[:6]], LOGS[SAMPLES[6:]], axis=1).pvalue
LOGFC = LOGS[SAMPLES[:6]].mean(axis=1) - LOGS[SAMPLES[6:]].mean(axis=1)


def assert_result(table, p=WELCH, sign=1):
    assert list(table.columns[:5]) == ["id", "symbol", "logfc", "p", "p_adjusted"]
    table = table.set_index("symbol").loc[SYMBOLS]
    np.testing.assert_allclose(table["p"], p)
    np.testing.assert_allclose(table["logfc"], sign * LOGFC)


@pytest.mark.parametrize(
    "expression",
    [
        VALUES,
        LOGS,
        LOGS - 4,
        VALUES.T.rename_axis("sample"),
        LOGS.T.assign(age=70, futime=2000.0, pack_years=45.5),
        VALUES[SAMPLES[::-1]],
        VALUES.rename(columns=lambda name: name.replace("-", ".").lower()),
        VALUES.assign(Length=1500, Description="an invented gene", unlisted=3.5),
    ],
    ids=["linear", "logged", "centred", "in rows", "with clinical data", "reordered", "respelt", "annotated"],
)
def test_every_form_of_a_matrix_gives_the_same_result(no_graph, save, expression):
    assert_result(no_graph.cohort_differential(save(expression), samples=save(SHEET)))


def test_the_genes_may_stand_after_the_values(no_graph):
    assert_result(no_graph.cohort_differential(VALUES.reset_index().iloc[:, ::-1], samples=SHEET))


def test_pairs_follow_the_patient_and_not_the_order(no_graph):
    sheet = SHEET.sample(frac=1, random_state=0)
    assert_result(no_graph.cohort_differential(VALUES, samples=sheet, paired=True), PAIRED)


@pytest.mark.parametrize(
    ("tumour", "normal"),
    [("{}-01A-11R-A000-07", "{}-11A-01R-A000-07"), ("ZZ-Tumor-{}", "ZZ-Normal-{}"), ("{}.01", "{}.11")],
)
def test_barcodes_give_groups_and_pairs(no_graph, tumour, normal):
    names = [form.format(patient) for form in (tumour, normal) for patient in barcodes(6)]
    expression = VALUES.set_axis(names, axis=1).assign(**{"TCGA-ZZ-9000-06A": 1.5, "TCGA-ZZ-9099-01A": 2.5})
    table = no_graph.cohort_differential(expression, paired=True)
    assert_result(table, PAIRED)
    assert {row["sample"]: row["reason"] for row in table.attrs["dropped"]} == {
        "TCGA-ZZ-9000-06A": "a later tumour of the same patient",
        "TCGA-ZZ-9099-01A": "no partner in the other group",
    }


@pytest.mark.parametrize(
    ("tumour", "normal"),
    [
        ("P{}T", "P{}N"),
        ("P{}_tumor", "P{}_adjacent"),
        ("C-{}", "C-{}.N"),
        ("lung_cancer_{}_tumor", "lung_cancer_{}_normal"),
        ("P{}_tumor", "P{}_peri_tumor"),
    ],
)
def test_other_names_that_tell_tumour_from_normal(no_graph, tumour, normal):
    names = [form.format(patient) for form in (tumour, normal) for patient in range(6)]
    assert_result(no_graph.cohort_differential(VALUES.set_axis(names, axis=1), paired=True), PAIRED)


def test_a_sheet_of_patients_compares_their_tumours_only(no_graph):
    expression = VALUES.set_axis([f"{patient}-01A" for patient in barcodes(12)], axis=1)
    expression["TCGA-ZZ-9000-11A"] = 900.5
    sheet = pd.DataFrame({"patient": barcodes(12), "smoker": [1] * 6 + [0] * 6})
    assert_result(no_graph.cohort_differential(expression, samples=sheet, case="1", control="0"))


def test_the_direction_is_never_guessed(no_graph):
    sheet = SHEET.assign(group=["A"] * 6 + ["B"] * 6)
    with pytest.raises(InputError, match=r"which group is the control.*group \(A, B\).*--case"):
        no_graph.cohort_differential(VALUES, samples=sheet)
    assert_result(no_graph.cohort_differential(VALUES, samples=sheet, case="b"), sign=-1)


def test_a_patients_replicates_count_once(no_graph):
    sheet = pd.concat([SHEET, SHEET[:1].assign(sample="again")])
    assert_result(no_graph.cohort_differential(VALUES.assign(again=VALUES["S-0"]), samples=sheet))


def test_probes_are_averaged_on_the_log_scale_under_any_name_of_the_gene(naming):
    probes = pd.concat([LOGS + 1, (LOGS - 1).set_axis([lncrna(number) for number in range(1, 9)])])
    probes.loc["DEMO-LNC1///DEMO-LNC2"] = probes.loc[f"{lncrna(1)}.1_PAR_Y"] = np.arange(12) / 7
    table = differential(Cohort(probes, SHEET), naming, None, None, False, "bh", None)
    assert_result(table)
    assert table.set_index("symbol")["id"]["DEMO-LNC3"] == lncrna(3)


@pytest.mark.parametrize(
    ("expression", "options", "message"),
    [
        (VALUES.round(), {}, "raw read counts.*DESeq2"),
        (np.log2(1 + VALUES.round()).round(4), {}, "raw read counts, or their logarithms"),
        (VALUES / 100, {}, "logarithms or not.*--scale"),
        (LOGS.T.assign(KPS=90), {}, "looks logged, but passes 30 in KPS"),
        (VALUES, {"samples": SHEET.assign(group=["abnormal", "fine"] * 6)}, "which group is the control"),
        (VALUES, {"samples": SHEET.assign(group=["NT", "CT"] * 6)}, "which group is the control"),
        (
            VALUES,
            {"samples": SHEET.assign(group=[*"AB"] * 6, KRAS=["mut"] * 6 + ["WT"] * 6)},
            "--column group",
        ),
        (VALUES.reset_index(drop=True), {}, "no column of gene names"),
        (VALUES - 20, {}, "logarithms or not"),
        (LOGS - 4, {"scale": "linear"}, "negative values"),
        (LOGS.replace(LOGS.iloc[0, 0], -np.inf), {}, "infinite"),
        (VALUES.astype(str).replace(str(VALUES.iloc[1, 2]), "oops"), {}, 'line 2: "oops" in column S-2'),
        (VALUES, {"samples": None}, "no TCGA barcodes.*--samples"),
        (VALUES.add_prefix("other"), {}, r"no sample that.*such as S-0.*otherS-0"),
        (VALUES, {"case": "sick", "control": "Control"}, r'"sick".*Disease, Control'),
        (VALUES, {"case": "Control", "control": "control"}, "two different groups"),
        (VALUES, {"samples": SHEET.drop(columns="patient"), "paired": True}, "--column patient=NAME"),
        (VALUES[SAMPLES[:7]], {}, 'at least two.*"control" has 1'),
        (VALUES, {"samples": pd.concat([SHEET, SHEET[:1].assign(group="Control")])}, "lines 1 and 13"),
        (VALUES, {"samples": SHEET.assign(drug=["treated", "untreated"] * 6)}, "several columns"),
    ],
)
def test_mistakes_are_named(no_graph, expression, options, message):
    with pytest.raises(InputError, match=message):
        no_graph.cohort_differential(expression, **{"samples": SHEET, **options})


def test_a_row_of_totals_is_no_gene_and_does_not_make_logs_look_linear(no_graph, save):
    with_totals = pd.concat([LOGS, LOGS.sum().to_frame("Total").T])
    assert_result(no_graph.cohort_differential(save(with_totals), samples=SHEET))


def test_a_stated_scale_is_believed(no_graph):
    table = no_graph.cohort_differential(VALUES.round(), samples=SHEET, scale="linear").set_index("symbol")
    expected = np.log2(1 + VALUES.round())[SAMPLES[:6]].mean(axis=1)
    np.testing.assert_allclose(table["case_mean"][SYMBOLS], expected)
