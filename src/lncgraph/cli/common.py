"""The options that commands share, and how results are printed."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TextIO

import typer

from lncgraph.errors import InputError

if TYPE_CHECKING:
    import pandas as pd


class Format(StrEnum):
    table = "table"
    tsv = "tsv"
    json = "json"


HomeOption = Annotated[
    Path | None,
    typer.Option("--home", help="The graph's folder. Default: LNCGRAPH_HOME, else your data folder."),
]
FormatOption = Annotated[
    Format | None,
    typer.Option("--format", case_sensitive=False, help="Default: table on a terminal, tsv when piped."),
]
MethodOption = Annotated[
    str | None, typer.Option("--method", help="integrated (the default), dislncrf, dislncpri or fusion.")
]
AtlasOption = Annotated[str | None, typer.Option("--atlas", help="The expression source for the forests.")]
TuneOption = Annotated[
    bool | None, typer.Option("--tune/--no-tune", help="Run the DislncRF paper's grid search (slow).")
]
SeedOption = Annotated[int | None, typer.Option("--random-seed", min=0, help="Sets what is random.")]
ColumnOption = Annotated[
    list[str] | None,
    typer.Option("--column", metavar="ROLE=NAME", help="Which column has a role. Repeatable."),
]
DiseaseArgument = Annotated[str, typer.Argument(help="A DOID, name or synonym.")]
LncrnaArgument = Annotated[str, typer.Argument(help="An id, symbol or alias.")]


def assignments(given: list[str] | None, option: str) -> dict[str, str]:
    """Return the values of a repeatable `--option key=value`."""
    for text in given or ():
        if "=" not in text.lstrip("="):
            raise InputError(f'{option} takes KEY=VALUE, and was given "{text}".')
    return {key.strip(): value for key, _, value in (text.partition("=") for text in given or ())}


def show(table: "pd.DataFrame", format: Format | None) -> None:
    """Print a result to standard output, and then its notes to standard error."""
    from lncgraph.report.text_tables import write_json, write_tsv

    format = format or (Format.table if sys.stdout.isatty() else Format.tsv)
    if format is Format.json:
        write_json(table, sys.stdout)
    elif len(table.columns):
        (write_tsv if format is Format.tsv else _write_aligned)(table, sys.stdout)
    sys.stdout.flush()
    for note in table.attrs.get("notes", ()):
        typer.echo(note, err=True)


def _write_aligned(table: "pd.DataFrame", stream: TextIO) -> None:
    """Print whole cells in aligned columns: a cut id or number would mislead."""
    from lncgraph.report.text_tables import cell_text

    columns = []
    for name, column in table.items():
        if column.dtype.kind == "f":
            cells = [
                "" if absent else _number(value) for value, absent in zip(column, column.isna(), strict=True)
            ]
        else:
            cells = ["".join(c if c.isprintable() else " " for c in cell_text(value)) for value in column]
        width = max(map(len, [str(name), *cells]))
        align = str.rjust if column.dtype.kind in "iuf" else str.ljust
        columns.append([align(cell, width) for cell in (str(name), "-" * width, *cells)])
    stream.writelines("  ".join(row).rstrip() + "\n" for row in zip(*columns, strict=True))


def _number(value: float) -> str:
    if abs(value) >= 1000 and abs(value) < 1e15:
        return f"{value:.0f}"
    return f"{value:.3f}" if value == 0 or 0.01 <= abs(value) < 1000 else f"{value:.2e}"
