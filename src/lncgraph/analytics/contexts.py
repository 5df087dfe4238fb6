"""DisLncPri's contexts: how alike two genes are in a GO namespace or a network, and so two lncRNAs."""

from collections.abc import Callable
from typing import Protocol

import numpy as np
import pandas as pd
from scipy import sparse

from lncgraph.analytics import kernels
from lncgraph.analytics.hierarchy import Hierarchy

GO_CONTEXTS = {"biological_process": "BP", "molecular_function": "MF", "cellular_component": "CC"}
_GENES_A_BLOCK = 512


class Context(Protocol):
    genes: pd.Index  # those present in it

    def against(self, columns: np.ndarray) -> Callable[[np.ndarray], np.ndarray]:
        """Return a function from rows to their similarities with the columns: positions in `genes`."""


def incidence(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> sparse.csr_array:
    """Return a matrix with a 1 wherever a pair is given, however often."""
    matrix = sparse.csr_array((np.ones(len(rows)), (rows, columns)), shape=shape)
    matrix.sum_duplicates()
    matrix.data[:] = 1
    return matrix


class GoContext:
    """Two genes score the highest information content among their common terms."""

    def __init__(self, annotations: pd.DataFrame, ontology: Hierarchy, protein_coding_genes: int) -> None:
        gene_codes, self.genes = pd.factorize(annotations["gene"], sort=True)
        term_codes, annotated = pd.factorize(annotations["term"], sort=True)
        closure = ontology.closure(annotated)
        ancestor_codes, terms = pd.factorize(closure["ancestor"], sort=True)
        direct = incidence(gene_codes, term_codes, (len(self.genes), len(annotated)))
        up = incidence(annotated.get_indexer(closure["term"]), ancestor_codes, (len(annotated), len(terms)))
        has_term = (direct @ up).astype(bool)
        sizes = has_term.sum(axis=0)
        most_informative_first = np.argsort(sizes, kind="stable")
        self.content = np.log(protein_coding_genes / sizes[most_informative_first])
        self.terms = has_term[:, most_informative_first].sorted_indices()

    def against(self, columns: np.ndarray) -> Callable[[np.ndarray], np.ndarray]:
        column, term = self.terms[columns].nonzero()
        members = np.zeros((len(self.content), -(-len(columns) // 64)), np.uint64)
        np.bitwise_or.at(members, (term, column // 64), np.uint64(1) << (column % 64).astype(np.uint64))
        starts, terms = self.terms.indptr.astype(np.int64), self.terms.indices.astype(np.int32)
        return lambda rows: kernels.best_common_term(
            rows.astype(np.int64), starts, terms, members, self.content
        )[:, : len(columns)]


class NetworkContext:
    """Two genes score 1 / hops, a gene with itself 1, and genes with no path between them 0."""

    def __init__(self, edges: pd.DataFrame) -> None:
        codes, self.genes = pd.factorize(pd.concat([edges["start"], edges["end"]]), sort=True)
        adjacency = incidence(codes, np.roll(codes, len(edges)), (len(self.genes),) * 2)
        self.starts, self.neighbours = adjacency.indptr.astype(np.uint32), adjacency.indices.astype(np.uint32)

    def hops(self, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        """Return the lengths of the shortest paths, with -1 where there is none."""
        column_of = np.full(len(self.genes), -1, np.int64)
        column_of[columns] = np.arange(len(columns))
        return kernels.hops(rows.astype(np.int64), self.starts, self.neighbours, column_of)

    def against(self, columns: np.ndarray) -> Callable[[np.ndarray], np.ndarray]:
        by_hops = np.concatenate([[1], 1 / np.arange(1, len(self.genes)), [0]])
        return lambda rows: by_hops[self.hops(rows, columns)]


def lncrna_similarity(context: Context, partners: pd.DataFrame, seeds: pd.Index) -> pd.DataFrame:
    """Return, seed by lncRNA, the mean similarity over all pairs of their ceRNA partners: W S Wᵀ.

    Only partners in the context count, and only lncRNAs that have such a partner appear.
    """
    gene_codes, genes = pd.factorize(partners["gene"], sort=True)
    position = context.genes.get_indexer(genes)[gene_codes]
    present = position >= 0
    lncrna_codes, lncrnas = pd.factorize(partners["lncrna"][present], sort=True)
    columns, column_codes = np.unique(position[present], return_inverse=True)
    seeds = lncrnas[lncrnas.isin(seeds)]
    if seeds.empty:
        return pd.DataFrame(index=seeds, columns=lncrnas, dtype=np.float32)

    counts = incidence(lncrna_codes, column_codes, (len(lncrnas), len(columns)))
    weights = sparse.diags_array(1 / counts.sum(axis=1)) @ counts
    seed_weights = weights[lncrnas.get_indexer(seeds)].tocsc()
    seed_partners = np.flatnonzero(np.diff(seed_weights.indptr))
    similarities = context.against(columns)
    seed_by_gene = np.zeros((len(seeds), len(columns)))
    for first in range(0, len(seed_partners), _GENES_A_BLOCK):
        block = seed_partners[first : first + _GENES_A_BLOCK]
        own, values = seed_weights[:, block].tocsr(), np.ascontiguousarray(similarities(columns[block]))
        kernels.add_product(seed_by_gene, own.indptr, own.indices, own.data, values)
    by_seed = (weights @ seed_by_gene.T).T.astype(np.float32, order="C")  # rows are what gets read
    return pd.DataFrame(by_seed, index=seeds, columns=lncrnas, copy=False)
