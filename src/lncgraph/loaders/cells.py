"""Split text into cells, a block of lines at a time, keeping each row's line number.

Rows are Arrow lists, so they may differ in length and no Python runs for a row or a cell.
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
_PADDING = " \t\xa0\u200b\ufeff\x1a"
_COMMENT = r'^[\s"\x{feff}]*(?:!|#)'
_SPREADSHEET_ERROR = r'^[\s"]*#(?:N/A|NAME\?|VALUE!|REF!|NUM!|DIV/0!)'


@dataclass(frozen=True)
class Rows:
    """Consecutive rows of a table."""

    lines: np.ndarray
    cells: pa.LargeListArray
    comment: np.ndarray
    blank: np.ndarray
    separator: str | None = None  # set where cells may still wear their quotes
    unfinished: bool = False  # the last line has no line break

    @cached_property
    def offsets(self) -> np.ndarray:
        return self.cells.offsets.to_numpy()

    @cached_property
    def widths(self) -> np.ndarray:
        return np.diff(self.offsets)

    def take(self, rows: np.ndarray, columns: np.ndarray) -> pa.Array:
        """Return these rows' cells, column after column, trimmed; null where a row is too short."""
        positions = (columns[:, None] + self.offsets[rows]).ravel()
        absent = (columns[:, None] >= self.widths[rows]).ravel()
        return self._clean(self.cells.values.take(pa.array(positions, mask=absent)))

    def row(self, index: int) -> list[str]:
        return self._clean(self.cells[index].values).to_pylist()

    def _clean(self, cells: pa.Array) -> pa.Array:
        cells = pc.utf8_trim(cells, _PADDING)
        if self.separator is None:
            return cells
        quoted = pc.starts_with(cells, '"')
        if not pc.any(quoted).as_py():
            return cells
        quoted = pc.fill_null(pc.and_(quoted, pc.match_substring_regex(cells, '^"(?:[^"]|"")*"$')), False)
        inner = pc.utf8_slice_codeunits(cells.filter(quoted), 1, -1)
        for mask, meaning in (('""', '"'), (_SEPARATOR_MASK, self.separator), (_BREAK_MASK, "\n")):
            inner = pc.replace_substring(inner, mask, meaning)
        return pc.replace_with_mask(cells, quoted, pc.utf8_trim(inner, _PADDING + "\n"))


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
    best = max("\t;,|", key=share)
    # Spaces lie within titles and names, so they must do clearly better; as they do beside decimal commas.
    if share(" ") >= 0.7 and (
        share(best) < 0.3 or (share(" ") >= share(best) and _only_decimal(best, lines))
    ):
        return " "
    return best if share(best) >= 0.3 else NO_SEPARATOR


def _only_decimal(separator: str, lines: list[str]) -> bool:
    return separator == "," and all(
        re.fullmatch(r"[-+]?\d+,\d+(?:[eE][-+]?\d+)?", word)
        for line in lines
        for word in line.split()
        if "," in word
    )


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
    """Hide separators and line breaks within quoted cells; return the rows from an unclosed quote on apart."""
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
        if separator == "\t" and "\t" in cell and "\n" in cell:  # stray quotes, rows apart
            return cell
        if match[1] is None:
            unclosed = len(cell)
            return cell
        return cell.replace(separator, _SEPARATOR_MASK).replace("\n", _BREAK_MASK)

    masked = re.sub(f'{opening}(?:[^"]++|"")*+(?:(")(?= *+(?:[{ends}]|\\Z)|(?<=") )|\\Z)', mask, text)
    cut = masked.rfind("\n", 0, len(masked) - unclosed) + 1 if unclosed else len(masked)
    return masked[:cut], masked[cut:]


def _split(text: str, separator: str, first_line: int, name: object) -> tuple[Rows, int]:
    lines = pc.split_pattern(pa.array([text], pa.large_string()), "\n").values
    finished = text.endswith("\n")
    lines = lines[:-1] if finished else lines
    spans = np.ones(len(lines), np.int64)
    if _BREAK_MASK in text:
        spans += pc.count_substring(lines, _BREAK_MASK).to_numpy()
    if separator == " ":
        cells = pc.ascii_split_whitespace(pc.ascii_trim_whitespace(lines))
    else:
        cells = pc.split_pattern(lines, separator)
    blank = pc.match_substring_regex(lines, f'^[\\s"{re.escape(separator + _PADDING[2:])}]*$')
    rows = Rows(
        lines=first_line + np.cumsum(spans) - spans,
        cells=cells,
        comment=_is_comment(lines),
        blank=blank.to_numpy(zero_copy_only=False),
        separator=separator if '"' in text else None,
        unfinished=not finished,
    )
    if rows.widths.max() > limits.COLUMNS:
        raise InputError(f"{name} is past the limit of {limits.COLUMNS:,} columns. Is it a table?")
    return rows, first_line + int(spans.sum())


def from_sheet(rows: list[list[str]]) -> Rows:
    starts = pa.array([next(filter(str.strip, row), "") for row in rows], pa.large_string())
    return Rows(
        lines=np.arange(1, len(rows) + 1),
        cells=pa.array(rows, pa.large_list(pa.large_string())),
        comment=_is_comment(starts),
        blank=pc.equal(starts, "").to_numpy(zero_copy_only=False),
    )


def _is_comment(lines: pa.Array) -> np.ndarray:
    comment = pc.match_substring_regex(lines, _COMMENT).to_numpy(zero_copy_only=False, writable=True)
    marked = np.flatnonzero(comment)
    comment[marked] = ~pc.match_substring_regex(lines.take(marked), _SPREADSHEET_ERROR).to_numpy(False)
    return comment
