import logging

import numpy as np
import pandas as pd
import pytest
from cohort.cohorts import SYMBOLS, followed, lncrna
from hypothesis import given
from hypothesis import strategies as st

from lncgraph.analytics.survival import median_split_curves, survival_table
from lncgraph.api.cohort_analysis import survival
from lncgraph.errors import InputError, UnknownNameError
from lncgraph.loaders.lab.barcodes import describe
from lncgraph.loaders.lab.cohort import Cohort
from lncgraph.report.survival_plot import Panel, draw

EXPRESSION, FOLLOW_UP = followed()
PATIENT, TIME, DEAD = FOLLOW_UP["patient"], FOLLOW_UP["OS.time"], FOLLOW_UP["OS"]
OUTCOMES = pd.DataFrame({"time": TIME, "event": DEAD == 1}).set_axis(PATIENT)
SPLIT = {
    "days_to_death": TIME.where(DEAD == 1),
    "days_to_last_follow_up": TIME.where(DEAD == 0),
    "vital_status": DEAD.map({1: "Dead", 0: "Alive"}),
}
EXPECTED = survival_table(np.log2(1 + EXPRESSION), OUTCOMES)


def assert_expected(table):
    columns = ["hazard_ratio", "ci_low", "ci_high", "p", "p_adjusted", "logrank_p"]
    assert list(table.columns[:8]) == ["id", "symbol", *columns]
    np.testing.assert_allclose(table.set_index("symbol").loc[SYMBOLS, columns], EXPECTED[columns])


def coded(dead, alive):
    return DEAD.map({1: dead, 0: alive})


def follow_up(**columns):
    return pd.DataFrame({"id": PATIENT, **columns})


@pytest.mark.parametrize(
    ("table", "options"),
    [
        (FOLLOW_UP.assign(**{"PFI": 1 - DEAD, "PFI.time": TIME // 2, "vital_status": "Dead", "age": 60}), {}),
        (follow_up(_EVENT=DEAD, _TIME_TO_EVENT=TIME, _OS_IND=DEAD, _OS=TIME), {}),
        (follow_up(futime=TIME / 365, fustat=DEAD * 1.0, er_status=1 - DEAD), {}),
        (follow_up(OS_MONTHS=TIME / 30, OS_STATUS=coded("1:DECEASED", "0:LIVING")), {}),
        (follow_up(**{"Survival time (days)": TIME, "Vital status": coded("Dead", "alive")}), {}),
        (follow_up(time=TIME, status="Public on Jan 1", **{"death at fu:ch1": coded("yes", "no")}), {}),
        (
            follow_up(
                days_to_death=TIME.where(DEAD == 1, "'--"),
                days_to_last_follow_up=TIME.where(DEAD == 0, 1),
                vital_status=coded("Dead", "Alive"),
            ),
            {},
        ),
        (follow_up(**{f"{name}.demographic": column for name, column in SPLIT.items()}), {}),
        (follow_up(**{f"diagnoses.{name}": column for name, column in SPLIT.items()}), {}),
        (
            follow_up(**SPLIT).set_axis(
                ["id", "death_days_to", "last_contact_days_to", "vital_status"], axis=1
            ),
            {},
        ),
        (follow_up(**SPLIT).set_axis(["id", "a", "b", "status"], axis=1), {"time": "a,b"}),
        (follow_up(DSS_MONTHS=TIME, DSS_STATUS=coded("1:DEAD WITH TUMOR", "0:ALIVE OR DEAD TUMOR FREE")), {}),
        (follow_up(OS_days=TIME, OS_months=(TIME / 30.4).round(2), OS_event=DEAD), {}),
        (follow_up(time=TIME, year=2000 + TIME % 15, **{"status (0=dead)": 1 - DEAD}), {}),
        (follow_up(time=TIME, **{"Status (alive = 1, dead = 2)": DEAD + 1}), {}),
        (follow_up(time=TIME, status=DEAD + 1), {"event_value": "2"}),
        (follow_up(time=TIME, censored=1 - DEAD), {"event_value": "0"}),
        (follow_up(a=TIME, b=DEAD), {"time": "A", "event": "b"}),
        (FOLLOW_UP.assign(patient=PATIENT.str.lower().str.replace("-", "."))[::-1], {}),
        (pd.concat([FOLLOW_UP.assign(patient=PATIENT + code) for code in ("-11A", "-01A")]), {}),
        (FOLLOW_UP.set_index("patient").T, {}),
    ],
)
def test_every_form_of_follow_up_gives_the_same_result(no_graph, table, options):
    assert_expected(no_graph.cohort_survival(EXPRESSION, table, **options))


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        (follow_up(a=TIME, b=DEAD), {}, "unclear which column is the time.*id, a, b.*--time"),
        (follow_up(time=TIME, followup=TIME + 1, event=DEAD), {}, "is the time. Found: time, followup"),
        (follow_up(time=TIME, event=DEAD, status=1 - DEAD), {}, "is the event. Found: event, status"),
        (follow_up(time=TIME, status=DEAD + 1), {}, "Found: 1, 2.*--event-value"),
        (follow_up(time=TIME, censored=DEAD), {}, "which value of censored"),
        (follow_up(time=TIME, alive=coded("no", "yes")), {}, "which value of alive"),
        (follow_up(time=TIME, survival_status=coded("no", "yes")), {}, "which value of survival_status"),
        (follow_up(DFS_months=TIME, disease_free=1 - DEAD), {}, "which value of disease_free"),
        (follow_up(time=TIME, status=coded("dead", "relapse")), {}, "which value of status"),
        (follow_up(**SPLIT), {"time": "days_to_death"}, "100% of the patients without an event.*--time A,B"),
        (follow_up(**SPLIT).drop(columns="days_to_last_follow_up"), {}, "bias"),
        (follow_up(year=2000 + TIME % 15, status=DEAD), {}, "is the time"),
        (follow_up(time=TIME, unit=["days", "months"] * 30, event=DEAD), {}, "mixes day, month"),
        (follow_up(PFS_time=TIME, OS=DEAD), {}, "is the event"),
        (FOLLOW_UP, {"time": "OS", "event": "OS.time"}, "no follow-up times"),
        (FOLLOW_UP, {"event_value": "dead"}, 'holds 0, 1, not "dead"'),
        (follow_up(time=TIME.map("{:,}".format).str.replace(",", "."), event=DEAD), {}, "thousands point"),
        (FOLLOW_UP.assign(OS=0), {}, "60 patients and 0 events"),
        (FOLLOW_UP.assign(patient="X" + PATIENT.str[-4:]), {}, "no sample that"),
        (FOLLOW_UP, {"genes": "NEW1,NEW2"}, "none of the genes NEW1, NEW2"),
        (FOLLOW_UP, {"plot": "curves.doc"}, r"\.png"),
        (FOLLOW_UP, {"validate_time": "OS"}, "--validate"),
    ],
)
def test_what_is_unclear_is_asked(no_graph, table, options, message):
    with pytest.raises(InputError, match=message):
        no_graph.cohort_survival(EXPRESSION, table, **options)


@pytest.mark.parametrize("turned", [False, True])
def test_one_table_may_hold_both(no_graph, save, turned):
    both = pd.DataFrame({"futime": TIME, "fustat": DEAD}).set_axis(PATIENT).join(np.log2(1 + EXPRESSION).T)
    table = no_graph.cohort_survival(save(both.T if turned else both))
    assert_expected(table)
    assert len(table) == len(SYMBOLS)


def test_each_patient_is_used_once_and_the_others_are_reported_but_not_logged(no_graph, caplog):
    dropped = {
        "TCGA-ZZ-9000-11A": "not a tumour sample",
        "TCGA-ZZ-9001-02A": "a later tumour of the same patient",
        "TCGA-ZZ-9002-01B": "another sample of the same patient",
        "TCGA-ZZ-9003-01": "no expression values",
        "TCGA-YY-0001-01A": "not in the follow-up table",
        "TCGA-YY-0002-01A": "a time of zero or less",
        "TCGA-YY-0003-01A": "no time or no event status",
        "TCGA-YY-0004-01A": "the patient's follow-up rows disagree",
    }
    expression = pd.DataFrame(7.5, EXPRESSION.index, list(dropped)).join(EXPRESSION.add_suffix("-01A"))
    expression["TCGA-ZZ-9003-01"] = np.nan
    rows = [("TCGA-YY-0002", 0, 1), ("TCGA-YY-0003", "[Not Available]", 1)]
    rows += [("TCGA-YY-0004", 5, 1), ("TCGA-YY-0004", 9, 0)]
    with caplog.at_level(logging.DEBUG, "lncgraph"):
        table = no_graph.cohort_survival(
            expression, pd.concat([FOLLOW_UP, pd.DataFrame(rows, columns=FOLLOW_UP.columns)])
        )
    assert_expected(table)
    assert {row["sample"]: row["reason"] for row in table.attrs["dropped"]} == dropped
    assert "TCGA" not in caplog.text


@pytest.mark.parametrize("in_follow_up", [False, True])
def test_a_sheet_may_give_the_patients_and_sample_types(no_graph, in_follow_up):
    samples = [f"GSM{number}" for number in range(120)]
    expression = pd.concat([EXPRESSION * 0 + 2.5, EXPRESSION], axis=1).set_axis(samples, axis=1)
    tissue = ["adjacent lung"] * 60 + ["lung"] * 60
    sheet = pd.DataFrame({"sample": samples, "patient": [*PATIENT, *PATIENT], "tissue": tissue})
    if in_follow_up:
        assert_expected(no_graph.cohort_survival(expression, sheet.merge(FOLLOW_UP)))
    else:
        assert_expected(no_graph.cohort_survival(expression, FOLLOW_UP, samples=sheet))


@pytest.mark.parametrize(
    ("column", "other", "tumour"),
    [
        ("tissue:ch1", "normal tissue", "cancer tissue"),
        ("Tissue", "control", "HCC"),
        ("sample_type", "Blood", "Tumor"),
        ("SAMPLE_TYPE", "Metastasis", "Primary"),
        ("what", "non-neoplastic", "adenocarcinoma"),
    ],
)
def test_the_tumour_is_taken_however_its_column_is_written(no_graph, column, other, tumour):
    samples = [f"S{number:03}" for number in range(120)]
    expression = pd.concat([EXPRESSION * 0 + 2.5, EXPRESSION], axis=1).set_axis(samples, axis=1)
    sheet = pd.concat([FOLLOW_UP.assign(**{column: kind}) for kind in (other, tumour)], ignore_index=True)
    assert_expected(no_graph.cohort_survival(expression, sheet.assign(sample=samples)))


def test_a_fact_about_patients_is_no_sample_type(no_graph):
    assert_expected(no_graph.cohort_survival(EXPRESSION, FOLLOW_UP.assign(mother=["healthy", "cancer"] * 30)))


def test_a_geo_series_matrix_needs_no_other_file(no_graph, save):
    samples = [f"GSM{number:03}" for number in range(120)]
    values = pd.concat([EXPRESSION / 8, EXPRESSION], axis=1).set_axis(samples, axis=1).rename_axis("ID_REF")
    facts = [
        [f"tissue: {tissue}", f"patient id: {patient}", f"survival time(months): {time}", f"death: {dead}"]
        for tissue in ("normal", "cancer")
        for patient, time, dead in zip(PATIENT, TIME, coded("yes", "no"), strict=True)
    ]
    facts[70].reverse()
    lines = [["!Series_title", "Invented"], ["!Sample_geo_accession", *samples]]
    lines += [["!Sample_characteristics_ch1", *cells] for cells in zip(*facts, strict=True)]
    head = "".join(name + "".join(f'\t"{cell}"' for cell in cells) + "\n" for name, *cells in lines)
    table = values.to_csv(sep="\t")
    series = save(f"{head}!series_matrix_table_begin\n{table}!series_matrix_table_end\n")
    assert_expected(no_graph.cohort_survival(series))
    assert_expected(no_graph.cohort_survival(values, series))
    assert no_graph.cohort_differential(series, paired=True)["logfc"].between(2, 3).all()


@given(st.sampled_from("-._"), st.sampled_from(["", "X_", "LUAD-Tumor-"]), st.integers(3, 7), st.booleans())
def test_every_spelling_of_a_barcode_gives_its_patient(separator, prefix, fields, lower):
    name = prefix + separator.join(["TCGA", "ZZ", "A9Z9", "01A", "11R", "A000", "07"][:fields])
    assert describe([name.lower() if lower else name])["patient"].tolist() == ["TCGA-ZZ-A9Z9"]


def test_firehoses_second_header_is_skipped(no_graph, save):
    header, body = EXPRESSION.rename_axis("Hybridization REF").to_csv(sep="\t").split("\n", 1)
    units = "gene_id" + "\tnormalized_count" * len(PATIENT)
    assert_expected(no_graph.cohort_survival(save("\n".join([header, units, body])), FOLLOW_UP))


def test_the_top_of_a_ranking_is_taken_by_rank(no_graph, save):
    ranking = save(pd.DataFrame({"rank": [10, 2, 1, 3], "symbol": [*SYMBOLS[:3], "NEW1"]}))
    table = no_graph.cohort_survival(EXPRESSION, FOLLOW_UP, genes=str(ranking), top=3)
    assert table["id"].tolist() == ["DEMO-LNC3", "DEMO-LNC2", "NEW1"]
    assert table["status"].tolist() == ["tested", "tested", "not measured"]


def test_the_graph_translates_names(naming):
    by_id = EXPRESSION.set_axis([f"{lncrna(number)}.4" for number in range(1, 8)] + ["XLOC_8"])

    def run(genes):
        return survival(Cohort(by_id, follow_up=FOLLOW_UP), None, naming, genes, None, None, None)

    table = run("demo-lnc5-old, xloc_8,DEMO-LNC20")
    assert table["id"].tolist() == [lncrna(5), "XLOC_8", lncrna(20)]
    np.testing.assert_allclose(table["p"], [*EXPECTED["p"].iloc[[4, 7]], np.nan])
    with pytest.raises(UnknownNameError, match="Did you mean"):
        run("DEMO-LNC1,DEMO-LCN2")


def test_validation_needs_the_same_direction(no_graph):
    expression, second = followed(seed=1, effects=(1.2, 1.2))
    second = second.set_axis(["id", "futime", "fustat"], axis=1)
    table = no_graph.cohort_survival(
        EXPRESSION, FOLLOW_UP, genes=SYMBOLS[:2], time="OS.time", validate=(np.log2(1 + expression), second)
    )
    assert table["verdict"].tolist() == ["holds", "opposite direction"]


def test_validation_on_another_endpoint_must_be_asked_for(no_graph):
    first = follow_up(PFI=DEAD, **{"PFI.time": TIME})
    with pytest.raises(InputError, match=r"progression-free.*overall survival.*--validate-time"):
        no_graph.cohort_survival(EXPRESSION, first, validate=(EXPRESSION, FOLLOW_UP))
    assert_expected(
        no_graph.cohort_survival(EXPRESSION, first, validate=(EXPRESSION, FOLLOW_UP), validate_time="OS.time")
    )


def test_the_picture_counts_those_at_risk_under_each_tick():
    values = EXPRESSION.iloc[0]
    panel = Panel(r"$\oops$", median_split_curves(values, OUTCOMES), EXPECTED.iloc[0], "days", "survival")
    figure = draw([panel], columns=2)
    figure.draw_without_rendering()
    axes = figure.axes[0]
    groups = (OUTCOMES["time"][values > values.median()], OUTCOMES["time"][values <= values.median()])
    expected = [(times >= 365.25 * year).sum() for times in groups for year in axes.get_xticks()]
    assert [int(text.get_text()) for text in axes.texts if text.get_text().isdigit()] == expected
