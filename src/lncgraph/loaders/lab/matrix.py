"""An expression matrix, with its samples in columns or in rows."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

import pandas as pd

from lncgraph.errors import InputError
from lncgraph.loaders.headers import key
from lncgraph.loaders.lab.barcodes import describe
from lncgraph.loaders.lab.followup import is_follow_up
from lncgraph.loaders.lab.gene_rows import (
    gene_columns,
    holds_measurements,
    identify,
    ids_or_labels,
    prefer_own_lines,
)
from lncgraph.loaders.lab.samples import Roster, SampleIndex, naming_columns
from lncgraph.loaders.lab.scale import Scale, to_log
from lncgraph.loaders.lab.sheets import Sheet, listed, read_sheet
from lncgraph.loaders.names.genes import GeneNames

_ABOUT_GENES = r"(?:gene)?length|start|end|chr|chromosome|strand|entrez.*"
_ABOUT_PATIENTS = re.compile(
    r"age(?:years|at.*)?|sex|gender|stage|grade|[tnm]|batch|group|bmi|riskscore|patient|pair"
)
_PLAIN_WORDS = re.compile(r"(?!lnc|linc)\D*[a-z]{3}\D*")  # pack_years, Weight (kg)
_Y_COPY = r"_PAR_Y|ENSGR\d"  # mostly zero, so never averaged with the gene on X


@dataclass(frozen=True)
class Expression:
    values: pd.DataFrame  # log₂, gene by sample
    genes: pd.DataFrame  # `name` as written and `gene_class`, by id; no class where the gene is unmatched
    logged: bool  # by us
    averaged: int  # genes that had several rows

    def locate(self, wanted: pd.DataFrame) -> pd.Series:
        """Return the id here of each gene of a `GeneList`. Where the graph does not help, names decide."""
        ids = self.genes.index.to_series()
        found = pd.Series(index=wanted.index, dtype="str")
        for theirs, ours in (
            (wanted["id"], ids),
            (wanted["name"], ids),
            (wanted["name"], self.genes["name"]),
        ):
            ours = ours.str.upper().drop_duplicates(keep=False)
            hits = theirs.str.upper().map(pd.Series(ours.index, index=ours)).astype("str")
            another_gene = (
                wanted["matched"] & hits.map(self.genes["gene_class"]).notna() & (hits != wanted["id"])
            )
            found = found.fillna(hits[~another_gene])
        return found


@dataclass(frozen=True)
class Matrix:
    samples: dict[str, str]  # unique label -> name as written
    rows: pd.DataFrame  # as `identify` returns them
    numbers: Callable[[list[str]], pd.DataFrame]  # the given samples' values, by line
    blank: list[str]  # samples without a single value
    source: str

    def roster(self) -> Roster:
        roster = Roster(self.samples)
        roster.drop(roster.samples.index.to_series().isin(self.blank), "no expression values")
        return roster

    def expression(self, samples: Sequence[str], scale: Scale, option: str = "--scale") -> Expression:
        """Return these samples' values on the log scale, with the probes of each gene averaged."""
        rows = self.rows.assign(id=ids_or_labels(self.rows))
        y_copy = rows["label"].str.contains(_Y_COPY)
        rows = rows.assign(
            id=rows["id"].mask(y_copy, rows["label"]), gene_class=rows["gene_class"].mask(y_copy)
        )
        values = self.numbers(list(samples))
        has_values = rows["line"].map(values.notna().any(axis=1))
        rows = prefer_own_lines(rows[(rows["id"] != "") & has_values])
        values, logged = to_log(values.loc[rows["line"]].set_axis(rows["label"]), scale, self.source, option)
        genes = rows.assign(gene_class=rows["gene_class"].where(rows["reason"].isna())).drop_duplicates("id")
        return Expression(
            values.groupby(pd.Index(rows["id"]), sort=False).mean(),
            genes.set_index("id")[["name", "gene_class"]],
            logged,
            averaged=rows["id"][rows["id"].duplicated()].nunique(),
        )


def read_matrix(
    sheet: Sheet,
    index: SampleIndex | None,
    names: GeneNames | None,
    gene_column: str | None = None,
    not_genes: Collection[str] = (),
) -> Matrix:
    """The samples lie along the side whose names are in `index`, or, without one, show sample types."""

    def recognised(labels: Sequence[str]) -> int:
        return index.count(labels) if index else int(describe(labels)["type"].count())

    # A side is tried by its first names, since the other one may have 60,000.
    across = recognised([sheet.headers[column] for column in sheet.headers if column in sheet.numeric][:2000])
    down = {
        column: recognised(sheet.filled(column).iloc[:2000].unique()) for column in naming_columns(sheet)[:4]
    }
    sample_column = max(down, key=down.__getitem__)
    if not across and not down[sample_column]:
        raise _no_samples(sheet, index)

    if across >= down[sample_column]:
        named_by = gene_columns(sheet, names, gene_column)
        if not gene_column and holds_measurements(sheet, named_by[0]):
            raise InputError(f"{sheet} has no column of gene names. Save it with its row names.")
        others = {*named_by, *sheet.named(_ABOUT_GENES)}
        blank = [column for column in sheet.cells.columns[sheet.cells.count() == 0] if sheet.headers[column]]
        measured = (sheet.numeric | set(blank)) - others
        samples = {column: header for column, header in sheet.headers.items() if column in measured}
        genes = sheet
        numbers: Callable[[list[str]], pd.DataFrame] = sheet.numbers
    else:
        labels = sheet.cells[sample_column].fillna("")
        repeat = labels.groupby(labels).cumcount() + 1
        unique = labels.where(repeat == 1, labels + " (" + repeat.astype("str") + ")")
        samples = dict(zip(unique, labels, strict=True))
        columns = [column for column in sheet.headers if column in sheet.numeric and column != sample_column]
        columns = [column for column in columns if _is_gene(column, not_genes)]
        words = [column for column in columns if _PLAIN_WORDS.fullmatch(column)]
        if 2 * len(words) < len(columns):
            known = names.match(pd.Series(words, index=words, dtype="str"))["id"].dropna() if names else ()
            columns = [column for column in columns if column not in words or column in known]
        if not columns:
            raise InputError(f"{sheet} has samples in rows but no column of expression values.")
        blank = unique[sheet.cells[columns].isna().all(axis=1)].tolist()
        genes = read_sheet(pd.DataFrame({"gene": [sheet.headers[column] for column in columns]}), "gene list")
        named_by = ["gene"]

        def numbers(wanted: list[str]) -> pd.DataFrame:
            return sheet.numbers(columns).set_axis(unique).loc[wanted].T.set_axis(genes.cells.index)

    rows = identify(genes, named_by, names)
    is_gene = rows["label"].map(lambda label: _is_gene(label, not_genes)) | rows["id"].notna()
    return Matrix(samples, rows[is_gene], numbers, blank, sheet.source)


def _is_gene(label: str, not_genes: Collection[str]) -> bool:
    """Tables with samples in rows often carry follow-up and other facts beside the genes."""
    return not (label in not_genes or is_follow_up(label) or _ABOUT_PATIENTS.fullmatch(key(label)))


def _no_samples(sheet: Sheet, index: SampleIndex | None) -> InputError:
    found = f"Its columns are {listed(sheet.headers, 4)}, and its rows {listed(sheet.cells.iloc[:3, 0])}."
    if index is None:
        return InputError(
            f"{sheet} has no TCGA barcodes, or other names that tell tumour from normal. {found} "
            "Give a table of samples and their groups with --samples."
        )
    return InputError(
        f"{sheet} has no sample that {index.sheet} names (such as {index.examples()}). {found} "
        "Check that the files belong together, or name the column of sample names with --column sample=NAME."
    )
