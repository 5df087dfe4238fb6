"""Tables as TSV and JSON."""

import json
import re
from typing import Any, TextIO

import numpy as np
import pandas as pd

# What a spreadsheet would take for a formula. A lone sign and a signed number are not.
_FORMULA = re.compile(r"\s*(?:[=@]|[+-](?!\s*$|(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?\s*$))")


def cell_text(value: Any) -> str:
    """Return a cell as one piece of text. A list of plain values is joined with "|"."""
    if isinstance(value, list | tuple | np.ndarray) and not any(isinstance(v, list | dict) for v in value):
        return "|".join(map(cell_text, value))
    if isinstance(value, list | tuple | dict):
        return json.dumps(_json_value(value), ensure_ascii=False)
    return "" if pd.isna(value) else str(_json_value(value))


def spreadsheet_text(value: Any) -> str:
    """Return a cell that stays text in a spreadsheet: a would-be formula gets a leading apostrophe."""
    text = cell_text(value).replace("\r", " ")  # the csv module would leave it unquoted
    return f"'{text}" if _FORMULA.match(text) else text


def write_tsv(table: pd.DataFrame, stream: TextIO, *, header: bool = True) -> None:
    safe = table.apply(lambda column: column if column.dtype.kind in "biuf" else column.map(spreadsheet_text))
    names = [spreadsheet_text(name) for name in table.columns]
    safe.to_csv(stream, sep="\t", index=False, header=names if header else False, lineterminator="\n")


def write_json(table: pd.DataFrame, stream: TextIO) -> None:
    """Write a list of row objects. A missing or infinite number is null."""
    columns = [[_json_value(value) for value in column.array] for _, column in table.items()]
    rows = [dict(zip(map(str, table.columns), row, strict=True)) for row in zip(*columns, strict=True)]
    stream.write(json.dumps(rows) + "\n")


def _json_value(value: Any) -> Any:
    match value:
        case str() | bool() | int() | None:
            return value
        case float() | np.floating():
            return float(str(value)) if np.isfinite(value) else None  # str keeps a float32's short form
        case np.generic():
            return value.item()
        case list() | tuple() | np.ndarray():
            return [_json_value(item) for item in value]
        case dict():
            return {str(key): _json_value(item) for key, item in value.items()}
        case bytes():
            return value.hex()
    return None if value is pd.NA else str(value)
