"""What a table layout consists of, and how the shared reader carries one out."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from lncgraph.errors import InputError
from lncgraph.loaders import limits
from lncgraph.loaders.headers import Header, key
from lncgraph.loaders.numerals import numbers, whole_numbers
from lncgraph.loaders.records import Parsed
from lncgraph.loaders.tables import Table, as_text

Options = Mapping[str, Any]
_MAY_BE_NUMBERS = re.compile(r"^(?:a|b|gene|a_id|b_id|gene_id|entrez|pmids)$|species")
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
        values = cells if cells.dtype == float else numbers(cells.to_frame(self.role[1:]), table).iloc[:, 0]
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
    spread: str | None = None  # a role that every further cell of a row also plays
    certain: tuple[str, ...] = ()  # general: roles that are never taken to be the column left over
    pairs: dict[str, str] = field(
        default_factory=dict
    )  # general: role -> a name that counts only with the others
    rules: tuple[Rule, ...] = ()
    tidy: Callable[[pd.DataFrame], pd.DataFrame] | None = None  # applied to the rows that pass the rules
    defaults: Options = field(default_factory=dict)
    fixed: bool = False  # the names need the layout's own tidying, so no other column can stand in
    overlong: bool = False  # rows have more cells than the header has names

    @cached_property
    def spellings(self) -> dict[str, list[str]]:
        return {role: [key(name) for name in names.split("|")] for role, names in self.columns.items()}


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


def read(table: Table, match: Match, ends: Sequence[str], options: Options) -> Parsed:
    """Stream the table through its layout's rules. A row must name each of the `ends`, or give its id."""
    layout = match.layout
    options = {**layout.defaults, **options}
    filtered: Counter[str] = Counter()
    kept, size, complete = [], 0, False
    for rows in table.frames(match.header, match.roles, layout.overlong, layout.spread):
        rows = _filter(rows, _incomplete(rows, ends), INCOMPLETE, filtered)
        complete = complete or not rows.empty
        rows = rows.assign(
            **{role: whole_numbers(rows[role]) for role in rows if _MAY_BE_NUMBERS.search(role)}
        )
        if "confidence" in rows:
            rows = rows.assign(confidence=_confidence(rows, table))
            rows = _filter(
                rows, rows["confidence"].isna(), "no confidence", filtered
            )  # lest it pass as curated
        for rule in layout.rules:
            rows = _filter(rows, rule.rejects(rows, options, table), rule.reason, filtered)
        if layout.tidy and not rows.empty:
            rows = layout.tidy(rows)
            rows = _filter(rows, _incomplete(rows, ends), INCOMPLETE, filtered)
        if not rows.empty:
            kept.append(rows.drop(columns=[role for role in rows if role.startswith("_")]))
            size += int(kept[-1].memory_usage(deep=True).sum())
            limits.check_kept(table, size)
    if not complete:
        first = next(row for row in table.data if row.line > match.header.line)
        raise InputError(f"{table} holds no data. Line {first.line} reads: {' '.join(first.cells)[:200]}")
    if not kept:
        reasons = "; ".join(f"{reason}: {count:,}" for reason, count in filtered.items())
        raise InputError(f"{table} ({layout.name}) has no usable rows. All were filtered ({reasons}).")
    rows = pd.concat(kept).rename_axis("row").reset_index()
    return Parsed(layout.name, rows, len(rows) + filtered.total(), dict(filtered))


def _incomplete(rows: pd.DataFrame, ends: Sequence[str]) -> pd.Series:
    missing = np.zeros(len(rows), bool)
    for end in ends:
        if absent := [rows[role].isna().to_numpy() for role in (end, f"{end}_id") if role in rows]:
            missing |= np.all(absent, axis=0)
    return pd.Series(missing)


def _filter(
    rows: pd.DataFrame, rejected: pd.Series | None, reason: str, filtered: Counter[str]
) -> pd.DataFrame:
    if rejected is None or not rejected.any():
        return rows
    filtered[reason] += int(rejected.sum())
    return rows[~rejected.to_numpy()]


def _confidence(rows: pd.DataFrame, table: Table) -> pd.Series:
    values = numbers(rows[["confidence"]], table)["confidence"]
    for line, value in values[(values < 0) | (values > 5)].head(1).items():
        raise InputError(
            f"{table}, line {line}: the confidence {value:g} is not on the scale of 0 to 5. "
            "Rescale the column, or name it with --column score=NAME and set min_score."
        )
    return values
