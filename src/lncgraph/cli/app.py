"""The commands, gathered under `lncgraph`."""

import os
from typing import Annotated

import typer

from lncgraph.cli import benchmarking, building, cohort, evaluate, explain, querying, ranking, serving
from lncgraph.cli.common import HomeOption

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
for module in (building, ranking, explain, querying, serving):
    app.add_typer(module.app)
protocols = typer.Typer(
    no_args_is_help=True, help="Measure how good the rankings are, beside trivial baselines."
)
protocols.add_typer(benchmarking.app)
protocols.add_typer(evaluate.app)
app.add_typer(protocols, name="evaluate", rich_help_panel="Check the candidates")
app.add_typer(cohort.app, name="cohort", rich_help_panel="Check the candidates")


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"lncgraph {version('lncgraph')}")
        raise typer.Exit


@app.callback()
def root(
    home: HomeOption = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Which long non-coding RNAs to study for a disease, and why. Start with "lncgraph demo"."""
    if home:
        os.environ["LNCGRAPH_HOME"] = str(home)
