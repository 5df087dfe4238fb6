"""Which gene each row of a user's table is about."""

import re
from itertools import zip_longest

import pandas as pd

from lncgraph.loaders.headers import key
from lncgraph.loaders.lab.sheets import Sheet
from lncgraph.loaders.names.gene_keys import ensembl_id
from lncgraph.loaders.names.genes import GeneNames

GENE_HEADER = (
    r"(?:approved|candidate|ensembl|ensg|entrez|external|feature|gene|hgnc|hugo|id|identifier|list|lnc|name"
    r"|ncbi|ncrna|official|rna|s|stable|symbol|version)+"
)
_ENTREZ_HEADER = re.compile(r"entrez|geneid|ncbi")
_ANOTHER_GENE = re.compile(r"near|closest|neighbo|associatedgene(?!name$)|target|host|partner|mrna|ortholog")
_SEPARATORS = re.compile(r"\s*(?:///|[,;|])\s*")
_SEPARATORS_BESIDE_ENSEMBL = re.compile(r"\s*(?:///|[,;])\s*")  # in ENSG…|NAME|1234, all is one gene
_INTEGERS = r"\d+(?:\.0)?(?:\s*///\s*\d+)*"
_NO_ROW_NUMBER = 100_000  # no table of genes is this long, while many Entrez ids are larger
_SAMPLED_ROWS = 1000


def gene_columns(sheet: Sheet, names: GeneNames | None, chosen: str | None = None) -> list[str]:
    """Return the column of ids and the column of symbols, or the one that there is, or else the first."""
    if chosen:
        return [sheet.column(chosen)]
    first, titled = next(iter(sheet.headers)), sheet.named(GENE_HEADER)
    ids: dict[str, int] = {}
    symbols: dict[str, int] = {}
    doubtful: dict[str, int] = {}
    for column in sheet.headers:
        expected = column == first or column in titled
        if _ANOTHER_GENE.search(key(column)) and column != first:
            continue
        if column in sheet.numeric and (not expected or holds_measurements(sheet, column)):
            continue
        filled = sheet.filled(column)
        cells = filled.iloc[:: 1 + len(filled) // _SAMPLED_ROWS]
        distinct = cells.drop_duplicates()
        if distinct.empty:
            continue
        hits = _recognised(distinct, names)
        if distinct.str.fullmatch(_INTEGERS).all():
            largest = filled.str.extract(r"(\d+)")[0].astype(float).max()
            if largest <= len(sheet.cells):  # row numbers
                continue
            if _ENTREZ_HEADER.search(key(column)) or (largest > _NO_ROW_NUMBER and 2 * hits >= len(distinct)):
                ids[column] = hits
            elif hits >= 0.9 * len(distinct):
                doubtful[column] = hits
        elif distinct.str.contains(r"ENS[GT]R?\d", case=False).mean() > 0.5:
            ids[column] = hits + _SAMPLED_ROWS  # the annotation's own ids come before Entrez ids
        elif expected:
            symbols[column] = hits + (_SAMPLED_ROWS if names is None and "symbol" in key(column) else 0)
        elif 2 * len(distinct) > len(cells) and 3 * hits >= len(distinct):  # "yes" is an alias of YES1
            doubtful[column] = hits
    best = [max(found, key=found.__getitem__) for found in (ids, symbols) if any(found.values())]
    return best or [max(doubtful, key=doubtful.__getitem__) if doubtful else next(iter(symbols), first)]


def holds_measurements(sheet: Sheet, column: str) -> bool:
    """Whole numbers may be ids, but fractions are not."""
    return column in sheet.numeric and sheet.filled(column).str.fullmatch(r"-?\d*[.,]\d*[1-9].*").mean() > 0.1


def _recognised(cells: pd.Series, names: GeneNames | None) -> int:
    if names is None:
        return len(cells)
    return int(names.match(cells.map(lambda cell: _parts(cell)[0]))["gene_class"].count())


def identify(sheet: Sheet, columns: list[str], names: GeneNames | None) -> pd.DataFrame:
    """Return a row for each gene that each line names, or one with the `reason` that it names none.

    `label` and `name` are the id and the symbol as written. `shared` marks lines that name several genes.
    Without `names`, nothing is matched.
    """
    cells = sheet.cells[columns].fillna("")
    parts = []
    for line, label, name in zip(
        cells.index, cells.iloc[:, 0].tolist(), cells.iloc[:, -1].tolist(), strict=True
    ):
        labels, symbols = _parts(label), _parts(name)
        if len(labels) != len(symbols):  # they cannot be paired
            symbols = [""] * len(labels) + symbols
        parts += [(line, *pair) for pair in zip_longest(labels, symbols, fillvalue="")]
    rows = pd.DataFrame(parts, columns=["line", "label", "name"])
    if names is None:
        rows = rows.join(pd.DataFrame(index=rows.index, columns=["id", "gene_class", "reason"], dtype="str"))
    else:
        rows = rows.join(names.match(rows["name"], ids=rows["label"] if len(columns) > 1 else None))
    matched = rows["id"].notna()
    rows = rows[matched | ~matched.groupby(rows["line"]).transform("any")]
    rows = rows.loc[(rows["label"] + rows["name"]).eq("").sort_values(kind="stable").index]
    rows = rows.drop_duplicates(["line", "id"]).sort_index()
    return rows.assign(shared=rows["line"].duplicated(keep=False)).reset_index(drop=True)


def ids_or_labels(rows: pd.DataFrame) -> pd.Series:
    """Return each row's gene id; an unmatched row goes by its Ensembl id, symbol or label, as it has them."""
    unmatched = rows[rows["id"].isna()]
    written = [
        ensembl_id(label.upper()) or (name if name.strip("-.?") else label)
        for label, name in zip(unmatched["label"].tolist(), unmatched["name"].tolist(), strict=True)
    ]
    return rows["id"].fillna(pd.Series(written, index=unmatched.index, dtype="str"))


def prefer_own_lines(rows: pd.DataFrame) -> pd.DataFrame:
    """Leave out the lines that name several genes, for each gene that also has a line to itself."""
    return rows[~rows["shared"] | rows["shared"].groupby(rows["id"]).transform("all")]


def _parts(cell: str) -> list[str]:
    separators = _SEPARATORS_BESIDE_ENSEMBL if "ENS" in cell else _SEPARATORS
    return [part for part in separators.split(cell) if part] or [""]
