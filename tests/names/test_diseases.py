import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lncgraph.errors import UnknownNameError


def one(catalog, name, given_id=None):
    found = catalog.disease_names.match(pd.Series([name]), pd.Series([given_id]))
    return found["id"].fillna(found["reason"]).item()


@pytest.mark.parametrize(
    ("number", "names"),
    [
        (3, ["doid:3", "DOID_3", "DOID:30", "http://purl.obolibrary.org/obo/DOID_3", "anything (DOID:3)"]),
        (3, ["umls:C9000003", "C9000003", "MeSH:D900003", "D900003"]),
        (3, ["Oesophageal cancer", "Esophageal Neoplasms", "malignant tumour of the oesophagus"]),
        (3, ["esophageal carcinoma", "esophageal cancer (EC)"]),
        (4, ["MIM:900004", "Carcinoma, Squamous Cell, Esophageal", "oesophageal squamous cancer", "ESCC"]),
        (5, ["benign esophageal tumors"]),
        (6, ["small-cell lung cancer", "SCLC"]),
        (
            7,
            [
                "non small cell lung cancer",
                "Carcinoma, Non-Small-Cell Lung",
                "nonsmall cell lung cancer",
                "nsclc",
            ],
        ),
        (8, ["Zorbheimer’s disease", "Zorbheimers disease", "ZORBHEIMER DISEASE", "zorbheimer", "DOID:12"]),
        (13, ["kidney carcinoma"]),
        (14, ["Carcinoma, Renal Cell", "renal cell cancer", "RCC"]),
        (16, ["anal neoplasms"]),
        (17, ["thyroid carcinoma"]),
        (10, ["type II zorb anaemia", "Zorb Anemia 2"]),
    ],
)
def test_ways_to_write_a_disease(catalog, number, names):
    assert [catalog.disease_names.find(name) for name in names] == [f"DOID:{number}"] * len(names)


@pytest.mark.parametrize(
    "name",
    [
        "stage IIa esophageal cancer",
        "advanced esophageal cancer",
        "cisplatin-resistant esophageal cancer",
        "esophageal adenocarcinoma",
    ],
)
def test_a_special_case_counts_for_its_disease_but_is_only_suggested_to_a_user(catalog, name):
    assert one(catalog, name) == "DOID:3"
    with pytest.raises(UnknownNameError, match='Did you mean "esophagus cancer"'):
        catalog.disease_names.find(name)


@pytest.mark.parametrize(
    "name",
    [
        "zorb anemia type 3",
        "zorb anemia",
        "survival time, drug-resistant esophageal cancer",
        "non-esophageal cancer",
        "liver",
        "advanced cancer",
        "esophageal cancer (survival)",
        "response to therapy in drug-resistant esophageal cancer",
        "esophagus cancre",
    ],
)
def test_a_near_miss_is_no_match(catalog, name):
    assert one(catalog, name) == "unknown name"


def test_a_name_settles_an_id_that_several_terms_share(catalog):
    assert one(catalog, None, "MESH:D900067").startswith("ambiguous: lung non-small")
    assert one(catalog, "SCLC", "MESH:D900067") == "DOID:6"
    assert one(catalog, "SCLC", "DOID:3") == "DOID:3"
    assert one(catalog, "SCLC", "DOID:999") == "DOID:6"


def test_a_cross_reference_does_not_make_a_cancer_benign(catalog):
    assert one(catalog, "Esophageal Neoplasms", "MESH:D900005") == "DOID:3"
    assert one(catalog, None, "MESH:D900005") == one(catalog, "MeSH D900005") == "DOID:3"
    assert one(catalog, "Esophageal Neoplasms", "DOID:5") == "DOID:5"


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("zorbeimer", 'No disease is called "zorbeimer". Did you mean "Zorbheimer\'s disease" (DOID:8)?'),
        ("ZD", '"ZD" could be "Zorbheimer\'s disease" (DOID:8) or "zorb anemia type 1" (DOID:9).'),
        ("DOID:999", 'has the id "DOID:999"'),
        ("", 'No disease is called "".'),
    ],
)
def test_find_says_what_is_wrong(catalog, name, message):
    with pytest.raises(UnknownNameError) as error:
        catalog.disease_names.find(name)
    assert message in str(error.value)


@given(
    st.permutations(["oesophageal", "squamous cell", "carcinomas"]),
    st.sampled_from([" ", ", ", "-", "  ", "_"]),
    st.sampled_from([str.upper, str.lower, str.title]),
)
def test_order_case_and_punctuation_never_matter(catalog, words, separator, case):
    assert one(catalog, case(separator.join(words))) == "DOID:4"
