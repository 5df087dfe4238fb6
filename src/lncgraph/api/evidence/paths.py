"""Paths from a lncRNA through a miRNA and a gene to a disease, with hubs weighted down."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from lncgraph.api.evidence.indexes import gene_links, loci, targets
from lncgraph.api.view import View
from lncgraph.cypher import query

DAMPING = 0.5  # a path's weight is the product of its nodes' degrees to the power of minus this


@dataclass(frozen=True)
class GenePaths:
    """The paths that pass through one disease gene."""

    gene: str
    symbol: str
    mirnas: list[str]  # names, the most telling first
    disease: str  # the name of the disease or subtype that the gene is linked to
    share: float  # of the weight of all the lncRNA's paths to the disease
    q: float | None  # of the ceRNA pair, if they are one
    target_sources: list[str]
    disease_sources: list[str]
    pmids: list[int]


@dataclass(frozen=True)
class Paths:
    mirnas: int  # that bind the lncRNA
    count: int
    genes: int
    # The share of lncRNAs with miRNA sites whose paths lean less towards the disease's genes.
    percentile: float
    best: list[GenePaths]


class PathWeights:
    """One disease's weights, which serve any lncRNA."""

    def __init__(self, view: View, disease_genes: pd.DataFrame) -> None:
        self._view, self._disease_genes = view, disease_genes
        self._index = index = targets(view)
        self._coding = loci(view, "protein_coding")
        self._lncrnas = loci(view, "lncrna").index
        mirnas, genes = len(index.mirnas), len(self._coding)

        self._mirna_weight = _damped(index.site_mirna, mirnas) * _damped(index.target_mirna, mirnas)
        gene_weight = _damped(index.target_gene, genes)
        link_weight = np.zeros(genes)
        link_weight[disease_genes.index] = disease_genes["strength"]
        link_weight *= _damped(gene_links(view)["gene"].to_numpy(), genes)
        self._gene_weight = gene_weight * link_weight

        def by_lncrna(weights: np.ndarray) -> np.ndarray:
            by_mirna = self._mirna_weight * np.bincount(
                index.target_mirna, weights[index.target_gene], mirnas
            )
            return np.bincount(index.site_lncrna, by_mirna[index.site_mirna], len(self._lncrnas))

        everywhere = by_lncrna(gene_weight)
        self._has_paths = everywhere > 0
        self._leaning = by_lncrna(self._gene_weight) / np.where(self._has_paths, everywhere, 1)

    def paths(self, lncrna: str, top: int | None) -> Paths:
        index, position = self._index, self._lncrnas.get_loc(lncrna)
        binds = np.zeros(len(index.mirnas), bool)
        binds[index.site_mirna[index.site_lncrna == position]] = True
        on_path = binds[index.target_mirna] & (self._gene_weight > 0)[index.target_gene]
        mirna, gene = index.target_mirna[on_path], index.target_gene[on_path]
        if not len(gene):
            return Paths(int(binds.sum()), 0, 0, 0.0, [])
        weight = np.bincount(gene, self._mirna_weight[mirna] * self._gene_weight[gene])
        reached = np.count_nonzero(weight)
        heaviest = np.argsort(-weight, kind="stable")[:reached][:top]
        through = [mirna[gene == each] for each in heaviest]
        through = [found[np.argsort(-self._mirna_weight[found], kind="stable")] for found in through]
        percentile = float(np.mean(self._leaning[self._has_paths] < self._leaning[position]))
        best = self._described(lncrna, heaviest, through, weight[heaviest] / weight.sum())
        return Paths(int(binds.sum()), len(gene), int(reached), percentile, best)

    def _described(
        self, lncrna: str, genes: np.ndarray, through: list[np.ndarray], shares: np.ndarray
    ) -> list[GenePaths]:
        mirna_ids, mirna_names = self._index.mirnas.index.to_numpy(), self._index.mirnas.to_numpy()
        symbols = self._coding["symbol"].iloc[genes]
        diseases = self._disease_genes["disease"].loc[genes].tolist()
        asked = [
            {"gene": gene, "mirnas": mirna_ids[mirnas].tolist(), "disease": disease}
            for gene, mirnas, disease in zip(symbols.index, through, diseases, strict=True)
        ]
        rows = self._view.database.read(query("explain/path_support"), lncrna=lncrna, paths=asked)
        support = {row["gene"]: row.data() for row in rows}
        return [
            GenePaths(
                symbol=symbol,
                mirnas=mirna_names[mirnas].tolist(),
                disease=self._view.disease_titles[disease],
                share=float(share),
                **support[gene],
            )
            for (gene, symbol), mirnas, disease, share in zip(
                symbols.items(), through, diseases, shares, strict=True
            )
        ]


def _damped(ends: np.ndarray, nodes: int) -> np.ndarray:
    return np.maximum(np.bincount(ends, minlength=nodes), 1) ** -DAMPING
