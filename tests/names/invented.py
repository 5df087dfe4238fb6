"""A small invented world of parsed rows."""

import pandas as pd

from lncgraph.loaders.records import Parsed
from lncgraph.loaders.resolve import Catalog

_ONTOLOGY = (
    "id name namespace obsolete replaced_by[] alt_ids[] is_a[] part_of[] synonyms[] other_synonyms[] xrefs[]"
)
COLUMNS = {
    "genes": "gene_id symbol biotype chromosome strand hgnc transcript_ids[] protein_ids[] "
    "start end transcripts exons length",
    "gene-names": "symbol description gene_class ensembl[] entrez hgnc uniprot[] protein "
    "previous[] aliases[]",
    "mirnas": "accession name",
    "mirna-names": "accession names[]",
    "go": _ONTOLOGY,
    "diseases": _ONTOLOGY,
    "mirna-targets": "mirna_id mirna gene_id gene support",
    "go-annotations": "gene_id gene term evidence",
    "ppi": "a_id a b_id b",
    "disease-genes": "gene_id gene disease_id disease confidence pmids",
    "lncrna-diseases": "gene_id gene disease_id disease pmids assay direction",
    "expression": "gene_id gene liver lung",
}
_TYPES = dict.fromkeys(["start", "end", "transcripts", "exons", "length"], "Int64")
_TYPES |= dict.fromkeys(["confidence", "liver", "lung"], "float64") | {"obsolete": bool}


def parsed(kind, records, mapping=None):
    rows = pd.DataFrame({"row": range(2, len(records) + 2)})
    for column in COLUMNS[kind].split():
        if column.endswith("[]"):
            rows[column[:-2]] = pd.Series([record.get(column[:-2], []) for record in records], dtype=object)
        else:
            rows[column] = pd.Series(
                [record.get(column) for record in records], dtype=_TYPES.get(column, "str")
            )
    return Parsed("invented", rows, len(rows), {}, mapping or {})


def ensg(number):
    return f"ENSG9{number:010}"


def gene(number, symbol, biotype="protein_coding", **more):
    return {"gene_id": f"{ensg(number)}.3", "symbol": symbol, "biotype": biotype, **more}


def named(number, symbol, **more):
    ids = {"ensembl": [ensg(number)], "hgnc": f"HGNC:{900000 + number}", "entrez": str(7000 + number)}
    return {"symbol": symbol, **ids, **more}


def term(number, name, *parents, prefix="DOID", **more):
    return {"id": f"{prefix}:{number}", "name": name, "is_a": [f"{prefix}:{n}" for n in parents], **more}


WORLD = {
    "genes": [
        gene(1, "ZORB1", protein_ids=["ENSP90000000001.2"]),
        gene(2, "QUUX2"),
        gene(3, "MARCH1"),
        gene(4, "MARC1"),
        gene(5, "SEPT7"),
        gene(6, "RP99-1A2.1", "lincRNA", transcript_ids=["ENST90000000061.1", "ENST90000000062.1"]),
        gene(7, "ZORB1-AS1", "antisense"),
        gene(8, "LINC09901", "lncRNA"),
        gene(9, "TWIN", "lincRNA"),
        gene(10, "TWIN", "lincRNA"),
        gene(11, "ZZ000001.6", "lincRNA"),
        gene(12, "MOVED", "lincRNA"),
        gene(13, "ZORB1P1", "pseudogene"),
        {"gene_id": f"{ensg(2)}.3_PAR_Y", "symbol": "QUUX2", "biotype": "protein_coding"},
    ],
    "gene-names": [
        named(1, "ZORB1", uniprot=["Q9ZZZ1"], aliases=["SHARED", "WIBBLE"]),
        named(2, "QUUX2", aliases=["SHARED", "OLDZ", "BOTH"]),
        named(3, "MARCHF1", previous=["MARCH1"]),
        named(4, "MTARC1", previous=["MARC1", "OLDZ"]),
        named(5, "SEPTIN7", previous=["SEPT7"]),
        named(6, "WIBBLE", aliases=["lincRNA-Wob"]),
        named(7, "ZORB1-AS1", aliases=["ZANRIL", "BOTH"]),
        named(50, "MOVED", gene_class="lncrna"),
        named(51, "QUUX2-AS", gene_class="lncrna", aliases=["GONE"]),
    ],
    "mirnas": [
        {"accession": "MIMAT9000001", "name": "hsa-miR-9901-5p"},
        {"accession": "MIMAT9000002", "name": "hsa-miR-9901-3p"},
        {"accession": "MIMAT9000003", "name": "hsa-miR-9902-5p"},
        {"accession": "MIMAT9000004", "name": "hsa-miR-9902-3p"},
        {"accession": "MIMAT9000005", "name": "hsa-let-99a-3p"},
    ],
    "mirna-names": [
        {"accession": "MIMAT9000001", "names": ["hsa-miR-9901", "hsa-miR-9901-5p"]},
        {"accession": "MIMAT9000002", "names": ["hsa-miR-9901*"]},
        {"accession": "MIMAT9000099", "names": ["mmu-miR-9901"]},
    ],
    "go": [
        term(1, "doing", prefix="GO", namespace="biological_process"),
        term(2, "zorbing", 1, prefix="GO", namespace="biological_process", alt_ids=["GO:20"]),
        term(3, "unzorbing", prefix="GO", namespace="biological_process", part_of=["GO:20"]),
        term(4, "old", prefix="GO", obsolete=True, replaced_by=["GO:5"]),
        term(5, "less old", prefix="GO", obsolete=True, replaced_by=["GO:3"]),
        term(6, "dead", prefix="GO", obsolete=True),
    ],
    "diseases": [
        term(1, "disease"),
        term(2, "cancer", 1),
        term(3, "esophagus cancer", 2, alt_ids=["DOID:30"], xrefs=["UMLS_CUI:C9000003", "MESH:D900003"]),
        term(4, "esophagus squamous cell carcinoma", 3, xrefs=["MESH:D900003", "OMIM:900004"]),
        term(5, "esophagus benign neoplasm", 1, synonyms=["esophageal neoplasm"], xrefs=["MESH:D900005"]),
        term(6, "lung small cell carcinoma", 2, xrefs=["MESH:D900067"]),
        term(7, "lung non-small cell carcinoma", 2, xrefs=["MESH:D900067"]),
        term(8, "Zorbheimer's disease", 1, synonyms=["ZD"]),
        term(9, "zorb anemia type 1", 1, synonyms=["ZD"]),
        term(10, "zorb anemia type 2", 1),
        term(11, "liver disease", 1),
        term(13, "renal carcinoma", 2),
        term(14, "renal cell carcinoma", 13),
        term(15, "anal gland neoplasm", 1),
        term(16, "anus cancer", 2),
        term(17, "thyroid gland carcinoma", 2),
        term(12, "old zorb", obsolete=True, replaced_by=["DOID:8"]),
    ],
}


def catalog_of(world):
    return Catalog(lambda kind: [parsed(kind, world[kind])] if kind in world else [])
