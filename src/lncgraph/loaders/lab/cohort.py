"""A cohort's files, read and joined: ready for a comparison of groups or for survival analysis."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import get_args

import pandas as pd

from lncgraph.errors import InputError
from lncgraph.loaders.lab.followup import FollowUp, read_follow_up, upright
from lncgraph.loaders.lab.groups import Groups, choose_groups
from lncgraph.loaders.lab.matrix import Expression, read_matrix
from lncgraph.loaders.lab.patients import join_outcomes
from lncgraph.loaders.lab.samples import SampleIndex
from lncgraph.loaders.lab.scale import Scale
from lncgraph.loaders.lab.sheets import Sheet, Tabular, read_series, read_sheet
from lncgraph.loaders.names.genes import GeneNames


@dataclass(frozen=True)
class Cohort:
    """A cohort as the user describes it."""

    expression: Tabular
    samples: Tabular | None = None
    scale: Scale = "auto"
    columns: Mapping[str, str] = field(default_factory=dict)
    follow_up: Tabular | None = None  # None where the expression table holds it
    time: str | None = None
    event: str | None = None
    event_value: str | None = None

    def __post_init__(self) -> None:
        if self.scale not in get_args(Scale):
            raise InputError(f'The scale is auto, linear or log, not "{self.scale}".')


@dataclass(frozen=True)
class Comparison:
    expression: Expression
    groups: Groups
    dropped: dict[str, list[str]]  # reason -> samples

    def by_patient(self, is_case: bool) -> pd.DataFrame:
        """Return one group's values, with the replicates of each patient averaged."""
        samples = self.groups.samples[self.groups.samples["is_case"] == is_case]
        return self.expression.values[samples.index].T.groupby(samples["patient"]).mean().T


@dataclass(frozen=True)
class FollowedCohort:
    expression: Expression
    outcomes: pd.DataFrame  # `time` and `event`, by sample
    follow_up: FollowUp
    dropped: dict[str, list[str]]


def read_comparison(
    cohort: Cohort, names: GeneNames | None, case: str | None, control: str | None, paired: bool
) -> Comparison:
    index = _sample_sheet(cohort)
    if index is None and (series := read_series(cohort.expression)):
        index = SampleIndex(series, cohort.columns)
    if index is None and set(cohort.columns) - {"gene"}:
        raise InputError(
            "Of the roles of --column, all but gene are about a sample sheet. Give it with --samples."
        )
    matrix = read_matrix(
        read_sheet(cohort.expression, "expression table", header=True),
        index,
        names,
        cohort.columns.get("gene"),
    )
    roster = matrix.roster()
    groups = choose_groups(roster, index, cohort.columns, case, control, paired)
    return Comparison(matrix.expression(groups.samples.index, cohort.scale), groups, roster.dropped)


def read_followed(cohort: Cohort, names: GeneNames | None, first: Cohort | None = None) -> FollowedCohort:
    """Read a survival cohort. One that validates the `first` takes over any column names that fit."""
    sheet = read_sheet(cohort.expression, "expression table", header=True)
    if cohort.follow_up is None:
        table = read_series(cohort.expression) or upright(sheet)
    else:
        table = read_series(cohort.follow_up) or upright(
            read_sheet(cohort.follow_up, "follow-up table", header=True)
        )
    prefix = "--validate-" if first else "--"
    if first:
        cohort = _inheriting(cohort, first, sheet, table)
    follow_up = read_follow_up(table, cohort.time, cohort.event, cohort.event_value, prefix)

    sample_sheet = _sample_sheet(cohort)
    index = SampleIndex(table, {} if sample_sheet else cohort.columns)
    not_genes = (follow_up.time, follow_up.event)
    matrix = read_matrix(sheet, sample_sheet or index, names, cohort.columns.get("gene"), not_genes)
    roster = matrix.roster()
    if sample_sheet:
        roster.samples = sample_sheet.annotated(roster.samples, sample_sheet.links(roster.samples))
    outcomes = join_outcomes(roster, follow_up, index, prefix)
    expression = matrix.expression(outcomes.index, cohort.scale, f"{prefix}scale")
    return FollowedCohort(expression, outcomes, follow_up, roster.dropped)


def _sample_sheet(cohort: Cohort) -> SampleIndex | None:
    if cohort.samples is None:
        return None
    return SampleIndex(
        read_series(cohort.samples) or read_sheet(cohort.samples, "sample sheet"), cohort.columns
    )


def _inheriting(cohort: Cohort, first: Cohort, expression: Sheet, follow_up: Sheet) -> Cohort:
    def present(name: str | None) -> str | None:
        found = name and (follow_up.find(name) or all(map(follow_up.find, name.split(","))))
        return name if found else None

    columns = {
        role: name
        for role, name in first.columns.items()
        if (expression if role == "gene" else follow_up).find(name)
    }
    cohort = replace(cohort, columns=columns, time=cohort.time or present(first.time))
    if cohort.event or not present(first.event):
        return cohort
    return replace(cohort, event=first.event, event_value=cohort.event_value or first.event_value)
