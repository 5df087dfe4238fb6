"""Files of millions of lines, written from a template and columns without a Python loop over rows."""

from pathlib import Path
from string import Formatter

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

_ROWS_AT_ONCE = 200_000


def fill(template: str, rows: pd.DataFrame) -> list[str]:
    """Return the template once per row, with each `{column}` filled in."""
    table = pa.Table.from_pandas(rows, preserve_index=False)
    parts = []
    for literal, column, _, _ in Formatter().parse(template):
        parts.append(literal)
        if column:
            parts.append(table[column].cast(pa.string()))
    return pc.binary_join_element_wise(*parts, "").to_pylist()


def write(path: Path, header: str, template: str, *sides: pd.DataFrame) -> None:
    """Write the header, then one filled template for each row of the tables set side by side."""
    rows = pd.concat([side.reset_index(drop=True) for side in sides], axis=1)
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.write(header)
        for start in range(0, len(rows), _ROWS_AT_ONCE):
            file.write("".join(fill(template, rows.iloc[start : start + _ROWS_AT_ONCE])))


def numbered(prefix: str, numbers: np.ndarray, width: int = 0) -> pd.Series:
    return prefix + pd.Series(numbers).astype("str").str.zfill(width)
