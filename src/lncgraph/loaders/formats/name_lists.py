"""The layouts that list the names and ids of genes and miRNAs."""

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from lncgraph.loaders.formats.common import (
    GENES,
    HUMAN_ONLY,
    OTHER_SPECIES,
)
from lncgraph.loaders.layouts import Layout, Rule, extract, holds


def _split(cells: pd.Series, separator: str) -> pd.Series:
    """Return each cell as a list of its parts."""
    trimmed = pc.utf8_trim(pa.array(cells), separator + ' "')
    parts = pc.split_pattern_regex(pc.if_else(pc.equal(trimmed, ""), None, trimmed), rf"\s*[{separator}]+\s*")
    return pd.Series([part or [] for part in parts.to_pylist()], index=cells.index, dtype=object)


def _lists(rows: pd.DataFrame) -> pd.DataFrame:
    roles = ("ensembl", "uniprot", "previous", "aliases")
    return rows.assign(**{role: _split(rows[role], "|,") for role in roles if role in rows})


def _gene_class(types: pd.Series, lncrna: str, coding: str, unknown: str) -> pd.Series:
    classes = pd.Series("other", index=types.index, dtype="str")
    classes = classes.mask(holds(types, lncrna), "lncrna").mask(holds(types, coding), "protein_coding")
    return classes.mask(types.isna() | holds(types, unknown))


def _tidy_names(rows: pd.DataFrame) -> pd.DataFrame:
    if "_type" in rows:
        coding = "with protein product|protein.coding"
        rows = rows.assign(
            gene_class=_gene_class(rows["_type"], "long non.coding|lncrna", coding, "^unknown$|^ncrna$")
        )
    if "_xrefs" in rows:
        ensembl = rows["_xrefs"].str.replace(r"Ensembl:(ENSG\d+)|[^|]+", r"\1", regex=True)
        rows = rows.assign(hgnc=extract(rows["_xrefs"], r"(?P<x>HGNC:\d+)"), ensembl=ensembl)
    return _lists(rows)


GENE_NAMES = (
    Layout(
        "HGNC",
        columns={
            "hgnc": "hgnc_id",
            "symbol": "symbol|approved symbol",
            "description": "name|approved name",
            "_type": "locus_type|locus_group",
            "_status": "status",
            "ensembl": "ensembl_gene_id|ensembl id (supplied by ensembl)",
            "entrez": "entrez_id|ncbi gene id|ncbi gene id (supplied by ncbi)",
            "uniprot": "uniprot_ids|uniprot id (supplied by uniprot)",
            "previous": "prev_symbol|previous symbols|previous symbol",
            "aliases": "alias_symbol|alias symbols|synonyms",
        },
        marks=("hgnc", "symbol", "description"),
        rules=(Rule("withdrawn", "_status", drop="withdrawn"),),
        tidy=_tidy_names,
    ),
    Layout(
        "NCBI gene_info",
        columns={
            "_species": "tax_id",
            "entrez": "GeneID",
            "symbol": "Symbol",
            "aliases": "Synonyms",
            "_xrefs": "dbXrefs",
            "description": "description",
            "_type": "type_of_gene",
        },
        marks=("entrez", "symbol", "_xrefs"),
        rules=(HUMAN_ONLY,),
        tidy=_tidy_names,
    ),
    Layout(
        "STRING protein.info",
        columns={"protein": "string_protein_id|protein_external_id", "symbol": "preferred_name"},
        marks=("protein", "symbol"),
        fixed=True,
        rules=(Rule(OTHER_SPECIES, "protein", keep=r"^9606\."),),
        tidy=lambda rows: rows.assign(
            protein=rows["protein"].str.removeprefix("9606."), gene_class="protein_coding"
        ),
    ),
)
ANY_GENE_NAMES = Layout(
    "gene name table",
    columns={
        "symbol": GENES,
        "ensembl": "ensembl gene id|ensembl id|ensembl|gene stable id",
        "entrez": "entrez id|entrez gene id|entrez|ncbi gene id",
        "hgnc": "hgnc id",
        "uniprot": "uniprot ids|uniprot id|uniprot",
        "previous": "previous symbols|previous",
        "aliases": "aliases|alias|synonyms|gene synonym",
        "description": "description|gene description",
    },
    tidy=_tidy_names,
)

MIRNAS = (
    Layout(
        "miRBase GFF3",
        shape=r"[^\t]+\t[^\t]*\tmiRNA(_primary_transcript)?\t\d+\t\d+\t.*ID=MI",
        positions={"_type": 2, "_attributes": 8},
        rules=(
            Rule("precursor", "_type", keep="^miRNA$"),
            Rule(OTHER_SPECIES, "_attributes", keep="Name=hsa-"),
        ),
        tidy=lambda rows: rows.assign(
            accession=extract(rows["_attributes"], r"(?:Alias|accession_number)=(?P<x>MIMAT\d+)"),
            name=extract(rows["_attributes"], r"Name=(?P<x>[^;]+)"),
        ),
    ),
)

MIRNA_NAMES = (
    Layout(
        "miRBase aliases",
        shape=r"MI(MAT)?\d{7}\t[\w.]+-[^\t]*\t*$",
        positions={"accession": 0, "names": 1},
        rules=(
            Rule(OTHER_SPECIES, "names", keep="(?:^|;)hsa-"),
            Rule("precursor", "accession", keep="^MIMAT"),
        ),
        tidy=lambda rows: rows.assign(names=_split(rows["names"], ";")),
    ),
)
