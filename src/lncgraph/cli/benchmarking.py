"""The commands for the time split and cross-validation."""

from pathlib import Path
from typing import Annotated

import typer

from lncgraph import connect
from lncgraph.cli.common import AtlasOption, ColumnOption, FormatOption, HomeOption, assignments
from lncgraph.cli.evaluate_options import (
    ByOption,
    MethodsOption,
    PairsArgument,
    PlotsOption,
    RandomSeedOption,
    show_measures,
)

app = typer.Typer()


@app.command()
def timesplit(
    cutoff: Annotated[
        int | None, typer.Option(metavar="PMID", help="Papers below it are known. Default: 29300000.")
    ] = None,
    folds: Annotated[
        int | None, typer.Option(help="Hide papers at random instead, in so many folds.")
    ] = None,
    method: MethodsOption = None,
    write_training: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save the known pairs, to train your own method on.")
    ] = None,
    write_diseases: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save the diseases that your method must score.")
    ] = None,
    scores: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Test your own table of disease, lncRNA and score.")
    ] = None,
    column: ColumnOption = None,
    atlas: AtlasOption = None,
    by: ByOption = None,
    plots: PlotsOption = None,
    random_seed: RandomSeedOption = 0,
    home: HomeOption = None,
    format: FormatOption = None,
) -> None:
    """Would the ranking have pointed to what was published next? The main measure."""
    with connect(home) as graph:
        table = graph.evaluate_timesplit(
            cutoff=cutoff,
            folds=folds,
            method=method,
            scores=scores,
            columns=assignments(column, "--column"),
            write_training=write_training,
            write_diseases=write_diseases,
            atlas=atlas,
            by=by,
            plots=plots,
            random_seed=random_seed,
        )
    show_measures(table, format)


@app.command()
def cv(
    file: PairsArgument,
    method: MethodsOption = None,
    folds: Annotated[int, typer.Option(help="How many folds.")] = 5,
    column: ColumnOption = None,
    atlas: AtlasOption = None,
    by: ByOption = None,
    plots: PlotsOption = None,
    random_seed: RandomSeedOption = 0,
    home: HomeOption = None,
    format: FormatOption = None,
) -> None:
    """Cross-validate over a file's pairs: the field's usual benchmark."""
    with connect(home) as graph:
        table = graph.evaluate_cv(
            file,
            method=method,
            folds=folds,
            columns=assignments(column, "--column"),
            atlas=atlas,
            by=by,
            plots=plots,
            random_seed=random_seed,
        )
    show_measures(table, format)
