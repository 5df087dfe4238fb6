"""Commands for analysts."""

import json
from typing import Annotated, Any

import typer

from lncgraph import connect
from lncgraph.cli.common import FormatOption, HomeOption, assignments, show

app = typer.Typer()


@app.command(rich_help_panel="Explore the graph")
def query(
    cypher: str,
    param: Annotated[
        list[str] | None, typer.Option(metavar="K=V", help="A parameter: JSON if it is that, else text.")
    ] = None,
    write: Annotated[bool, typer.Option("--write", help="Allow the query to change the graph.")] = False,
    home: HomeOption = None,
    format: FormatOption = None,
) -> None:
    """Run Cypher. Read-only unless --write."""
    parameters = {name: _value(text) for name, text in assignments(param, "--param").items()}
    with connect(home) as graph:
        show(graph.query(cypher, parameters, write=write), format)


def _value(text: str) -> Any:
    try:
        return json.loads(text, parse_constant=str)
    except ValueError:
        return text
