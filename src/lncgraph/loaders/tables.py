"""The one table reader: text or a workbook, however it was saved, streamed as columns of text."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from lncgraph.errors import InputError
from lncgraph.loaders import limits
from lncgraph.loaders.cells import Rows, find_separator, from_sheet, split_text
from lncgraph.loaders.files import File
from lncgraph.loaders.headers import MISSING, Header, Row, find_header
from lncgraph.loaders.numerals import numbers
from lncgraph.loaders.workbooks import sheet_rows

__all__ = ["Table", "numbers", "read_table"]

_HEAD_ROWS, _HEAD_CELLS, _HEAD_COMMENTS = 100, 100_000, 200
_TEXT = pd.StringDtype(na_value=np.nan)


class Table:
    """A file seen as rows of cells. `head` holds its first rows, comments included, to recognise it by."""

    def __init__(self, file: File, separator: str | None = None) -> None:
        self.file = file
        self._sheet = from_sheet(sheet_rows(file)) if file.is_workbook() else None
        if file.sheet is not None and not self._sheet:
            raise InputError(f'{file} is no workbook, so it has no sheet "{file.sheet}".')
        self.separator = None if self._sheet else separator or find_separator(file.start())
        self.head = self._read_head()
        self.data = [row for row in self.head if not row.comment]
        if not self.data:
            raise InputError(f"{file} is empty: it has no rows of data.")

    def __str__(self) -> str:
        return str(self.file)

    def _read_head(self) -> list[Row]:
        head: list[Row] = []
        data = cells = 0
        for rows in self.rows():
            comments = np.flatnonzero(rows.comment)[: max(0, _HEAD_COMMENTS - len(head) + data)]
            for i in np.union1d(comments, np.flatnonzero(~rows.blank & ~rows.comment)[:_HEAD_ROWS]):
                row = Row(int(rows.lines[i]), rows.row(i), bool(rows.comment[i]))
                if row.width:
                    head.append(row)
                    data += not row.comment
                    cells += len(row.cells)
                if data >= _HEAD_ROWS or (data >= 6 and cells >= _HEAD_CELLS):
                    return head
        return head

    def rows(self) -> Iterator[Rows]:
        if self._sheet:
            yield self._sheet
        else:
            with closing(self.file.blocks()) as blocks:
                yield from split_text(blocks, str(self.separator), self)

    def body(self, header: Header, overlong: bool = False) -> Iterator[tuple[Rows, np.ndarray]]:
        """Yield each block with the positions of its rows of data, having checked their shape.

        Unless `overlong`, a row may not run past the header: a separator within a cell would shift the rest.
        """
        count, narrowest = 0, len(header.names)
        for rows in self.rows():
            kept = np.flatnonzero(~rows.blank & ~rows.comment & (rows.lines > header.line))
            if header.named:
                kept = _without_repeats(rows, kept, header.names)
            if not len(kept):
                continue
            count += len(kept)
            limits.check(self, count, limits.ROWS, "rows", "Keep only those you need.")
            widths = rows.widths[kept]
            narrowest = widths[:-1].min(initial=narrowest)
            if rows.unfinished and kept[-1] == len(rows.lines) - 1 and widths[-1] < narrowest:
                raise InputError(
                    f"{self} is truncated: its last row, line {rows.lines[-1]}, stops after "
                    f"{widths[-1]} of {narrowest} cells. Get the file again."
                )
            narrowest = min(narrowest, widths[-1])
            if header.named and not overlong:
                self._refuse_overlong(rows, kept, len(header.names))
            yield rows, kept
        if not count:
            raise InputError(f"{self} is empty: it has a header but no rows of data.")

    def _refuse_overlong(self, rows: Rows, kept: np.ndarray, width: int) -> None:
        longer = kept[rows.widths[kept] > width]
        if len(longer):
            before = np.concatenate([[0], np.cumsum(rows.filled())])
            for row in longer[before[rows.offsets[longer + 1]] > before[rows.offsets[longer] + width]][:1]:
                raise InputError(
                    f"{self}, line {rows.lines[row]}: {rows.widths[row]} cells under a header of {width}. "
                    "Name every column, and put quotes round cells that hold the separator."
                )

    def frames(
        self, header: Header, columns: dict[str, int], overlong: bool = False, spread: str | None = None
    ) -> Iterator[pd.DataFrame]:
        """Stream the given columns (name -> position) as text, indexed by line number.

        Every filled cell after the column `spread` repeats its row, in that column's place.
        """
        for rows, kept in self.body(header, overlong):
            positions = np.array(list(columns.values()), np.int64)
            if spread:
                kept, positions = _spread(rows, kept, positions, list(columns).index(spread))
            cells = without_missing(rows.take(kept, positions), "-")
            yield _frame([(cells, len(kept))], rows.lines[kept], list(columns))


def _spread(rows: Rows, kept: np.ndarray, positions: np.ndarray, which: int) -> tuple[np.ndarray, np.ndarray]:
    repeats = np.maximum(rows.widths[kept] - positions[which], 1)
    kept = np.repeat(kept, repeats)
    further = np.arange(len(kept)) - np.repeat(np.cumsum(repeats) - repeats, repeats)
    each = np.repeat(positions[:, None], len(kept), axis=1)
    each[which] += further
    wanted = (further == 0) | rows.filled()[np.where(further, rows.offsets[kept] + each[which], 0)]
    return kept[wanted], each[:, wanted]


def _without_repeats(rows: Rows, kept: np.ndarray, names: list[str]) -> np.ndarray:
    """Drop the header where it comes again, as in files that were joined."""
    repeats = kept
    for position, name in enumerate(names[:2]):
        same = pc.fill_null(pc.equal(rows.take(repeats, np.array([position])), name), False)
        repeats = repeats[same.to_numpy(zero_copy_only=False)]
    return np.setdiff1d(kept, repeats) if len(repeats) else kept


def without_missing(cells: pa.Array, *also: str) -> pa.Array:
    missing = pc.is_in(cells, pa.array(MISSING + also, pa.large_string()))
    return pc.if_else(missing, None, cells) if pc.any(missing).as_py() else cells


def as_text(cells: pa.Array | pa.ChunkedArray, index: pd.Index) -> pd.Series:
    return pd.Series(pd.array(cells, dtype=_TEXT), index=index, copy=False)


def _frame(parts: Sequence[tuple[pa.Array, int]], lines: np.ndarray, names: Sequence[str]) -> pd.DataFrame:
    """Join blocks, each its cells listed column after column and its number of rows, without copying."""

    def column(i: int) -> pa.ChunkedArray:
        slices = (cells.slice(i * size, size) or pa.nulls(size, cells.type) for cells, size in parts)
        return pa.chunked_array(list(slices))

    columns = {i: pd.arrays.ArrowStringArray(column(i), dtype=_TEXT) for i in range(len(names))}
    frame = pd.DataFrame(columns, index=pd.Index(lines, name="line"), copy=False)
    frame.columns = pd.Index(names, dtype=_TEXT)
    return frame


def read_table(path: Path, *, header: bool | None = None, sheet: str | None = None) -> pd.DataFrame:
    """Return every cell as text, indexed by line number. `header=None` decides from the content.

    Without a header the columns are "1", "2", ...; the column of R's row names is "".
    """
    table = Table(File(Path(path), sheet=sheet))
    found = find_header(table.head, header)
    parts, lines, names = [], [], list(found.names)
    count = size = 0
    for rows, kept in table.body(found):
        width = len(names) if found.named else max(len(names), rows.widths[kept].max())
        count += len(kept)
        limits.check(table, count * width, limits.CELLS, "cells", "Keep only the rows and columns you need.")
        cells = without_missing(rows.take(kept, np.arange(width)))
        size += cells.nbytes
        limits.check_kept(table, size)
        if width > len(names):  # a longer row, or only separators that end the lines
            last = np.flatnonzero(cells.is_valid().to_numpy(zero_copy_only=False)).max(initial=0)
            names += [str(i + 1) for i in range(len(names), last // len(kept) + 1)]
        parts.append((cells, len(kept)))
        lines.append(rows.lines[kept])
    return _frame(parts, np.concatenate(lines), names)
