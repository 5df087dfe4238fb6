"""Commands that show the scores."""

from pathlib import Path
from typing import Annotated

import typer

from lncgraph import connect
from lncgraph.cli.common import (
    AtlasOption,
    ColumnOption,
    DiseaseArgument,
    FormatOption,
    HomeOption,
    LncrnaArgument,
    MethodOption,
    SeedOption,
    TuneOption,
    assignments,
    show,
)

app = typer.Typer()
_PANEL = "Find candidates"
IncludeKnown = Annotated[bool, typer.Option("--include-known", help="Rank the known pairs too.")]
Top = Annotated[int, typer.Option(min=0, help="How many rows; 0 for all.")]


@app.command(rich_help_panel=_PANEL)
def rank(
    disease: DiseaseArgument,
    method: MethodOption = None,
    top: Annotated[
        int | None, typer.Option(min=0, help="How many rows; 0 for all. Default: 20, or all candidates.")
    ] = None,
    include_known: IncludeKnown = False,
    unstudied: Annotated[
        bool, typer.Option("--unstudied", help="Only lncRNAs known for no disease.")
    ] = False,
    specific: Annotated[
        bool, typer.Option("--specific", help="Order by the part of the score particular to the disease.")
    ] = False,
    seeds: Annotated[
        str | None, typer.Option(metavar="A,B", help="Compare with these, not the known.")
    ] = None,
    candidates: Annotated[Path | None, typer.Option(help="Rank the lncRNAs of this list or table.")] = None,
    column: ColumnOption = None,
    max_padj: Annotated[
        float | None, typer.Option(help="Keep candidates up to this adjusted p-value.")
    ] = None,
    min_logfc: Annotated[
        float | None, typer.Option(help="Keep candidates from this |log fold change|.")
    ] = None,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write a page to send to a collaborator.")
    ] = None,
    atlas: AtlasOption = None,
    tune: TuneOption = None,
    random_seed: SeedOption = None,
    home: HomeOption = None,
    format: FormatOption = None,
) -> None:
    """Rank lncRNAs for a disease."""
    with connect(home) as graph:
        ranking = graph.rank(
            disease,
            method=method,
            top=top,
            include_known=include_known,
            unstudied=unstudied,
            specific=specific,
            seeds=seeds,
            candidates=candidates,
            columns=assignments(column, "--column"),
            max_padj=max_padj,
            min_logfc=min_logfc,
            atlas=atlas,
            tune=tune,
            random_seed=random_seed,
            html=html,
        )
    show(ranking, format)


@app.command(rich_help_panel=_PANEL)
def diseases(
    lncrna: LncrnaArgument,
    method: MethodOption = None,
    top: Top = 20,
    include_known: IncludeKnown = False,
    home: HomeOption = None,
    format: FormatOption = None,
) -> None:
    """Rank diseases for a lncRNA."""
    with connect(home) as graph:
        show(graph.diseases(lncrna, method=method, top=top, include_known=include_known), format)


@app.command(rich_help_panel=_PANEL)
def tissues(
    disease: DiseaseArgument,
    atlas: AtlasOption = None,
    top: Top = 0,
    tune: TuneOption = None,
    random_seed: SeedOption = None,
    home: HomeOption = None,
    format: FormatOption = None,
) -> None:
    """Show which tissues mattered to a disease's forests."""
    with connect(home) as graph:
        show(graph.tissues(disease, atlas=atlas, top=top, tune=tune, random_seed=random_seed), format)
