"""The layouts that link miRNAs to their targets."""

from lncgraph.loaders.formats.common import (
    GENE_IDS,
    GENES,
    HUMAN,
    HUMAN_ONLY,
    LABELS,
    LNCRNAS,
    LOW_SCORE,
    MIRNA,
    OTHER_SPECIES,
    POSITIVE_ONLY,
    SPECIES,
)
from lncgraph.loaders.layouts import Layout, Rule, extract

_HUMAN_MIRNA = Rule(
    OTHER_SPECIES, "mirna", drop=r"^>?\w{3,5}-(?:mir|let|lin|bantam)", keep="^>?(?:hsa|has|mir|pre)-"
)
_HIGH_ENERGY = Rule("energy above max_energy", "_energy", at_most="max_energy")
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
            HUMAN_ONLY,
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
        rules=(HUMAN_ONLY, _HUMAN_MIRNA, Rule("non-functional", "_outcome", drop="negative")),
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
    fixed=True,
)
ANY_MIRNA_TARGETS = Layout(
    "miRNA-gene table",
    columns={
        "mirna": "mirna|mirna name|mature mirna|microrna|mir|mirnas|mature mirna id",
        "mirna_id": "mirna id|mirna accession|mimat|mature mirna acc",
        "gene": f"target gene|target symbol|target|target name|{GENES}|{LNCRNAS}|mrna",
        "gene_id": f"{GENE_IDS}|target id|target ensembl|target entrez|lncrna id|gene id x",
        "support": "support|support type",
        "_species": SPECIES,
        "_label": LABELS,
        "_clip": "clipExpNum",
        "_score": "score",
        "_energy": "energy|mfe",
    },
    content={"mirna": MIRNA, "gene": r"ENS[GT]\d"},
    certain=("mirna",),
    rules=(
        HUMAN_ONLY,
        _HUMAN_MIRNA,
        _FUNCTIONAL,
        _STRONG,
        POSITIVE_ONLY,
        Rule("no CLIP support", "_clip", at_least=1),
        LOW_SCORE,
        _HIGH_ENERGY,
    ),
)
