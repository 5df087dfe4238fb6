import pandas as pd
import pytest
from cohort.cohorts import lncrna
from hypothesis import given
from hypothesis import strategies as st

from lncgraph.errors import InputError
from lncgraph.loaders.lab.candidates import read_candidates
from lncgraph.loaders.names.genes import GeneNames

FIVE_AND_EIGHT = {
    "list": "DEMO-LNC5\ndemo-lnc8\n",
    "list with a header": "lncRNA\nDEMO-LNC5-OLD\n\nDEMO-LNC8-A\n",
    "one line": "DEMO-LNC5, DEMO-LNC8, DEMO-PC1\n",
    "DESeq2": ",baseMean,padj\nENSG00009100005.12,3.5,NA\nENSG00009100008.1,2,0.1\nENSG00009000001.1,1,1\n",
    "limma": "logFC P.Value\nDEMO-LNC5 1.5 0.1\nDEMO-LNC8 -2 0.2\n",
    "Entrez ids as row names": "logFC\tFDR\n909100005\t1.5\t0.1\n909100008\t-2\t0.2\n",
    "row numbers": '"","gene","logFC"\n"1","DEMO-LNC5",1.5\n"2","DEMO-LNC8",2\n',
    "GEO2R probes": "ID\tlogFC\tGene.symbol\n1_at\t1\tDEMO-PC1///DEMO-LNC5\n2_at\t2\tDEMO-LNC8\n3_at\t1\t\n",
    "id where the symbol is blank": "GeneID\tSymbol\n909100005\t\n999999999\tDEMO-LNC8\n",
    "id and name in a cell": "gene\tlogFC\nENSG00009100005.1|X|909100009\t1\nDEMO-LNC8|909100008\t2\n",
    "a neighbour": "gene\tnearest_gene\nDEMO-LNC5\tDEMO-LNC1\nDEMO-LNC8\tDEMO-LNC2\nNEW1\tDEMO-LNC3\n",
    "an unusual header": "logFC\thit\n1.5\tDEMO-LNC5\n2.5\tDEMO-LNC8\n",
}
TABLE = (
    "probe\tsymbol\tlog2FoldChange\tpadj\tnote\n"
    "a_at\tDEMO-LNC1\t0.5\t0.04\tfirst\n"
    "b_at\tDEMO-LNC1\t-2\t0.01\tbest\n"
    "c_at\tDEMO-LNC1///DEMO-LNC2\t3\t1e-9\tshared\n"
    "d_at\tDEMO-LNC3\t-1\tNA\t=1+1\n"
    "e_at\tDEMO-PC1\t4\t0.01\t\n"
    "f_at\tNEW1\t4\t0.01\t\n"
    "g_at\tDEMO-LNC4\t0.2\t0.05\t\n"
)


@pytest.mark.parametrize("text", FIVE_AND_EIGHT.values(), ids=FIVE_AND_EIGHT)
def test_layouts(naming, save, text):
    assert read_candidates(save(text), naming.names).table.index.tolist() == [lncrna(5), lncrna(8)]


def test_each_lncrna_gets_its_best_own_row_and_every_row_is_accounted_for(naming, save):
    candidates = read_candidates(save(TABLE), naming.names)
    assert candidates.table["probe"].to_dict() == {
        lncrna(1): "b_at",
        lncrna(2): "c_at",
        lncrna(3): "d_at",
        lncrna(4): "g_at",
    }
    assert candidates.table["log2FoldChange"].tolist() == [-2, 3, -1, 0.2]
    assert candidates.skipped.to_numpy().tolist() == [
        [6, "DEMO-PC1", "protein-coding"],
        [7, "NEW1", "unknown name"],
    ]
    assert candidates.notes[1:4] == [
        "lncRNAs: 4, in 5 rows.",
        "Other genes: 1 row (1 protein-coding).",
        "Unmatched: 1 row (1 unknown name), such as NEW1.",
    ]


@pytest.mark.parametrize(
    ("filters", "kept"),
    [
        ({"max_padj": 0.05}, [1, 2, 4]),
        ({"min_logfc": 1}, [1, 2, 3]),
        ({"max_padj": 0.001, "min_logfc": 1}, [1, 2]),
    ],
)
def test_filters_come_first_and_count_changes_in_both_directions(naming, save, filters, kept):
    table = read_candidates(save(TABLE), naming.names, **filters).table
    assert table.index.tolist() == [lncrna(number) for number in kept]


def test_decimal_commas_and_bounds_can_be_filtered(naming, save):
    path = save("gene;adj. p-value\nDEMO-LNC1;<0,001\nDEMO-LNC2;0,2\nDEMO-LNC3;0,01\n")
    assert read_candidates(path, naming.names, max_padj=0.05).table.index.tolist() == [lncrna(1), lncrna(3)]


def test_two_contrasts_need_a_choice(naming, save):
    path = save("gene\tpadj_a\tpadj_b\nDEMO-LNC1\t0.01\t0.5\nDEMO-LNC2\t0.5\t0.01\n")
    with pytest.raises(InputError, match=r"padj_a, padj_b.*--column padj=NAME"):
        read_candidates(path, naming.names, max_padj=0.05)
    chosen = read_candidates(path, naming.names, max_padj=0.05, columns={"padj": "padj_b"})
    assert chosen.table.index.tolist() == [lncrna(2)]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("test_id\tgene\nXLOC_1\t-\nXLOC_2\t-\n", {}, "names no gene.*XLOC_1, XLOC_2"),
        ("DEMO-PC1\nDEMO-PC2\n", {}, "No lncRNA is left.*2 protein-coding"),
        ("gene\tpvalue\nDEMO-LNC1\t0.01\n", {"max_padj": 0.05}, "no adjusted p column"),
        ("gene\tFoldChange\nDEMO-LNC1\t2\n", {"min_logfc": 1}, "no log fold change column"),
        ("gene\t-log10(padj)\nDEMO-LNC1\t0.01\n", {"max_padj": 0.05}, "no adjusted p column"),
        ("gene\tpadj\nDEMO-LNC1\t12\n", {"max_padj": 0.05}, "no p-value"),
        ("gene\tlfcSE\nDEMO-LNC1\t2\n", {"min_logfc": 1}, "no log fold change column"),
        ("gene\tFC\nDEMO-LNC1\t0.2\n", {"min_logfc": 1, "columns": {"logfc": "FC"}}, "plain fold change"),
        (TABLE, {"max_padj": 5}, "from 0 to 1"),
        (TABLE, {"max_padj": 0}, "No lncRNA is left.*padj above 0"),
        (TABLE, {"columns": {"gene": "absent"}}, 'no column "absent".*probe, symbol'),
        (TABLE, {"columns": {"mirna": "probe"}}, 'no role "mirna"'),
    ],
)
def test_mistakes_are_named(naming, save, text, options, message):
    with pytest.raises(InputError, match=message):
        read_candidates(save(text), naming.names, **options)


def test_clone_names_of_another_release_are_not_taken_for_their_neighbours():
    clones = [f"ZZ99999{number}.1" for number in range(6)]
    genes = pd.DataFrame({"id": map(lncrna, range(7)), "annotation_symbol": [*clones, "DEMO-LNC6"]})
    names = GeneNames(genes.assign(symbol=genes["annotation_symbol"], gene_class="lncrna"), pd.DataFrame())
    assert len(read_candidates([*clones, "ZZ888888.1"], names).table) == 6
    newer = read_candidates([clones[0], *(f"ZZ888888.{number}" for number in range(5)), "DEMO-LNC6"], names)
    assert newer.table["name"].tolist() == ["DEMO-LNC6"]
    assert newer.skipped["reason"].str.contains("another annotation release").all()


def test_a_dataframes_index_may_hold_the_genes(naming):
    frame = pd.DataFrame({"padj": [0.5, None], "reads": [3, 4]}, index=["DEMO-LNC1", "DEMO-LNC2"])
    table = read_candidates(frame, naming.names).table
    assert table["reads"].to_dict() == {lncrna(1): 3, lncrna(2): 4}
    assert table["padj"].isna().tolist() == [False, True]


@given(
    st.lists(
        st.tuples(st.integers(1, 20), st.sampled_from(["DEMO-LNC{}", "9091{:05}", "ENSG0000910{:04}.7"])),
        min_size=1,
    )
)
def test_a_list_gives_each_lncrna_once_however_it_is_spelt(naming, genes):
    table = read_candidates([spelling.format(number) for number, spelling in genes], naming.names).table
    assert table.index.tolist() == list(dict.fromkeys(lncrna(number) for number, _ in genes))
