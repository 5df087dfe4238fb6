"""The reports of the cohort commands. They get counts, statistics and curves, and never a sample's name."""

from functools import partial
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from lncgraph.analytics.survival import ALPHA, NOT_RETESTED
from lncgraph.report.figures import BLUE, GREY, ORANGE, inline_svg
from lncgraph.report.html_tables import html_table
from lncgraph.report.methods_text import Methods
from lncgraph.report.page import render
from lncgraph.report.survival_plot import Panel, draw

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MOST_ROWS = 2000
_LABELLED = 8
_HEADINGS = {
    "gene": "Gene",
    "id": "Id",
    "symbol": "Symbol",
    "rank": "Rank",
    "genome_rank": "Genome rank",
    "score": "Score",
    "general": "General",
    "specific": "Specific",
    "known": "Known",
    "known_diseases": "Known diseases",
    "logfc": "log₂ fold change",
    "case_mean": "Case mean",
    "control_mean": "Control mean",
    "hazard_ratio": "Hazard ratio",
    "ci_low": "95% from",
    "ci_high": "95% to",
    "p_adjusted": "Adjusted p",
    "logrank_p": "Log-rank p",
    "patients": "Patients",
    "status": "Status",
    "verdict": "Verdict",
}
_GENE = ["symbol", "id"]
_TESTS = ["hazard_ratio", "ci_low", "ci_high", "p", "p_adjusted", "logrank_p"]


def differential_page(
    table: pd.DataFrame, case: str, control: str, notes: list[str], methods: Methods
) -> str:
    shown = table[[*_GENE, "logfc", "p", "p_adjusted", "case_mean", "control_mean", "status"]]
    return render(
        "cohort_differential.html",
        title=f"Differential expression: {case} against {control}",
        summary=notes[-1],
        sentences=notes[:-1],
        volcano=inline_svg(partial(_volcano, table, case), "Each gene's fold change against its p-value"),
        table=html_table(shown.head(_MOST_ROWS), _HEADINGS),
        total=len(table),
        methods=methods,
    )


def survival_page(
    table: pd.DataFrame,
    given: pd.DataFrame,
    panels: list[Panel],
    summary: str,
    notes: dict[str, list[str]],
    methods: Methods,
) -> str:
    """`given` has the ranking's and the differential expression's columns, for the rows of `table`."""
    total, table = len(table), table.head(_MOST_ROWS)
    table = table.assign(gene=table["symbol"].fillna(table["id"]))
    validation = None
    if "verdict" in table:
        second = table.filter(like="validation_").rename(
            columns=lambda name: name.removeprefix("validation_")
        )
        verdict = table["verdict"].mask(table["verdict"] == NOT_RETESTED, second["status"])
        second = table[["gene"]].assign(verdict=verdict).join(second[_TESTS])
        validation = html_table(second[second["p"].notna() | (table["p"] < ALPHA)], _HEADINGS)
    if "known" in given:
        given = given.assign(known=given["known"].replace({"True": "yes", "False": "no"}))
    return render(
        "cohort_survival.html",
        title="Survival by lncRNA expression",
        summary=summary,
        sentences=notes,
        given=html_table(table[["gene"]].join(given), _HEADINGS) if len(given.columns) else None,
        table=html_table(table[[*_GENE, *_TESTS, "patients", "status"]], _HEADINGS),
        total=total,
        validation=validation,
        curves=[
            inline_svg(partial(draw, [panel], 1), f"Kaplan-Meier curves {number}: {panel.title}")
            for number, panel in enumerate(panels, 1)
        ],
        methods=methods,
    )


def _volcano(table: pd.DataFrame, case: str) -> "Figure":
    from matplotlib.figure import Figure

    tested = table.dropna(subset="p")
    x, y = tested["logfc"], -np.log10(tested["p"].clip(lower=np.finfo(float).tiny))
    significant = tested["p_adjusted"] < ALPHA
    figure = Figure(figsize=(7.5, 4.5), layout="constrained")
    axes = figure.subplots()
    groups = {
        f"Higher in {case}": (significant & (x > 0), ORANGE),
        "Lower": (significant & (x < 0), BLUE),
        f"Adjusted p ≥ {ALPHA}": (~significant, GREY),
    }
    for name, (which, colour) in groups.items():
        label = f"{name} ({which.sum():,})"
        axes.plot(x[which], y[which], ".", color=colour, markersize=4, label=label, rasterized=True)
    axes.set(xlabel="log₂ fold change", ylabel="−log₁₀ p")

    placed: list[tuple[float, float]] = []
    for row in tested.index[significant][:_LABELLED]:
        if all(abs(x[row] - a) > np.ptp(x) / 6 or abs(y[row] - b) > y.max() / 25 for a, b in placed):
            placed.append((x[row], y[row]))
            name = tested["symbol"].fillna(tested["id"])[row]
            axes.annotate(name, placed[-1], (4, 2), textcoords="offset points", size=8)
    figure.legend(loc="outside upper center", ncols=3, frameon=False, markerscale=2)
    figure.set_dpi(200)
    return figure
