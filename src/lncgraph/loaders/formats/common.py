"""Patterns, rules and column names that several layouts share."""

from lncgraph.loaders.layouts import Rule

# Also one of a list, as in "Human, Mouse", but not "human herpesvirus".
HUMAN = (
    r"(?:^|[,;/&]|\band )\s*(?:9606(?:\.0)?|hsa|humans?|h\.? ?sapiens)\s*(?:$|[,;/&]| and\b)"
    r"|homo.sapiens|tax(?:on|id):9606\b"
)
OTHER_SPECIES = "other species"
MIRNA = r"(?:[a-z]{3,5}\d?-)?(?:mir|let)[-_]?\d(?!\S*HG)|MIMAT\d"
LOW_SCORE = Rule("score below min_score", "_score", at_least="min_score")
HUMAN_ONLY = Rule(OTHER_SPECIES, "_species", keep=HUMAN)
# Benchmark tables list the pairs that are not linked too.
POSITIVE_ONLY = Rule("labelled as no link", "_label", drop=r"^(?:0(?:[.,]0+)?|false|no)$")
GENE_IDS = (
    "gene id|ensembl gene id|ensembl id|ensembl|ensg|entrez gene id|entrez id|entrez|hgnc id|ncbi gene id"
)
GENES = "gene symbol|symbol|gene|gene name|hgnc symbol|genes"
LNCRNAS = "lncrna|lncrna name|lncrna symbol|lncrnas|ncrna|ncrna symbol|ncrna name|rna symbol"
SPECIES = "species|organism|taxon|tax id|taxon id|taxonomy id|specise"  # the last is RNADisease's spelling
LABELS = "label|associated|association|known"
