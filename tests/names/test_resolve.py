import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from names.invented import COLUMNS, WORLD, catalog_of, ensg, parsed

from lncgraph.loaders.kinds import KINDS
from lncgraph.loaders.resolve import Catalog, resolve
from lncgraph.loaders.resolve.evidence_text import assays, direction, pubmed_ids


def resolved(catalog, kind, columns, rows, mapping=None):
    records = [dict(zip(columns.split(), row, strict=True)) for row in rows]
    result = resolve(kind, parsed(kind, records, mapping), catalog)
    assert result.loaded + sum(result.filtered.values()) + result.unmatched["row"].nunique() == len(rows)
    return result


def test_ontology_edges_join_live_terms(catalog):
    result = resolve("go", parsed("go", WORLD["go"]), catalog)
    assert result.edges["IS_A"].to_numpy().tolist() == [["GO:2", "GO:1"]]
    assert result.edges["PART_OF"].to_numpy().tolist() == [["GO:3", "GO:2"]]
    assert (result.loaded, result.filtered) == (3, {"obsolete term": 3})


def test_annotations_follow_merged_and_replaced_terms(catalog):
    rows = [("GO:20", "IDA"), ("GO:2", "iea"), ("GO:4", None), ("GO:6", "IDA")]
    result = resolved(catalog, "go-annotations", "gene term evidence", [("ZORB1", *row) for row in rows])
    assert result.edges["ANNOTATED_WITH"].to_numpy().tolist() == [
        [ensg(1), "GO:2", ["IDA", "IEA"]],
        [ensg(1), "GO:3", []],
    ]
    assert result.unmatched.to_numpy().tolist() == [
        [5, "term", "GO:6", "obsolete, with no single replacement"]
    ]


def test_targets_merge_sites_and_report_each_failed_end(catalog):
    rows = [("miR-9901", "WIBBLE", "CLIP"), ("hsa-miR-9901-5p", "RP99-1A2.1", "reporter")]
    rows += [("mmu-miR-1", "Nope", None), ("miR-0", "Nope", None)]
    result = resolved(catalog, "mirna-targets", "mirna gene support", rows)
    assert result.edges["TARGETS"].to_numpy().tolist() == [["MIMAT9000001", ensg(6), "CLIP; reporter"]]
    assert result.filtered == {"not a human miRNA": 1}
    assert result.unmatched[["row", "role"]].to_numpy().tolist() == [[5, "mirna"], [5, "gene"]]


@pytest.mark.parametrize("case", [str, str.lower, str.upper, str.title])
def test_a_network_is_undirected_human_and_without_loops(catalog, case):
    rows = [("7002", "QUUX2", "7001", "ZORB1"), ("7001", "ZORB1", "7002", "QUUX2")]
    rows += [("7001", "ZORB1", "7001", "ZORB1"), ("555", "Sept7", "7001", "ZORB1")]
    result = resolved(catalog, "ppi", "a_id a b_id b", [map(case, row) for row in rows])
    assert result.edges["INTERACTS_WITH"].to_numpy().tolist() == [[ensg(1), ensg(2)]]
    assert result.unmatched["row"].tolist() == [5]


def test_a_curated_row_outranks_any_confidence_and_a_lncrna_is_no_label(catalog):
    rows = [("ZORB1", 1.0, "12;7"), ("ZORB1", None, "7"), ("QUUX2", 1.0, None), ("QUUX2", 3.0, None)]
    rows = [("DOID:3", *row) for row in [*rows, ("WIBBLE", 5.0, None)]]
    edges = resolved(catalog, "disease-genes", "disease gene confidence pmids", rows).edges["ASSOCIATED_WITH"]
    assert edges["start"].tolist() == [ensg(1), ensg(2)]
    np.testing.assert_array_equal(edges["confidence"], [np.nan, 3.0])
    assert edges["pmids"].tolist() == [[7, 12], []]


@pytest.mark.parametrize(("others", "is_screen"), [(97, False), (98, True)])
def test_a_screen_is_counted_on_the_names_reported_matched_or_not(catalog, others, is_screen):
    names = ["WIBBLE", "wibble", "ZANRIL", "MOVED", *(f"probe{n}" for n in range(others))]
    rows = [(name, ["DOID:3", "oesophageal cancer"][n % 2], "5") for n, name in enumerate(names)]
    rows += [("ZANRIL", "DOID:3", "9"), ("MOVED", "DOID:3", None), ("WIBBLE", "DOID:8", "5")]
    edges = resolved(catalog, "lncrna-diseases", "gene disease pmids", rows).edges["ASSOCIATED_WITH"]
    assert edges["pmids"].tolist() == [[5], [5], [5, 9], [5]]
    assert edges["screen"].tolist() == [is_screen, False, False, False]
    assert edges["screen_pmids"].map(bool).tolist() == [is_screen, False, is_screen, is_screen]


def test_the_users_mapping_wins(catalog):
    mapping = {"wibble": ensg(8), "My Disease": "DOID:8", "broken": "nothing"}
    rows = [(ensg(6), "WIBBLE", "my disease"), (None, "broken", "cancer")]
    result = resolved(catalog, "lncrna-diseases", "gene_id gene disease", rows, mapping)
    assert result.edges["ASSOCIATED_WITH"][["start", "end"]].to_numpy().tolist() == [[ensg(8), "DOID:8"]]
    assert result.unmatched["reason"].tolist() == ["mapped to nothing: unknown name"]


def test_several_expression_rows_of_one_gene(catalog):
    rows = [
        (f"{ensg(2)}.3_PAR_Y", None, 0, 0),
        (f"{ensg(2)}.3", None, 4, None),
        (ensg(999), "ZORB1", 50, 50),
        (ensg(1), "ZORB1", 1, 2),
        ("ENST90000000061", None, 1, None),
        ("ENST90000000061", None, 1, None),
        ("ENST90000000062", None, 2, None),
        (None, "SEPT7", 1, 9),
        (None, "SEPTIN7", 3, 3),
        (None, "MOVED", None, None),
    ]
    profiles = resolved(catalog, "expression", "gene_id gene liver lung", rows).expression
    assert profiles.index.tolist() == [ensg(1), ensg(2), ensg(5), ensg(6)]
    np.testing.assert_array_equal(profiles, [[1, 2], [4, np.nan], [1, 9], [3, np.nan]])


def test_curators_text_is_tidied():
    assert pubmed_ids("PMID:123; 456.0|PMC999, doi 10.1000/77 pubmed:8") == [123, 456, 8]
    assert assays("qRT-PCR//Western Blot assay, Zorb test, other etc.") == [
        "qPCR",
        "Western blot",
        "zorb test",
    ]
    cells = ["Up-regulated ", "Expression [low expression]", "differentially expressed", "Mutation"]
    assert [direction(cell) for cell in cells] == [["up"], ["down"], ["changed"], []]


GENES = st.sampled_from([None, "ZORB1", "quux2", "WIBBLE", "ZANRIL", "TWIN", "7005", "nothing"])
CELLS = {
    **dict.fromkeys(["gene", "gene_id", "a", "a_id", "b", "b_id"], GENES),
    "mirna": st.sampled_from([None, "miR-9901", "let-99a", "mmu-miR-1"]),
    "term": st.sampled_from([None, "GO:1", "GO:20", "GO:6"]),
    "disease": st.sampled_from([None, "cancer", "ESCC", "ZD"]),
    "pmids": st.sampled_from([None, "1", "2,3", "none"]),
    **dict.fromkeys(["confidence", "liver"], st.sampled_from([None, 0.0, 2.5])),
}


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind not in WORLD])
@settings(max_examples=12)
@given(data=st.data())
def test_every_row_is_accounted_for_and_their_order_changes_no_fact(catalog, kind, data):
    columns = [column for column in COLUMNS[kind].split() if column in CELLS]
    rows = data.draw(st.lists(st.tuples(*(CELLS[column] for column in columns)), max_size=20))
    result = resolved(catalog, kind, " ".join(columns), rows)
    again = resolved(catalog, kind, " ".join(columns), rows[::-1] * 2)
    for name, edges in result.edges.items():
        pairs = list(zip(edges["start"], edges["end"], strict=True))
        assert pairs == sorted(set(pairs))
        pd.testing.assert_frame_equal(again.edges[name], edges)
    if result.expression is not None:
        pd.testing.assert_frame_equal(again.expression, result.expression)


@pytest.mark.parametrize("kind", KINDS)
def test_a_kind_asks_only_for_what_it_depends_on_and_needs_none_of_it(kind):
    asked = set()
    source = parsed(kind, WORLD.get(kind, [{"gene": "ZORB1", "a": "ZORB1"}]))
    result = resolve(kind, source, Catalog(lambda other: asked.add(other) or []))
    assert asked <= set(KINDS[kind].depends_on)
    assert result.loaded + sum(result.filtered.values()) + result.unmatched["row"].nunique() == len(
        source.rows
    )


def test_a_name_list_reports_the_genes_that_the_annotation_lacks():
    result = resolve("gene-names", parsed("gene-names", WORLD["gene-names"]), catalog_of(WORLD))
    assert result.unmatched[["name", "reason"]].to_numpy().tolist() == [
        ["QUUX2-AS", "not in this annotation"]
    ]
