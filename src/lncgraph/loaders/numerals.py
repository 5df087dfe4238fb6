"""Turn cells into floats, whichever decimal mark they were written with."""

import re

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from lncgraph.errors import InputError

_NO_VALUE = (
    r"^(?:|#?n[./]?a\.?|<na>|nan|null|none|nd|-+|[–—.?]|'--|#div/0!|#num!|#value!|\[not .*\]|\[unknown\])$"
)
_FLOAT = r"^[-+]?(?:(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|inf|infinity)$"
_GROUPED = r"^[-+]?[1-9]\d{{0,2}}(?:{0}\d{{3}})+(?:{1}\d*)?$"
_RESPELLED = r"[0-9]+[.,]00?|[1-9][0-9]{0,2}(?:[., ][0-9]{3})+|[1-9][.,][0-9]+[eE]\+[0-9]{1,2}"
_EITHER = r"^[-+]?[1-9]\d{0,2}[.,]\d{3}$"


def numbers(frame: pd.DataFrame, path: object) -> pd.DataFrame:
    """Return a frame of text as floats. Its index, the line numbers, is quoted in errors."""
    chunks = [chunk for _, column in frame.items() for chunk in _chunks(column)]
    names = [str(name) for name in frame.columns]
    values = to_floats(pa.chunked_array(chunks, pa.large_string()), frame.index.to_numpy(), names, path)
    return pd.DataFrame(values, index=frame.index, columns=frame.columns, copy=False)


def _chunks(column: pd.Series) -> list[pa.Array]:
    text = column if isinstance(column.dtype, pd.StringDtype) else column.astype("str")
    cells = pa.array(text.array, pa.large_string())
    return cells.chunks if isinstance(cells, pa.ChunkedArray) else [cells]


def to_floats(
    cells: pa.Array | pa.ChunkedArray, lines: np.ndarray, names: list[str], path: object
) -> np.ndarray:
    """Return a rows-by-columns matrix from cells that are listed column after column."""
    try:
        values = pc.cast(cells, pa.float64())
    except pa.ArrowInvalid:
        cells = cells.combine_chunks() if isinstance(cells, pa.ChunkedArray) else cells
        plain, wrong, problem = _respell(cells)
        if wrong >= 0:
            column, row = divmod(wrong, len(lines))
            cell = cells[wrong].as_py()[:60]
            raise InputError(
                f'{path}, line {lines[row]}: "{cell}" in column {names[column]} {problem}'
            ) from None
        values = pc.cast(plain, pa.float64())
    return (
        np.require(values.to_numpy(zero_copy_only=False), requirements="W").reshape(len(names), len(lines)).T
    )


def whole_number(cell: str) -> str:
    """Undo what a spreadsheet or a column of floats did to an id, where no digit was lost.

    >>> [whole_number(cell) for cell in ("6541.0", "6,541", "6.541E+03", "3.11E+07", "AC1.0")]
    ['6541', '6541', '6541', '3.11E+07', 'AC1.0']
    """
    if not re.fullmatch(_RESPELLED, cell):
        return cell
    mantissa, _, exponent = cell.upper().partition("E+")
    digits = re.sub(r"[.,]0{1,2}$|\D" if not exponent else r"\D", "", mantissa)
    return digits if not exponent or len(digits) == int(exponent) + 1 else cell


def whole_numbers(cells: pd.Series) -> pd.Series:
    if pc.all(pc.ascii_is_alnum(pa.array(cells))).as_py():
        return cells
    respelled = cells.str.fullmatch(_RESPELLED)
    return cells.mask(respelled, cells[respelled].map(whole_number)) if respelled.any() else cells


def _respell(cells: pa.Array) -> tuple[pa.Array, int, str]:
    """Return the cells as Python spells floats, and the position of one that cannot be (or -1), and why."""
    encoded = pc.dictionary_encode(cells)
    text = pc.utf8_lower(pc.utf8_trim_whitespace(encoded.dictionary))
    text = pc.if_else(pc.match_substring_regex(text, _NO_VALUE), None, text)
    text = pc.replace_substring(text, "−", "-")
    text = pc.replace_substring_regex(text, r"(\d)[ '’\x{a0}\x{202f}](\d{3})", r"\1\2")

    def matching(pattern: str) -> pa.Array:
        return pc.fill_null(pc.match_substring_regex(text, pattern), False)

    def shows(decimal: str, group: str) -> bool:
        """Is there a number that reads only with this decimal mark?"""
        single = matching(rf"^[-+]?\d*[{decimal}]\d+(?:e[-+]?\d+)?$")
        grouped = matching(_GROUPED.format(f"[{group}]", f"[{decimal}]"))
        marked = pc.and_(pc.or_(single, grouped), matching("[.,]"))
        return bool(pc.any(pc.and_not(marked, matching(_EITHER))).as_py())

    def first(wrong: pa.Array) -> int:
        return pc.index(wrong.take(encoded.indices), True).as_py()

    point, comma = shows(".", ","), shows(",", ".")
    doubtful = pc.and_(matching(_EITHER), matching(","))
    if point == comma and pc.any(doubtful).as_py():
        return (
            text,
            first(doubtful),
            "may have a decimal comma or a thousands comma. Write it without the comma.",
        )
    decimal, group = (",", ".") if comma and not point else (".", ",")
    grouped = matching(_GROUPED.format(f"[{group}]", f"[{decimal}]"))
    text = pc.if_else(grouped, pc.replace_substring(text, group, ""), text)
    if comma:
        text = pc.replace_substring(text, ",", ".")
    wrong = pc.and_not(pc.is_valid(text), matching(_FLOAT))
    return text.take(encoded.indices), first(wrong), "is not a number. Correct it or leave the cell empty."
