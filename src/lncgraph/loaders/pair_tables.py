"""Read the pairs that an evaluation tests: lncRNAs and diseases, as a table of pairs or a 0/1 matrix."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from lncgraph.errors import InputError
from lncgraph.loaders.headers import first_named, is_number, key
from lncgraph.loaders.names.diseases import DiseaseNames
from lncgraph.loaders.names.genes import GeneNames
from lncgraph.loaders.tables import numbers, read_table

Matcher = Callable[[pd.Series], pd.Series]  # names to ids; missing where there is none
DISEASE_COLUMNS = ("doid", "diseaseid", "disease", "diseasename", "diseases", "cancertype", "phenotype")
_LNCRNA_COLUMNS = (
    "lncrna",
    "lncrnaname",
    "lncrnasymbol",
    "lncrnaid",
    "ncrnasymbol",
    "lncrnas",
    "gene",
    "symbol",
)
_LABEL_COLUMNS = ("label", "associated", "association", "known")
_LABEL_WORDS = {"true": "1", "yes": "1", "false": "0", "no": "0"}
_HUMAN = r"homo.?sapiens|human|^9606$|^hsa$"
_NAMES_TRIED = 200


@dataclass(frozen=True)
class PairTable:
    """`pairs` has `lncrna_name` and `disease_name` as written, and the ids `lncrna` and `disease`.

    An id is missing where the name did not match. Two names may have the same id.
    """

    pairs: pd.DataFrame
    lncrnas: pd.Series  # the id of each name, in the file's order; with a matrix's empty rows
    diseases: pd.Series
    notes: list[str]

    @property
    def matched(self) -> pd.DataFrame:
        """The distinct pairs of ids, shaped like a graph's associations."""
        pairs = self.pairs[["lncrna", "disease"]].dropna().drop_duplicates()
        pairs = pairs.sort_values(["lncrna", "disease"], ignore_index=True)
        return pairs.assign(pmid=pd.Series(pd.NA, index=pairs.index, dtype="Int64"))


def read_pairs(
    path: Path, genes: GeneNames, diseases: DiseaseNames, columns: Mapping[str, str] | None = None
) -> PairTable:
    """`columns` may name the `lncrna`, `disease` and `label` columns; else the content decides."""

    def match_lncrnas(names: pd.Series) -> pd.Series:
        return genes.match(names, "lncrna")["id"]

    def match_diseases(names: pd.Series) -> pd.Series:
        return diseases.match(names)["id"]

    table = read_table(path)
    given = given_columns(table, path, columns, ("lncrna", "disease", "label"))
    cells = [] if given else _matrix_columns(table, match_lncrnas, match_diseases)
    left_out: list[str] = []
    if cells:
        names, every = _from_matrix(table, path, cells, match_lncrnas, match_diseases)
    else:
        given["disease"] = find_column(table, path, "disease", given, DISEASE_COLUMNS, match_diseases)
        given["lncrna"] = find_column(table, path, "lncrna", given, _LNCRNA_COLUMNS, match_lncrnas)
        names = table.iloc[:, [given["lncrna"], given["disease"]]]
        names = names.set_axis(["lncrna_name", "disease_name"], axis="columns")
        human, complete = _is_human(table), names.notna().all(axis=1).to_numpy()
        every = [column[human] for _, column in names.items()]
        linked = complete & human
        linked[linked] = _is_link(table[linked], path, given)
        causes = {"of another species": ~human, "without both names": human & ~complete}
        causes["labelled 0"] = human & complete & ~linked
        left_out = [
            f"Rows left out, {cause}: {rows.sum():,}." for cause, rows in causes.items() if rows.any()
        ]
        names = names[linked]
    if names.empty:
        raise InputError(f"{path} links no lncRNA to a disease. Give a table of pairs or a 0/1 matrix.")
    lncrna_ids, disease_ids = ids_of(every[0], match_lncrnas), ids_of(every[1], match_diseases)
    pairs = names.drop_duplicates(ignore_index=True)
    pairs["lncrna"] = lncrna_ids.loc[pairs["lncrna_name"]].array
    pairs["disease"] = disease_ids.loc[pairs["disease_name"]].array
    matched = pairs[["lncrna", "disease"]].notna().all(axis=1).sum()
    notes = [f"{path.name}: {len(pairs):,} pairs, {matched:,} with both names in the graph."]
    notes += left_out + unmatched_note("lncRNAs", lncrna_ids) + unmatched_note("diseases", disease_ids)
    return PairTable(pairs, lncrna_ids, disease_ids, notes)


def unmatched_note(kind: str, ids: pd.Series) -> list[str]:
    names = ids.index[ids.isna()]
    shown = "; ".join(names[:5]) + ("; ..." if len(names) > 5 else ".")
    return [f"Unmatched {kind}, {len(names):,} of {len(ids):,}: {shown}"] if len(names) else []


def given_columns(
    table: pd.DataFrame, path: Path, columns: Mapping[str, str] | None, roles: Sequence[str]
) -> dict[str, int]:
    """Return the positions of the columns that the user named."""
    given = {}
    for role, name in (columns or {}).items():
        if role.lower() not in roles:
            raise InputError(f'--column has no role "{role}" here. Choose from {", ".join(roles)}.')
        position = first_named(list(table.columns), [key(name)])
        if position is None:
            raise InputError(f'{path} has no column "{name}". Found: {_found(table)}.')
        given[role.lower()] = position
    return given


def find_column(
    table: pd.DataFrame,
    path: Path,
    role: str,
    given: Mapping[str, int],
    headings: Sequence[str],
    match: Matcher,
) -> int:
    """Return the column that the user named, else the one so headed, else the one that matches most."""
    if role in given:
        return given[role]
    free = [position for position in range(min(table.shape[1], 50)) if position not in given.values()]
    headed = [position for position in free if key(table.columns[position]) in headings]
    if len(headed) == 1:
        return headed[0]
    matches = {position: _matches(table.iloc[:, position], match) for position in headed or free}
    if headed or any(matches.values()):
        return max(matches, key=matches.__getitem__)
    raise InputError(
        f"{path} has no {role} column whose names are in the graph. Found: {_found(table)}. "
        f"Name it with --column {role}=NAME."
    )


def _found(table: pd.DataFrame) -> str:
    return ", ".join(table.columns[:12]) + (", ..." if table.shape[1] > 12 else "")


def _matches(names: pd.Series, match: Matcher) -> int:
    """Count matches among rows from all over, but not numbers: years and counts pass as Entrez ids."""
    tried = names.iloc[:: max(1, len(names) // _NAMES_TRIED)].dropna()
    tried = tried[[not is_number(name) for name in tried]]
    return int(match(tried).notna().sum()) if len(tried) else 0


def ids_of(names: pd.Series, match: Matcher) -> pd.Series:
    distinct = names.dropna().drop_duplicates().reset_index(drop=True)
    return match(distinct).set_axis(pd.Index(distinct, dtype="str", name=None))


def _matrix_columns(table: pd.DataFrame, *matchers: Matcher) -> list[int]:
    """Return the positions of a matrix's numbers, or none if the table lists pairs."""
    head = table.iloc[:50].to_numpy(object).T
    numeric = [[is_number(cell) for cell in column if isinstance(cell, str)] for column in head]
    cells = [position for position, each in enumerate(numeric) if 2 * sum(each) >= len(each)]
    words = table.shape[1] - len(cells)
    cells = cells if words else cells[1:]  # the rows are named by numbers, or not at all
    if sum(bool(numeric[position]) for position in cells) < 2:
        return []
    headings = pd.Series(table.columns[cells][:_NAMES_TRIED], dtype="str")
    if headings.map(key).isin([*_LNCRNA_COLUMNS, *_LABEL_COLUMNS]).any():  # Entrez ids, say
        return []
    return cells if words <= 1 or any(2 * _matches(headings, m) > len(headings) for m in matchers) else []


def _from_matrix(
    table: pd.DataFrame, path: Path, cells: list[int], match_lncrnas: Matcher, match_diseases: Matcher
) -> tuple[pd.DataFrame, list[pd.Series]]:
    def matches(names: pd.Series) -> int:
        return max(_matches(names, match_lncrnas), _matches(names, match_diseases))

    down = max((table.iloc[:, at] for at in np.setdiff1d(range(table.shape[1]), cells)), key=matches)
    across = pd.Series(table.columns[cells], dtype="str")
    if down.isin(["0", "1", np.nan]).all() or (
        down.dropna().map(is_number).all() and across.map(is_number).all()
    ):
        raise InputError(f"{path} is a matrix without names. Put them in its first row and first column.")
    values = numbers(table.iloc[:, cells], path).fillna(0).to_numpy()
    for row, column in np.argwhere((values != 0) & (values != 1))[:1]:
        raise InputError(
            f"{path}, line {table.index[row]}: {values[row, column]:g} in column {across[column]}. "
            "A matrix of pairs holds only 0 and 1."
        )
    as_written = _matches(down, match_lncrnas) + _matches(across, match_diseases)
    if _matches(across, match_lncrnas) + _matches(down, match_diseases) > as_written:
        down, across, values = across, down, values.T
    rows, columns = np.nonzero(values)
    names = pd.DataFrame({"lncrna_name": down.array[rows], "disease_name": across.array[columns]})
    return names.dropna(), [down, across]


def _is_human(table: pd.DataFrame) -> np.ndarray:
    position = first_named(list(table.columns), ("species", "organism"))
    if position is None:
        return np.ones(len(table), bool)
    return table.iloc[:, position].str.contains(_HUMAN, case=False, na=True).to_numpy(bool)


def _is_link(table: pd.DataFrame, path: Path, given: Mapping[str, int]) -> np.ndarray:
    """Return the rows that are links: all, unless a column says 1 for a link and 0 for none."""
    named = given.get("label", first_named(list(table.columns), _LABEL_COLUMNS))
    if named is not None:
        labels = _labels(table.iloc[:, named])
        if labels.notna().all():
            return labels.to_numpy(bool)
        if "label" in given or labels.notna().any():
            line = labels.index[labels.isna()][0]
            raise InputError(f"{path}, line {line}: column {table.columns[named]} must hold 1 or 0.")
    for position in set(range(min(table.shape[1], 50))) - set(given.values()):
        labels = _labels(table.iloc[:, position])
        if labels.notna().all() and labels.nunique() == 2:
            if table.shape[1] == 3:  # whatever its heading, or with none
                return labels.to_numpy(bool)
            if is_number(name := table.columns[position]):
                raise InputError(
                    f"{path} has no header, and column {name} holds 0 and 1. If only 1 marks a link, add "
                    f"--column label={name}. If every row is a link, remove that column."
                )
    return np.ones(len(table), bool)


def _labels(cells: pd.Series) -> pd.Series:
    """Return 1 or 0, however it is spelled; anything else is missing."""
    values = pd.to_numeric(cells.str.lower().replace(_LABEL_WORDS).str.replace(",", "."), errors="coerce")
    return values.where(values.isin([0, 1]))
