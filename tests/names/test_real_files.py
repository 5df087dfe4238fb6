"""The rates and counts that the reference data sets must keep."""

import json
from functools import cache

import pandas as pd
import pytest
from shared_data import real_file

from lncgraph.errors import UnknownNameError
from lncgraph.loaders.manifest import read_manifest
from lncgraph.loaders.parse import parse
from lncgraph.loaders.records import SourceSpec
from lncgraph.loaders.resolve import Catalog, resolve


@pytest.fixture(scope="module")
def sources():
    """Return a function from a kind to its parsed sources by name."""
    specs = read_manifest(real_file("reference/sources.toml"))
    return cache(lambda kind: {spec.name: parse(spec) for spec in specs if spec.kind == kind})


@pytest.fixture(scope="module")
def catalog(sources):
    return Catalog(lambda kind: list(sources(kind).values()))


@pytest.fixture(scope="module")
def expected():
    return json.loads(real_file("expected.json").read_text(encoding="utf-8"))["counts"]


def distinct_pairs(sources, catalog, kind):
    edges = []
    for source in sources(kind).values():
        result = resolve(kind, source, catalog)
        unmatched = result.unmatched["row"].nunique()
        assert result.loaded + sum(result.filtered.values()) + unmatched == len(source.rows)
        edges += result.edges.values()
    return pd.concat(edges).drop_duplicates(["start", "end"])


def agreement(catalog, names, answers):
    """Return, for the names that both sides match, whether ours is one of theirs, its parent or its child."""
    parents = dict(zip(catalog.diseases["id"], catalog.diseases["parents"], strict=True))
    ours, theirs = (catalog.disease_names.match(texts)["id"] for texts in (names, answers))
    both = pd.DataFrame({"name": names, "ours": ours, "theirs": theirs}).dropna()
    close = [
        a == b or a in parents[b] or b in parents[a]
        for a, b in zip(both["ours"], both["theirs"], strict=True)
    ]
    return pd.Series(close, index=both["name"]).groupby(level=0).any()


def test_node_counts(catalog, expected):
    classes = catalog.genes["gene_class"].value_counts()
    assert (classes["lncrna"], classes["protein_coding"]) == (expected["lncrnas"], expected["protein_coding"])
    assert (len(catalog.mirnas), len(catalog.diseases)) == (expected["mirnas"], expected["diseases"])


def test_target_counts(sources, catalog, expected):
    targets = distinct_pairs(sources, catalog, "mirna-targets")["end"]
    classes = targets.map(catalog.genes.set_index("id")["gene_class"]).value_counts()
    assert classes["lncrna"] == pytest.approx(expected["mirna_lncrna_pairs"], rel=0.03)
    assert classes["protein_coding"] == pytest.approx(expected["mirna_protein_coding_pairs"], rel=0.03)


def test_network_counts(sources, catalog, expected):
    counts = {
        name: len(resolve("ppi", rows, catalog).edges["INTERACTS_WITH"])
        for name, rows in sources("ppi").items()
    }
    assert counts == pytest.approx(expected["ppi"], rel=0.03)


def test_annotated_gene_counts(sources, catalog, expected):
    edges = distinct_pairs(sources, catalog, "go-annotations")
    short = {"biological_process": "BP", "molecular_function": "MF", "cellular_component": "CC"}
    namespaces = edges["end"].map(catalog.go_terms.set_index("id")["namespace"]).map(short)
    counts = edges.groupby(namespaces)["start"].nunique().to_dict()
    assert counts == pytest.approx(expected["go_annotated_genes"], rel=0.03)


def test_association_counts(sources, catalog, expected):
    coding = distinct_pairs(sources, catalog, "disease-genes")
    assert len(coding) == pytest.approx(expected["disease_gene_pairs"], rel=0.03)
    lncrna = distinct_pairs(sources, catalog, "lncrna-diseases")
    assert len(lncrna) >= expected["lncrna_disease_pairs_at_least"]
    assert set(lncrna["end"][lncrna["screen"]]) == {catalog.disease_names.find("astrocytoma")}


@pytest.mark.parametrize(("name", "share"), [("Lnc2Cancer 3.0", 0.98), ("LncRNADisease 2.0", 0.92)])
def test_share_of_rows_whose_disease_is_found(sources, catalog, name, share):
    rows = sources("lncrna-diseases")[name].rows
    assert catalog.disease_names.match(rows["disease"])["id"].notna().mean() >= share


def test_agreement_with_another_groups_mapping(catalog):
    mapping = pd.read_excel(real_file("evaluation/ldaformer_disease_name_to_doid.xlsx"), engine="openpyxl")
    names = mapping["lnc2Cancer cancer type"].fillna(mapping["lncRNADisease Disease name"])
    agrees = agreement(catalog, names, mapping["DOID"])
    assert len(agrees) > 400 and agrees.mean() >= 0.95


def test_disgenets_names_agree_with_its_ids(sources, catalog):
    rows = sources("disease-genes")["DisGeNET curated"].rows
    agrees = agreement(catalog, rows["disease"], rows["disease_id"])
    assert len(agrees) > 1500 and agrees.mean() >= 0.95


def test_every_term_is_found_by_its_own_name_in_either_release(catalog):
    older = parse(SourceSpec("diseases", "2016", real_file("extra/doid_2016-01-22.obo.gz")))
    for release in (catalog, Catalog(lambda kind: [older])):
        terms = release.diseases[~release.diseases["name"].str.lower().duplicated(keep=False)]
        assert release.disease_names.match(terms["name"])["id"].tolist() == terms["id"].tolist()


@pytest.mark.parametrize(
    ("name", "term"),
    [
        ("glioma", "DOID:3070"),
        ("esophageal squamous cell carcinoma", "DOID:3748"),
        ("papillary thyroid cancer", "DOID:3969"),
        ("Triple Negative Breast Neoplasms", "DOID:0060081"),
        ("NSCLC", "DOID:3908"),
        ("IBD", "DOID:0050589"),
        ("Colonic Neoplasms", "DOID:219"),
        ("Carcinoma, Renal Cell", "DOID:4450"),
        ("Cushing syndrome", "DOID:3947"),
    ],
)
def test_diseases_that_people_type(catalog, name, term):
    assert catalog.disease_names.find(name) == term


@pytest.mark.parametrize(
    ("name", "term"),
    [
        ("MESH:D008175", "lung cancer"),
        ("MESH:D003110", "colon cancer"),
        ("MESH:D008654", "malignant mesothelioma"),
        ("MESH:D065635", "benign paroxysmal positional vertigo"),
        ("OMIM #114480", "breast cancer"),
        ("Human Papilloma Virus Infection", "Human papillomavirus infectious disease"),
        ("human T-cell leukemia virus infection", None),
        ("low-grade ependymoma", "low grade glioma"),
        ("type 1 and type 2 diabetes", None),
        ("Paget's disease", None),
        ("ER+ breast cancer", "estrogen-receptor positive breast cancer"),
        ("HER-2 negative breast cancer", "Her2-receptor negative breast cancer"),
        ("pulmonary arterial hypertension", "pulmonary hypertension"),
        ("Liver hepatocellular carcinoma", "hepatocellular carcinoma"),
        ("TCGA-LUAD", "lung adenocarcinoma"),
        ("TCGA-ACC", "adrenocortical carcinoma"),
        ("ACC", None),
    ],
)
def test_diseases_as_other_databases_write_them(catalog, name, term):
    found = catalog.disease_names.match(pd.Series([name]))["id"].dropna()
    assert found.tolist() == ([catalog.disease_names.find(term)] if term else [])


def test_armless_mirna_names_mean_the_same_without_mirbases_aliases(sources, catalog):
    bare = Catalog(lambda kind: list(sources(kind).values()) if kind == "mirnas" else [])
    names = catalog.mirnas["name"].str.replace(r"-[35]p$", "", regex=True)
    found = bare.mirna_names.match(names)["id"].dropna()
    assert found.equals(catalog.mirna_names.match(names)["id"][found.index])
    assert bare.mirna_names.match(pd.Series(["hsa-miR-375"]))["id"].item() == "MIMAT0000728"


def test_genes_that_people_type(catalog):
    find = catalog.gene_names.find
    assert find("ANRIL", "lncrna") == find("lncRNA-CDKN2B‑AS1") == "ENSG00000240498"
    assert find("LINC152") == find("CYTOR")
    with pytest.raises(UnknownNameError):
        find("linc-1")  # not XIST, which was once LINC00001
    assert find("2-Sep") == find("SEPTIN2")
    with pytest.raises(UnknownNameError, match="not in this annotation"):
        find("BACE1-AS")
