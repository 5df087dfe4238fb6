"""A user's candidate lncRNAs: a plain list, or a table of differential expression."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from lncgraph.errors import InputError
from lncgraph.loaders.lab.gene_rows import gene_columns, identify, prefer_own_lines
from lncgraph.loaders.lab.sheets import Sheet, Tabular, check_roles, counted, listed, read_sheet
from lncgraph.loaders.names.genes import GeneNames
from lncgraph.loaders.tables import numbers

_OTHER_CLASSES = {"protein_coding": "protein-coding", "other": "neither lncRNA nor protein-coding"}
_P = r"p(?:val(?:ue)?s?)?"
STATISTICS = {  # role -> (what it is, its headers)
    "padj": (
        "adjusted p",
        rf"(?:bh|fdr)?(?:{_P}(?:adj|corr)[a-z]*|(?:adj(?:usted)?|corrected){_P})|fdr(?:{_P})?|(?:fdr)?qval(?:ue)?",
    ),
    "p": ("p", _P),
    "logfc": ("log fold change", r"(?:avg)?(?:log2?(?:fc|foldchanges?|ratio)|l2?fc)"),
}
_LINEAR_CHANGE = r"(?:abs)?(?:fc|foldchanges?|ratio)(?:abs)?"
_DERIVED = {
    "padj": r".*log(?:10)?(?:p|q|adj|fdr).*",
    "logfc": r".*fc(?:se|sd|stderr).*",
}  # -log10(padj), lfcSE


@dataclass(frozen=True)
class Candidates:
    table: pd.DataFrame  # the user's columns, by lncRNA id, in the file's order
    skipped: pd.DataFrame  # `row`, `name`, `reason`, for each row that gave no candidate
    notes: list[str]


def read_candidates(
    source: Path | pd.DataFrame | Sequence[str],
    names: GeneNames,
    *,
    columns: dict[str, str] | None = None,
    max_padj: float | None = None,
    min_logfc: float | None = None,
) -> Candidates:
    """Return one row for each lncRNA that the source names and the filters keep.

    `A///B` names both genes. Of a lncRNA's several rows, those that name it alone come first, then the
    smallest adjusted p, the smallest p and the largest absolute fold change. `columns` may name the
    `gene`, `padj` and `logfc` columns.
    """
    chosen = check_roles(columns, ("gene", "padj", "logfc"))
    sheet = read_gene_sheet(source, "candidate table")
    named_by = gene_columns(sheet, names, chosen.get("gene"))
    rows = identify(sheet, named_by, names)
    if rows["id"].isna().all():
        raise _nothing_matches(sheet, rows)

    filtered = _failed_filters(sheet, chosen, max_padj, min_logfc)
    rows["outcome"] = pd.Series("lncRNA", rows.index).case_when(
        [
            (rows["line"].isin(filtered.index), "filtered"),
            (rows["gene_class"].isin(_OTHER_CLASSES), "other gene"),
            (rows["id"].isna(), "unmatched"),
        ]
    )
    kept = rows[rows["outcome"] == "lncRNA"]
    skipped = rows[~rows["line"].isin(kept["line"])].drop_duplicates("line")
    skipped["reason"] = skipped["line"].map(filtered).astype("str").fillna(_reasons(skipped))
    best = _best_rows(kept, sheet, chosen)
    notes = _notes(sheet, named_by, kept, skipped)
    if kept.empty:
        raise InputError(f"No lncRNA is left to rank. {' '.join(notes)}")

    table = sheet.typed(as_text=named_by).loc[best["line"]].set_axis(pd.Index(best["id"], name="id"))
    skipped["name"] = skipped["name"].where(skipped["name"].str.strip("-") != "", skipped["label"])
    skipped = skipped.rename(columns={"line": "row"})[["row", "name", "reason"]]
    return Candidates(table, skipped.reset_index(drop=True), notes)


def read_gene_sheet(source: Tabular | Sequence[str], what: str) -> Sheet:
    """Read a table of genes. A list, down the page or across it, becomes the one column `name`."""
    if not isinstance(source, Path | str | pd.DataFrame):
        source = pd.DataFrame({"name": [str(name).strip() for name in source]})
    sheet = read_sheet(source, what)
    cells = sheet.cells
    only_names = (column not in sheet.numeric and cells[column].dropna().is_unique for column in cells)
    if sheet.headless and (1 in cells.shape or all(only_names)):
        column = pd.DataFrame({"name": cells.stack().dropna().tolist()})
        lines = cells.index if len(column) == len(cells) else pd.RangeIndex(1, len(column) + 1)
        return Sheet(column.set_axis(lines), {"name": "name"}, sheet.source)
    return sheet


def _nothing_matches(sheet: Sheet, rows: pd.DataFrame) -> InputError:
    found = [
        f"{column} ({listed(sheet.cells[column].dropna().unique()[:3])})"
        for column in list(sheet.headers)[:5]
    ]
    return InputError(
        f"{sheet} names no gene of the graph: {_tally(_reasons(rows))}. Its first columns hold: "
        f"{'; '.join(found)}. Give human gene symbols, Ensembl ids or Entrez ids, and if they are "
        "there, name their column with --column gene=NAME."
    )


def _statistic_columns(sheet: Sheet, chosen: dict[str, str], role: str) -> list[str]:
    if role in chosen:
        return [sheet.column(chosen[role])]
    pattern = STATISTICS[role][1]
    with_contrast = [] if role == "p" else sheet.named(f".*(?:{pattern}).*")  # such as padj_tumour_vs_normal
    usable = sheet.numeric - set(sheet.named(_DERIVED[role])) if with_contrast else set()
    return sheet.named(pattern) or [column for column in with_contrast if column in usable]


def _statistic(sheet: Sheet, column: str) -> pd.Series:
    """A spreadsheet's "<0.001" counts as its bound."""
    bounds = sheet.cells[column].str.lstrip("<≤ ")
    return numbers(bounds.to_frame(), sheet)[column]


def _failed_filters(
    sheet: Sheet, chosen: dict[str, str], max_padj: float | None, min_logfc: float | None
) -> pd.Series:
    """Return the reason for each line that a filter removes."""
    if max_padj is not None and not 0 <= max_padj <= 1:
        raise InputError(f"--max-padj is a probability, from 0 to 1; got {max_padj:g}.")
    if min_logfc is not None and not min_logfc >= 0:
        raise InputError(f"--min-logfc counts changes up or down: give 0 or more, not {min_logfc:g}.")
    reasons = pd.Series(index=sheet.cells.index, dtype="str")
    for role, limit in (("logfc", min_logfc), ("padj", max_padj)):
        if limit is None:
            continue
        found = _statistic_columns(sheet, chosen, role)
        if len(found) != 1:
            raise InputError(
                f"{sheet} has {'more than one' if found else 'no'} {STATISTICS[role][0]} column. "
                f"Found: {listed(found or sheet.headers, 20)}. Name it with --column {role}=NAME."
            )
        values = _statistic(sheet, found[0])
        if role == "logfc":
            if found[0] in sheet.named(_LINEAR_CHANGE):
                raise InputError(
                    f"{sheet}: {found[0]} is named like a plain fold change, in which 1 is no change. "
                    "Add a column of its log2, or if it is one, name it log2FC."
                )
            reasons[values.abs() < limit] = f"|{found[0]}| below {limit:g}"
        elif values.dropna().between(0, 1).all():
            reasons[values > limit] = f"{found[0]} above {limit:g}"
        else:
            raise InputError(
                f"{sheet}: {found[0]} runs from {values.min():g} to {values.max():g}, so it is no p-value. "
                "Name the right column with --column padj=NAME."
            )
        reasons[values.isna()] = f"no {found[0]}"
    return reasons.dropna()


def _best_rows(rows: pd.DataFrame, sheet: Sheet, chosen: dict[str, str]) -> pd.DataFrame:
    rows = prefer_own_lines(rows)
    for role in reversed(STATISTICS):
        found = _statistic_columns(sheet, chosen, role)
        if len(found) == 1:
            with suppress(InputError):  # a column that no filter reads may hold anything
                size = _statistic(sheet, found[0]).abs()
                order = rows["line"].map(size).sort_values(ascending=role != "logfc", kind="stable")
                rows = rows.loc[order.index]
    return rows.drop_duplicates("id").sort_index()


def _reasons(rows: pd.DataFrame) -> pd.Series:
    return rows["gene_class"].map(_OTHER_CLASSES).astype("str").fillna(rows["reason"])


def _tally(reasons: pd.Series) -> str:
    counts = reasons.str.replace(r":.*", "", regex=True).value_counts()
    return "; ".join(f"{count:,} {reason}" for reason, count in counts.items())


def _notes(sheet: Sheet, named_by: list[str], kept: pd.DataFrame, skipped: pd.DataFrame) -> list[str]:
    by = f", matched by {' and '.join(named_by)}" if len(sheet.headers) > 1 else ""
    notes = [
        f"{sheet}: {counted(len(sheet.cells), 'row')}{by}.",
        f"lncRNAs: {kept['id'].nunique():,}, in {counted(kept['line'].nunique(), 'row')}.",
    ]
    for outcome, heading in (
        ("filtered", "Filtered"),
        ("other gene", "Other genes"),
        ("unmatched", "Unmatched"),
    ):
        rows = skipped[skipped["outcome"] == outcome]
        if len(rows):
            examples = rows["label"][rows["label"] != ""].unique()[:3] if outcome == "unmatched" else []
            such_as = f", such as {listed(examples)}" if len(examples) else ""
            notes.append(f"{heading}: {counted(len(rows), 'row')} ({_tally(rows['reason'])}){such_as}.")
    if repeated := kept["id"][kept["id"].duplicated()].nunique():
        notes.append(
            f"{counted(repeated, 'lncRNA')} had several rows; the most significant or first is shown."
        )
    return notes
