"""Commands about the graph's state and its server."""

from pathlib import Path
from typing import Annotated

import typer

from lncgraph import connect
from lncgraph.cli.common import FormatOption, HomeOption, show

app = typer.Typer()
_PANEL = "Look after the graph"


@app.command(rich_help_panel=_PANEL)
def status(
    details: Annotated[
        bool, typer.Option("--details", help="Add filter reasons, checksums, licences.")
    ] = False,
    runs: Annotated[bool, typer.Option("--runs", help="List what was derived and scored instead.")] = False,
    home: HomeOption = None,
    format: FormatOption = None,
) -> None:
    """Show each source's rows, and what is stale."""
    with connect(home) as graph:
        show(graph.runs() if runs else graph.status(details=details), format)


@app.command(rich_help_panel=_PANEL)
def connection(home: HomeOption = None, format: FormatOption = None) -> None:
    """Show the address, user and password, for other clients."""
    with connect(home) as graph:
        show(graph.connection(), format)


@app.command(rich_help_panel=_PANEL)
def stop(home: HomeOption = None, format: FormatOption = None) -> None:
    """Stop the local server, and the demo's."""
    with connect(home) as graph:
        show(graph.stop(), format)


@app.command(rich_help_panel=_PANEL)
def backup(file: Path, home: HomeOption = None, format: FormatOption = None) -> None:
    """Save the graph and its sources' rows to a new file."""
    with connect(home) as graph:
        show(graph.backup(file), format)


@app.command(rich_help_panel=_PANEL)
def restore(file: Path, home: HomeOption = None, format: FormatOption = None) -> None:
    """Make a backup this home's graph. A graph that it replaces is saved first."""
    with connect(home) as graph:
        show(graph.restore(file), format)
