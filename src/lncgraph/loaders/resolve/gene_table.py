"""One table of genes from the annotations and the name lists."""

import numpy as np
import pandas as pd

from lncgraph.loaders.names.lookup import is_among, values_of
from lncgraph.loaders.resolve.grouping import lists_by_position

# GENCODE and Ensembl have said "lncRNA" since 2019; the rest are the biotypes that it replaced.
_LNCRNA_BIOTYPES = {
    "lncrna",
    "lnc_rna",
    "lincrna",
    "antisense",
    "antisense_rna",
    "processed_transcript",
    "sense_intronic",
    "sense_overlapping",
    "3prime_overlapping_ncrna",
    "bidirectional_promoter_lncrna",
    "macro_lncrna",
    "non_coding",
    "ncrna_host",
}
_TEXT = ["annotation_symbol", "biotype", "chromosome", "strand", "hgnc"]
_NUMBERS = ["start", "end", "transcripts", "exons", "length"]
_LISTS = ["other_ids", "entrez", "uniprot", "previous_symbols", "aliases", "proteins", "transcript_ids"]
_NAME_LIST_COLUMNS = ["symbol", "description", "gene_class", "hgnc", "entrez", "protein"]


def bare_ids(ids: pd.Series) -> pd.Series:
    """Return Ensembl ids without species or version; other ids stay as they are."""
    ids = ids.astype("str").str.strip()
    bare = ids.str.upper().str.replace(
        r"^(?:9606\.|GENE:|TRANSCRIPT:)?(ENS[A-Z]+\d+)(?:\.\d.*)?$", r"\1", regex=True
    )
    return bare.where(bare.str.fullmatch(r"ENS[A-Z]+\d+"), ids)


def is_y_copy(ids: pd.Series) -> pd.Series:
    return ids.astype("str").str.contains(r"^ENSGR\d|_PAR_Y$", case=False)


def _hgnc_ids(cells: pd.Series) -> pd.Series:
    return (
        cells.astype("str").str.strip().str.replace(r"(?i)^(?:HGNC:)*(\d+)(?:\.0)?$", r"HGNC:\1", regex=True)
    )


def _authority(records: pd.DataFrame) -> tuple[bool, bool]:
    """Sort HGNC's own list first, since it approves the symbols, and last a list of proteins by symbol."""
    return len(values_of(records, "hgnc")) < len(records), not values_of(records, "protein").empty


def _one_to_one(keys: pd.Series, targets: pd.Series) -> pd.Series:
    """Return, under each key's label, the label of the one target that its keys equal."""
    left = pd.DataFrame({"key": keys.str.upper().array, "record": keys.index})
    right = pd.DataFrame({"key": targets.str.upper().array, "gene": targets.index})
    joined = left.merge(right, on="key")[["record", "gene"]].drop_duplicates()
    return joined.drop_duplicates("record", keep=False).set_index("record")["gene"]


class GeneTable:
    """The annotation's genes, followed by those that only a name list knows.

    While it is built, a gene is a position, and a list column is its values indexed by position.
    """

    def __init__(self, annotations: list[pd.DataFrame], name_lists: list[pd.DataFrame]) -> None:
        self._lists = {column: pd.Series([], dtype="str") for column in _LISTS}
        self._genes = self._merge_annotations(annotations)
        self._annotated = len(self._genes)
        for records in sorted(name_lists, key=_authority):
            self._add_names(self._tidy(records))

    def tables(self) -> tuple[pd.DataFrame, pd.DataFrame]:
        """Return the annotation's genes and the absent ones, each sorted by id."""
        symbol = self._genes["symbol"]
        approved = symbol.mask(symbol.str.fullmatch(r"LOC\d+"))  # NCBI's placeholder for an unnamed gene
        genes = self._genes.assign(symbol=approved.fillna(self._genes["annotation_symbol"]).fillna(symbol))
        for column, values in self._lists.items():
            if column in ("previous_symbols", "aliases"):
                values = values[values.array != genes["symbol"].array.take(values.index)]
            genes[column] = lists_by_position(values, len(genes))
        first = ["id", "gene_class", "symbol", "annotation_symbol", "description"]
        genes = genes[first + [column for column in genes if column not in first]]
        of_annotated = [*_TEXT[:-1], *_NUMBERS, "transcript_ids", "listed_class"]
        absent = genes.iloc[self._annotated :].drop(columns=of_annotated)
        return genes.iloc[: self._annotated], absent.sort_values("id").reset_index(drop=True)

    def is_annotated(self, records: pd.DataFrame) -> pd.Series:
        """Tell which records of a name list that is part of this table describe a gene of the annotation."""
        return self._link(self._tidy(records)).reindex(range(len(records))) < self._annotated

    def _merge_annotations(self, annotations: list[pd.DataFrame]) -> pd.DataFrame:
        rows = pd.concat(annotations, ignore_index=True) if annotations else pd.DataFrame()
        rows = rows.rename(columns={"symbol": "annotation_symbol"})
        rows = rows.reindex(columns=["gene_id", *_TEXT, *_NUMBERS, "transcript_ids", "protein_ids"])
        rows = rows[rows["gene_id"].notna() & ~is_y_copy(rows["gene_id"])]
        positions, ids = pd.factorize(bare_ids(rows["gene_id"]), sort=True)
        rows = rows.set_axis(positions).astype(dict.fromkeys(_TEXT, "str") | dict.fromkeys(_NUMBERS, "Int64"))
        self._append("transcript_ids", bare_ids(values_of(rows, "transcript_ids")))
        self._append("proteins", bare_ids(values_of(rows, "protein_ids")))

        genes = pd.DataFrame({"id": ids}, dtype="str")
        for column in _TEXT + _NUMBERS:  # the first source that has a value gives it
            values = rows[column].dropna()
            if column in _NUMBERS:
                values = values[values > 0]
            genes[column] = values[~values.index.duplicated()].reindex(genes.index)
        biotype = genes["biotype"].str.lower()
        classes = np.select(
            [biotype.isin(_LNCRNA_BIOTYPES), biotype == "protein_coding"],
            ["lncrna", "protein_coding"],
            "other",
        )
        missing = pd.Series(None, index=genes.index, dtype="str")
        return genes.assign(
            gene_class=pd.Series(classes, dtype="str"),
            hgnc=_hgnc_ids(genes["hgnc"]),
            symbol=missing,
            description=missing,
            listed_class=missing,
        )

    @staticmethod
    def _tidy(records: pd.DataFrame) -> pd.DataFrame:
        records = records.reset_index(drop=True)
        text = records.reindex(columns=_NAME_LIST_COLUMNS).astype("str")
        return records.assign(**text).assign(
            symbol=text["symbol"].str.strip(),
            hgnc=_hgnc_ids(text["hgnc"]),
            entrez=text["entrez"].str.strip().str.replace(r"\.0$", "", regex=True),
            protein=bare_ids(text["protein"]),
        )

    def _append(self, column: str, values: pd.Series) -> None:
        self._lists[column] = pd.concat([self._lists[column], values])

    def _link(self, records: pd.DataFrame) -> pd.Series:
        """Return the position of each record's gene, where the table has it."""
        genes = self._genes
        ensembl, symbols = bare_ids(values_of(records, "ensembl")), values_of(records, "symbol")
        links = pd.Series([], dtype="int64")

        def link(keys: pd.Series, targets: pd.Series) -> None:
            nonlocal links
            links = pd.concat([links, _one_to_one(keys[~keys.index.isin(links.index)], targets.dropna())])

        link(ensembl, genes["id"].iloc[: self._annotated])
        link(values_of(records, "hgnc"), genes["hgnc"])
        link(values_of(records, "entrez"), self._lists["entrez"])
        link(values_of(records, "protein"), self._lists["proteins"])
        link(ensembl, pd.concat([genes["id"], self._lists["other_ids"]]))
        link(symbols, genes["symbol"])
        # Ensembl gives a gene a new id when it rebuilds it, so a gene that no id claims goes by its symbol.
        for names in (symbols, values_of(records, "previous")):
            unclaimed = genes[genes["symbol"].isna() & ~genes.index.isin(links)]
            link(names, unclaimed["annotation_symbol"])
        link(symbols[records["protein"].notna()[symbols.index]], self._lists["previous_symbols"])
        return links.sort_index()

    def _add_names(self, records: pd.DataFrame) -> None:
        links = self._link(records)
        links = pd.concat([links, self._add_absent(records.drop(index=links.index))]).sort_index()

        def of_genes(values: pd.Series) -> pd.Series:
            values = values[values.index.isin(links.index)]
            return values.set_axis(links.loc[values.index].to_numpy())

        ensembl = of_genes(bare_ids(values_of(records, "ensembl")))
        self._append("other_ids", ensembl[~is_among(ensembl, self._genes["id"])])
        for column, source in [
            ("entrez", "entrez"),
            ("uniprot", "uniprot"),
            ("proteins", "protein"),
            ("previous_symbols", "previous"),
            ("aliases", "aliases"),
        ]:
            self._append(column, of_genes(values_of(records, source)))

        # Where records share a gene, the one that agrees with the annotation names it.
        linked = records.loc[links.index].set_axis(links.to_numpy())
        annotation = self._genes["annotation_symbol"].array.take(linked.index)
        naming = linked.iloc[np.argsort(linked["symbol"].array != annotation, kind="stable")]
        naming = naming[~naming.index.duplicated()].reindex(self._genes.index)
        naming["listed_class"] = naming["gene_class"]
        # The first list's symbol stands, unless this one knows it as a previous symbol.
        previous = of_genes(values_of(records, "previous"))
        outdated = previous.index[previous.array == self._genes["symbol"].array.take(previous.index)]
        for column in ("symbol", "description", "hgnc", "listed_class"):
            standing = self._genes[column].mask(self._genes.index.isin(outdated) & naming[column].notna())
            self._genes[column] = standing.fillna(naming[column])
        self._append("aliases", linked["symbol"].dropna())

    def _add_absent(self, records: pd.DataFrame) -> pd.Series:
        """Add the genes of records that fit none so far, and return each record's position."""
        ensembl = bare_ids(values_of(records, "ensembl"))
        ensembl = ensembl[~ensembl.index.duplicated() & ~ensembl.duplicated(keep=False)]
        ids = ensembl[~is_among(ensembl, self._genes["id"])].reindex(records.index)
        for fallback in (
            records["hgnc"],
            "NCBIGene:" + records["entrez"],
            records["protein"],
            records["symbol"],
        ):
            ids = ids.fillna(fallback)
        ids = ids.dropna()
        new = ids[~ids.duplicated() & ~is_among(ids, self._genes["id"])]
        default = records["protein"].notna().map({True: "protein_coding", False: "other"})
        added = pd.DataFrame(
            {"id": new, "gene_class": records["gene_class"].fillna(default)[new.index]}, dtype="str"
        )
        types = self._genes.dtypes
        self._genes = pd.concat([self._genes, added], ignore_index=True).astype(types)
        return pd.Series(pd.Index(self._genes["id"]).get_indexer(ids), index=ids.index)
