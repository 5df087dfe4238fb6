"""Split text into cells, a block of lines at a time, keeping each row's line number.

Rows may differ in length, and no Python runs for a row or a cell.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lncgraph.errors import InputError
from lncgraph.loaders import limits

NO_SEPARATOR = "\0"
_SEPARATOR_MASK, _BREAK_MASK = "\x1f", "\x1e"  # stand in for these inside a quoted cell
_PADDING = " \t\r\n\x1a"
_ODD_SPACE = r"[\x{a0}\x{200b}\x{202f}\x{feff}]"
_ALPHANUMERIC = np.array([bytes([code]).isalnum() for code in range(256)])
_COMMENT = r'^[\s"\x{feff}]*(?:!|#)'
_SPREADSHEET_ERROR = r'^[\s"]*#(?:N/A|NAME\?|VALUE!|REF!|NUM!|DIV/0!)'


@dataclass(frozen=True)
class Rows:
    """Consecutive rows of a table. Row i has the cells from `offsets[i]` up to `offsets[i + 1]`."""

    lines: np.ndarray
    cells: pa.Array
    offsets: np.ndarray
    comment: np.ndarray
    blank: np.ndarray
    separator: str = ""  # cells of text end in this or a line break, and still wear their quotes
    quoted: bool = False
    ascii: bool = False
    unfinished: bool = False  # the last line has no line break

    @cached_property
    def widths(self) -> np.ndarray:
        return np.diff(self.offsets)

    def take(self, rows: np.ndarray, columns: np.ndarray) -> pa.Array:
        """Return these rows' cells, column after column, trimmed; null where a row is too short.

        `columns` lists positions, or gives each column a position for every row.
        """
        columns = columns.reshape(len(columns), -1)
        positions = (columns + self.offsets[rows]).ravel()
        absent = (columns >= self.widths[rows]).ravel()
        return self._clean(self.cells.take(pa.array(positions, mask=absent if absent.any() else None)))

    def row(self, index: int) -> list[str]:
        return self._clean(self.cells[self.offsets[index] : self.offsets[index + 1]]).to_pylist()

    def filled(self) -> np.ndarray:
        return pc.not_equal(self._clean(self.cells), "").to_numpy(zero_copy_only=False)

    def _clean(self, cells: pa.Array) -> pa.Array:
        if not self.ascii:
            cells = pc.replace_substring_regex(pc.utf8_normalize(cells, "NFC"), _ODD_SPACE, " ")
        cells = pc.ascii_trim(cells, _PADDING + self.separator)
        if not self.quoted or not pc.any(quoted := pc.starts_with(cells, '"')).as_py():
            return cells
        quoted = pc.fill_null(pc.and_(quoted, pc.match_substring_regex(cells, '^"(?:[^"]|"")*"$')), False)
        inner = pc.utf8_slice_codeunits(cells.filter(quoted), 1, -1)
        for mask, meaning in (('""', '"'), (_SEPARATOR_MASK, self.separator), (_BREAK_MASK, "\n")):
            inner = pc.replace_substring(inner, mask, meaning)
        return pc.replace_with_mask(cells, quoted, pc.ascii_trim(inner, _PADDING))


def find_separator(sample: str) -> str:
    """Return the separator that splits most lines into the same number of cells."""
    if declared := re.match(r'"?sep=([,;\t|])', sample):
        return declared[1]
    unquoted = re.sub(r'(?<![^\t,; \n])"(?:[^"\t]|"")*+"(?![^\t,; \n])', "q", sample)
    lines = [line for line in unquoted.split("\n") if line.strip(" \t,;") and line.lstrip()[:1] not in "#!"]
    lines = lines[:500]

    def share(separator: str) -> float:
        counts = [len(line.split()) - 1 if separator == " " else line.count(separator) for line in lines]
        used = Counter(count for count in counts if count)
        # Half for being there, half for being regular: ragged rows still have their separator.
        return (used.total() + max(used.values())) / (2 * len(lines)) if used else 0.0

    if share("\t") >= 0.5:
        return "\t"
    best = max("\t;,", key=lambda mark: (share(mark), sum(line.count(mark) for line in lines)))
    # Spaces lie within titles and names, so they only win against no rival, or against decimal commas.
    rival = share(best) >= 0.3
    if share(" ") >= 0.7 and (not rival or _only_decimal(best, lines)):
        return " "
    return best if rival else NO_SEPARATOR


def _only_decimal(separator: str, lines: list[str]) -> bool:
    words = (word for line in lines for word in line.split() if "," in word)
    return separator == "," and all(re.fullmatch(r"[-+]?\d+,\d+(?:[eE][-+]?\d+)?", word) for word in words)


def split_text(blocks: Iterable[str], separator: str, name: object) -> Iterator[Rows]:
    """Yield the rows of each block. A quote opens a cell only at its start, and must close at its end."""
    line, held = 1, ""
    for block in blocks:
        text = held + block
        text, held = _mask_quoted(text, separator) if '"' in text else (text, "")
        if len(held) > limits.LINE_CHARACTERS:  # a stray quote, then
            text, held = text + held, ""
        if text:
            rows, line = _split(text, separator, line, name)
            yield rows
    if held:
        if separator in ",;":
            raise InputError(f"{name}, line {line}: a quote is never closed. Is the file truncated?")
        yield _split(held, separator, line, name)[0]


def _mask_quoted(text: str, separator: str) -> tuple[str, str]:
    """Hide separators and line breaks within quoted cells. Return apart the row of an unclosed quote."""
    ends = re.escape(separator) + "\n"
    opening = f'"(?:(?<![^{ends}]")|(?<=[{ends}] "))'
    # Most quoted cells hide nothing, which is far quicker to establish than to rewrite them.
    hiding = f'(?:^|[{ends}]) ?"(?:[^"{ends}]|"")*(?:[{ends}]|$)'
    if not pc.match_substring_regex(pa.scalar(text, pa.large_string()), hiding).as_py():
        return text, ""
    unclosed = 0

    def mask(match: re.Match[str]) -> str:
        nonlocal unclosed
        cell = match[0]
        if separator == "\t" and "\t" in cell and "\n" in cell and _in_full_row(text, match.start()):
            return cell
        if match[1] is None:
            unclosed = len(cell)
            return cell
        return cell.replace(separator, _SEPARATOR_MASK).replace("\n", _BREAK_MASK)

    masked = re.sub(f'{opening}(?:[^"]++|"")*+(?:(")(?= *+(?:[{ends}]|\\Z)|(?<=") )|\\Z)', mask, text)
    cut = masked.rfind("\n", 0, len(masked) - unclosed) + 1 if unclosed else len(masked)
    return masked[:cut], masked[cut:]


def _in_full_row(text: str, quote: int) -> bool:
    """Has the quote's line as many tabs as the one above? Then it is a stray quote, and opens no cell."""
    start = text.rfind("\n", 0, quote) + 1
    above = text.rfind("\n", 0, max(start - 1, 0)) + 1
    return text.count("\t", start, text.find("\n", quote)) >= text.count("\t", above, start)


def _split(text: str, separator: str, first_line: int, name: object) -> tuple[Rows, int]:
    """Cut the text at its separators without copying it."""
    finished = text.endswith("\n")
    text = text if finished else text + "\n"
    if separator == " " and (text[0] == " " or any(gap in text for gap in ("  ", " \n", "\n ", "\t"))):
        text = re.sub(r"(?m)^ | $", "", re.sub(r"[ \t]+", " ", text))
    content = text.encode(errors="replace")
    codes = np.frombuffer(content, np.uint8)
    ends = np.flatnonzero((codes == ord(separator)) | (codes == ord("\n")))
    bounds = np.concatenate([[0], ends + 1])
    offsets = np.concatenate([[0], np.flatnonzero(codes[ends] == ord("\n")) + 1])
    limits.check(name, np.diff(offsets).max(), limits.COLUMNS, "columns", "Is it a table?")

    def pieces(at: np.ndarray) -> pa.Array:
        return pa.LargeStringArray.from_buffers(len(at) - 1, pa.py_buffer(at), pa.py_buffer(content))

    lines = pieces(bounds[offsets])
    spans = np.ones(len(lines), np.int64)
    if _BREAK_MASK in text:
        spans += pc.count_substring(lines, _BREAK_MASK).to_numpy()
    comment, blank = np.zeros((2, len(lines)), bool)
    unusual = np.flatnonzero(~_ALPHANUMERIC[codes[bounds[offsets[:-1]]]])
    comment[unusual] = _is_comment(lines.take(unusual))
    nothing = f'^(?:[\\s"\x1a{re.escape(separator)}]|{_ODD_SPACE})*$'
    blank[unusual] = pc.match_substring_regex(lines.take(unusual), nothing).to_numpy(zero_copy_only=False)
    numbers = first_line + np.cumsum(spans) - spans
    rows = Rows(
        numbers, pieces(bounds), offsets, comment, blank, separator, '"' in text, text.isascii(), not finished
    )
    return rows, first_line + int(spans.sum())


def from_sheet(rows: list[list[str]]) -> Rows:
    starts = pa.array([next(filter(str.strip, row), "") for row in rows], pa.large_string())
    cells = pa.array(rows, pa.large_list(pa.large_string()))
    blank = pc.equal(starts, "").to_numpy(zero_copy_only=False)
    return Rows(
        np.arange(1, len(rows) + 1), cells.values, cells.offsets.to_numpy(), _is_comment(starts), blank
    )


def _is_comment(lines: pa.Array) -> np.ndarray:
    comment = pc.match_substring_regex(lines, _COMMENT).to_numpy(zero_copy_only=False, writable=True)
    marked = np.flatnonzero(comment)
    comment[marked] = ~pc.match_substring_regex(lines.take(marked), _SPREADSHEET_ERROR).to_numpy(False)
    return comment
