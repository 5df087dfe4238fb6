"""The two groups of a comparison, from a sample sheet or from the samples' names."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

import pandas as pd

from lncgraph.errors import InputError
from lncgraph.loaders.lab.barcodes import NORMAL, PRIMARY, TUMOURS, sample_type
from lncgraph.loaders.lab.samples import Roster, SampleIndex
from lncgraph.loaders.lab.sheets import Sheet, listed

_CONTROL = re.compile(r"ctrl|ctl|wt|wild.?type|untreated|vehicle|mock|unaffected")
_GROUPS = r"(?:sample)?(?:group|condition|diagnosis|phenotype|disease(?:state|status)?)"
_PERHAPS_GROUPS = r".*(?:type|tissue|class)|status|treatment|source.*|definition"
_FEW_LEVELS = 5


@dataclass(frozen=True)
class Groups:
    case: str
    control: str
    origin: str  # where they came from, in words
    samples: pd.DataFrame  # `patient` and `is_case`, by sample


def choose_groups(
    roster: Roster,
    index: SampleIndex | None,
    chosen: Mapping[str, str],
    case: str | None,
    control: str | None,
    paired: bool,
) -> Groups:
    if index:
        group, case, control, origin = _from_sheet(roster, index, chosen.get("group"), case, control)
    else:
        group, case, control, origin = _from_names(roster, case, control)
    if case == control:
        raise InputError(f'--case and --control are both "{case}". Name two different groups.')
    roster.drop(~group.reindex(roster.samples.index).isin([case, control]), "in neither group")

    def current() -> pd.DataFrame:
        return roster.samples[["patient"]].assign(is_case=group == case)

    if paired:
        both = current().groupby("patient")["is_case"].transform("nunique") == 2
        if not both.any():
            raise InputError(
                f"--paired needs patients with both a {case} and a {control} sample, and there are none. "
                "Give the sample sheet a patient column, or name it with --column patient=NAME."
            )
        roster.drop(~both, "no partner in the other group")
    samples = current()
    for name, is_case in ((case, True), (control, False)):
        if (size := samples["patient"][samples["is_case"] == is_case].nunique()) < 2:
            raise InputError(f'A t-test needs at least two patients in each group, and "{name}" has {size}.')
    return Groups(case, control, origin, samples)


def _from_names(roster: Roster, case: str | None, control: str | None) -> tuple[pd.Series, str, str, str]:
    types = sorted(roster.samples["type"].dropna().unique())
    wanted = [sample_type(case or PRIMARY), sample_type(control or NORMAL)]
    all_tumours = set(wanted) == {PRIMARY, NORMAL}
    if all_tumours:
        roster.prefer_primary()
    group = roster.samples["type"].replace(list(TUMOURS), PRIMARY) if all_tumours else roster.samples["type"]
    if not set(wanted) <= set(group.dropna()):
        raise InputError(
            f"The samples' names show no {case or PRIMARY} and {control or NORMAL} groups; their types are: "
            f"{listed(types)}. Give a table of samples and their groups with --samples."
        )
    return group, str(wanted[0]), str(wanted[1]), "the samples' names"


def _from_sheet(
    roster: Roster, index: SampleIndex, column: str | None, case: str | None, control: str | None
) -> tuple[pd.Series, str, str, str]:
    sheet = index.sheet
    links = index.links(roster.samples)
    roster.samples = index.annotated(roster.samples, links)
    of_patients = not links["own"].any()
    if not of_patients:  # a sheet of samples says nothing of a patient's other samples
        links = links[links["own"]]
    roster.drop(~roster.samples.index.to_series().isin(links["sample"]), "not in the sample sheet")
    if of_patients:
        roster.keep_tumours()

    words = [name for name in sheet.headers if name not in sheet.numeric]
    levels = {}
    for name in [sheet.column(column)] if column else words + sorted(sheet.numeric)[:50]:
        cells = sheet.filled(name).str.casefold()
        cells = cells[cells.index.isin(links["line"])]
        if column or 2 <= cells.nunique() < len(cells):
            levels[name] = cells
    fitting = {name: pair for name, cells in levels.items() if (pair := _contrast(set(cells), case, control))}
    if not (column or case or control) and all(_is_side_issue(name, levels, sheet) for name in fitting):
        fitting = {}
    splits = {tuple(levels[name].map({pair[0]: 1, pair[1]: 2}).fillna(0)) for name, pair in fitting.items()}
    if len(splits) != 1:
        shown = [name for name in fitting or levels if column or levels[name].nunique() <= 20]
        found = "; ".join(f"{name} ({listed(sheet.filled(name).unique(), 6)})" for name in shown[:8])
        asked = " and ".join(f'"{name}"' for name in (case, control) if name)
        if splits:
            problem = "has several columns that could hold the groups"
        else:
            problem = (
                f"has no two groups that fit {asked}" if asked else "does not say which group is the control"
            )
        raise InputError(
            f"{sheet} {problem}. Found: {found or 'no column of groups'}. "
            "Name the groups with --case and --control, and their column with --column group=NAME."
        )
    name, (case, control) = next(iter(fitting.items()))
    return index.values(links, levels[name]), case, control, f"column {name} of the sample sheet"


def _is_side_issue(name: str, levels: dict[str, pd.Series], sheet: Sheet) -> bool:
    """Whether another column may be the one meant, though only this one has a control, as KRAS has WT."""
    titled = sheet.named(_GROUPS)
    rivals = [
        other
        for other, cells in levels.items()
        if cells.nunique() <= _FEW_LEVELS
        and cells.factorize()[0].tolist() != levels[name].factorize()[0].tolist()
    ]
    if name in titled or not rivals:
        return False
    return name not in sheet.named(_PERHAPS_GROUPS) or any(other in titled for other in rivals)


def _is_control(level: str, other: str) -> bool:
    """N and NT mean normal only beside a tumour."""
    is_normal = sample_type(level) == NORMAL and (len(level) > 2 or sample_type(other) in TUMOURS)
    return is_normal or bool(_CONTROL.fullmatch(level))


def _contrast(levels: set[str], case: str | None, control: str | None) -> tuple[str, str] | None:
    """Return the case and the control among a column's levels, if they are plain."""
    case, control = (name and name.strip().casefold() for name in (case, control))
    if len(levels) == 2:
        if not case and not control:
            controls = [level for level in levels if _is_control(level, *levels - {level})]
            if len(controls) != 1:
                return None
            control = controls[0]
        case = case or min(levels - {control})
        control = control or min(levels - {case})
    return (case, control) if case and control and {case, control} <= levels else None
