"""The command that shows the evidence for one prediction."""

import shutil
import sys
from pathlib import Path
from typing import Annotated

import typer

from lncgraph import connect
from lncgraph.cli.common import (
    AtlasOption,
    DiseaseArgument,
    Format,
    FormatOption,
    HomeOption,
    LncrnaArgument,
    SeedOption,
    TuneOption,
    show,
)

app = typer.Typer()
_WIDEST = 110


@app.command(rich_help_panel="Find candidates")
def explain(
    lncrna: LncrnaArgument,
    disease: DiseaseArgument,
    top: Annotated[int, typer.Option(min=0, help="How many findings of each kind; 0 for all.")] = 3,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write a page to send to a collaborator.")
    ] = None,
    atlas: AtlasOption = None,
    tune: TuneOption = None,
    random_seed: SeedOption = None,
    home: HomeOption = None,
    format: FormatOption = None,
) -> None:
    """Show the evidence for a lncRNA in a disease."""
    from lncgraph.report.explanation_text import explanation_lines

    with connect(home) as graph:
        table = graph.explain(
            lncrna, disease, top=top, html=html, atlas=atlas, tune=tune, random_seed=random_seed
        )
    if format is not Format.table and (format or not sys.stdout.isatty()):
        show(table, format)
        return
    for line, is_heading in explanation_lines(table, min(shutil.get_terminal_size().columns, _WIDEST)):
        typer.secho(line, bold=is_heading or None)
    for note in table.attrs["notes"]:
        typer.echo(note, err=True)
