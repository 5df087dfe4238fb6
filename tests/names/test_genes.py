import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from names.invented import WORLD, catalog_of, ensg

from lncgraph.errors import UnknownNameError


def one(catalog, name, gene_class=None, given_id=None):
    found = catalog.gene_names.match(pd.Series([name]), gene_class, pd.Series([given_id])).iloc[0]
    return found["reason"] if pd.isna(found["id"]) else found["id"]


@pytest.mark.parametrize(
    ("number", "names"),
    [
        (1, [f"{ensg(1)}.17", "7001", "7001.0", "entrez gene/locuslink:7001", "LOC7001", "HGNC:900001"]),
        (1, ["Q9ZZZ1", "uniprotkb:Q9ZZZ1-2", "Q9ZZZ1-PRO_0000000001", "9606.ENSP90000000001", " zorb1 "]),
        (2, [f"{ensg(2)}.3_PAR_Y"]),
        (4, ["OLDZ"]),
        (5, ["7-Sep", "Sep-07", "07-SEP", "2021-09-07 00:00:00", "2007-09-01", "9/7/2021", "SEPT7"]),
        (6, ["WIBBLE", "RP99-1A2.1", "ENST90000000061.4|x|y", "lncRNA-WIBBLE", "linc-Wob", "lncRNA Wob"]),
        (7, ["ZORB1–AS1", "ZORB1 AS1", "ZORB1AS1", "ZANRIL", "ZANRIL (ZORB1-AS1)", "ZORB1.AS1"]),
        (7, ["ZORB1-AS", "ZORB1-AS1-201"]),
        (7, ["ZORB1 antisense RNA 1", "lncRNA: ZANRIL", "lncRNAs ZANRIL", "ncRNA ZANRIL", "lncR-ZANRIL"]),
        (6, ["RP99.1A2.1"]),
        (8, ["LINC9901", "linc-09901", "long non-coding RNA LINC09901"]),
        (12, ["MOVED", ensg(50)]),
    ],
)
def test_ways_to_write_a_gene(catalog, number, names):
    assert catalog.gene_names.match(pd.Series(names))["id"].tolist() == [ensg(number)] * len(names)


@pytest.mark.parametrize(
    ("name", "gene_class", "expected"),
    [
        ("SHARED", None, "ambiguous: QUUX2, ZORB1"),
        ("TWIN", None, f"ambiguous: TWIN ({ensg(9)}), TWIN ({ensg(10)})"),
        ("BOTH", "lncrna", ensg(7)),
        ("BOTH", "protein_coding", ensg(2)),
        ("WIBBLE", "protein_coding", "not protein-coding"),
        ("ZORB1", "lncrna", "not a lncRNA"),
        ("Wibble (mouse)", None, "unknown name"),
        ("lnc-ZORB1", None, "unknown name"),
        ("QUUX2-AS", "lncrna", "not in this annotation"),
        ("GONE", None, "not in this annotation"),
        (ensg(999), None, "not in this annotation"),
        ("LINC009901", None, "unknown name"),
        ("Wob", "lncrna", ensg(6)),
        ("ZZ000001.5", None, "unknown name"),
        ("RP9-91A2.1", None, "unknown name"),
        ("ZORB1/QUUX2", None, "unknown name"),
        ("1-Mar", None, "a date that a spreadsheet made of MARCH1 or MARC1"),
        ("-", None, "no name given"),
        (None, None, "no name given"),
    ],
)
def test_nothing_is_guessed(catalog, name, gene_class, expected):
    assert one(catalog, name, gene_class) == expected


def test_an_id_is_tried_before_the_name_beside_it(catalog):
    assert one(catalog, "QUUX2", given_id="7001") == ensg(1)
    assert one(catalog, "QUUX2", given_id=ensg(999)) == ensg(2)
    assert one(catalog, "ZZ000001.6", given_id=ensg(999)) == "not in this annotation"
    assert one(catalog, "QUUX2", "protein_coding", ensg(6)) == "not protein-coding"


def test_a_gene_of_another_class_is_given_its_class(catalog):
    found = catalog.gene_names.match(pd.Series(["ZORB1", "WIBBLE"], index=[9, 9]), "lncrna")
    assert found["gene_class"].tolist() == ["protein_coding", "lncrna"]
    assert found.index.tolist() == [9, 9]


def test_without_a_name_list_letter_case_still_tells_a_rodents_gene():
    names = catalog_of({"genes": WORLD["genes"]}).gene_names
    symbols, ids = pd.Series(["ZORB1", "QUUX2", "Zorb1"]), pd.Series(["7001", "7002", "555"])
    assert names.match(symbols, ids=ids)["id"].notna().tolist() == [True, True, False]
    assert names.match(symbols.str.title(), ids=ids)["id"].notna().all()


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("WIBLE", 'No lncRNA is called "WIBLE". Did you mean WIBBLE?'),
        ("ZORB1", "is protein-coding, not a lncRNA"),
        ("QUUX2-AS", "not in this annotation"),
        ("TWIN", ensg(10)),
        ("", "No lncRNA is called"),
    ],
)
def test_find_says_what_is_wrong(catalog, name, message):
    with pytest.raises(UnknownNameError) as error:
        catalog.gene_names.find(name, "lncrna")
    assert message in str(error.value)


@given(st.data())
def test_case_and_dashes_never_matter(catalog, data):
    symbol = data.draw(st.sampled_from(["ZORB1-AS1", "RP99-1A2.1", "lincRNA-Wob", "QUUX2-AS", "SHARED"]))
    retyped = "".join(
        data.draw(st.sampled_from("-‐–−" if letter == "-" else letter.lower() + letter.upper()))
        for letter in symbol
    )
    assert one(catalog, f"\u00a0{retyped} ") == one(catalog, symbol)


@given(st.lists(st.none() | st.text(), max_size=8))
def test_any_text_gets_an_id_or_a_reason(catalog, names):
    for matcher in (catalog.gene_names, catalog.mirna_names, catalog.disease_names):
        found = matcher.match(pd.Series(names, dtype=object))
        assert (found["id"].isna() != found["reason"].isna()).tolist() == [True] * len(names)
