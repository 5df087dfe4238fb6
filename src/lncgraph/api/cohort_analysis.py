"""The cohort commands from files to results. No sample or patient is ever logged, cached or stored."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from lncgraph.analytics.differential import TESTED, Correction, compare_groups
from lncgraph.analytics.survival import NOT_MEASURED, median_split_curves, survival_table, with_validation
from lncgraph.api import cohort_notes
from lncgraph.api.cohort_methods import differential_methods, survival_methods
from lncgraph.api.results import with_notes
from lncgraph.errors import InputError
from lncgraph.graph.state import State
from lncgraph.loaders.lab.cohort import Cohort, FollowedCohort, read_comparison, read_followed
from lncgraph.loaders.lab.gene_list import GeneList, read_gene_list
from lncgraph.loaders.lab.matrix import Expression
from lncgraph.loaders.lab.sheets import Tabular, check_roles, counted, listed
from lncgraph.loaders.names.genes import GeneNames
from lncgraph.progress import log
from lncgraph.report.cohort_pages import differential_page, survival_page
from lncgraph.report.page import page_path, write_page
from lncgraph.report.survival_plot import MOST_GENES, Panel, picture_path, save_picture

_LONG_LIST = 1000


class Naming(NamedTuple):
    names: GeneNames | None  # None without a graph
    symbols: pd.Series  # by id
    state: State | None = None

    @property
    def notes(self) -> list[str]:
        return [] if self.names else [cohort_notes.NO_GRAPH]

    def table(self, ids: pd.Series, written: pd.Series) -> pd.DataFrame:
        """Return `id` and `symbol`: the graph's symbol, else the file's if it has one beside the id."""
        is_symbol = (written.str.strip("-.?") != "") & ~written.str.match(r"ENS[GT]|\d+$", case=False)
        symbols = ids.map(self.symbols).astype("str").fillna(written[is_symbol])
        return pd.DataFrame({"id": ids, "symbol": symbols})


def differential(
    cohort: Cohort,
    naming: Naming,
    case: str | None,
    control: str | None,
    paired: bool,
    correction: Correction,
    html: str | Path | None,
) -> pd.DataFrame:
    check_roles(cohort.columns, ("gene", "sample", "group", "patient"))
    if correction not in cohort_notes.CORRECTIONS:
        raise InputError(f'--correction is bh or bonferroni, not "{correction}".')
    page = page_path(html) if html else None
    comparison = read_comparison(cohort, naming.names, case, control, paired)
    tests = compare_groups(
        comparison.by_patient(True), comparison.by_patient(False), paired=paired, correction=correction
    )
    genes = comparison.expression.genes
    table = naming.table(genes.index.to_series(), genes["name"]).join(tests).join(genes["gene_class"])
    table = table.reset_index(drop=True).sort_values(["p", "id"], ignore_index=True)

    notes = [*naming.notes, *cohort_notes.comparison_notes(comparison, table, paired, correction)]
    if page:
        groups, methods = comparison.groups, differential_methods(naming.state, cohort, paired, correction)
        unnamed = [*cohort_notes.dropped_notes(comparison.dropped, named=False), *notes]
        write_page(page, differential_page(table, groups.case, groups.control, unnamed, methods))
        notes.append(f"Wrote {page}.")
    table.attrs["dropped"] = _dropped("first", comparison.dropped)
    return with_notes(table, [*cohort_notes.dropped_notes(comparison.dropped, named=True), *notes])


def survival(
    first: Cohort,
    second: Cohort | None,
    naming: Naming,
    genes: Tabular | Sequence[str] | None,
    top: int | None,
    plot: str | Path | None,
    html: str | Path | None,
) -> pd.DataFrame:
    check_roles(first.columns, ("gene", "sample", "patient", "type"))
    if top is not None and top < 0:
        raise InputError(f"--top is a number of genes, or 0 for all; got {top}.")
    page, picture = page_path(html) if html else None, picture_path(plot) if plot else None
    gene_list = None if genes is None else read_gene_list(genes, naming.names, top)
    cohorts = {"first": read_followed(first, naming.names)}
    if second:
        cohorts["validation"] = read_followed(second, naming.names, first)
        if not second.time:
            _check_endpoints(*cohorts.values())

    expression = cohorts["first"].expression
    wanted = _checked(gene_list, expression, naming) if gene_list else _all_lncrnas(expression)
    values = {name: _values_of(wanted, cohort.expression) for name, cohort in cohorts.items()}
    if len(wanted) > _LONG_LIST:
        log.info(
            "Testing %s, which can take minutes. A ranking's top (--genes) takes seconds.",
            counted(len(wanted), "gene"),
        )
    tests = {name: survival_table(values[name], cohort.outcomes) for name, cohort in cohorts.items()}
    joined = with_validation(*tests.values()) if second else tests["first"]
    table = naming.table(wanted["id"], wanted["name"]).join(joined)
    table.loc[~wanted["matched"] & (table["status"] == NOT_MEASURED) & bool(naming.names), "status"] = (
        "unknown name"
    )
    tests["first"] = table
    conclusion = cohort_notes.survival_conclusion(table)
    if not gene_list:
        table = table.sort_values(["p", "id"]).iloc[: top or None]

    def described(*, named: bool) -> dict[str, list[str]]:
        return {
            name: cohort_notes.cohort_notes(cohort, tests[name], named=named)
            for name, cohort in cohorts.items()
        }

    notes = naming.notes
    if gene_list and gene_list.total > len(wanted):
        notes.append(f"Took the first {len(wanted):,} of {gene_list.total:,} genes. --top sets how many.")
    for name, lines in described(named=True).items():
        notes += lines if name == "first" else [f"Validation: {line}" for line in lines]
    notes.append(conclusion)

    panels = _panels(table, cohorts, values, tests) if page or picture else []
    if picture and panels:
        save_picture(panels, picture)
        notes.append(f"Wrote {picture}.")
    elif picture:
        notes.append("No gene could be tested, so there are no curves to draw.")
    if page:
        given = gene_list.evidence.loc[wanted["line"]].set_axis(wanted.index) if gene_list else table[[]]
        methods = survival_methods(naming.state, first, second, genes)
        write_page(page, survival_page(table, given, panels, conclusion, described(named=False), methods))
        notes.append(f"Wrote {page}.")
    table = table.reset_index(drop=True)
    table.attrs["dropped"] = [
        row for name, cohort in cohorts.items() for row in _dropped(name, cohort.dropped)
    ]
    return with_notes(table, notes)


def _check_endpoints(first: FollowedCohort, second: FollowedCohort) -> None:
    ours, theirs = first.follow_up.endpoint, second.follow_up.endpoint
    if ours and theirs and ours != theirs:
        raise InputError(
            f"The first cohort's endpoint is {ours}, but {second.follow_up.sheet} gives {theirs}. "
            "Name the columns to validate on with --validate-time and --validate-event."
        )


def _checked(gene_list: GeneList, expression: Expression, naming: Naming) -> pd.DataFrame:
    """Return the listed genes, under the matrix's id where only the matrix knows them."""
    wanted = gene_list.genes
    found = expression.locate(wanted)
    if gene_list.typed and naming.names:
        for name in wanted["name"][found.isna() & ~wanted["matched"]]:
            naming.names.find(name)  # says what is wrong, and suggests others
    if found.isna().all():
        advice = (
            "Check that they are measured there."
            if naming.names
            else "Name them as it does, or build a graph."
        )
        raise InputError(
            f"The expression table has none of the genes {listed(wanted['name'], 5)}. "
            f"Its genes are {listed(expression.genes['name'], 3)}. {advice}"
        )
    return wanted.assign(id=found.fillna(wanted["id"])).drop_duplicates("id")


def _all_lncrnas(expression: Expression) -> pd.DataFrame:
    """Rows that match no gene are kept: in a lab's matrix they are mostly newer lncRNAs."""
    genes = expression.genes[expression.genes["gene_class"].fillna("lncrna") == "lncrna"]
    if genes.empty:
        raise InputError("The expression table has no lncRNA. Name the genes to test with --genes.")
    return genes.assign(matched=genes["gene_class"].notna()).reset_index()


def _values_of(wanted: pd.DataFrame, expression: Expression) -> pd.DataFrame:
    return expression.values.reindex(expression.locate(wanted)).set_axis(wanted.index)


def _panels(
    table: pd.DataFrame,
    cohorts: dict[str, FollowedCohort],
    values: dict[str, pd.DataFrame],
    tests: dict[str, pd.DataFrame],
) -> list[Panel]:
    """Of a long table, the genes that held are drawn, and then the most significant."""
    priority = (table["p"] - table.get("validated", 0)).dropna()
    genes = table[table.index.isin(priority.nsmallest(MOST_GENES).index)]
    return [
        Panel(
            title=label if name == "first" else f"{label}, validation",
            curves=median_split_curves(values[name].loc[row], cohort.outcomes),
            test=tests[name].loc[row],
            time_label=cohort.follow_up.unit or f"time ({cohort.follow_up.time})",
            survival_label=cohort.follow_up.endpoint or "survival",
        )
        for row, label in genes["symbol"].fillna(genes["id"]).items()
        for name, cohort in cohorts.items()
        if tests[name].loc[row, "status"] == TESTED
    ]


def _dropped(cohort: str, dropped: dict[str, list[str]]) -> list[dict[str, str]]:
    return [
        {"cohort": cohort, "sample": sample, "reason": reason}
        for reason, samples in dropped.items()
        for sample in samples
    ]
