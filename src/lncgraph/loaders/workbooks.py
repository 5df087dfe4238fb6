"""Read one sheet of a workbook as rows of text."""

import datetime
import io
import re
import zipfile
from collections.abc import Iterable
from functools import partial

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from lncgraph.errors import InputError
from lncgraph.loaders import limits
from lncgraph.loaders.files import BLOCK, File

_AS_TEXT = "Save the sheet as CSV."


def sheet_rows(file: File) -> list[list[str]]:
    """Return every row of the named sheet, or of the only one that holds a table, from row 1 on."""
    with file.open() as stream:
        content = stream.read(limits.WORKBOOK_BYTES + 1)
        _check_size(file, content)
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(content)) as workbook:
            sheet = _choose(file, workbook)
            if sheet.start is None:
                return []
            above: list[list[str]] = [[] for _ in range(sheet.start[0])]
            return above + [[_text(cell) for cell in row] for row in sheet.to_python()]
    except BaseException as error:
        # The library reports some damage as a Rust panic, which is no Exception.
        if isinstance(error, CalamineError | OSError) or type(error).__name__ == "PanicException":
            raise InputError(f"{file} is a damaged or protected workbook ({error}). {_AS_TEXT}") from None
        raise


def _choose(file: File, workbook: CalamineWorkbook) -> CalamineSheet:
    load = partial(workbook.get_sheet_by_name, load_merged_cells=False)
    if file.sheet is not None:
        if file.sheet not in workbook.sheet_names:
            raise InputError(f'{file} has no sheet "{file.sheet}". Found: {", ".join(workbook.sheet_names)}.')
        return load(file.sheet)
    visible = [s.name for s in workbook.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
    filled = [sheet for sheet in map(load, visible) if sheet.height]
    wide = [sheet for sheet in filled if sheet.width > 1]  # notes take one column
    tables = [sheet for sheet in wide if sheet.height > 1] or wide or filled
    if not tables:
        raise InputError(f"{file} is empty.")
    if len(tables) > 1:
        raise InputError(
            f"{file} has tables on several sheets: {', '.join(sheet.name for sheet in tables)}. "
            "Name one with the option sheet, or save it as a file of its own."
        )
    return tables[0]


def _text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer() and abs(cell) < 1e15:
        return str(int(cell))
    if isinstance(cell, datetime.date):
        return cell.isoformat()
    return str(cell)


def _check_size(file: File, content: bytes) -> None:
    """Refuse a workbook that would not fit in memory, where a sheet takes its whole rectangle of cells."""
    limits.check(file, len(content), limits.WORKBOOK_BYTES, "bytes in a workbook", _AS_TEXT)
    if not content.startswith(b"PK"):
        return
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        unpacked = sum(info.file_size for info in archive.infolist())
        limits.check(file, unpacked, limits.WORKBOOK_BYTES, "bytes in a workbook", _AS_TEXT)
        for info in archive.infolist():
            if "worksheets/" in info.filename and not info.flag_bits & 1:
                with archive.open(info) as xml:
                    cells = _rectangle(iter(partial(xml.read, BLOCK), b""))
                limits.check(file, cells, limits.WORKBOOK_CELLS, "cells in a sheet", _AS_TEXT)


def _rectangle(xml: Iterable[bytes]) -> int:
    """Count the cells from A1 to the last row and column that hold a value."""
    rows = columns = 0
    tail = b""
    for block in xml:
        if found := re.findall(rb' r="([A-Z]{1,7})(\d{1,10})"[^<>/]{0,200}><(?:\w+:)?[vfi]', tail + block):
            letters, digits = map(set, zip(*found, strict=True))
            rows = max(rows, *map(int, digits))
            last = max(letters, key=lambda name: (len(name), name))
            columns = max(columns, sum((letter - 64) * 26**i for i, letter in enumerate(reversed(last))))
        tail = block[-300:]
    return rows * columns
