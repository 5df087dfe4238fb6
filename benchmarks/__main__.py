"""Run the benchmarks: python -m benchmarks [--home DIR] [--only NAME] [--manifest FILE | --size N]."""

from pathlib import Path
from typing import Annotated

import pandas as pd
import typer

import lncgraph
from benchmarks import forests, similarity, transfer
from benchmarks.build import build_times
from benchmarks.commands import command_times
from lncgraph.cli.common import Format, HomeOption, show

COMPARISONS = {
    "go": similarity.go_similarity,
    "distances": similarity.network_distances,
    "forests": forests.forests,
    "writing": transfer.writing,
    "pulling": transfer.pulling,
}
PARTS = [*COMPARISONS, "commands"]


def main(
    home: HomeOption = None,
    only: Annotated[list[str] | None, typer.Option(help=f"Some of: {', '.join(PARTS)}.")] = None,
    manifest: Annotated[Path | None, typer.Option(help="First time a build of this, into the home.")] = None,
    size: Annotated[int | None, typer.Option(help="The same, for a generated example.")] = None,
) -> None:
    """Time lncgraph and its peers on the same work. Fails if their answers differ."""
    chosen = only or PARTS
    if set(chosen) - set(PARTS):
        raise typer.BadParameter(f"choose from {', '.join(PARTS)}")
    if manifest or size:
        if home is None or home.exists():
            raise typer.BadParameter("a timed build needs --home to name a new folder")
        show(build_times(manifest, size, home), Format.table)
    with lncgraph.connect(home) as graph:
        with graph.reading() as view:
            results = [result for name in COMPARISONS if name in chosen for result in COMPARISONS[name](view)]
        if results:
            table = pd.DataFrame(results)
            table.insert(4, "ratio", table["peer_seconds"] / table["our_seconds"])
            show(table, Format.table)
        if "commands" in chosen:
            show(command_times(graph), Format.table)
    if not all(result.agree for result in results):
        raise typer.Exit(1)


try:
    typer.run(main)
except lncgraph.LncGraphError as error:
    raise SystemExit(f"Error: {error}") from None
