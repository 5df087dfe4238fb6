"""Commands for analysts."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from lncgraph import connect
from lncgraph.cli.common import Format, FormatOption, HomeOption, assignments, show
from lncgraph.cypher.catalogue import is_query_name
from lncgraph.errors import InputError

app = typer.Typer()
_PANEL = "Explore the graph"


@app.command(rich_help_panel=_PANEL)
def query(
    cypher: Annotated[
        str | None, typer.Argument(metavar="[CYPHER_OR_NAME]", help="Without it, the library is listed.")
    ] = None,
    param: Annotated[
        list[str] | None,
        typer.Option(metavar="K=V", help="A parameter. Repeatable. For your own Cypher, JSON if it is that."),
    ] = None,
    show_text: Annotated[bool, typer.Option("--show", help="Print a library query's Cypher.")] = False,
    write: Annotated[bool, typer.Option("--write", help="Allow the query to change the graph.")] = False,
    home: HomeOption = None,
    format: FormatOption = None,
) -> None:
    """Run Cypher or a library query, or list the library. Read-only unless --write."""
    parameters: dict[str, Any] = assignments(param, "--param")
    if cypher and not is_query_name(cypher):
        parameters = {name: _value(text) for name, text in parameters.items()}
    with connect(home) as graph:
        if not show_text:
            show(graph.query(cypher, parameters, write=write), format)
        elif cypher:
            typer.echo(graph.query_text(cypher), nl=False)
        else:
            raise InputError('--show needs a query\'s name. "lncgraph query" lists them.')


@app.command(rich_help_panel=_PANEL)
def browse(
    name: Annotated[str | None, typer.Argument(help="A disease or lncRNA to draw.")] = None,
    open: Annotated[bool, typer.Option("--open/--no-open", help="Start a web browser.")] = True,
    home: HomeOption = None,
    format: Annotated[Format | None, typer.Option(case_sensitive=False, help="Default: a line each.")] = None,
) -> None:
    """Open the graph in Neo4j Browser."""
    with connect(home) as graph:
        login = graph.browse(name, open=open)
    if format:
        show(login, format)
        return
    # The url can be very long, so it comes first and the login stays in sight.
    for field, value in login[["url", "user", "password"]].iloc[0].dropna().items():
        typer.echo(f"{field}: {value}")
    typer.echo("\n".join(login.attrs["notes"]), err=True)


@app.command(rich_help_panel=_PANEL)
def export(
    path: Annotated[Path, typer.Argument(help="A new .graphml file, or a folder for TSV files.")],
    around: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only a disease's or lncRNA's neighbourhood.")
    ] = None,
    top: Annotated[
        int, typer.Option(help="With --around: the strongest nodes of each relation to keep; 0 for all.")
    ] = 0,
    home: HomeOption = None,
    format: FormatOption = None,
) -> None:
    """Write the graph as TSV files, or as GraphML for Cytoscape."""
    with connect(home) as graph:
        show(graph.export(path, around=around, top=top), format)


def _value(text: str) -> Any:
    try:
        return json.loads(text, parse_constant=str)
    except ValueError:
        return text
