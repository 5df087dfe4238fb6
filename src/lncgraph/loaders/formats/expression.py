"""Read an atlas into one row a gene and one column a tissue."""

import re
import warnings
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from lncgraph.errors import InputError
from lncgraph.loaders import limits
from lncgraph.loaders.formats.samples import tissues_of_samples
from lncgraph.loaders.headers import MISSING, Header, Row, first_named, header_at, is_number, key
from lncgraph.loaders.layouts import INCOMPLETE, holds
from lncgraph.loaders.matching import header_with, list_names, position_of
from lncgraph.loaders.numerals import to_floats, whole_numbers
from lncgraph.loaders.records import Parsed
from lncgraph.loaders.tables import Table, as_text, without_missing

_ID_NAMES = (
    "geneid",
    "ensemblgeneid",
    "ensemblid",
    "ensembl",
    "ensg",
    "entrezid",
    "entrezgeneid",
    "entrez",
    "id",
)
_SYMBOL_NAMES = (
    "genesymbol",
    "symbol",
    "genename",
    "hgncsymbol",
    "hugosymbol",
    "prgenesymbol",
    "gene",
    "name",
)
_NOT_TISSUES = re.compile(
    r"(gene|transcript)?(length|start|end|chr|chrom|chromosome|strand|description|biotype|type)"
    r"|row|index|unnamed0|x|.*(entrez|pubmed|pmid).*|"
)
_TISSUE = "\0tissue"  # a name that no file has
_LEVEL_NAMES = ("ntpm", "tpm", "fpkm", "rpkm", "expression", "value")
_FIVE_VALUES = r"^(?:[^,]+,){2}([^,]+)(?:,[^,]+){2}$"
_FIVE_VALUES_LAYOUT, _WEB_LAYOUT = "Expression Atlas (FTP)", "Expression Atlas"


@dataclass(frozen=True)
class _Matrix:
    layout: str
    header: Header
    genes: dict[str, int]  # gene_id and gene -> position
    values: list[int]
    declared_rows: int | None = None
    tissue: int | None = None  # where each row is one gene in one tissue


def gct_version(table: Table) -> str | None:
    versions = (re.fullmatch(r"#(1[.,][23])", row.cells[0]) for row in table.head[:6] if row.width == 1)
    return next((version[1].replace(",", ".") for version in versions if version), None)


def read_expression(table: Table, columns: Mapping[str, str], samples: Path | None) -> Parsed:
    matrix = _gct(table, columns) if gct_version(table) else _plain(table, columns, bool(samples))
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
    table: Table, matrix: _Matrix, names: list[str], groups: dict[str, list[int]]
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
        if matrix.layout == _FIVE_VALUES_LAYOUT:  # minimum, quartiles and maximum
            cells = pc.replace_substring_regex(cells, _FIVE_VALUES, r"\1")
        elif matrix.layout == _WEB_LAYOUT:  # empty below the cut-off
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


def _gct(table: Table, columns: Mapping[str, str]) -> _Matrix:
    at = next((i for i, row in enumerate(table.data[:-1]) if row.cells[0].isdecimal()), 0)
    sizes = [
        int(cell) for cell in " ".join(table.data[at].cells).split() if re.fullmatch(r"[0-9]{1,12}", cell)
    ]
    if len(sizes) not in (2, 4) or at + 1 >= len(table.data):
        raise InputError(f"{table} starts like a GCT file, but lacks its line of sizes or its header.")
    count, width, described, skipped = sizes if len(sizes) == 4 else (*sizes, 1, 0)
    header = header_at(table.data[at + 1], table.head, row_names=False)
    if len(header.names) != 1 + described + width or not width:
        raise InputError(
            f"{table} declares {width:,} columns of values and has {len(header.names) - 1 - described:,}. "
            "Correct its second line."
        )
    if skipped:
        lines = np.empty(0, np.int64)
        for rows, kept in table.body(header):
            if len(lines := np.append(lines, rows.lines[kept])) >= skipped:
                break
        header = replace(header, line=int(lines[:skipped][-1]))
    genes = _chosen(table, header, columns)
    if not genes:
        body = [row for row in table.data if row.line > header.line]
        position = _ensembl_column(body, range(1 + described)) or 0
        others = ["" if i <= position else name for i, name in enumerate(header.names[: 1 + described])]
        named = first_named(others, (*_SYMBOL_NAMES, "description"))
        genes = {"gene_id": position} | ({} if named is None else {"gene": named})
    values = list(range(1 + described, len(header.names)))
    return _Matrix(f"GCT {gct_version(table)}", header, genes, values, count)


def _plain(table: Table, columns: Mapping[str, str], has_sheet: bool) -> _Matrix:
    header = header_with(table, {role: name for role, name in columns.items() if role.startswith("gene")})
    body = [row for row in table.data if row.line > header.line]
    if not header.named:
        raise InputError(f"{table} has no header that names its tissues. Found: {list_names(table, header)}.")
    if not body:
        raise InputError(f"{table} is empty: it has a header but no rows of data.")
    keys = list(map(key, header.names))
    filled = [_filled(body, i) for i in range(len(keys))]
    worded = [i for i, cells in enumerate(filled) if sum(map(_is_value, cells)) < len(cells) / 2]
    labels = _gene_columns(header, body, worded)
    genes = _chosen(table, header, columns) or labels
    described = {*worded, *genes.values(), *labels.values()}
    described |= {i for i, name in enumerate(keys) if name in _ID_NAMES or _NOT_TISSUES.fullmatch(name)}
    values = [i for i in range(len(keys)) if i not in described]
    for i in values:
        if re.fullmatch(r"log2?(fc|foldchange)|p(adj|value)", keys[i]):
            raise InputError(f"{table} holds test results ({header.names[i]}), not expression by tissue.")
    if not has_sheet and ("tissue" in columns or "tissue" in keys):
        level = position_of(table, header, columns["value"]) if "value" in columns else None
        level = first_named(header.names, _LEVEL_NAMES) if level is None else level
        if level is None and len(values) != 1:
            raise InputError(f"{table} has no column of levels. Name it with --column value=NAME.")
        tissue = position_of(table, header, columns.get("tissue", "tissue"))
        return _Matrix(
            "gene and tissue list", header, genes, values if level is None else [level], tissue=tissue
        )
    if len(values) < 2:
        raise InputError(
            f"{table} needs a row for each gene and a column of numbers for each of at least two tissues. "
            f"Found: {list_names(table, header)}."
        )
    listed = filled[min(genes.values(), key=lambda i: -len(set(filled[i])))]
    if len(listed) > 4 * len(set(listed)):
        raise InputError(
            f'{table} repeats "{listed[0]}" and others where each row should have its own gene. '
            "Name the columns with --column gene=NAME, and --column tissue=NAME if one lists tissues."
        )
    five = any(re.fullmatch(r"[\d.]+(,[\d.eE-]+){4}", cell) for cells in filled for cell in cells[:5])
    web = any(row.comment and "expression atlas" in row.cells[0].lower() for row in table.head)
    layout = _FIVE_VALUES_LAYOUT if five else _WEB_LAYOUT if web else "gene-by-tissue table"
    return _Matrix(layout, header, genes, values)


def _gene_columns(header: Header, body: list[Row], worded: list[int]) -> dict[str, int]:
    """Prefer Ensembl ids, then the usual names, then the first column of words, then the first column."""
    position = _ensembl_column(body, worded)
    if position is None:
        position = first_named(header.names, _ID_NAMES)
    symbol = first_named(
        ["" if i == position else name for i, name in enumerate(header.names)], _SYMBOL_NAMES
    )
    if position is None and symbol is None:
        position = next(iter(worded), 0)
    return {role: i for role, i in (("gene_id", position), ("gene", symbol)) if i is not None}


def _ensembl_column(body: list[Row], among: Iterable[int]) -> int | None:
    counts = {i: sum(cell.upper().startswith("ENSG") for cell in _filled(body, i)) for i in among}
    return next((i for i, count in counts.items() if count > len(body) / 2), None)


def _filled(body: list[Row], position: int) -> list[str]:
    cells = (row.cells[position] for row in body if position < len(row.cells))
    return [cell for cell in cells if cell not in MISSING and cell not in ("-", ".")]


def _is_value(cell: str) -> bool:
    return is_number(re.sub(r"[\s']", "", cell))


def _chosen(table: Table, header: Header, columns: Mapping[str, str]) -> dict[str, int]:
    return {
        role: position_of(table, header, columns[role]) for role in ("gene_id", "gene") if role in columns
    }
