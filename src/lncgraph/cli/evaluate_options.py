"""The options that the evaluation protocols share, and how their measures are printed."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lncgraph.cli.common import Format, show

if TYPE_CHECKING:
    import pandas as pd


class Breakdown(StrEnum):
    disease = "disease"
    group = "group"


MethodsOption = Annotated[
    list[str] | None,
    typer.Option(
        "--method",
        metavar="A,B",
        help="integrated, dislncrf, dislncpri, fusion, CNC, KNN, ExpSim, GaussSim, FunSim, HyperTest or all. "
        "Repeatable. The baselines are always shown.",
    ),
]
ByOption = Annotated[
    Breakdown | None,
    typer.Option("--by", case_sensitive=False, help="Rows for each disease, or for cancers and the others."),
]
PlotsOption = Annotated[
    Path | None, typer.Option("--plots", metavar="DIR", help="Draw plots into this folder.")
]
RandomSeedOption = Annotated[
    int, typer.Option("--random-seed", min=0, help="Sets the draws, the intervals and the forests.")
]
PairsArgument = Annotated[
    Path, typer.Argument(metavar="FILE", help="lncRNAs and their diseases: a table of pairs or a 0/1 matrix.")
]


def show_measures(table: "pd.DataFrame", format: Format | None) -> None:
    """Like `show`, but for people a measure and its interval share a cell, which halves the width."""
    from lncgraph.analytics.evaluation.metrics import measures_of

    if format is Format.table or (format is None and sys.stdout.isatty()):
        table = table.copy()
        for name in measures_of(table):
            value, low, high = table[name], table.pop(f"{name}_low"), table.pop(f"{name}_high")
            bounds = low.map(" ({:.2f}, ".format) + high.map("{:.2f})".format)
            table[name] = (value.map("{:.3f}".format) + bounds.where(low.notna(), "")).where(
                value.notna(), ""
            )
    show(table, format)
