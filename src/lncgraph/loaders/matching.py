"""Match a file to a layout: find its header, and the column of each role."""

import re
from collections.abc import Mapping, Sequence

from lncgraph.errors import InputError
from lncgraph.loaders.headers import Header, Row, find_header, header_at, is_identifier, key
from lncgraph.loaders.layouts import Layout, Match
from lncgraph.loaders.numerals import whole_number
from lncgraph.loaders.tables import Table

_WIDEST = 1000  # no layout has more columns
_TITLES = 10  # rows that may stand above a header
_KINDS_OF_CELL = (r"\d+$", r"(?-i:[^A-Z\d]+)$", r".*[\s|,]", r"ENS[GTP]\d")  # numbers, words, phrases, ids
_DECIMAL = r"[-+]?\d*[.,]\d+(?:e[-+]?\d+)?$"


def by_header(table: Table, layouts: Sequence[Layout]) -> Match | None:
    """Match a publisher's layout by the names in its header."""
    for row in table.head:
        names = _positions(row.cells)
        for layout in layouts:
            if layout.marks and _named(names, layout).keys() >= set(layout.marks):
                header = header_at(row, table.head, row_names=not layout.overlong)
                return Match(layout, header, _named(_positions(header.names), layout))
    return None


def by_shape(table: Table, layouts: Sequence[Layout]) -> Match | None:
    """Match a publisher's layout that has no header by the look of its rows."""
    lines = ["\t".join(whole_number(cell[:2000]) for cell in row.cells[:50]) for row in table.data]
    for layout in layouts:
        fits = [bool(layout.shape and re.match(layout.shape, line, re.I)) for line in lines]
        if True in fits[:_TITLES] and sum(fits) >= 0.8 * (len(fits) - fits.index(True)):
            start = fits.index(True)
            while start and _is_data(table.data[start - 1], table.data[start:]):
                start -= 1
            width = max(len(row.cells) for row in table.data[start:])
            header = Header([str(i + 1) for i in range(width)], table.data[start].line - 1, named=False)
            return Match(layout, header, {role: i for role, i in layout.positions.items() if i < width})
    return None


def _is_data(row: Row, below: Sequence[Row]) -> bool:
    """Is a row that misses the layout's shape a faulty row of data, and neither a header nor a title?"""
    has_id = row.width > 1 and any(map(is_identifier, row.cells))
    return has_id or find_header([row, *below]).line < row.line


def by_names(table: Table, layout: Layout, ends: Sequence[str]) -> Match | None:
    """Match anyone's table whose header has the usual names for all that a row must name."""
    for row in table.data[:_TITLES]:
        if not _lacking(ends, _named(_positions(row.cells), layout)):
            header = header_at(row, table.head)
            return Match(layout, header, _named(_positions(header.names), layout))
    return None


def by_content(table: Table, layout: Layout, ends: Sequence[str], columns: Mapping[str, str]) -> Match:
    """Find the columns of anyone's table: by name, then by content, then as the only ones left."""
    header = header_with(table, columns)
    names = _positions(header.names) if header.named else {}
    roles = with_columns(table, Match(layout, header, _named(names, layout)), columns).roles
    body = [[_plain(cell) for cell in row.cells[:_WIDEST]] for row in table.data if row.line > header.line]
    if not body:
        raise InputError(f"{table} is empty: it has a header but no rows of data.")

    def free(pattern: str) -> list[int]:
        fits = re.compile(pattern, re.I).match
        unused = (
            i for i in range(min(len(header.names), _WIDEST)) if i not in roles.values() and header.names[i]
        )
        return [
            i for i in unused if sum(i < len(row) and bool(fits(row[i])) for row in body) >= len(body) / 2
        ]

    if layout.pairs.keys() == set(_lacking(ends, roles)) and names.keys() >= set(layout.pairs.values()):
        roles |= {end: names[name] for end, name in layout.pairs.items()}
    for end in _lacking(ends, roles):
        if end in layout.content and len(found := free(layout.content[end])) == 1:
            roles[end] = found[0]
    lacking, left = _lacking(ends, roles), free(f"(?!{_DECIMAL}).")
    kinds = [set(free(pattern)) for pattern in _KINDS_OF_CELL]
    if len(left) > len(lacking) and not header.named:  # custom: an edge list starts with its ends
        left = [i for i in left if (i < 2 if layout.pairs else i not in kinds[0])]
    if "disease" in lacking:
        coded = free(r"\S*\d\S*$")  # numbers, symbols and ids, but disease ids were found by their content
        spare = header.named and len(header.names) > len(ends) + 1
        left = [] if spare or (left and left[-1] in coded) else left
    unlike = layout.pairs and any(0 < len(kind.intersection(left)) < len(left) for kind in kinds)
    sentence = table.separator == " " and len(table.data) == 1
    if len(left) == len(lacking) and not unlike and not sentence:
        roles |= {end: i for end, i in zip(lacking, left, strict=True) if end not in layout.certain}
    for end in _lacking(ends, roles):
        raise InputError(
            f"{table} has no {end} column. Found: {list_names(table, header)}. "
            f"Name it with --column {end}={'NAME' if header.named else 'NUMBER'}."
        )
    if not header.named and not columns and "_score" in layout.columns and len(found := free(_DECIMAL)) == 1:
        roles["_score"] = found[0]
    return Match(layout, header, roles)


def _plain(cell: str) -> str:
    """Spell an id that passed through floats as an id, but leave a score such as 1.0 or 2.500 a score."""
    return whole_number(cell) if re.match(r"\d\d+\.0$", cell) else cell


def _lacking(ends: Sequence[str], roles: Mapping[str, int]) -> list[str]:
    return [end for end in ends if end not in roles and f"{end}_id" not in roles]


def _positions(names: Sequence[str]) -> dict[str, int]:
    return {key(name[:200]): i for i, name in reversed(list(enumerate(names[:_WIDEST])))}


def _named(positions: Mapping[str, int], layout: Layout) -> dict[str, int]:
    roles: dict[str, int] = {}
    for role, spellings in layout.spellings.items():
        found = (positions.get(spelling) for spelling in spellings)
        position = next((i for i in found if i is not None and i not in roles.values()), None)
        if position is not None:
            roles[role] = position
    return roles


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
    if len(set(chosen.values())) < len(chosen):
        raise InputError(f"{table}: one column is given two roles ({', '.join(columns)}). Name one for each.")
    if match.layout.fixed:
        at = {i: role for role, i in match.roles.items()}
        chosen = {
            r: i for r, i in chosen.items() if at.get(i, "").removesuffix("_id") != r.removesuffix("_id")
        }
        if any(i in at or not role.startswith("_") for role, i in chosen.items()):
            raise InputError(
                f"{table} is in the {match.layout.name} layout, whose columns are fixed. Name none."
            )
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
