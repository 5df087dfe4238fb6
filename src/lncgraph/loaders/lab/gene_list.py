"""The genes that a user wants tested: names, a list in a file, or the top of a ranking."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from lncgraph.errors import InputError
from lncgraph.loaders.lab.candidates import STATISTICS, read_gene_sheet
from lncgraph.loaders.lab.gene_rows import gene_columns, identify, ids_or_labels
from lncgraph.loaders.lab.sheets import Tabular
from lncgraph.loaders.names.genes import GeneNames

TOP_OF_A_RANKING = 20
_EVIDENCE = "|".join(
    [
        r"(?:genome)?rank|score|general|specific|known(?:diseases)?",
        *(headers for _, headers in STATISTICS.values()),
    ]
)
_SUFFIXES = (".tsv", ".csv", ".txt", ".xlsx", ".xls", ".gz")


@dataclass(frozen=True)
class GeneList:
    genes: pd.DataFrame  # `id` (the label, if unmatched), `name` as written, `matched`, `line`; best first
    evidence: pd.DataFrame  # the file's ranks and test results, by line; never its values for single samples
    typed: bool  # the names were given one by one
    total: int  # before `top` was applied


def read_gene_list(genes: Tabular | Sequence[str], names: GeneNames | None, top: int | None) -> GeneList:
    """Keep the first `top` genes, by the `rank` column if there is one. 0 keeps all."""
    if isinstance(genes, str) and not _is_path(genes):
        genes = genes.split(",")
    typed = not isinstance(genes, Path | str | pd.DataFrame)
    sheet = read_gene_sheet(genes, "gene list")
    rows = identify(sheet, gene_columns(sheet, names, "name" if typed else None), names)
    rows = rows.assign(id=ids_or_labels(rows), matched=rows["id"].notna())
    rows = rows[rows["id"] != ""]
    if rows.empty:
        raise InputError(f"{sheet} names no gene.")
    evidence = sheet.typed(as_text=())[sheet.named(_EVIDENCE)]
    if ranks := [column for column in sheet.named("rank") if column in sheet.numeric]:
        rows = rows.loc[rows["line"].map(sheet.numbers(ranks)[ranks[0]]).sort_values(kind="stable").index]
        top = TOP_OF_A_RANKING if top is None else top
    rows = rows.drop_duplicates("id")
    return GeneList(rows[["id", "name", "matched", "line"]].iloc[: top or None], evidence, typed, len(rows))


def _is_path(text: str) -> bool:
    """A file that is missing must not be taken for a gene."""
    return text.lower().endswith(_SUFFIXES) or ("," not in text and Path(text).is_file())
