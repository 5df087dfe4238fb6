"""Recognise an atlas's layout: which columns name its genes, and which hold its values."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

import numpy as np

from lncgraph.errors import InputError
from lncgraph.loaders.headers import MISSING, Header, Row, first_named, header_at, is_number, key
from lncgraph.loaders.matching import header_with, list_names, position_of
from lncgraph.loaders.tables import Table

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
    r"|(base|row)?(mean|median|max|min|sum)s?|total|average|avg|sd|stdev|variance|tau"
    r"|row|index|unnamed0|x|.*(entrez|pubmed|pmid).*|"
)
_LEVEL_NAMES = ("ntpm", "tpm", "fpkm", "rpkm", "expression", "value", "median", "mean", "average")
FIVE_VALUES_LAYOUT, WEB_LAYOUT = "Expression Atlas (FTP)", "Expression Atlas"


@dataclass(frozen=True)
class Matrix:
    layout: str
    header: Header
    genes: dict[str, int]  # gene_id and gene -> position
    values: list[int]
    declared_rows: int | None = None
    tissue: int | None = None  # where each row is one gene in one tissue


def gct_version(table: Table) -> str | None:
    versions = (re.fullmatch(r"#(1[.,][23])", row.cells[0]) for row in table.head[:6] if row.width == 1)
    return next((version[1].replace(",", ".") for version in versions if version), None)


def find_matrix(table: Table, columns: Mapping[str, str], has_sheet: bool) -> Matrix:
    return _gct(table, columns) if gct_version(table) else _plain(table, columns, has_sheet)


def _gct(table: Table, columns: Mapping[str, str]) -> Matrix:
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
    return Matrix(f"GCT {gct_version(table)}", header, genes, values, count)


def _plain(table: Table, columns: Mapping[str, str], has_sheet: bool) -> Matrix:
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
        return Matrix(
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
    layout = FIVE_VALUES_LAYOUT if five else WEB_LAYOUT if web else "gene-by-tissue table"
    return Matrix(layout, header, genes, values)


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
