"""What passes from a manifest to a reader, from a reader to the resolver, and on to the graph."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd


@dataclass(frozen=True)
class SourceSpec:
    """One source, as a manifest entry or `load` names it."""

    kind: str
    name: str
    path: Path | None = None
    url: str | None = None
    sha256: str | None = None
    licence: str | None = None
    columns: dict[str, str] = field(default_factory=dict)  # role -> column name
    mapping: Path | None = None  # the user's own name -> id table
    samples: Path | None = None  # a sample sheet, or an Expression Atlas configuration
    samples_url: str | None = None
    options: dict[str, Any] = field(default_factory=dict)  # strong, min_score, max_energy, ...


@dataclass(frozen=True)
class Parsed:
    """A file's rows before any name is resolved.

    `rows` has `row`, the 1-based line or sheet row, and these columns. They hold text as it was
    written, or are missing, unless marked; a name ending in [] is a list of text, empty if absent.

    genes            gene_id symbol biotype chromosome strand hgnc transcript_ids[] protein_ids[], and the
                     nullable integers start end transcripts exons length (exonic bases); one row a gene
    gene-names       symbol description gene_class ensembl[] entrez hgnc uniprot[] protein previous[]
                     aliases[]; gene_class is lncrna, protein_coding, other or missing
    mirnas           accession name; mature human miRNAs
    mirna-names      accession names[]
    go, diseases     id name namespace obsolete (bool) replaced_by[] alt_ids[] is_a[] part_of[]
                     synonyms[] (exact) other_synonyms[] xrefs[]
    mirna-targets    mirna_id mirna gene_id gene support
    go-annotations   gene_id gene term evidence
    ppi              a_id a b_id b
    disease-genes    gene_id gene disease_id disease confidence (float, DISEASES scale) pmids
    lncrna-diseases  gene_id gene disease_id disease pmids assay direction
    expression       gene_id gene, then one float column a tissue, missing where not measured

    A `*_id` column is tried before the name beside it, and either may hold an id or a name.
    `pmids` is the cell's text. `read` is `len(rows)` plus the sum of `filtered`.
    """

    layout: str
    rows: pd.DataFrame
    read: int
    filtered: dict[str, int]  # reason -> rows
    mapping: dict[str, str] = field(default_factory=dict)  # the user's name -> id


@dataclass(frozen=True)
class Resolved:
    """A source's facts, by id. Each parsed row is loaded, filtered or unmatched."""

    loaded: int
    filtered: dict[str, int]  # beyond the reader's: reason -> rows
    unmatched: pd.DataFrame  # row, role, name, reason; a row appears once for each end that failed
    edges: dict[str, pd.DataFrame] = field(default_factory=dict)  # type -> start, end, properties; sorted
    expression: pd.DataFrame | None = None  # gene id by tissue, sorted by id
