"""What a table layout consists of, and how a file is matched to one and read by it."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from lncgraph.errors import InputError
from lncgraph.loaders.headers import Header, Row, find_header, header_at, key
from lncgraph.loaders.records import Parsed
from lncgraph.loaders.tables import Table, as_text, check_kept, numbers

Options = Mapping[str, Any]
INCOMPLETE = "a name is missing"


@dataclass(frozen=True)
class Rule:
    """Filter the rows whose cell in a role fails a test. A file without that role is not filtered."""

    reason: str
    role: str
    keep: str | None = None  # a pattern that a filled cell must hold, in any letter case
    drop: str | None = None  # or must not; given both, a cell that holds both is kept
    required: bool = False  # an empty cell fails too
    at_least: float | str | None = None  # a number, or the option that gives one
    at_most: str | None = None
    number: str | None = None  # a pattern that finds the number within the cell
    when: str | None = None  # an option that switches the rule on

    @property
    def option(self) -> str | None:
        return self.when or self.at_most or (self.at_least if isinstance(self.at_least, str) else None)

    def rejects(self, rows: pd.DataFrame, options: Options, table: Table) -> pd.Series | None:
        if self.role not in rows or (self.option and not is_set(options.get(self.option))):
            return None
        cells = rows[self.role]
        if self.drop:
            return (
                holds(cells, self.drop) & ~holds(cells, self.keep) if self.keep else holds(cells, self.drop)
            )
        if self.keep:
            return ~holds(cells, self.keep) & (cells.notna() | self.required)
        if self.required:
            return cells.isna()
        cells = extract(cells, self.number) if self.number else cells
        values = numbers(cells.to_frame(self.role.lstrip("_")), table).iloc[:, 0]
        if self.at_most:
            return ~(values <= options[self.at_most])
        return (
            ~(values >= options[self.at_least]) if isinstance(self.at_least, str) else values < self.at_least
        )


@dataclass(frozen=True)
class Layout:
    """A publisher's table, recognised by its header or by the shape of its rows; or a general one."""

    name: str
    columns: dict[str, str] = field(default_factory=dict)  # role -> its names in a header, as "best|next"
    marks: tuple[str, ...] = ()  # roles whose names together identify the header
    shape: str | None = None  # without a header: a pattern for the start of a row, joined by tabs
    positions: dict[str, int] = field(default_factory=dict)  # without a header: role -> column, from 0
    content: dict[str, str] = field(
        default_factory=dict
    )  # general: role -> a pattern that gives its column away
    rest: str | None = None  # without a header: the role of all further columns
    certain: tuple[str, ...] = ()  # general: roles that are never taken to be the column left over
    pairs: dict[str, str] = field(
        default_factory=dict
    )  # general: role -> a name that counts only with the others
    rules: tuple[Rule, ...] = ()
    tidy: Callable[[pd.DataFrame], pd.DataFrame] | None = None  # applied to the rows that pass the rules
    defaults: Options = field(default_factory=dict)
    overlong: bool = False  # rows have more cells than the header has names


@dataclass(frozen=True)
class Match:
    layout: Layout
    header: Header
    roles: dict[str, int]


def is_set(option: object) -> bool:
    return option is not None and option is not False


def holds(cells: pd.Series, pattern: str) -> pd.Series:
    found = pc.fill_null(pc.match_substring_regex(pa.array(cells), pattern, ignore_case=True), False)
    return pd.Series(found.to_numpy(zero_copy_only=False), index=cells.index)


def extract(cells: pd.Series, pattern: str) -> pd.Series:
    """Return what the pattern's one group, written `(?P<x>...)`, finds in each cell."""
    return as_text(pc.struct_field(pc.extract_regex(pa.array(cells), pattern), 0), cells.index)


def recognise(table: Table, layout: Layout) -> Match | None:
    """Match a publisher's layout, by its header if the file has it and else by its rows."""
    if layout.marks:
        for row in table.head:
            if len(layout.marks) <= len(row.cells) < 1000 and _named(row.cells, layout).keys() >= set(
                layout.marks
            ):
                header = header_at(row, table.head, row_names=not layout.overlong)
                return Match(layout, header, _named(header.names, layout))
    if layout.shape:
        fits = [bool(re.match(layout.shape, "\t".join(row.cells[:50]), re.I)) for row in table.data]
        if True in fits[:10] and sum(fits) >= 0.8 * (len(fits) - fits.index(True)):
            start = fits.index(True)
            while start and _is_data(table.data[start - 1], table.data[start:]):
                start -= 1
            width = max(len(row.cells) for row in table.data[start:])
            header = Header([str(i + 1) for i in range(width)], table.data[start].line - 1, named=False)
            roles = {role: i for role, i in layout.positions.items() if i < width}
            if layout.rest:
                width = max(rows.widths.max() for rows in table.rows())
                roles |= {f"{layout.rest}{i}": i for i in range(len(roles), width)}
            return Match(layout, header, roles)
    return None


def _is_data(row: Row, below: Sequence[Row]) -> bool:
    return find_header([row, *below]).line < row.line


def _named(names: Sequence[str], layout: Layout) -> dict[str, int]:
    positions = {key(name): i for i, name in reversed(list(enumerate(names)))}
    roles: dict[str, int] = {}
    for role, spellings in layout.columns.items():
        found = (positions.get(key(spelling)) for spelling in spellings.split("|"))
        position = next((i for i in found if i is not None and i not in roles.values()), None)
        if position is not None:
            roles[role] = position
    return roles


def match_general(table: Table, layout: Layout, ends: Sequence[str], columns: Mapping[str, str]) -> Match:
    """Find the columns of anyone's table: by name, then by content, then as the only ones left."""
    header = header_with(table, columns)
    roles = _named(header.names, layout) if header.named else {}
    roles = with_columns(table, Match(layout, header, roles), columns).roles
    body = [row.cells for row in table.data if row.line > header.line]

    def free(pattern: str) -> list[int]:
        fits = re.compile(pattern, re.I).match
        unused = (i for i in range(min(len(header.names), 1000)) if i not in roles.values())
        return [i for i in unused if sum(i < len(row) and bool(fits(row[i])) for row in body) > len(body) / 2]

    def lacking() -> list[str]:
        return [end for end in ends if end not in roles and f"{end}_id" not in roles]

    keys = [key(name) for name in header.names]
    if layout.pairs and set(lacking()) == set(layout.pairs) and set(keys) >= set(layout.pairs.values()):
        roles |= {end: keys.index(name) for end, name in layout.pairs.items()}
    for end in lacking():
        if end in layout.content and len(found := free(layout.content[end])) == 1:
            roles[end] = found[0]
    left = [i for i in free(r"(?![-+]?\d*[.,]\d+(e[-+]?\d+)?$).") if header.names[i]]
    if len(left) == len(lacking()) or not header.named:
        guesses = zip(lacking(), left, strict=False)
        roles |= {end: i for end, i in guesses if end not in layout.certain}
    for end in lacking():
        raise InputError(
            f"{table} has no {end} column. Found: {list_names(table, header)}. Name it with --column {end}=NAME."
        )
    return Match(layout, header, roles)


def header_with(table: Table, columns: Mapping[str, str]) -> Header:
    """Return the header, which is the row that has the user's column names if they gave any."""
    wanted = {key(name) for name in columns.values() if not name.isdecimal()}
    for row in table.head if wanted else ():
        if wanted <= set(map(key, row.cells)):
            return header_at(row, table.head)
    return find_header(table.head)


def with_columns(table: Table, match: Match, columns: Mapping[str, str]) -> Match:
    """Let the user's columns replace those found, and the id or name beside them that would overrule them."""
    chosen = {role: position_of(table, match.header, name) for role, name in columns.items()}
    ends = {role.removesuffix("_id") for role in chosen}
    kept = {
        r: i for r, i in match.roles.items() if r.removesuffix("_id") not in ends and i not in chosen.values()
    }
    return Match(match.layout, match.header, kept | chosen)


def position_of(table: Table, header: Header, name: str) -> int:
    found = [i for i, other in enumerate(header.names) if other == name]
    found = found or [i for i, other in enumerate(header.names) if key(other) == key(name)]
    if not found and name.isdecimal() and 1 <= int(name) <= len(header.names):
        return int(name) - 1
    if len(found) != 1:
        problem = "several columns" if found else "no column"
        raise InputError(
            f'{table} has {problem} "{name}". Found: {list_names(table, header)}. Give a name or number.'
        )
    return found[0]


def list_names(table: Table, header: Header) -> str:
    names = header.names if header.named else next(row.cells for row in table.data if row.line > header.line)
    listed = ", ".join(name[:40] for name in names[:25]) + (", ..." if len(names) > 25 else "")
    return listed if header.named else f"no header, and a first row of {listed}"


def read(table: Table, match: Match, ends: Sequence[str], options: Options) -> Parsed:
    """Stream the table through its layout's rules. A row must name each of the `ends`, or give its id."""
    layout = match.layout
    options = {**layout.defaults, **options}
    filtered: Counter[str] = Counter()
    kept, size, complete = [], 0, False
    for rows in table.frames(match.header, match.roles, layout.overlong):
        rows = rows.mask(rows == "-")
        rows = _filter(rows, _incomplete(rows, ends), INCOMPLETE, filtered)
        complete = complete or not rows.empty
        for rule in layout.rules:
            rows = _filter(rows, rule.rejects(rows, options, table), rule.reason, filtered)
        if layout.tidy and not rows.empty:
            rows = layout.tidy(rows)
            rows = _filter(rows, _incomplete(rows, ends), INCOMPLETE, filtered)
        if "confidence" in rows:
            rows = rows.assign(confidence=_confidence(rows, table))
        if not rows.empty:
            kept.append(rows.drop(columns=[role for role in rows if role.startswith("_")]))
            size += int(kept[-1].memory_usage().sum())
            check_kept(size, table)
    if not complete:
        first = next(row for row in table.data if row.line > match.header.line)
        raise InputError(f"{table} holds no data. Line {first.line} reads: {' '.join(first.cells)[:200]}")
    if not kept:
        reasons = "; ".join(f"{reason}: {count:,}" for reason, count in filtered.items())
        raise InputError(f"{table} ({layout.name}) has no usable rows. All were filtered ({reasons}).")
    rows = pd.concat(kept).rename_axis("row").reset_index()
    return Parsed(layout.name, rows, len(rows) + filtered.total(), dict(filtered))


def _incomplete(rows: pd.DataFrame, ends: Sequence[str]) -> pd.Series:
    missing = pd.Series(False, index=rows.index)
    for end in ends:
        if roles := [role for role in (end, f"{end}_id") if role in rows]:
            missing |= rows[roles].isna().all(axis=1)
    return missing


def _filter(
    rows: pd.DataFrame, rejected: pd.Series | None, reason: str, filtered: Counter[str]
) -> pd.DataFrame:
    if rejected is None or not rejected.any():
        return rows
    filtered[reason] += int(rejected.sum())
    return rows[~rejected.to_numpy()]


def _confidence(rows: pd.DataFrame, table: Table) -> pd.Series:
    values = numbers(rows[["confidence"]], table)["confidence"]
    if len(wrong := values[(values < 0) | (values > 5)]):
        raise InputError(
            f"{table}, line {wrong.index[0]}: the confidence {wrong.iloc[0]:g} is not on the scale of 0 to 5. "
            "Rescale the column, or name it with --column score=NAME and set min_score."
        )
    return values
