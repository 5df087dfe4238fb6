"""Read an atlas into one row a gene and one column a tissue."""

import re
import warnings
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from lncgraph.errors import InputError
from lncgraph.loaders.files import File
from lncgraph.loaders.headers import MISSING, Header, Row, header_at, is_number, key
from lncgraph.loaders.layouts import INCOMPLETE, header_with, list_names, position_of
from lncgraph.loaders.numerals import to_floats
from lncgraph.loaders.records import Parsed
from lncgraph.loaders.tables import Table, as_text, check_kept, read_table, without_missing
from lncgraph.progress import log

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
    r"(gene|transcript)?(length|start|end|chr|chrom|chromosome|strand|description|biotype|type)|row|index|unnamed0|"
)
_SAMPLE_NAMES = ("sample", "sampleid", "sampid", "samplename", "run", "id", "name", "barcode")
_TISSUE_NAMES = ("tissue", "smtsd", "tissuename", "tissuetype", "organismpart", "organ", "smts", "group")
_FIVE_VALUES = r"^(?:[^,]+,){2}([^,]+)(?:,[^,]+){2}$"
_FIVE_VALUES_LAYOUT = "Expression Atlas (FTP)"


@dataclass(frozen=True)
class _Matrix:
    layout: str
    header: Header
    genes: dict[str, int]  # gene_id and gene -> position
    values: list[int]
    declared_rows: int | None = None


def gct_version(table: Table) -> str | None:
    versions = (re.fullmatch(r"#(1[.,][23])", row.cells[0]) for row in table.head[:6] if row.width == 1)
    return next((version[1].replace(",", ".") for version in versions if version), None)


def read_expression(table: Table, columns: Mapping[str, str], samples: Path | None) -> Parsed:
    matrix = _gct(table, columns) if gct_version(table) else _plain(table, columns)
    names = [matrix.header.names[i] for i in matrix.values]
    if samples:
        tissue_of = _tissues_of_samples(samples, names, columns)
        matrix = replace(
            matrix, values=[i for i, name in zip(matrix.values, names, strict=True) if name in tissue_of]
        )
        names = [name for name in names if name in tissue_of]
    elif matrix.layout == _FIVE_VALUES_LAYOUT and all(re.fullmatch(r"g\d+", name, re.I) for name in names):
        raise InputError(
            f"{table} calls its tissues {names[0]} and so on. Give the experiment's configuration.xml as samples."
        )
    else:
        tissue_of = {name: name for name in names}
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise InputError(
            f'{table} has several columns "{repeated[0]}". Rename them, and give a sample sheet.'
        )
    if reserved := {"row", "gene", "gene_id"} & set(tissue_of.values()):
        raise InputError(f'{table}: a tissue cannot be called "{reserved.pop()}". Rename it.')
    groups: dict[str, list[int]] = {}
    for i, name in enumerate(names):
        groups.setdefault(tissue_of[name], []).append(i)
    rows = _read_values(table, matrix, names, groups)
    if matrix.declared_rows not in (None, len(rows)):
        raise InputError(
            f"{table} declares {matrix.declared_rows:,} rows and has {len(rows):,}. "
            "It is truncated, or its second line needs correcting."
        )
    nameless = rows[["gene_id", "gene"]].isna().all(axis=1)
    unmeasured = ~nameless & rows[list(groups)].isna().all(axis=1)
    filtered = {
        reason: int(n.sum()) for reason, n in ((INCOMPLETE, nameless), ("no values", unmeasured)) if n.any()
    }
    if sum(filtered.values()) == len(rows):
        raise InputError(f"{table} has no row with both a gene and a value.")
    return Parsed(matrix.layout, rows[~nameless & ~unmeasured].reset_index(), len(rows), filtered)


def _read_values(
    table: Table, matrix: _Matrix, names: list[str], groups: dict[str, list[int]]
) -> pd.DataFrame:
    """Stream the matrix, so that only each tissue's median over its samples stays in memory."""
    parts, size = [], 0
    for rows, kept in table.body(matrix.header):
        lines = pd.Index(rows.lines[kept], name="row")
        check_kept(size + 8 * len(kept) * len(names), table)
        cells = rows.take(kept, np.array(matrix.values))
        if matrix.layout == _FIVE_VALUES_LAYOUT:  # minimum, quartiles and maximum
            cells = pc.replace_substring_regex(cells, _FIVE_VALUES, r"\1")
        elif matrix.layout == "Expression Atlas":  # empty below the cut-off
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
        for role, position in matrix.genes.items():
            genes[role] = as_text(without_missing(rows.take(kept, np.array([position]))), lines)
        parts.append(pd.concat([genes, pd.DataFrame(values, lines, list(groups))], axis=1))
        size += values.nbytes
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
        named = _first_named(header.names[1 : 1 + described], (*_SYMBOL_NAMES, "description"))
        genes = {"gene_id": 0} | ({} if named is None else {"gene": named + 1})
    values = list(range(1 + described, len(header.names)))
    return _Matrix(f"GCT {gct_version(table)}", header, genes, values, count)


def _plain(table: Table, columns: Mapping[str, str]) -> _Matrix:
    header = header_with(table, {role: name for role, name in columns.items() if role.startswith("gene")})
    body = [row for row in table.data if row.line > header.line]
    if not header.named:
        raise InputError(f"{table} has no header that names its tissues. Found: {list_names(table, header)}.")
    if not body:
        raise InputError(f"{table} is empty: it has a header but no rows of data.")
    filled = [_filled(body, i) for i in range(len(header.names))]
    five = any(re.fullmatch(r"[\d.]+(,[\d.eE-]+){4}", cell) for cells in filled for cell in cells[:5])
    worded = [i for i, cells in enumerate(filled) if sum(map(_is_value, cells)) < len(cells) / 2]
    named = {
        "gene_id": _first_named(header.names, _ID_NAMES),
        "gene": _first_named(header.names, _SYMBOL_NAMES),
    }
    labels = {role: i for role, i in named.items() if i is not None}
    if "gene_id" not in labels:
        ensembl = (i for i in worded if filled[i][0].upper().startswith("ENS"))
        if (first := next(ensembl, None if labels else next(iter(worded), 0))) is not None:
            labels["gene_id"] = first
    genes = _chosen(table, header, columns) or labels
    described = {*worded, *genes.values(), *labels.values()}
    keys = list(map(key, header.names))
    described |= {i for i, name in enumerate(keys) if name in _ID_NAMES or _NOT_TISSUES.fullmatch(name)}
    values = [i for i in range(len(keys)) if i not in described]
    if statistics := [
        header.names[i] for i in values if re.fullmatch(r"log2?(fc|foldchange)|p(adj|value)", keys[i])
    ]:
        raise InputError(f"{table} holds test results ({statistics[0]}), not expression by tissue.")
    if len(values) < 2:
        raise InputError(
            f"{table} needs a row for each gene and a column of numbers for each of at least two tissues. "
            f"Found: {list_names(table, header)}."
        )
    web = any(row.comment and "expression atlas" in row.cells[0].lower() for row in table.head)
    layout = _FIVE_VALUES_LAYOUT if five else "Expression Atlas" if web else "gene-by-tissue table"
    return _Matrix(layout, header, genes, values)


def _filled(body: list[Row], position: int) -> list[str]:
    cells = (row.cells[position] for row in body if position < len(row.cells))
    return [cell for cell in cells if cell not in MISSING and cell not in ("-", ".")]


def _is_value(cell: str) -> bool:
    return is_number(re.sub(r"[\s']", "", cell))


def _first_named(names: list[str], wanted: tuple[str, ...]) -> int | None:
    keys = list(map(key, names))
    return next((keys.index(name) for name in wanted if name in keys), None)


def _chosen(table: Table, header: Header, columns: Mapping[str, str]) -> dict[str, int]:
    return {
        role: position_of(table, header, columns[role]) for role in ("gene_id", "gene") if role in columns
    }


def _tissues_of_samples(path: Path, samples: list[str], columns: Mapping[str, str]) -> dict[str, str]:
    """Return the tissue of each sample that the sheet lists; the other samples are left out."""
    pairs = _configuration(path) or _sample_sheet(path, samples, columns)
    spelling: dict[str, str] = {}
    tissues: dict[str, str] = {}
    for sample, tissue in pairs:
        tissue = spelling.setdefault(tissue.casefold(), tissue)
        if tissues.setdefault(_sample_key(sample), tissue) != tissue:
            raise InputError(f"{path} gives the sample {sample} two tissues. Keep one.")
    found = {sample: tissues[_sample_key(sample)] for sample in samples if _sample_key(sample) in tissues}
    if not found:
        raise InputError(f"{path} lists none of the samples, such as {samples[0]}, with a tissue.")
    if len(found) < len(samples):
        log.warning(
            "%s lists no tissue for %d of %d samples; they are left out",
            path,
            len(samples) - len(found),
            len(samples),
        )
    return found


def _sample_key(sample: str) -> str:
    """R writes 1-a as X1.a."""
    return re.sub(r"^x(?=\d)", "", re.sub(r"[\W_]", ".", sample.casefold()))


def _configuration(path: Path) -> list[tuple[str, str]]:
    """Return the groups of an Expression Atlas configuration, or nothing for a file that is not XML."""
    file = File(path)
    if file.is_workbook() or not file.start().lstrip().startswith("<"):
        return []
    try:
        root = ElementTree.fromstring("".join(islice(file.blocks(), 8)))
    except ElementTree.ParseError as error:
        raise InputError(f"{path} is truncated or damaged XML ({error}). Get the file again.") from None
    groups = [(group.get("id", ""), group.get("label", "").strip()) for group in root.iter("assay_group")]
    if not groups or not all(label for _, label in groups):
        raise InputError(
            f"{path} does not label its assay groups. Give a sheet with the columns sample and tissue."
        )
    return groups


def _sample_sheet(path: Path, samples: list[str], columns: Mapping[str, str]) -> list[tuple[str, str]]:
    wanted = set(map(_sample_key, samples))
    sheet = read_table(path, header=True)
    if not wanted.isdisjoint(map(_sample_key, sheet.columns)):
        sheet = read_table(path, header=False)
    names = list(sheet.columns)

    def position(role: str, usual: tuple[str, ...]) -> int | None:
        found = _first_named(names, (key(columns[role]),) if role in columns else usual)
        if found is None and role in columns:
            raise InputError(f'{path} has no column "{columns[role]}". Found: {", ".join(names[:25])}.')
        return found

    listed = [len(wanted.intersection(map(_sample_key, cells.dropna()))) for _, cells in sheet.items()]
    sample = position("sample", _SAMPLE_NAMES)
    if sample is None or ("sample" not in columns and not listed[sample]):
        sample = int(np.argmax(listed))
    tissue = position("tissue", _TISSUE_NAMES)
    if tissue is None and len(names) != 2:
        raise InputError(
            f"{path} has no tissue column. Found: {', '.join(names[:25])}. Name it with --column tissue=NAME."
        )
    pairs = sheet.iloc[:, [sample, 1 - sample if tissue is None else tissue]].dropna()
    return list(pairs.itertuples(index=False, name=None))
