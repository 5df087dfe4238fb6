"""The table layouts of names, targets, annotations and disease evidence. Roles with `_` only serve to filter."""

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from lncgraph.loaders.layouts import Layout, Rule, extract, holds

HUMAN = r"^(?:9606(?:\.0)?|hsa|human|h\.? ?sapiens)$|homo.sapiens|tax(?:on|id):9606\b"
OTHER_SPECIES = "other species"
MIRNA = r"(?:[a-z]{3,5}\d?-)?(?:mir|let)[-_]?\d|MIMAT\d"
LOW_SCORE = Rule("score below min_score", "_score", at_least="min_score")
_HUMAN_ONLY = Rule(OTHER_SPECIES, "_species", keep=HUMAN)
_HUMAN_MIRNA = Rule(
    OTHER_SPECIES, "mirna", drop=r"^>?(?:[^h>]\w\w|h[^s]\w|hs[^a]|\w{4,5})-(?:mir|let|lin|bantam)"
)
_HIGH_ENERGY = Rule("energy above max_energy", "_energy", at_most="max_energy")
_DISEASE_ID = r"(?:DOID|MESH|OMIM|MIM|UMLS\w*|MONDO|EFO)[:_]\w|[CD]\d{6,9}$"
_GENE_IDS = (
    "gene id|ensembl gene id|ensembl id|ensembl|ensg|entrez gene id|entrez id|entrez|hgnc id|ncbi gene id"
)
_GENES = "gene symbol|symbol|gene|gene name|hgnc symbol|genes"
_LNCRNAS = "lncrna|lncrna name|lncrna symbol|lncrnas|ncrna|ncrna symbol|ncrna name"
_SPECIES = "species|organism|taxon|tax id"
_PMIDS = "pmids|pmid|pubmed id|pubmed ids|pubmed"


def split(cells: pd.Series, separator: str) -> pd.Series:
    """Return each cell as a list of its parts."""
    trimmed = pc.utf8_trim(pa.array(cells), separator + ' "')
    parts = pc.split_pattern_regex(pc.if_else(pc.equal(trimmed, ""), None, trimmed), rf"\s*[{separator}]+\s*")
    return pd.Series([part or [] for part in parts.to_pylist()], index=cells.index, dtype=object)


def _lists(rows: pd.DataFrame) -> pd.DataFrame:
    roles = ("ensembl", "uniprot", "previous", "aliases")
    return rows.assign(**{role: split(rows[role], "|,") for role in roles if role in rows})


def _gene_class(types: pd.Series, lncrna: str, coding: str, unknown: str) -> pd.Series:
    classes = pd.Series("other", index=types.index, dtype="str")
    classes = classes.mask(holds(types, lncrna), "lncrna").mask(holds(types, coding), "protein_coding")
    return classes.mask(types.isna() | holds(types, unknown))


def _tidy_names(rows: pd.DataFrame) -> pd.DataFrame:
    if "_type" in rows:
        coding = "with protein product|protein.coding"
        rows = rows.assign(
            gene_class=_gene_class(rows["_type"], "long non.coding|lncrna", coding, "^unknown$|^ncrna$")
        )
    if "_xrefs" in rows:
        ensembl = rows["_xrefs"].str.replace(r"Ensembl:(ENSG\d+)|[^|]+", r"\1", regex=True)
        rows = rows.assign(hgnc=extract(rows["_xrefs"], r"(?P<x>HGNC:\d+)"), ensembl=ensembl)
    return _lists(rows)


GENE_NAMES = (
    Layout(
        "HGNC",
        columns={
            "hgnc": "hgnc_id",
            "symbol": "symbol|approved symbol",
            "description": "name|approved name",
            "_type": "locus_type|locus_group",
            "_status": "status",
            "ensembl": "ensembl_gene_id|ensembl id (supplied by ensembl)",
            "entrez": "entrez_id|ncbi gene id|ncbi gene id (supplied by ncbi)",
            "uniprot": "uniprot_ids|uniprot id (supplied by uniprot)",
            "previous": "prev_symbol|previous symbols|previous symbol",
            "aliases": "alias_symbol|alias symbols|synonyms",
        },
        marks=("hgnc", "symbol", "description"),
        rules=(Rule("withdrawn", "_status", drop="withdrawn"),),
        tidy=_tidy_names,
    ),
    Layout(
        "NCBI gene_info",
        columns={
            "_species": "tax_id",
            "entrez": "GeneID",
            "symbol": "Symbol",
            "aliases": "Synonyms",
            "_xrefs": "dbXrefs",
            "description": "description",
            "_type": "type_of_gene",
        },
        marks=("entrez", "symbol", "_xrefs"),
        rules=(_HUMAN_ONLY,),
        tidy=_tidy_names,
    ),
    Layout(
        "STRING protein.info",
        columns={"protein": "string_protein_id|protein_external_id", "symbol": "preferred_name"},
        marks=("protein", "symbol"),
        rules=(Rule(OTHER_SPECIES, "protein", keep=r"^9606\."),),
        tidy=lambda rows: rows.assign(
            protein=rows["protein"].str.removeprefix("9606."), gene_class="protein_coding"
        ),
    ),
)
ANY_GENE_NAMES = Layout(
    "gene name table",
    columns={
        "symbol": _GENES,
        "ensembl": "ensembl gene id|ensembl id|ensembl|gene stable id",
        "entrez": "entrez id|entrez gene id|entrez|ncbi gene id",
        "hgnc": "hgnc id",
        "uniprot": "uniprot ids|uniprot id|uniprot",
        "previous": "previous symbols|previous",
        "aliases": "aliases|alias|synonyms|gene synonym",
        "description": "description|gene description",
    },
    tidy=_tidy_names,
)

MIRNAS = (
    Layout(
        "miRBase GFF3",
        shape=r"[^\t]+\t[^\t]*\tmiRNA(_primary_transcript)?\t\d+\t\d+\t.*ID=MI",
        positions={"_type": 2, "_attributes": 8},
        rules=(
            Rule("precursor", "_type", keep="^miRNA$"),
            Rule(OTHER_SPECIES, "_attributes", keep="Name=hsa-"),
        ),
        tidy=lambda rows: rows.assign(
            accession=extract(rows["_attributes"], r"(?:Alias|accession_number)=(?P<x>MIMAT\d+)"),
            name=extract(rows["_attributes"], r"Name=(?P<x>[^;]+)"),
        ),
    ),
)

MIRNA_NAMES = (
    Layout(
        "miRBase aliases",
        shape=r"MI(MAT)?\d{7}\t[\w.]+-[^\t]*\t*$",
        positions={"accession": 0, "names": 1},
        rules=(
            Rule(OTHER_SPECIES, "names", keep="(?:^|;)hsa-"),
            Rule("precursor", "accession", keep="^MIMAT"),
        ),
        tidy=lambda rows: rows.assign(names=split(rows["names"], ";")),
    ),
)

_FUNCTIONAL = Rule("non-functional", "support", drop="non.?functional")
_STRONG = Rule("weak evidence", "support", keep="^functional mti$", required=True, when="strong")
MIRNA_TARGETS = (
    Layout(
        "ENCORI",
        columns={
            "mirna_id": "miRNAid",
            "mirna": "miRNAname",
            "gene_id": "geneID",
            "gene": "geneName",
            "_type": "geneType",
            "_clip": "clipExpNum",
        },
        marks=("mirna", "gene", "_clip"),
        rules=(
            _HUMAN_MIRNA,
            Rule("circRNA", "_type", drop="circ"),
            Rule("no CLIP support", "_clip", at_least=1),
        ),
        tidy=lambda rows: rows.assign(support="CLIP"),
        overlong=True,
    ),
    Layout(
        "miRTarBase",
        columns={
            "mirna": "miRNA",
            "_species": "Species (miRNA)",
            "gene": "Target Gene",
            "gene_id": "Target Gene (Entrez ID)|Target Gene (Entrez Gene ID)",
            "_target_species": "Species (Target Gene)",
            "support": "Support Type",
        },
        marks=("mirna", "gene", "support"),
        rules=(
            _HUMAN_ONLY,
            Rule(OTHER_SPECIES, "_target_species", keep=HUMAN),
            _HUMAN_MIRNA,
            _FUNCTIONAL,
            _STRONG,
        ),
        tidy=lambda rows: rows.assign(support=rows["support"].str.replace("WeaK", "Weak")),
    ),
    Layout(
        "TarBase",
        columns={
            "_species": "species",
            "mirna": "mirna_name|mirna",
            "mirna_id": "mirna_id",
            "gene": "gene_name",
            "gene_id": "gene_id",
            "support": "experimental_method|method",
            "_regulation": "regulation|up_down",
            "_outcome": "positive_negative",  # up to release 8; `regulation` says Negative for repression
        },
        marks=("mirna", "support", "_regulation"),
        rules=(_HUMAN_ONLY, _HUMAN_MIRNA, Rule("non-functional", "_outcome", drop="negative")),
    ),
)
MIRANDA = Layout(
    "miRanda",
    shape=r">[^\t>][^\t]*\t[^\t]+\t[\d.]+\t-?[\d.]+\t",
    positions={"mirna": 0, "gene": 1, "_score": 2, "_energy": 3},
    rules=(_HUMAN_MIRNA, LOW_SCORE, _HIGH_ENERGY),
    tidy=lambda rows: rows.assign(
        mirna=rows["mirna"].str.lstrip(">"),
        gene_id=extract(rows["gene"], r"(?P<x>ENSG\d+)").fillna(extract(rows["gene"], r"(?P<x>ENST\d+)")),
        support="predicted",
    ),
    defaults={"min_score": 140, "max_energy": -7},
)
ANY_MIRNA_TARGETS = Layout(
    "miRNA-gene table",
    columns={
        "mirna": "mirna|mirna name|mature mirna|microrna|mir|mirnas|mature mirna id",
        "mirna_id": "mirna id|mirna accession|mimat|mature mirna acc",
        "gene": f"target gene|target symbol|target|target name|{_GENES}|{_LNCRNAS}|mrna",
        "gene_id": f"{_GENE_IDS}|target id|target ensembl|target entrez|lncrna id|gene id x",
        "support": "support|support type",
        "_species": _SPECIES,
        "_clip": "clipExpNum",
        "_score": "score",
        "_energy": "energy|mfe",
    },
    content={"mirna": MIRNA, "gene": r"ENS[GT]\d"},
    certain=("mirna",),
    rules=(
        _HUMAN_ONLY,
        _HUMAN_MIRNA,
        _FUNCTIONAL,
        _STRONG,
        Rule("no CLIP support", "_clip", at_least=1),
        LOW_SCORE,
        _HIGH_ENERGY,
    ),
)

_GO_RULES = (
    Rule("NOT qualifier", "_qualifier", drop=r"(?:^|\|)NOT(?:$|[|_ ])"),
    Rule("no data (ND)", "evidence", drop="^ND$"),
)
GO_ANNOTATIONS = (
    Layout(
        "GAF",
        shape=r"([^\t]*\t){4}GO:\d{7}\t[^\t]*\t[A-Z]{2,3}\t",
        positions={"gene_id": 1, "gene": 2, "_qualifier": 3, "term": 4, "evidence": 6, "_species": 12},
        rules=(Rule(OTHER_SPECIES, "_species", keep=r"^(?:ncbi)?taxon:9606\b"), *_GO_RULES),
    ),
    Layout(
        "gene2go",
        columns={
            "_species": "tax_id",
            "gene_id": "GeneID",
            "term": "GO_ID",
            "evidence": "Evidence",
            "_qualifier": "Qualifier",
        },
        marks=("_species", "gene_id", "term"),
        shape=r"\d+\t\d+\tGO:\d{7}\t",
        positions={"_species": 0, "gene_id": 1, "term": 2, "evidence": 3, "_qualifier": 4},
        rules=(_HUMAN_ONLY, *_GO_RULES),
    ),
)
ANY_GO_ANNOTATIONS = Layout(
    "gene-term table",
    columns={
        "gene": _GENES,
        "gene_id": f"{_GENE_IDS}|gene stable id|uniprot",
        "term": "go id|go term accession|go|term id",
        "evidence": "evidence|evidence code|go term evidence code",
        "_qualifier": "qualifier",
        "_species": _SPECIES,
    },
    content={"term": r"GO:\d{7}$"},
    certain=("term",),
    rules=(_HUMAN_ONLY, *_GO_RULES),
)


def _diseases(channel: str, rest: str, confidence: int) -> Layout:
    return Layout(
        f"DISEASES {channel}",
        shape=rf"[^\t]+\t[^\t]*\t(DOID|ICD10|AmyCo):[^\t]+\t[^\t]*\t{rest}\t*$",
        positions={"gene_id": 0, "gene": 1, "disease_id": 2, "disease": 3, "confidence": confidence},
        rules=(_GRADED, _LOW_CONFIDENCE),
    )


_NUMBER = r"-?[\d.,]+(e[-+]?\d+)?"
# A missing confidence would count as curated.
_GRADED = Rule("no confidence", "confidence", required=True)
_LOW_CONFIDENCE = Rule("score below min_score", "confidence", at_least="min_score")
_CURATED = r"\b(?:CTD_human|UNIPROT|CLINVAR|CLINGEN|CGI|GENOMICS_ENGLAND|ORPHANET|PSYGENET|CURATED)\b"
DISEASE_GENES = (
    _diseases("knowledge", rf"[^\t]*\tCURATED\t{_NUMBER}", 6),
    _diseases("text mining", rf"{_NUMBER}\t{_NUMBER}(\t(http[^\t]*)?)?", 5),
    _diseases("experiments", rf"[^\t]*\t[^\t]*\t{_NUMBER}", 6),
    _diseases("integrated", _NUMBER, 4),
    Layout(
        "DISEASES integrated, DO slim",
        columns={
            "disease_id": "slim_id",
            "disease": "slim_name",
            "gene_id": "entrez_gene_id",
            "gene": "gene_symbol",
            "confidence": "score",
        },
        marks=("disease_id", "gene_id", "confidence"),
        rules=(_GRADED, _LOW_CONFIDENCE),
    ),
    Layout(
        "DisGeNET",
        columns={
            "gene_id": "geneId",
            "gene": "geneSymbol",
            "disease_id": "diseaseId",
            "disease": "diseaseName",
            "_score": "score",
            "_source": "source|sourceId|sources|originalSource",
            "_mark": "DSI|NofPmids|NumberOfPubmeds|associationType|diseaseSemanticType",
            "pmids": "pmid",
        },
        marks=("gene_id", "disease_id", "_source", "_mark"),
        rules=(Rule("not curated", "_source", keep=_CURATED, required=True), LOW_SCORE),
    ),
)
_DISEASE_COLUMNS = {
    "disease": "disease|disease name|diseases|cancer type|cancer|phenotype|trait|condition",
    "disease_id": "disease id|doid|do id|mesh id|umls|cui|omim id",
    "pmids": _PMIDS,
    "_species": _SPECIES,
    "_score": "score|association score|gda score|score gda|overall score",
}
_DISEASE_CONTENT = {"disease": _DISEASE_ID, "gene": r"ENS[GTP]\d|(?-i:[A-Z][A-Z\d]+[-\w.]*)$"}
ANY_DISEASE_GENES = Layout(
    "gene-disease table",
    columns={
        "gene": _GENES,
        "gene_id": _GENE_IDS,
        "confidence": "confidence|confidence score",
        **_DISEASE_COLUMNS,
    },
    content=_DISEASE_CONTENT,
    rules=(_HUMAN_ONLY, LOW_SCORE, _LOW_CONFIDENCE),
)

_LNCRNA_RULES = (
    _HUMAN_ONLY,
    Rule("circRNA", "_category", drop="circ"),
    Rule("not a lncRNA", "_category", drop="^(?:mi|pi|sno|m)rna$"),
    Rule("circRNA", "gene", drop=r"^(?:hsa[-_])?circ"),
)
LNCRNA_DISEASES = (
    Layout(
        "LncRNADisease",
        columns={
            "gene": "ncRNA Symbol",
            "_category": "ncRNA Category",
            "_species": "Species",
            "disease": "Disease Name",
            "direction": "Dysfunction Pattern",
            "assay": "Validated Method|Validated Method/Prediction Method",
            "pmids": "PubMed ID",
        },
        marks=("gene", "_category", "disease"),
        rules=(*_LNCRNA_RULES, Rule("predicted", "assay", drop="^predicted")),
    ),
    Layout(
        "Lnc2Cancer",
        columns={
            "gene": "name|lncrna name|lncrna",
            "disease": "cancer type|cancer name",
            "assay": "methods",
            "direction": "regulated|expression pattern",
            "pmids": "pubmed id",
        },
        marks=("gene", "disease", "assay", "direction"),
        rules=_LNCRNA_RULES,
    ),
)
ANY_LNCRNA_DISEASES = Layout(
    "lncRNA-disease table",
    columns={
        "gene": f"{_LNCRNAS}|{_GENES}",
        "gene_id": f"lncrna id|{_GENE_IDS}",
        "assay": "assay|method|methods",
        "direction": "direction|regulation|regulated",
        "_category": "category|ncrna category|rna type",
        **_DISEASE_COLUMNS,
    },
    content=_DISEASE_CONTENT,
    rules=(*_LNCRNA_RULES, LOW_SCORE),
)
