"""Commands that put data and results into the graph."""

from pathlib import Path
from typing import Annotated

import typer

from lncgraph import connect
from lncgraph.cli.common import (
    AtlasOption,
    ColumnOption,
    FormatOption,
    HomeOption,
    MethodOption,
    SeedOption,
    TuneOption,
    assignments,
    show,
)
from lncgraph.loaders.kinds import KINDS

app = typer.Typer()
_PANEL = "Build the graph"
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Train the forests on this Dask cluster.")
]


@app.command(rich_help_panel=_PANEL)
def demo(
    size: Annotated[int, typer.Option(help="The number of lncRNAs.")] = 300,
    random_seed: SeedOption = 0,
    home: HomeOption = None,
    format: FormatOption = None,
) -> None:
    """Build a small invented example, and show a ranking and what to try next."""
    with connect(home) as graph:
        show(graph.demo(size=size, random_seed=random_seed or 0), format)


@app.command(rich_help_panel=_PANEL)
def build(
    manifest: Annotated[Path | None, typer.Argument(help="Default: the current public releases.")] = None,
    print_manifest: Annotated[
        bool, typer.Option("--print-manifest", help="Print that default, to edit.")
    ] = False,
    refresh: Annotated[bool, typer.Option("--refresh", help="Download the files again.")] = False,
    prune: Annotated[bool, typer.Option("--prune", help="Unload sources that the manifest lacks.")] = False,
    atlas: AtlasOption = None,
    tune: TuneOption = None,
    random_seed: SeedOption = None,
    scheduler: Scheduler = None,
    home: HomeOption = None,
    format: FormatOption = None,
) -> None:
    """Load a manifest's sources, derive, score and write back. Skips what is unchanged."""
    from lncgraph.api.building import Building, IncompleteBuildError

    if print_manifest:
        typer.echo(Building.default_manifest(), nl=False)
        return
    with connect(home) as graph:
        try:
            report = graph.build(
                manifest,
                refresh=refresh,
                prune=prune,
                atlas=atlas,
                tune=tune,
                random_seed=random_seed,
                scheduler=scheduler,
            )
        except IncompleteBuildError as error:
            show(error.report, format)
            raise
    show(report, format)


@app.command(rich_help_panel=_PANEL)
def load(
    kind: Annotated[str, typer.Argument(help=", ".join(KINDS))],
    file: Path,
    name: Annotated[str | None, typer.Option(help="The source's name. Default: the file's.")] = None,
    column: ColumnOption = None,
    mapping: Annotated[Path | None, typer.Option(help="Your own matches: two columns, name and id.")] = None,
    samples: Annotated[Path | None, typer.Option(help="A sheet that gives each sample's tissue.")] = None,
    sheet: Annotated[str | None, typer.Option(help="The sheet of a workbook.")] = None,
    member: Annotated[str | None, typer.Option(help="The file to read in a zip archive.")] = None,
    encoding: Annotated[str | None, typer.Option(help="The text's encoding. Default: UTF-8.")] = None,
    strong: Annotated[bool, typer.Option("--strong", help="Keep only miRTarBase's strong evidence.")] = False,
    min_score: Annotated[float | None, typer.Option(help="Drop rows with a lower score.")] = None,
    max_energy: Annotated[float | None, typer.Option(help="Drop miRanda sites with a higher energy.")] = None,
    home: HomeOption = None,
    format: FormatOption = None,
) -> None:
    """Load one source, replacing any of that name."""
    with connect(home) as graph:
        counts = graph.load(
            kind,
            file,
            name=name,
            columns=assignments(column, "--column"),
            mapping=mapping,
            samples=samples,
            sheet=sheet,
            member=member,
            encoding=encoding,
            strong=strong or None,
            min_score=min_score,
            max_energy=max_energy,
        )
    show(counts, format)


@app.command(rich_help_panel=_PANEL)
def unload(name: str, home: HomeOption = None, format: FormatOption = None) -> None:
    """Remove one source and its facts."""
    with connect(home) as graph:
        show(graph.unload(name), format)


@app.command(rich_help_panel=_PANEL)
def unmatched(
    name: Annotated[str | None, typer.Argument(help="A source. Default: all.")] = None,
    home: HomeOption = None,
    format: FormatOption = None,
) -> None:
    """List the rows that did not match, with reasons and row numbers."""
    with connect(home) as graph:
        show(graph.unmatched(name), format)


@app.command(rich_help_panel=_PANEL)
def derive(
    max_q: Annotated[float, typer.Option(help="An edge needs a lower adjusted p-value.")] = 0.01,
    min_shared: Annotated[int, typer.Option(help="An edge needs this many shared miRNAs.")] = 1,
    covered_mirnas: Annotated[
        bool, typer.Option("--covered-mirnas", help="Count only miRNAs that both sides cover (stricter).")
    ] = False,
    home: HomeOption = None,
    format: FormatOption = None,
) -> None:
    """Derive the ceRNA edges."""
    with connect(home) as graph:
        show(graph.derive(max_q=max_q, min_shared=min_shared, covered_mirnas=covered_mirnas), format)


@app.command(rich_help_panel=_PANEL)
def score(
    method: MethodOption = None,
    disease: Annotated[str | None, typer.Option(help="Score only this disease.")] = None,
    atlas: AtlasOption = None,
    tune: TuneOption = False,
    random_seed: SeedOption = 0,
    scheduler: Scheduler = None,
    home: HomeOption = None,
    format: FormatOption = None,
) -> None:
    """Score by every method, or by one, and write the predictions back."""
    with connect(home) as graph:
        covered = graph.score(
            method=method,
            disease=disease,
            atlas=atlas,
            tune=bool(tune),
            random_seed=random_seed or 0,
            scheduler=scheduler,
        )
    show(covered, format)
