"""Tell a table's titles, header and data apart from its first rows."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

MISSING = ("", "NA", "N/A", "n/a", "na", "#N/A", "NaN", "nan", "NULL", "null", "<NA>")
_NUMBER = re.compile(r"[-+−<]?(?:\d[\d.,]*|[.,]\d+)(?:[eE][-+]?\d+)?%?|[-+]?inf", re.I)
_IDENTIFIER = re.compile(
    r"ENS[A-Z]*\d{6}|[A-Z_]+:\w*\d|MIMAT\d|(?:[a-z]{3,4}-)?(?:mir|let)-?\d|TCGA[-.]|[OPQ]\d[A-Z\d]{3}\d$",
    re.I,
)
_TITLES = 12  # rows among which a header and its units are looked for
_NO_NAME = re.compile(r"[-–—]+|\(.*\)|\[.*\]|units?", re.I)
_HEADER_WORDS = frozenset(
    """accession alias approved associated barcode candidate candidates case class condition confidence
    description disease diseases doid ensembl entrez event from gene geneid genes group hgnc id identifier
    ids interactor label list lnc lncrna lncrnas mi microrna mirna name names ncbi ncrna node official
    partner patient phenotype pmid protein rna run sample samples score seed seeds source stable status
    symbol symbols target term time tissue to type uniprot value weight""".split()  # noqa: SIM905
)


@dataclass(frozen=True)
class Row:
    line: int
    cells: list[str]
    comment: bool

    @property
    def width(self) -> int:
        """The number of cells up to the last filled one."""
        return next((i for i in range(len(self.cells), 0, -1) if self.cells[i - 1]), 0)


@dataclass(frozen=True)
class Header:
    names: list[str]  # "1", "2", ... where the file has none
    line: int  # data starts after this line
    named: bool = True


def key(name: str) -> str:
    """Reduce a column name to what survives R, spreadsheets and typing."""
    return re.sub(r"[\W_]+", "", name).casefold()


def first_named(names: Sequence[str], wanted: Sequence[str]) -> int | None:
    """Return the position of the best of the wanted keys."""
    keys = list(map(key, names))
    return next((keys.index(name) for name in wanted if name in keys), None)


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def is_identifier(cell: str) -> bool:
    return bool(_IDENTIFIER.match(cell))


def header_at(row: Row, head: Sequence[Row], row_names: bool = True) -> Header:
    """Take a row as the header. R leaves out the cell above its row names, and people add a row of units."""
    names = [row.cells[0].lstrip("#! "), *row.cells[1:]] if row.comment else row.cells
    names = names[: row.width]
    body = [other for other in head if other.line > row.line and not other.comment]
    line = row.line
    if row_names and body and _is_units(body[0], row, body[1:]):
        line = body.pop(0).line
    if row_names and _has_row_names(row, body):
        names = ["", *names]
    elif row_names:
        names = names + [""] * (
            min(len(row.cells), max((other.width for other in body), default=0)) - len(names)
        )
    return Header(names, line)


def _is_units(row: Row, above: Row, body: Sequence[Row]) -> bool:
    """Does the row only annotate the header above it?"""
    spans = _holds_no_data(row, body) and above.width == max(other.width for other in body)
    return spans and not _names_better(row, above)


def _holds_no_data(row: Row, body: Sequence[Row]) -> bool:
    """Does it name nothing in the first column, and have words only where the rows below have numbers?"""
    first = row.cells[0]
    if len(row.cells) < 2 or not body or not all(other.cells[0] for other in body):
        return False
    if _is_name(first) and (not _is_label(first) or any(_is_label(other.cells[0]) for other in body)):
        return False
    return all(
        not is_number(cell) and _mostly_numbers(_column(body, i))
        for i, cell in enumerate(row.cells[:50])
        if i and _is_name(cell)
    )


def _names_better(row: Row, above: Row) -> bool:
    """Of two rows of words, is the lower the header? Group names and units repeat, or leave gaps."""
    lower, upper = (len(set(filter(_is_name, each.cells[1:]))) for each in (row, above))
    if lower != upper:
        return lower > upper
    return len(above.cells[0].split()) > 2 or (_is_label(row.cells[0]) and not _is_label(above.cells[0]))


def _is_name(cell: str) -> bool:
    return cell not in MISSING and not _NO_NAME.fullmatch(cell)


def _column(rows: Sequence[Row], position: int) -> list[str]:
    cells = (row.cells[position] for row in rows if position < len(row.cells))
    return [cell for cell in cells if cell not in MISSING and cell != "-"]


def _mostly_numbers(cells: Sequence[str]) -> bool:
    return bool(cells) and sum(map(is_number, cells)) >= 0.8 * len(cells)


def _has_row_names(header: Row, body: Sequence[Row]) -> bool:
    """Does every row have one cell more than the header, and not merely a separator at its end?"""
    longer = all(len(row.cells) == len(header.cells) + 1 for row in body)
    return longer and any(row.width > header.width for row in body)


def find_header(head: Sequence[Row], header: bool | None = None) -> Header:
    """Skip the titles, and take the next row as the header if it is one or is said to be."""
    data = [row for row in head if not row.comment]
    units = [i for i in range(1, len(data[:_TITLES])) if _is_units(data[i], data[i - 1], data[i + 1 :])]
    data = [row for i, row in enumerate(data) if i not in units]
    width = _usual_width(data)
    start = next((i for i, row in enumerate(data) if not _is_title(row, width, data[i + 1 :])), 0)
    first, body = data[start], data[start + 1 :]
    if header is not False:
        if _names_columns(first, body):
            return header_at(first, head)
        above = [row for row in head if row.line < first.line]
        if above and _heads_from_above(above[-1], width, data[start:]):
            return header_at(above[-1], head)
        if header:
            return header_at(first, head)
    return Header(
        [str(i + 1) for i in range(max(row.width for row in data[start:]))], first.line - 1, named=False
    )


def _usual_width(rows: Sequence[Row]) -> int:
    counts = Counter(row.width for row in rows)
    several = {width: count for width, count in counts.items() if width > 1}
    return max(several or counts, key=lambda width: (counts[width], width))


def _is_title(row: Row, width: int, below: Sequence[Row]) -> bool:
    if not below:
        return False
    if width == 1:
        prose = len(row.cells[0].split()) > 2 or row.cells[0].endswith(":")
        return prose and " " not in below[-1].cells[0] and sum(" " in other.cells[0] for other in below) < 4
    if row.width == 1:
        return True
    filled = sum(map(bool, row.cells))
    if _names_columns(below[0], below[1:]) and below[0].width >= width - 1 and len(below) > 1:
        # A row above a header, unless this is the header and the next merely holds words.
        sparse = filled < sum(map(bool, below[0].cells)) or _holds_no_data(below[0], below[1:])
        aligned = row.width == below[0].width or (row.width == width and len(below[0].cells) == width)
        return not aligned or (sparse and _names_better(below[0], row))
    return (
        row.width < width - 1
        and not any(map(is_number, row.cells))
        and 2 * filled <= width < 2 * below[0].width
    )


def _heads_from_above(row: Row, width: int, data: Sequence[Row]) -> bool:
    """Is the last comment, or the one word above R's row names and a column, really the header?"""
    if row.comment:
        plain = width > 1 or _is_label(row.cells[0])
        return plain and row.width == max(other.width for other in data) and _names_columns(row, data)
    return width == 2 and row.width == 1 and " " not in row.cells[0] and not row.cells[0].startswith("sep=")


def _names_columns(row: Row, body: Sequence[Row]) -> bool:
    body = [other for other in body[:50] if other.cells != row.cells]
    shift = int(_has_row_names(row, body))
    if len(row.cells) > 1 and not row.cells[0] and body and all(other.cells[0] for other in body):
        return not any(map(is_number, row.cells)) or all(row.cells[1:])
    votes = 0
    for i, cell in enumerate(row.cells[:50]):
        below = _column(body, i + shift)
        if cell in MISSING or cell == "-":
            continue
        if _is_label(cell) and sum(map(_is_label, below)) <= len(below) / 2 and cell not in below:
            votes += 2
        elif _mostly_numbers(below):
            votes += -1 if is_number(cell) else 2
        elif below and sum(map(is_identifier, below)) >= 0.8 * len(below):
            votes += -2 if is_identifier(cell) else int(not re.fullmatch(r"[A-Z\d][-A-Z\d.orf]+", cell))
    numbered = _is_label(row.cells[0]) and not any(_is_label(other.cells[0]) for other in body)
    return votes > 0 or (numbered and all(map(is_number, row.cells[1:])))


def _is_label(cell: str) -> bool:
    """Is it made of the words that people head columns with?"""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell)
    words = [word for word in re.findall(r"[a-z]+", spaced.lower()) if word not in ("a", "b", "s")]
    return bool(words) and _HEADER_WORDS.issuperset(words) and not re.search(r"\d\d|^ID\d|^LNC\d|^MI\d", cell)
