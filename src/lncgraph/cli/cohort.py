"""Commands for a lab's own cohort."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from lncgraph import connect
from lncgraph.cli.common import ColumnOption, Format, FormatOption, HomeOption, assignments, show
from lncgraph.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

app = typer.Typer(no_args_is_help=True, help="Differential expression and survival in your own cohort.")
_SECOND = "Validation cohort"
_DROPPED_COLUMNS = ["cohort", "sample", "reason"]
_TOO_WIDE = [  # for a terminal, beside a validation
    *("coefficient", "patients", "events", "validated"),
    *(f"validation_{name}" for name in ("ci_low", "ci_high", "p_adjusted", "logrank_p", "coefficient")),
    *(f"validation_{name}" for name in ("patients", "events", "status")),
]
Scale = Literal["auto", "linear", "log"]
Expression = Annotated[Path, typer.Argument(help="Normalised expression, with samples in columns or rows.")]
ScaleOption = Annotated[Scale, typer.Option(help="Whether the values are linear or log2.")]
Html = Annotated[Path | None, typer.Option(help="Write a report to this file.")]
Dropped = Annotated[Path | None, typer.Option(help="Write every dropped sample and the reason to this file.")]


@app.command()
def differential(
    expression: Expression,
    samples: Annotated[
        Path | None, typer.Option(help="A sheet of samples and groups. Default: TCGA barcodes.")
    ] = None,
    case: Annotated[str | None, typer.Option(help="The group of interest.")] = None,
    control: Annotated[str | None, typer.Option(help="The group to compare it with.")] = None,
    paired: Annotated[bool, typer.Option("--paired", help="Compare each patient's two samples.")] = False,
    correction: Annotated[
        Literal["bh", "bonferroni"], typer.Option(case_sensitive=False, help="bh is Benjamini-Hochberg.")
    ] = "bh",
    scale: ScaleOption = "auto",
    column: ColumnOption = None,
    html: Html = None,
    dropped: Dropped = None,
    home: HomeOption = None,
    format: FormatOption = None,
) -> None:
    """Compare two groups by t-test. --column roles: gene, sample, group, patient."""
    with connect(home) as graph:
        table = graph.cohort_differential(
            expression,
            samples=samples,
            case=case,
            control=control,
            paired=paired,
            correction=correction,
            scale=scale,
            columns=assignments(column, "--column"),
            html=html,
        )
    _finish(table, format, dropped)


@app.command()
def survival(
    expression: Expression,
    followup: Annotated[
        Path | None, typer.Argument(help="Times and events, unless EXPRESSION has them.")
    ] = None,
    genes: Annotated[
        str | None, typer.Option(metavar="A,B|FILE", help="Names, a list or a ranking. Default: all lncRNAs.")
    ] = None,
    top: Annotated[
        int | None, typer.Option(min=0, help="How many genes; 0 for all. Of a ranking: 20.")
    ] = None,
    time: Annotated[
        str | None,
        typer.Option(metavar="COLUMN", help="Or DEAD,LIVING, if it is in two. Default: overall survival's."),
    ] = None,
    event: Annotated[str | None, typer.Option(metavar="COLUMN", help="Default: overall survival's.")] = None,
    event_value: Annotated[
        str | None, typer.Option(metavar="A,B", help="The codes that mean an event.")
    ] = None,
    samples: Annotated[
        Path | None, typer.Option(help="A sheet of samples, patients and sample types.")
    ] = None,
    scale: ScaleOption = "auto",
    column: ColumnOption = None,
    validate: Annotated[
        tuple[Path, Path] | None,
        typer.Option(metavar="EXPRESSION FOLLOWUP", help="Repeat the tests here.", rich_help_panel=_SECOND),
    ] = None,
    validate_time: Annotated[str | None, typer.Option(help="Its --time.", rich_help_panel=_SECOND)] = None,
    validate_event: Annotated[str | None, typer.Option(help="Its --event.", rich_help_panel=_SECOND)] = None,
    validate_event_value: Annotated[
        str | None, typer.Option(help="Its --event-value.", rich_help_panel=_SECOND)
    ] = None,
    validate_samples: Annotated[
        Path | None, typer.Option(help="Its --samples.", rich_help_panel=_SECOND)
    ] = None,
    validate_scale: Annotated[Scale, typer.Option(help="Its --scale.", rich_help_panel=_SECOND)] = "auto",
    plot: Annotated[
        Path | None, typer.Option(help="Draw Kaplan-Meier curves to a .png, .svg or .pdf.")
    ] = None,
    html: Html = None,
    dropped: Dropped = None,
    home: HomeOption = None,
    format: FormatOption = None,
) -> None:
    """Test lncRNAs by Cox regression and log-rank. --column roles: gene, sample, patient, type."""
    with connect(home) as graph:
        table = graph.cohort_survival(
            expression,
            followup,
            genes=genes,
            top=top,
            time=time,
            event=event,
            event_value=event_value,
            samples=samples,
            scale=scale,
            columns=assignments(column, "--column"),
            validate=validate,
            validate_time=validate_time,
            validate_event=validate_event,
            validate_event_value=validate_event_value,
            validate_samples=validate_samples,
            validate_scale=validate_scale,
            plot=plot,
            html=html,
        )
    _finish(table, format, dropped)


def _finish(table: "pd.DataFrame", format: Format | None, dropped: Path | None) -> None:
    import pandas as pd

    from lncgraph.report.text_tables import write_tsv

    if dropped:
        if dropped.is_file() and not _holds_dropped_samples(dropped):
            raise InputError(
                f"{dropped} holds something else, and was left as it is. Give --dropped a new name."
            )
        with dropped.open("w", encoding="utf-8", newline="") as file:
            write_tsv(pd.DataFrame(table.attrs["dropped"], columns=_DROPPED_COLUMNS), file)
    if "verdict" in table and (format is Format.table or (not format and sys.stdout.isatty())):
        table = table.drop(columns=_TOO_WIDE)
    show(table, format)


def _holds_dropped_samples(path: Path) -> bool:
    with path.open("rb") as file:
        return file.readline(100).decode("ascii", "replace").split() in ([], _DROPPED_COLUMNS)
