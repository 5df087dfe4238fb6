"""Patterns, rules and column names that several layouts share."""

from lncgraph.loaders.layouts import Rule

HUMAN = r"^(?:9606(?:\.0)?|hsa|human|h\.? ?sapiens)$|homo.sapiens|tax(?:on|id):9606\b"
OTHER_SPECIES = "other species"
MIRNA = r"(?:[a-z]{3,5}\d?-)?(?:mir|let)[-_]?\d(?!\S*HG)|MIMAT\d"
LOW_SCORE = Rule("score below min_score", "_score", at_least="min_score")
HUMAN_ONLY = Rule(OTHER_SPECIES, "_species", keep=HUMAN)
GENE_IDS = (
    "gene id|ensembl gene id|ensembl id|ensembl|ensg|entrez gene id|entrez id|entrez|hgnc id|ncbi gene id"
)
GENES = "gene symbol|symbol|gene|gene name|hgnc symbol|genes"
LNCRNAS = "lncrna|lncrna name|lncrna symbol|lncrnas|ncrna|ncrna symbol|ncrna name"
SPECIES = "species|organism|taxon|tax id"
