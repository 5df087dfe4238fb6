"""The options that the evaluation protocols share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer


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
