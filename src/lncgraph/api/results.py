"""The API's results are plain DataFrames. What else the user should know is in `attrs["notes"]`."""

from collections.abc import Iterable

import pandas as pd

from lncgraph.errors import InputError


def with_notes(table: pd.DataFrame, notes: Iterable[str]) -> pd.DataFrame:
    table.attrs["notes"] = [*table.attrs.get("notes", []), *notes]
    return table


def first_rows(table: pd.DataFrame, top: int) -> pd.DataFrame:
    """Return the first `top` rows, or all for 0."""
    if top < 0:
        raise InputError(f"--top is {top}. Give a number of rows, or 0 for all.")
    return table.iloc[: top or None].reset_index(drop=True)
