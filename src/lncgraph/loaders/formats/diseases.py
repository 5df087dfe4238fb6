"""The layouts that link genes or lncRNAs to diseases."""

from lncgraph.loaders.formats.common import (
    GENE_IDS,
    GENES,
    HUMAN_ONLY,
    LABELS,
    LNCRNAS,
    LOW_SCORE,
    POSITIVE_ONLY,
    SPECIES,
)
from lncgraph.loaders.layouts import Layout, Rule

_DISEASE_ID = r"(?:DOID|MESH|OMIM|MIM|UMLS\w*|MONDO|EFO)[:_]\w|[CD]\d{6,9}$"
_PMIDS = "pmids|pmid|pubmed id|pubmed ids|pubmed"


def _diseases(channel: str, rest: str, confidence: int) -> Layout:
    return Layout(
        f"DISEASES {channel}",
        shape=rf"[^\t]+\t[^\t]*\t(DOID|ICD10|AmyCo):[^\t]+\t[^\t]*\t{rest}\t*$",
        positions={"gene_id": 0, "gene": 1, "disease_id": 2, "disease": 3, "confidence": confidence},
        rules=(_LOW_CONFIDENCE,),
    )


_NUMBER = r"-?[\d.,]+(e[-+]?\d+)?"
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
        rules=(_LOW_CONFIDENCE,),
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
    "_species": SPECIES,
    "_label": LABELS,
    "_score": "score|association score|gda score|score gda|overall score",
}
_DISEASE_CONTENT = {"disease": _DISEASE_ID, "gene": r"ENS[GTP]\d|(?-i:[A-Z][A-Z\d]+[-\w.]*)$"}
ANY_DISEASE_GENES = Layout(
    "gene-disease table",
    columns={
        "gene": GENES,
        "gene_id": GENE_IDS,
        "confidence": "confidence|confidence score",
        **_DISEASE_COLUMNS,
    },
    content=_DISEASE_CONTENT,
    rules=(HUMAN_ONLY, POSITIVE_ONLY, LOW_SCORE, _LOW_CONFIDENCE),
)

_LNCRNA_RULES = (
    HUMAN_ONLY,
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
        "gene": f"{LNCRNAS}|{GENES}",
        "gene_id": f"lncrna id|{GENE_IDS}",
        "assay": "assay|method|methods",
        "direction": "direction|regulation|regulated",
        "_category": "category|ncrna category|rna type",
        **_DISEASE_COLUMNS,
    },
    content=_DISEASE_CONTENT,
    rules=(*_LNCRNA_RULES, POSITIVE_ONLY, LOW_SCORE),
)
