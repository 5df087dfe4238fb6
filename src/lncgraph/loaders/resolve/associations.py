"""Evidence that links a gene to a disease."""

from functools import partial

import pandas as pd

from lncgraph.loaders.names.diseases import ICD_CODE
from lncgraph.loaders.names.lookup import fold
from lncgraph.loaders.records import Parsed, Resolved
from lncgraph.loaders.resolve.catalog import Catalog
from lncgraph.loaders.resolve.evidence_text import assays, direction, each_in_cells, pubmed_ids
from lncgraph.loaders.resolve.grouping import Pairs
from lncgraph.loaders.resolve.ledger import Ledger

SCREEN_SIZE = 100  # a paper that reports more lncRNAs than this for one disease is a screen


def disease_genes(parsed: Parsed, catalog: Catalog) -> Resolved:
    ledger = Ledger(parsed)
    gene, disease = _match_ends(ledger, catalog, "protein_coding")
    pairs = Pairs(gene[ledger.kept], disease[ledger.kept])
    edges = pairs.table.assign(confidence=_confidence(ledger, pairs), pmids=pairs.lists(_papers(ledger)))
    return ledger.close({"ASSOCIATED_WITH": edges})


def lncrna_diseases(parsed: Parsed, catalog: Catalog) -> Resolved:
    ledger = Ledger(parsed)
    gene, disease = _match_ends(ledger, catalog, "lncrna")
    pairs = Pairs(gene[ledger.kept], disease[ledger.kept])
    papers = _papers(ledger)
    is_screen = _is_screen(papers, ledger.written("gene"), disease.fillna(ledger.written("disease")))
    # A row with no paper is no screen.
    row_is_screen = is_screen.groupby(level=0).all().reindex(ledger.rows.index, fill_value=False)
    edges = pairs.table.assign(
        confidence=_confidence(ledger, pairs),
        pmids=pairs.lists(papers),
        screen_pmids=pairs.lists(papers[is_screen.to_numpy()]),
        screen=pairs.by_pair(row_is_screen).groupby(level=0).all(),
        assays=pairs.lists(each_in_cells(ledger.text("assay"), assays)),
        directions=pairs.lists(each_in_cells(ledger.text("direction"), direction)),
    )
    return ledger.close({"ASSOCIATED_WITH": edges})


def _match_ends(ledger: Ledger, catalog: Catalog, gene_class: str) -> tuple[pd.Series, pd.Series]:
    gene = ledger.match("gene", partial(catalog.gene_names.match, gene_class=gene_class))
    disease = ledger.match("disease", catalog.disease_names.match)
    # DISEASES repeats its rows up the ICD hierarchy, beside those that carry a DOID.
    ledger.filter(ICD_CODE, disease["reason"] == ICD_CODE)
    return gene["id"], disease["id"]


def _papers(ledger: Ledger) -> pd.Series:
    return each_in_cells(ledger.text("pmids"), pubmed_ids).astype("int64")


def _confidence(ledger: Ledger, pairs: Pairs) -> pd.Series:
    """Return each pair's highest confidence. A curated row has none, and outranks any."""
    confidence = ledger.rows.reindex(columns=["confidence"])["confidence"].astype("float64")
    return pairs.by_pair(confidence).groupby(level=0).max(skipna=False)


def _is_screen(papers: pd.Series, genes: pd.Series, diseases: pd.Series) -> pd.Series:
    """Tell which mentions are of a paper that reports too many names, matched or not, for the disease."""
    mentions = pd.DataFrame(
        {
            "paper": papers.to_numpy(),
            "gene": genes.fillna("").loc[papers.index].map(fold).to_numpy(),
            "disease": diseases.fillna("").loc[papers.index].to_numpy(),
        }
    )
    reported = mentions.groupby(["paper", "disease"])["gene"].transform("nunique")
    return (reported > SCREEN_SIZE).set_axis(papers.index)
