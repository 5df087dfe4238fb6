"""DataFrames as sortable tables, for the macro `sortable`."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd
from markupsafe import Markup, escape

from lncgraph.report.links import link
from lncgraph.report.text_tables import cell_text
from lncgraph.report.wording import number

ROWS_AT_A_TIME = 100  # a longer table gets a filter, and a button that shows more


@dataclass(frozen=True)
class Column:
    heading: str
    hint: str  # shown when the pointer rests on the heading
    numeric: bool


@dataclass(frozen=True)
class HtmlTable:
    columns: list[Column]
    rows: list[Markup]  # each row's cells, escaped
    at_a_time: int = ROWS_AT_A_TIME


def html_table(
    table: pd.DataFrame,
    headings: Mapping[str, str] | None = None,
    *,
    hints: Mapping[str, str] | None = None,
    links: Collection[str] = ("id",),
) -> HtmlTable:
    """Return every column of a table, under its entry in `headings` or else its own name.

    The columns named in `links` hold Ensembl ids, DOIDs or PubMed ids, singly or in lists.
    Numbers are shown rounded and sorted as they are. Empty cells sort last.
    """
    columns, cells = [], []
    for label, values in table.items():
        name, numeric = str(label), values.dtype.kind in "iuf"
        columns.append(Column((headings or {}).get(name, name), (hints or {}).get(name, ""), numeric))
        if name in links:
            cells.append([f"<td>{_linked(value)}" for value in values])
        elif values.dtype.kind == "f":
            cells.append(_rounded(values))
        elif values.dtype.kind == "b":
            cells.append(["<td>" if pd.isna(value) else "<td>yes" if value else "<td>no" for value in values])
        else:
            cells.append([f"<td>{escape(cell_text(value))}" for value in values])
    return HtmlTable(columns, [Markup("".join(row)) for row in zip(*cells, strict=True)])


def _rounded(values: pd.Series) -> list[str]:
    """Each cell carries its place in the column's order, which rounding would blur."""
    places = values.rank(method="dense")
    return [
        "<td>" if pd.isna(value) else f"<td data-k={place:.0f}>{number(value)}"
        for value, place in zip(values, places, strict=True)
    ]


def _linked(value: Any) -> str:
    texts = [cell_text(item) for item in (value if isinstance(value, list | tuple) else [value])]
    return ", ".join(
        f'<a href="{address}">{text}</a>' if (address := link(text)) else escape(text) for text in texts
    )
