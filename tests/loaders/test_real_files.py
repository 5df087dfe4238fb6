"""The publishers' own files, read in place."""

import json

import numpy as np
import pandas as pd
import pytest
from shared_data import real_file

from lncgraph.errors import InputError
from lncgraph.loaders.manifest import read_manifest
from lncgraph.loaders.parse import parse
from lncgraph.loaders.records import SourceSpec
from lncgraph.loaders.tables import numbers, read_table


def test_the_reference_files_give_the_expected_genes_and_mirnas():
    parsed = {spec.name: parse(spec) for spec in read_manifest(real_file("reference/sources.toml"))}
    counts = json.loads(real_file("expected.json").read_text())["counts"]
    assert len(parsed["GENCODE 19 lncRNA transcripts"].rows) == counts["lncrnas"]
    assert (parsed["GENCODE 19"].rows["biotype"] == "protein_coding").sum() == counts["protein_coding"]
    assert parsed["miRBase 22"].rows["accession"].nunique() == counts["mirnas"]
    assert (~parsed["Disease Ontology"].rows["obsolete"]).sum() == counts["diseases"]
    assert parsed["ENCORI"].rows["gene_id"].str.startswith("ENSG").all()


@pytest.mark.parametrize(
    ("kind", "file", "layout", "kept"),
    [
        ("genes", "formats/gencode.v29.annotation.head.gtf", "GTF", 47),
        ("genes", "formats/gencode.v41.annotation.head.gff3", "GFF3", 48),
        ("gene-names", "formats/hgnc_complete_set.old-columns.head.txt", "HGNC", 291),
        ("gene-names", "formats/9606.protein.info.v12.0.excerpt.txt", "STRING protein.info", 255),
        ("gene-names", "extra/Homo_sapiens.2019-05.gene_info.gz", "NCBI gene_info", 61316),
        ("mirna-targets", "formats/encori_hg38_OIP5-AS1_resaved.csv", "ENCORI", 294),
        ("mirna-targets", "formats/mirtarbase_bio2bel_10rows.xlsx", "miRTarBase", 7),
        ("mirna-targets", "extra/mirtarbase_2025_SE_WR_hsa_subset.csv.gz", "miRTarBase", 9059),
        ("mirna-targets", "formats/tarbase_v9_human_1row.tsv", "TarBase", 1),
        ("mirna-targets", "extra/starbase_v2_mirna_lncrna_symbols.csv.gz", "miRNA-gene table", 10203),
        ("go-annotations", "formats/goa_human_2.2.excerpt.gaf", "GAF", 397),
        ("go-annotations", "formats/gene2go.human.excerpt.tsv", "gene2go", 61),
        ("ppi", "formats/9606.protein.links.detailed.v12.0.excerpt.txt", "STRING", 5),
        ("ppi", "formats/BINDhuman.excerpt.sif", "SIF", 398),
        ("ppi", "formats/BIOGRID-GENE-109165-4.4.245.excerpt.tab3.txt", "BioGRID", 293),
        ("ppi", "formats/hippie_current.excerpt.txt", "HIPPIE", 10),
        ("ppi", "formats/intact_brca2.mitab25-extended.txt", "PSI-MITAB", 59),
        ("ppi", "formats/intact_micluster_with_mint.excerpt.mitab26.txt", "PSI-MITAB", 33),
        ("ppi", "formats/intact_pmid19696444.mitab27.txt", "PSI-MITAB", 11),
        ("ppi", "extra/ppi_huri_hi-union.tsv.gz", "edge list", 64006),
        (
            "disease-genes",
            "extra/2025_human_disease_experiments_filtered.tsv.gz",
            "DISEASES experiments",
            30470,
        ),
        ("lncrna-diseases", "formats/lncrnadisease_v3.0_website_alldata.transcribed.csv", "LncRNADisease", 5),
        ("lncrna-diseases", "evaluation/dislncrf_data_disease_doid.txt.gz", "lncRNA-disease table", 735),
    ],
)
def test_other_releases_are_recognised(kind, file, layout, kept):
    parsed = parse(SourceSpec(kind, "Test", real_file(file)))
    assert (parsed.layout, len(parsed.rows)) == (layout, kept)


@pytest.mark.parametrize(
    ("kind", "file", "message"),
    [
        ("mirna-targets", "formats/encori_error_response.txt", "holds no data"),
        ("mirna-targets", "formats/miranda_3.3a_sample_pig.out", "other species"),
        ("ppi", "formats/BIOGRID-ORGANISM-Cavia_porcellus-3.4.128.tab2.txt", "other species"),
        ("expression", "formats/gtex_v8_gene_median_tpm.4genes.gct", "truncated"),
        ("expression", "formats/cmapPy_test_p100.v1_3.gct", "not an expression level"),
    ],
)
def test_unusable_files_are_refused(kind, file, message):
    with pytest.raises(InputError, match=message):
        parse(SourceSpec(kind, "Test", real_file(file)))


@pytest.mark.parametrize(
    ("file", "separator"),
    [
        ("cohorts/cptac3_luad_lncrna_fpkm.tsv.gz", "\t"),
        ("cohorts/de_edger_cervical_lncrna.csv.gz", ","),
        ("cohorts/de_limma_colon_lncrna.txt.gz", " "),
        ("evaluation/fu2018_240x412.csv.gz", ","),
    ],
)
def test_users_tables_agree_with_pandas(file, separator):
    expected = pd.read_csv(real_file(file), sep=separator, index_col=0)
    expected = expected.select_dtypes("number")
    table = read_table(real_file(file))
    assert table.iloc[:, 0].tolist() == expected.index.tolist()
    np.testing.assert_allclose(numbers(table[expected.columns], file), expected, rtol=1e-9)
