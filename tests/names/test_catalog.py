import io
import pickle

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from names.invented import WORLD, catalog_of, ensg, gene, named, parsed

from lncgraph.loaders.names.diseases import DiseaseNames
from lncgraph.loaders.names.genes import GeneNames
from lncgraph.loaders.resolve import Catalog

TABLES = ["genes", "absent_genes", "mirnas", "go_terms", "diseases"]


def with_sources(**more):
    return Catalog(
        lambda kind: [parsed(kind, rows) for rows in [WORLD[kind], *more.get(kind.replace("-", "_"), [])]]
    )


def test_genes_take_their_class_from_the_annotation_and_their_symbol_from_the_name_list(catalog):
    genes = catalog.genes.set_index("id")
    assert genes["gene_class"].value_counts().to_dict() == {"lncrna": 7, "protein_coding": 5, "other": 1}
    assert genes.loc[ensg(6), ["symbol", "annotation_symbol"]].tolist() == ["WIBBLE", "RP99-1A2.1"]
    assert genes.loc[ensg(8), "symbol"] == "LINC09901"
    assert catalog.absent_genes["symbol"].tolist() == ["QUUX2-AS"]


def test_a_second_annotation_fills_in_the_same_genes(catalog):
    genes = with_sources(genes=[[gene(6, "OTHER", "lincRNA", transcripts=2, length=900)]]).genes
    assert genes["id"].tolist() == catalog.genes["id"].tolist()
    assert genes.loc[5, ["annotation_symbol", "transcripts", "length"]].tolist() == ["RP99-1A2.1", 2, 900]


def test_later_name_lists_join_by_any_shared_id_or_by_symbol():
    proteins = [{"symbol": "SEPT7", "protein": "9606.ENSP90000000005"}]
    newer = [{"symbol": "QUUX9", "entrez": "7002", "previous": ["QUUX2"]}, named(1, "ZORBOLD", ensembl=[])]
    catalog = with_sources(gene_names=[proteins, newer])
    assert catalog.genes["symbol"].tolist()[:5] == ["ZORB1", "QUUX9", "MARCHF1", "MTARC1", "SEPTIN7"]
    found = catalog.gene_names.match(pd.Series(["9606.ENSP90000000005", "ZORBOLD"]))
    assert found["id"].tolist() == [ensg(5), ensg(1)]


@pytest.mark.parametrize("order", [1, -1])
def test_approved_symbols_win_whichever_list_loads_first(order):
    other = [named(1, "ZORBX", hgnc=None), named(11, "LOC7011", hgnc=None)]
    sources = {"genes": [WORLD["genes"]], "gene-names": [WORLD["gene-names"], other][::order]}
    genes = Catalog(lambda kind: [parsed(kind, rows) for rows in sources[kind]]).genes
    assert genes.loc[[0, 10], "symbol"].tolist() == ["ZORB1", "ZZ000001.6"]
    assert genes.loc[10, "aliases"] == ["LOC7011"]


@pytest.mark.parametrize("table", TABLES)
def test_tables_are_sorted_survive_parquet_and_keep_their_columns_when_empty(catalog, table):
    full, empty = getattr(catalog, table), getattr(catalog_of({}), table)
    assert full["id"].is_monotonic_increasing and full["id"].is_unique
    assert pd.read_parquet(io.BytesIO(full.to_parquet())).shape == full.shape
    assert empty.empty and list(empty) == list(full)


@settings(max_examples=5)
@given(st.randoms(use_true_random=False))
def test_the_order_of_rows_changes_no_table(catalog, random):
    shuffled = catalog_of({kind: random.sample(rows, len(rows)) for kind, rows in WORLD.items()})
    for table in TABLES:
        pd.testing.assert_frame_equal(getattr(shuffled, table), getattr(catalog, table))


def as_the_graph_returns(table):
    """Missing values and empty lists are no properties, so a column may be absent."""
    records = table.astype(object).where(table.notna(), None).to_dict("records")
    return pd.DataFrame([{key: value for key, value in record.items() if value} for record in records])


@pytest.mark.parametrize("kinds", [list(WORLD), ["genes", "diseases"]])
def test_matchers_work_from_the_graphs_tables_and_from_a_pickle(kinds):
    catalog = catalog_of({kind: WORLD[kind] for kind in kinds})
    genes = GeneNames(as_the_graph_returns(catalog.genes), as_the_graph_returns(catalog.absent_genes))
    diseases = DiseaseNames(as_the_graph_returns(catalog.diseases))
    genes, diseases = pickle.loads(pickle.dumps((genes, diseases)))
    names = pd.Series(["zorb1", "ZANRIL", "GONE", "TWIN", "7002", "1-Mar"])
    pd.testing.assert_frame_equal(genes.match(names), catalog.gene_names.match(names))
    assert diseases.find("oesophageal cancer") == "DOID:3"
