"""The commands for the papers' protocols."""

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
Atlases = Annotated[
    list[str] | None, typer.Option("--atlas", help="Only this atlas. Repeatable. Default: all.")
]
Tune = Annotated[bool, typer.Option("--tune", help="Run the DislncRF paper's grid search (slow).")]


@app.command()
def loocv(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="Pairs to use in place of the graph's.")
    ] = None,
    method: MethodsOption = None,
    similarity: Annotated[
        bool, typer.Option("--similarity", help="Test instead whether a disease's lncRNAs are alike.")
    ] = False,
    column: ColumnOption = None,
    atlas: AtlasOption = None,
    by: ByOption = None,
    plots: PlotsOption = None,
    random_seed: RandomSeedOption = 0,
    home: HomeOption = None,
    format: FormatOption = None,
) -> None:
    """Hide each known pair in turn and rank it among 99 decoys: DisLncPri's test."""
    with connect(home) as graph:
        table = graph.evaluate_loocv(
            file,
            method=method,
            similarity=similarity,
            columns=assignments(column, "--column"),
            atlas=atlas,
            by=by,
            plots=plots,
            random_seed=random_seed,
        )
    show_measures(table, format)


@app.command()
def gold(
    file: PairsArgument,
    method: MethodsOption = None,
    atlas: Atlases = None,
    all_diseases: Annotated[
        bool, typer.Option("--all-diseases", help="Also those without forests of their own.")
    ] = False,
    ranks: Annotated[
        bool, typer.Option("--ranks", help="List each pair's rank in the genome instead.")
    ] = False,
    column: ColumnOption = None,
    tune: Tune = False,
    by: ByOption = None,
    plots: PlotsOption = None,
    random_seed: RandomSeedOption = 0,
    home: HomeOption = None,
    format: FormatOption = None,
) -> None:
    """Tell a gold standard's pairs from random ones: DislncRF's Table 2."""
    with connect(home) as graph:
        table = graph.evaluate_gold(
            file,
            method=method,
            atlas=atlas,
            all_diseases=all_diseases,
            ranks=ranks,
            columns=assignments(column, "--column"),
            tune=tune,
            by=by,
            plots=plots,
            random_seed=random_seed,
        )
    show_measures(table, format)


@app.command()
def coding(
    method: Annotated[
        list[str] | None, typer.Option(metavar="A,B", help="dislncrf, CNC, KNN or all. Repeatable.")
    ] = None,
    atlas: Atlases = None,
    sample: Annotated[int, typer.Option(min=0, help="How many diseases, drawn at random; 0 for all.")] = 30,
    leaky: Annotated[
        bool, typer.Option("--leaky", help="Add the authors' split, which trains on test genes.")
    ] = False,
    tune: Tune = False,
    by: ByOption = None,
    plots: PlotsOption = None,
    random_seed: RandomSeedOption = 0,
    home: HomeOption = None,
    format: FormatOption = None,
) -> None:
    """Classify held-out protein-coding disease genes: DislncRF's Table 1."""
    with connect(home) as graph:
        table = graph.evaluate_coding(
            method=method,
            atlas=atlas,
            sample=sample,
            leaky=leaky,
            tune=tune,
            by=by,
            plots=plots,
            random_seed=random_seed,
        )
    show_measures(table, format)


@app.command()
def tissues(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="Diseases, their tissues, and perhaps scores.")
    ],
    atlas: Atlases = None,
    column: ColumnOption = None,
    tune: Tune = False,
    by: ByOption = None,
    plots: PlotsOption = None,
    random_seed: RandomSeedOption = 0,
    home: HomeOption = None,
    format: FormatOption = None,
) -> None:
    """Compare the forests' tissue importances with known disease-tissue links."""
    with connect(home) as graph:
        table = graph.evaluate_tissues(
            file,
            atlas=atlas,
            columns=assignments(column, "--column"),
            tune=tune,
            by=by,
            plots=plots,
            random_seed=random_seed,
        )
    show_measures(table, format)
