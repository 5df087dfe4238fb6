"""Read an atlas into one row a gene and one column a tissue."""

import re
import warnings
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from lncgraph.errors import InputError
from lncgraph.loaders import limits
from lncgraph.loaders.formats.expression_layouts import FIVE_VALUES_LAYOUT, WEB_LAYOUT, Matrix, find_matrix
from lncgraph.loaders.formats.samples import tissues_of_samples
from lncgraph.loaders.layouts import INCOMPLETE, holds
from lncgraph.loaders.numerals import to_floats, whole_numbers
from lncgraph.loaders.records import Parsed
from lncgraph.loaders.tables import Table, as_text, without_missing

_TISSUE = "\0tissue"  # a name that no file has
_FIVE_VALUES = r"^(?:[^,]+,){2}([^,]+)(?:,[^,]+){2}$"


def read_expression(table: Table, columns: Mapping[str, str], samples: Path | None) -> Parsed:
    matrix = find_matrix(table, columns, has_sheet=bool(samples))
    names = [matrix.header.names[i] for i in matrix.values]
    tissue_of = tissues_of_samples(samples, names, columns) if samples else {name: name for name in names}
    if not samples and all(re.fullmatch(r"g\d+", name, re.I) for name in names):
        raise InputError(
            f"{table} calls its tissues {names[0]} and so on. "
            "Give the experiment's configuration.xml as this source's samples."
        )
    matrix = replace(matrix, values=[i for i in matrix.values if matrix.header.names[i] in tissue_of])
    names = [name for name in names if name in tissue_of]
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise InputError(
            f'{table} has several columns "{repeated[0]}". Rename them, and give a sample sheet.'
        )
    groups: dict[str, list[int]] = {}
    for i, name in enumerate(names):
        groups.setdefault(tissue_of[name], []).append(i)
    _check_tissues(table, groups)
    rows = _read_values(table, matrix, names, groups)
    if matrix.declared_rows not in (None, len(rows)):
        raise InputError(
            f"{table} declares {matrix.declared_rows:,} rows and has {len(rows):,}. "
            "It is truncated, or its second line needs correcting."
        )
    filtered: dict[str, int] = {}
    reasons = {
        INCOMPLETE: rows[["gene_id", "gene"]].isna().all(axis=1),
        "no values": rows[list(groups)].isna().all(axis=1),
        "Y-chromosome copy": holds(rows["gene_id"], r"^ENSGR\d|_PAR_Y$"),
    }
    if matrix.tissue is not None:
        reasons[INCOMPLETE] |= rows[_TISSUE].isna()
    for reason, rejected in reasons.items():
        if count := int(rejected[rows.index].sum()):
            rows, filtered[reason] = rows[~rejected[rows.index]], count
    if rows.empty:
        raise InputError(f"{table} has no row with both a gene and a value.")
    if matrix.tissue is not None:
        rows = _widened(table, rows)
    unmeasured = [tissue for tissue in rows.columns[2:] if rows[tissue].isna().all()]
    return Parsed(
        matrix.layout,
        rows.drop(columns=unmeasured).reset_index(),
        len(rows) + sum(filtered.values()),
        filtered,
    )


def _check_tissues(table: Table, tissues: Iterable[str]) -> None:
    for tissue in tissues:
        if tissue in ("row", "gene", "gene_id"):
            raise InputError(f'{table}: a tissue cannot be called "{tissue}". Rename it.')
        if "\ufffd" in tissue:
            raise InputError(f'{table}: the tissue "{tissue}" is not UTF-8 text. Save the file as UTF-8.')


def _widened(table: Table, rows: pd.DataFrame) -> pd.DataFrame:
    """Turn one row a gene and tissue into one row a gene."""
    gene = rows["gene_id"].fillna(rows["gene"])
    tissues = list(rows[_TISSUE].unique())
    _check_tissues(table, tissues)
    limits.check(table, gene.nunique() * len(tissues), limits.CELLS, "cells", "Is the tissue column right?")
    levels = rows.iloc[:, -1].groupby([gene, rows[_TISSUE]]).median().unstack()
    first = ~gene.duplicated()
    levels = levels.loc[gene[first], tissues].set_axis(rows.index[first]).rename_axis(columns=None)
    return pd.concat([rows.loc[first, ["gene_id", "gene"]], levels], axis=1)


def _read_values(
    table: Table, matrix: Matrix, names: list[str], groups: dict[str, list[int]]
) -> pd.DataFrame:
    """Stream the matrix, so that only each tissue's median over its samples stays in memory."""
    parts, size = [], 0
    for rows, kept in table.body(matrix.header):
        lines = pd.Index(rows.lines[kept], name="row")
        limits.check_kept(table, size)
        limits.check(
            table, len(kept) * len(names), limits.CELLS, "cells", "Its rows are far shorter than its header."
        )
        cells = rows.take(kept, np.array(matrix.values))
        if matrix.layout == FIVE_VALUES_LAYOUT:  # minimum, quartiles and maximum
            cells = pc.replace_substring_regex(cells, _FIVE_VALUES, r"\1")
        elif matrix.layout == WEB_LAYOUT:  # empty below the cut-off
            cells = pc.if_else(pc.equal(pc.fill_null(cells, ""), ""), pa.scalar("0", cells.type), cells)
        values = to_floats(without_missing(cells), lines.to_numpy(), names, table)
        for row, column in np.argwhere((values < 0) | np.isinf(values))[:1]:
            raise InputError(
                f"{table}, line {lines[row]}: {values[row, column]:g} in column {names[column]} is not an "
                "expression level. Give linear values such as TPM, not logarithms or ratios."
            )
        if len(groups) < len(names):
            with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
                values = np.column_stack(
                    [np.nanmedian(values[:, group], axis=1) for group in groups.values()]
                )
        genes = pd.DataFrame(index=lines, columns=["gene_id", "gene"], dtype="str")
        for role, position in (
            matrix.genes | ({} if matrix.tissue is None else {_TISSUE: matrix.tissue})
        ).items():
            genes[role] = whole_numbers(
                as_text(without_missing(rows.take(kept, np.array([position])), "-"), lines)
            )
        parts.append(pd.concat([genes, pd.DataFrame(values, lines, list(groups))], axis=1))
        size += int(parts[-1].memory_usage().sum())
    return pd.concat(parts)
