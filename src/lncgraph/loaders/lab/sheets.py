"""A user's table, and finding its columns by name."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TypeAlias

import pandas as pd

from lncgraph.errors import InputError
from lncgraph.loaders.headers import MISSING, is_number, key
from lncgraph.loaders.lab.geo import series_samples
from lncgraph.loaders.tables import numbers, read_table

Tabular: TypeAlias = Path | str | pd.DataFrame
ROW_NAMES = "row_name"
_SAMPLED_ROWS = 20
_TOTALS = r"(?:grand)?totals?|sum|mean|average"
_NO_VALUE = re.compile(r"'?-+|[.?]|n\.?d\.?|none|unknown|not (reported|available|applicable)|\[.*\]", re.I)
_GDC_TABLES = r"cases|demographic|diagnoses|follow_ups|samples"
_TRIMMINGS = re.compile(rf"^(?:{_GDC_TABLES})\.|\.(?:{_GDC_TABLES})$|[:._]ch1$|[(\[][^(\[]*[=:].*[)\]]$")


def topic(header: str) -> str:
    """Return a header's key, less the GDC's table name, GEO's channel and a legend such as (1=dead)."""
    return key(_TRIMMINGS.sub("", header))


@dataclass(frozen=True)
class Sheet:
    """Cells as text, indexed by line. `headers` maps each column's unique name to the header as written."""

    cells: pd.DataFrame
    headers: dict[str, str]
    source: str  # what messages call it

    def __str__(self) -> str:
        return self.source

    @property
    def headless(self) -> bool:
        return list(self.headers) == [str(i + 1) for i in range(len(self.headers))]

    def named(self, pattern: str) -> list[str]:
        """Return the columns whose `topic` is this pattern."""
        return [column for column, header in self.headers.items() if re.fullmatch(pattern, topic(header))]

    def find(self, name: str) -> str | None:
        close = [column for column in self.headers if key(name) in (key(column), topic(column))]
        return name if name in self.headers else close[0] if len(close) == 1 else None

    def column(self, name: str) -> str:
        """Return the column that a user named."""
        if (column := self.find(name)) is None:
            raise InputError(f'{self} has no column "{name}". Found: {listed(self.headers, 20)}.')
        return column

    def filled(self, column: str) -> pd.Series:
        """Return a column's cells, less those that are empty or say so."""
        cells = self.cells[column].dropna()
        return cells[~cells.str.fullmatch(_NO_VALUE)]

    @cached_property
    def numeric(self) -> set[str]:
        """The columns that are mostly numbers. A stray word in one is an error to report when it is read."""
        rows = self.cells.iloc[:: 1 + len(self.cells) // _SAMPLED_ROWS].to_numpy(object, na_value="-")
        found = set()
        for column, cells in zip(self.headers, rows.T, strict=True):
            filled = [cell for cell in cells if not _NO_VALUE.fullmatch(cell)]
            filled = filled or self.filled(column).iloc[:_SAMPLED_ROWS].tolist()
            if 2 * sum(map(is_number, filled)) > len(filled):
                found.add(column)
        return found

    def typed(self, as_text: Collection[str]) -> pd.DataFrame:
        """Return the cells, with numbers for each column that holds nothing else."""
        table = self.cells.copy()
        numeric = [column for column in table if column not in as_text and column in self.numeric]
        try:
            parts = [self.numbers(numeric)]  # together they show the decimal mark
        except InputError:
            parts = []
            for column in numeric:
                with suppress(InputError):
                    parts.append(self.numbers([column]))
        for part in parts:
            for column, values in part.items():
                whole = table[column].dropna().str.fullmatch(r"-?\d{1,15}").all()
                table[column] = values.astype("Int64") if whole else values
        return table

    def turned(self, column: str) -> "Sheet":
        """Return the sheet on its side, with this column as its header."""
        others = [other for other in self.headers if other != column]
        cells = pd.DataFrame(self.cells[others].to_numpy(object).T, columns=self.cells[column].fillna(""))
        return _from_frame(cells.set_axis([self.headers[other] for other in others]), self.source)

    def numbers(self, columns: list[str]) -> pd.DataFrame:
        return numbers(self.cells[columns], self)


def read_sheet(table: Tabular, what: str, header: bool | None = None) -> Sheet:
    """Read a file, or take a DataFrame as if it had been saved; an unnamed index of integers is left out."""
    if not isinstance(table, pd.DataFrame):
        cells = read_table(Path(table), header=header)
        has_totals = len(cells) > 1 and re.fullmatch(_TOTALS, key(str(cells.iloc[-1, 0])))
        return _from_text(cells.iloc[:-1] if has_totals else cells, str(table))
    if table.empty:
        raise InputError(f"The {what} is empty.")
    return _from_frame(table, f"The {what}")


def read_series(table: Tabular) -> Sheet | None:
    """Return the samples that a GEO series matrix describes, if the table is one."""
    samples = None if isinstance(table, pd.DataFrame) else series_samples(Path(table))
    return None if samples is None else _from_text(samples.astype("str").replace(MISSING, None), str(table))


def _from_frame(table: pd.DataFrame, source: str) -> Sheet:
    if table.index.name or not pd.api.types.is_integer_dtype(table.index):
        table = table.reset_index(names=[name or "" for name in table.index.names], allow_duplicates=True)
    return _from_text(table.astype("str").set_axis(pd.RangeIndex(1, len(table) + 1)), source)


def _from_text(cells: pd.DataFrame, source: str) -> Sheet:
    seen: Counter[str] = Counter()
    headers = {}
    for written in map(str, cells.columns):
        name = written or ROW_NAMES
        seen[name] += 1
        headers[name if seen[name] == 1 else f"{name} ({seen[name]})"] = written
    return Sheet(cells.set_axis(list(headers), axis=1), headers, source)


def check_roles(columns: Mapping[str, str] | None, roles: tuple[str, ...]) -> dict[str, str]:
    if unknown := [role for role in columns or {} if role not in roles]:
        raise InputError(f'--column has no role "{unknown[0]}" here. The roles are {listed(roles)}.')
    return dict(columns or {})


def listed(values: Iterable[object], shown: int = 8) -> str:
    texts = [str(value)[:60] for value in values]
    more = f" and {len(texts) - shown:,} more" if len(texts) > shown else ""
    return ", ".join(texts[:shown]) + more


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
