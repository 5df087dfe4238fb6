"""A row that claims no link, no contact or another species never loads as a human fact."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from loaders.examples import read, records

from lncgraph.errors import InputError

MITAB = "uniprotkb:Q9ZZZ1\tuniprotkb:Q9ZZZ2" + "\t-" * 7 + "\ttaxid:9606\ttaxid:9606\t{}\t-\t-\t-\n"


@pytest.mark.parametrize(
    ("kind", "header", "pair"),
    [
        ("lncrna-diseases", "lncRNA,disease", "FAKE1,zorb fever"),
        ("disease-genes", "gene,disease", "FAKE1,zorb fever"),
        ("mirna-targets", "miRNA,gene", "hsa-miR-9901,FAKE1"),
        ("ppi", "gene1,gene2", "FAKE1,FAKE2"),
    ],
)
@pytest.mark.parametrize(("name", "columns"), [("Label", {}), ("y", {"label": "y"})])
def test_pairs_labelled_as_no_link_are_filtered(tmp_path, kind, header, pair, name, columns):
    rows = "".join(f"{pair},{label}\n" for label in ("1", "0", "0.0", "FALSE", "yes", ""))
    parsed = read(tmp_path, kind, f"{header},{name}\n{rows}", columns=columns)
    assert (parsed.rows["row"].tolist(), parsed.filtered) == ([2, 6, 7], {"labelled as no link": 3})


@pytest.mark.parametrize(
    ("start", "row"),
    [("gene1\tgene2\ttype\n", "FAKE1\tFAKE2\t{}\n"), ("FAKE1\tpp\tFAKE2\n" * 40, "FAKE1\t{}\tFAKE2\n")],
    ids=["edge list", "SIF"],
)
def test_interaction_types_without_contact_are_filtered(tmp_path, start, row):
    apart = ["Negative Genetic", "Synthetic Lethality", "co-expression", "predicted", "neighbor-of", "pd"]
    touching = ["physical", "pp", "genetic|physical"]
    parsed = read(tmp_path, "ppi", start + "".join(map(row.format, apart + touching)))
    assert parsed.filtered == {"not physical": len(apart)}


def test_biogrids_genetic_types_are_filtered_from_mitab(tmp_path):
    types = ['"MI:2370"(synthetic lethality (sensu BioGRID))', '"MI:2376"', '"MI:0407"(direct interaction)']
    parsed = read(tmp_path, "ppi", "".join(MITAB.format(f"psi-mi:{name}") for name in types))
    assert (parsed.layout, parsed.rows["row"].tolist()) == ("PSI-MITAB", [3])


def test_a_protein_that_binds_an_rna_does_not_bind_its_protein(tmp_path):
    header = "Official Symbol Interactor A,Official Symbol Interactor B,Experimental System\n"
    systems = ("Affinity Capture-RNA", "Protein-RNA", "Affinity Capture-MS")
    parsed = read(tmp_path, "ppi", header + "".join(f"FAKE1,FAKE2,{system}\n" for system in systems))
    assert (parsed.rows["row"].tolist(), parsed.filtered) == ([4], {"not a protein": 2})


def test_hippie_with_a_header_keeps_a_protein_that_has_no_entrez_id(tmp_path):
    names = [f"{name}_{end}" for end in "AB" for name in ("uniprot_accession", "uniprot_name", "entrez")]
    text = "\t".join([*names, "score", "info"]) + "\nQ9ZZZ1\tA_HUMAN\t\tQ9ZZZ2\tB_HUMAN\t12\t0.7\tpmids:1\n"
    parsed = read(tmp_path, "ppi", text)
    assert (parsed.layout, records(parsed.rows, "a_id a b_id b")) == (
        "HIPPIE",
        [(None, "Q9ZZZ1", "12", "Q9ZZZ2")],
    )


def test_rnadiseases_other_species_are_filtered(tmp_path):
    text = "RDID,specise,RNA Symbol,RNA Type,Disease Name,DO ID\n"
    text += "1,Mus musculus,Fake1,lncRNA,zorb fever,DOID:1\n2,Homo sapiens,FAKE2,lncRNA,zorb fever,DOID:1\n"
    assert records(read(tmp_path, "lncrna-diseases", text).rows, "gene disease_id") == [("FAKE2", "DOID:1")]


@given(
    st.lists(
        st.sampled_from(["Human", "humans", "mouse", "Human herpesvirus 4", "non-human"]),
        min_size=1,
        max_size=3,
    ),
    st.sampled_from([", ", ";", "/", " and "]),
)
def test_a_list_of_species_counts_if_it_has_ours(tmp_path_factory, species, separator):
    text = (
        f"lncRNA\tdisease\tspecies\nFAKE1\tzorb fever\thuman\nFAKE2\tzorb fever\t{separator.join(species)}\n"
    )
    parsed = read(tmp_path_factory.getbasetemp(), "lncrna-diseases", text)
    assert len(parsed.rows) == 1 + bool({"Human", "humans"}.intersection(species))


def test_summary_columns_are_no_tissues(tmp_path):
    text = "gene,liver,lung,Mean,tau,Total\nFAKE1,1,3,2,0.5,4\nFAKE2,2,4,3,0.2,6\n"
    assert list(read(tmp_path, "expression", text).rows.columns[3:]) == ["liver", "lung"]
    text = "gene,tissue,median\nFAKE1,liver,1\nFAKE1,lung,3\n"
    assert records(read(tmp_path, "expression", text).rows, "liver lung") == [(1, 3)]


def test_a_faulty_first_row_is_not_passed_over_as_a_header(tmp_path):
    rows = ["ENSP90000000001\tFAKE1\tDOID:1\tzorb fever\tabout 4", *["FAKE2\tFAKE2\tICD10:Z1\tzorb\t2"] * 4]
    with pytest.raises(InputError, match='line 1: "about 4"'):
        read(tmp_path, "disease-genes", "\n".join(rows))
