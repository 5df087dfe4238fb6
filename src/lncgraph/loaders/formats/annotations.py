"""Read a GENCODE or Ensembl annotation, as GTF or GFF3, into one row a gene."""

import re
from collections import Counter

import numpy as np
import pandas as pd

from lncgraph.errors import InputError
from lncgraph.loaders import limits
from lncgraph.loaders.layouts import Layout, Match, extract, holds
from lncgraph.loaders.numerals import numbers, whole_numbers
from lncgraph.loaders.records import Parsed
from lncgraph.loaders.tables import Table

_START = r"[^\t]+\t[^\t]*\t[^\t]+\t\d+\t\d+\t[^\t]*\t[-+.?]\t[^\t]*\t"
_POSITIONS = {"chromosome": 0, "type": 2, "start": 3, "end": 4, "strand": 6, "attributes": 8}
ANNOTATIONS = (
    Layout("GTF", shape=_START + r'[^\t]*gene_id "?\w', positions=_POSITIONS),
    Layout("GFF3", shape=_START + r"(?!ID=MI)\w+=", positions=_POSITIONS),
)
# The two regions that X and Y share in GRCh38: the first lies at the same place on both.
_PAR1_END, _PAR2_X, _PAR2_Y = 2_781_479, 155_701_383, 56_887_903
_GENE_TYPES = r"^(?:\w+_)?gene$|^pseudogene$"
_NOT_A_GENE_ID = r"^(?:ID=transcript:|ID=[^;]*;Parent=)"  # Ensembl has called some transcripts NMD_..._gene


def read_annotation(table: Table, match: Match) -> Parsed:
    gtf = match.layout.name == "GTF"
    parts: dict[str, list[pd.DataFrame]] = {"genes": [], "transcripts": [], "exons": []}
    size = 0
    for rows in table.frames(match.header, match.roles):
        if len(broken := rows.index[rows["attributes"].isna()]):
            raise InputError(f"{table}, line {broken[0]}: fewer than nine columns. Is the file truncated?")
        for name, part in _features(rows, gtf, table).items():
            parts[name].append(part)
            size += int(part.memory_usage().sum())
        limits.check_kept(table, size)
    if gtf and not re.search(r'(?:;|\w+ "[^"]*"|\w \d+)$', rows["attributes"].iloc[-1][-1000:]):
        raise InputError(
            f"{table} is truncated: line {rows.index[-1]} stops within an attribute. Get the file again."
        )
    genes, transcripts, exons = (pd.concat(part) for part in parts.values())
    genes, filtered = _human_genes(genes, table)
    genes = genes.join(_structure(transcripts, exons), on="key").drop(columns="key")
    for name in ("transcript_ids", "protein_ids"):
        genes[name] = [ids if isinstance(ids, list) else [] for ids in genes[name]]
    genes = genes.astype(dict.fromkeys(("start", "end", "transcripts", "exons", "length"), "Int64"))
    rows = genes.rename_axis("row").reset_index()
    return Parsed(match.layout.name, rows, len(rows) + filtered.total(), dict(filtered))


def _features(rows: pd.DataFrame, gtf: bool, table: Table) -> dict[str, pd.DataFrame]:
    """Reduce a block of lines to its genes, its transcripts with their proteins, and its exons."""

    def value(lines: pd.DataFrame, names: str) -> pd.Series:
        pattern = rf'(?:^|; ?)(?:{names}) "?(?P<x>[^";]+)' if gtf else rf"(?:^|;)(?:{names})=(?P<x>[^;]+)"
        return extract(lines["attributes"], pattern)

    def link(lines: pd.DataFrame, in_gtf: str, in_gff: str) -> pd.Series:
        """An id as written, so that a Y-chromosome copy stays apart from its original."""
        ids = value(lines, in_gtf if gtf else in_gff)
        return ids.str.removeprefix("gene:").str.removeprefix("transcript:")

    def span(lines: pd.DataFrame) -> pd.DataFrame:
        positions = numbers(pd.DataFrame({end: whole_numbers(lines[end]) for end in ("start", "end")}), table)
        if len(
            wrong := positions.index[
                ~((positions >= 0) & (positions < 2**40) & (positions % 1 == 0)).all(axis=1)
            ]
        ):
            raise InputError(
                f"{table}, line {wrong[0]}: the start and end must be positions on a chromosome."
            )
        return positions.astype("int64")

    kind = rows["type"].str.lower()
    genes = rows[holds(kind, _GENE_TYPES) | rows["attributes"].str.startswith("ID=gene:")]
    genes = genes[~holds(genes["attributes"], _NOT_A_GENE_ID)]
    exons, coding = rows[kind == "exon"], rows[kind == "cds"]
    if gtf:
        transcripts = rows[kind == "transcript"]
    else:
        transcripts = rows[~kind.isin(["exon", "cds"]) & ~holds(kind, "utr|codon")].drop(genes.index)
    # GENCODE names a protein on its transcript's line, Ensembl only on the coding exons'.
    coding = coding[~link(coding, "transcript_id", "Parent").duplicated()]
    described = {
        "key": link(genes, "gene_id", "ID"),
        "gene_id": value(genes, "gene_id").fillna(link(genes, "gene_id", "ID")),
        "symbol": value(genes, "gene_name|Name"),
        "biotype": value(genes, "gene_type|gene_biotype|biotype"),
        "chromosome": genes["chromosome"],
        "strand": genes["strand"].fillna("-"),
        "hgnc": extract(genes["attributes"], r"(?P<x>HGNC:\d+)"),
    }
    links = [
        {
            "transcript": link(transcripts, "transcript_id", "ID"),
            "key": link(transcripts, "gene_id", "Parent"),
        },
        {"transcript": link(coding, "transcript_id", "Parent"), "protein": value(coding, "protein_id")},
    ]
    return {
        "genes": pd.DataFrame(described).join(span(genes)),
        "transcripts": pd.concat(map(pd.DataFrame, links)),
        "exons": span(exons).assign(transcript=link(exons, "transcript_id", "Parent")),
    }


def _human_genes(genes: pd.DataFrame, table: Table) -> tuple[pd.DataFrame, Counter[str]]:
    if genes.empty:
        raise InputError(
            f'{table} has no lines of the type "gene". Use a whole GENCODE or Ensembl annotation.'
        )
    human = holds(genes["gene_id"], r"^ENSGR?\d")
    if not human.any():
        raise InputError(
            f"{table} is not a human GENCODE or Ensembl annotation: its first gene is "
            f"{genes['gene_id'].iloc[0]}, not ENSG and a number."
        )
    if genes["biotype"].isna().all():
        raise InputError(
            f"{table} gives no gene_type or gene_biotype, so lncRNAs cannot be told from other genes."
        )
    copy = human & (
        holds(genes["key"], "^ENSGR|_PAR_Y") | holds(genes["gene_id"], "^ENSGR|_PAR_Y") | _mirrors_x(genes)
    )
    repeated = human & ~copy & genes["gene_id"].mask(copy).str.replace(r"\..*", "", regex=True).duplicated()
    reasons = {"no Ensembl gene id": ~human, "Y-chromosome copy": copy, "repeated gene": repeated}
    filtered = Counter({reason: int(rows.sum()) for reason, rows in reasons.items() if rows.any()})
    return genes[human & ~copy & ~repeated], filtered


def _mirrors_x(genes: pd.DataFrame) -> pd.Series:
    """Find the copies that have ids of their own, as they do from GENCODE 44 on."""
    on_x, on_y = (holds(genes["chromosome"], f"^(?:chr)?{name}$") for name in "XY")
    shift = np.where(on_y & (genes["start"] >= _PAR2_Y), _PAR2_X - _PAR2_Y, 0)
    place = pd.MultiIndex.from_arrays([genes["start"] + shift, genes["end"] + shift, genes["strand"]])
    return on_y & ((genes["end"] <= _PAR1_END) | (shift > 0)) & place.isin(place[on_x])


def _structure(links: pd.DataFrame, exons: pd.DataFrame) -> pd.DataFrame:
    """Return each gene's transcripts and proteins, its number of distinct exons, and the bases they cover."""
    gene_of = links.dropna(subset=["key", "transcript"]).drop_duplicates("transcript")[["transcript", "key"]]
    proteins = links.dropna(subset="protein")[["transcript", "protein"]].merge(gene_of)
    proteins = proteins.drop_duplicates(["key", "protein"])
    exons = exons.merge(gene_of).drop(columns="transcript").drop_duplicates().sort_values(["key", "start"])
    by_gene = exons.groupby("key")
    reached = by_gene["end"].cummax().groupby(exons["key"]).shift(fill_value=0)
    bases = (exons["end"] - np.maximum(exons["start"] - 1, reached)).clip(lower=0)
    return pd.DataFrame(
        {
            "transcript_ids": _listed(gene_of["key"], gene_of["transcript"]),
            "protein_ids": _listed(proteins["key"], proteins["protein"]),
            "transcripts": gene_of.groupby("key").size(),
            "exons": by_gene.size(),
            "length": bases.groupby(exons["key"]).sum(),
        }
    )


def _listed(keys: pd.Series, values: pd.Series) -> pd.Series:
    lists: dict[str, list[str]] = {}
    for key, value in zip(keys.tolist(), values.tolist(), strict=True):
        lists.setdefault(key, []).append(value)
    return pd.Series(list(lists.values()), index=pd.Index(list(lists), dtype="str"), dtype=object)
