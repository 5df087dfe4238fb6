"""Tables of pairs and matrices, as people save them."""

import pytest
from loaders.resaving import OF_CELLS
from shared_data import real_file

from lncgraph.errors import InputError
from lncgraph.loaders.pair_tables import read_pairs

A, B, C = (f"DEMO-LNC{number}" for number in (1, 2, 3))
LIVER, HEART = "demo liver cancer", "demo heart disease"
PAIRS = [[A, LIVER], [B, LIVER], [B, HEART]]
IDS = [
    ["ENSG00009100001", "DOID:9900001"],
    ["ENSG00009100002", "DOID:9900001"],
    ["ENSG00009100002", "DOID:9900002"],
]
MATRIX = [["", LIVER, HEART], [A, "1", "0"], [B, "1", "1"], [C, "0", "0"]]


def labelled(yes, no):
    return [*([*pair, yes] for pair in PAIRS), [C, HEART, no]]


LAYOUTS = {
    "pairs": [["lncRNA", "disease"], *PAIRS],
    "no header, disease first": [pair[::-1] for pair in PAIRS],
    "ids among constants": [["9606", *pair, "0", "0.900"] for pair in IDS],
    "other numbers": [
        ["lncRNA", "disease", "year", "pmid"],
        *([*pair, "2019", "31000000"] for pair in PAIRS),
    ],
    "labels": [["lncRNA", "disease", "label"], *labelled("1", "0")],
    "labels as exponents": [["lncRNA", "disease", "label"], *labelled("1E+00", "0E+00")],
    "labels as words": [["lncRNA", "disease", "validated"], *labelled("TRUE", "FALSE")],
    "labels without a header": labelled("1", "0"),
    "species": [["lncRNA", "disease", "Species"], *labelled("Homo sapiens", "Mus musculus")],
    "matrix": MATRIX,
    "transposed matrix": [list(row) for row in zip(*MATRIX, strict=True)],
    "matrix with empty cells": [[cell.replace("0", "") for cell in row] for row in MATRIX],
    "matrix with its names last": [[cell or "lncRNA" for cell in row[::-1]] for row in MATRIX],
    "matrix with remarks": [[*MATRIX[0], "Remarks"], *([*row, "checked"] for row in MATRIX[1:])],
}


@pytest.fixture
def read(demo_graph, tmp_path):
    with demo_graph.reading() as view:

        def pairs(rows, how="csv", **columns):
            (tmp_path / "pairs").write_bytes(OF_CELLS[how](rows))
            return read_pairs(tmp_path / "pairs", view.gene_names, view.disease_names, columns)

        yield pairs


def ids(table):
    return table.matched[["lncrna", "disease"]].to_numpy().tolist()


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_pairs(layout, read):
    assert ids(read(LAYOUTS[layout])) == IDS


@pytest.mark.parametrize("how", OF_CELLS)
def test_so_does_every_way_of_saving(how, read):
    for layout in ("pairs", "labels", "matrix"):
        assert ids(read(LAYOUTS[layout], how)) == IDS, layout


def test_a_matrix_keeps_its_empty_rows(read):
    assert read(MATRIX).lncrnas.index.tolist() == [A, B, C]


def test_what_is_left_out_is_counted(read):
    rows = [*LAYOUTS["labels"], ["NOBODY", LIVER, "1"], [A, "", "1"]]
    assert read(rows).notes == [
        "pairs: 4 pairs, 3 with both names in the graph.",
        "Rows left out, without both names: 1.",
        "Rows left out, labelled 0: 1.",
        "Unmatched lncRNAs, 1 of 4: NOBODY.",
    ]


def test_columns_can_be_named(read):
    rows = [["lncRNA", "disease", "x", "y"], *([C, HEART, *pair] for pair in PAIRS)]
    assert ids(read(rows, lncrna="x", disease="Y")) == IDS
    with pytest.raises(InputError, match=r'no column "z"\. Found: lncRNA, disease, x, y'):
        read(rows, lncrna="z")


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([*MATRIX, ["Total", "2", "1"]], "line 5: 2 in column demo liver cancer"),
        ([row[1:] * 2 for row in MATRIX[1:]], "a matrix without names"),
        ([MATRIX[0], MATRIX[3], MATRIX[3]], "links no lncRNA to a disease"),
        ([*LAYOUTS["labels"], [C, LIVER, "maybe"]], "line 6: column label must hold 1 or 0"),
        ([[*row, "qPCR"] for row in labelled("1", "0")], "add --column label=3"),
        ([["lncRNA", "colour"], [A, "red"], [B, "blue"]], "no disease column"),
    ],
)
def test_unclear_files_are_explained(rows, message, read):
    with pytest.raises(InputError, match=message):
        read(rows)


@pytest.mark.parametrize(
    ("name", "pairs", "lncrnas", "diseases"),
    [("dislncrf_data_disease_doid.txt.gz", 735, 291, 162), ("fu2018_240x412.csv.gz", 2697, 240, 412)],
)
def test_published_files_have_their_published_sizes(name, pairs, lncrnas, diseases, reference_graph):
    with reference_graph.reading() as view:
        table = read_pairs(real_file(f"evaluation/{name}"), view.gene_names, view.disease_names)
    assert (len(table.pairs), len(table.lncrnas), len(table.diseases)) == (pairs, lncrnas, diseases)
