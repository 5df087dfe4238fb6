"""What a cohort's results should be read with, in sentences."""

import pandas as pd

from lncgraph.analytics.differential import TESTED
from lncgraph.analytics.survival import ALPHA
from lncgraph.loaders.lab.cohort import Comparison, FollowedCohort
from lncgraph.loaders.lab.matrix import Expression
from lncgraph.loaders.lab.sheets import counted, listed

NO_GRAPH = "There is no graph with genes yet, so genes go by the names in the files."
CORRECTIONS = {"bh": "Benjamini-Hochberg", "bonferroni": "Bonferroni"}
_EVENTS_FOR_POWER = 30


def comparison_notes(comparison: Comparison, table: pd.DataFrame, paired: bool, correction: str) -> list[str]:
    groups = comparison.groups
    patients = groups.samples.drop_duplicates()
    cases, controls = patients["is_case"].sum(), (~patients["is_case"]).sum()
    design = (
        f"{cases:,} pairs, paired t-test" if paired else f"{cases:,} and {controls:,} samples, Welch's t-test"
    )
    notes = [f"Compared {groups.case} with {groups.control}, from {groups.origin}: {design}."]
    if replicates := len(groups.samples) - len(patients):
        notes.append(f"Replicates averaged into the same patient's sample: {replicates:,}.")
    if not paired and (both := patients["patient"].duplicated().sum()):
        notes.append(f"Patients in both groups: {both:,}. --paired compares each with themselves.")
    significant = table["logfc"][table["p_adjusted"] < ALPHA]
    return [
        *notes,
        *_expression_notes(comparison.expression),
        f"{_tested(table)} With {CORRECTIONS[correction]} adjusted p below {ALPHA}: {len(significant):,} "
        f"({(significant > 0).sum():,} higher in {groups.case}, {(significant < 0).sum():,} lower).",
    ]


def cohort_notes(cohort: FollowedCohort, table: pd.DataFrame, *, named: bool) -> list[str]:
    follow_up, events = cohort.follow_up, cohort.outcomes["event"].sum()
    notes = [
        *dropped_notes(cohort.dropped, named=named),
        f"{counted(len(cohort.outcomes), 'patient')} and {counted(events, 'event')}, "
        f"with {follow_up.time} as the time and {follow_up.event} as the event.",
        *_expression_notes(cohort.expression),
        _tested(table),
    ]
    if events < _EVENTS_FOR_POWER:
        notes.append(f"With only {counted(events, 'event')}, a gene can matter and still not be significant.")
    return notes


def survival_conclusion(table: pd.DataFrame) -> str:
    found = table["p"] < ALPHA
    corrected = table["p_adjusted"] < ALPHA
    text = f"Genes with p below {ALPHA}: {found.sum():,}; after Benjamini-Hochberg: {corrected.sum():,}."
    if "validated" not in table:
        return text
    holding = table["symbol"].fillna(table["id"])[table["validated"]]
    retested = (found & table["validation_p"].notna()).sum()
    return f"{text} Tested again in the second cohort: {retested:,}; holding: {listed(holding) or 'none'}."


def dropped_notes(dropped: dict[str, list[str]], *, named: bool) -> list[str]:
    """Only the user's own terminal gets names: a report is passed around."""
    return [
        f"Dropped {counted(len(samples), 'sample')}, {reason}"
        + (f": {listed(samples, 5)}." if named else ".")
        for reason, samples in dropped.items()
    ]


def _expression_notes(expression: Expression) -> list[str]:
    notes = [
        "Values were linear, and are analysed as log2(1 + x)."
        if expression.logged
        else "Values are taken as log2 already."
    ]
    if expression.averaged:
        notes.append(f"Genes whose several rows were averaged: {expression.averaged:,}.")
    unmatched = expression.genes["gene_class"].isna()
    if unmatched.any() and not unmatched.all():
        notes.append(f"Rows that match no gene of the graph, and go by their own name: {unmatched.sum():,}.")
    return notes


def _tested(table: pd.DataFrame) -> str:
    untested = table["status"][table["status"] != TESTED].value_counts()
    reasons = "; ".join(f"{count:,} {status}" for status, count in untested.items())
    return f"Tested {len(table) - untested.sum():,} of {counted(len(table), 'gene')}" + (
        f" ({reasons})." if reasons else "."
    )
