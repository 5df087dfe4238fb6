"""The inner loops of gene similarity, compiled. Sets of genes are kept as the bits of machine words."""

import numpy as np
from numba import njit
from numba.cpython.unsafe.numbers import trailing_zeros


@njit(cache=True, nogil=True)
def best_common_term(
    genes: np.ndarray, term_starts: np.ndarray, terms: np.ndarray, members: np.ndarray, content: np.ndarray
) -> np.ndarray:
    """Return, gene by member, the information content of their most informative common term.

    Each gene's terms come most informative first, so the first term to reach a member is its best.
    `members` holds, for each term, one bit a member.
    """
    words = members.shape[1]
    best = np.zeros((len(genes), 64 * words))
    reached = np.empty(words, np.uint64)
    for row, gene in enumerate(genes):
        reached[:] = 0
        for term in terms[term_starts[gene] : term_starts[gene + 1]]:
            for word in range(words):
                new = members[term, word] & ~reached[word]
                reached[word] |= new
                while new:
                    best[row, 64 * word + np.int64(trailing_zeros(new))] = content[term]
                    new &= new - np.uint64(1)
    return best


@njit(cache=True, nogil=True)
def hops(
    sources: np.ndarray, starts: np.ndarray, neighbours: np.ndarray, column_of: np.ndarray
) -> np.ndarray:
    """Return, source by target, the length of the shortest path, or -1. Searches from 64 sources at once.

    `column_of` gives each node's column among the targets, or -1.
    """
    nodes = len(starts) - 1
    lengths = np.full((len(sources), column_of.max() + 1), -1, np.int32)
    for first in range(0, len(sources), 64):
        arrived = np.zeros(nodes, np.uint64)  # bit b: the search from source first + b has just got here
        everyone = np.uint64(0)
        for bit, source in enumerate(sources[first : first + 64]):
            arrived[source] |= np.uint64(1) << np.uint64(bit)
            everyone |= arrived[source]
        seen = arrived.copy()
        following = np.zeros(nodes, np.uint64)
        length = 0
        while arrived.any():
            for node in range(nodes):
                new = arrived[node] if column_of[node] >= 0 else np.uint64(0)
                while new:
                    lengths[first + np.int64(trailing_zeros(new)), column_of[node]] = length
                    new &= new - np.uint64(1)
                reaching = np.uint64(0)
                if seen[node] != everyone:
                    for edge in range(starts[node], starts[node + 1]):
                        reaching |= arrived[neighbours[edge]]
                following[node] = reaching & ~seen[node]
                seen[node] |= reaching
            arrived, following = following, arrived
            length += 1
    return lengths


@njit(cache=True, nogil=True)
def add_product(
    total: np.ndarray, starts: np.ndarray, columns: np.ndarray, weights: np.ndarray, dense: np.ndarray
) -> None:
    """Add a CSR matrix times a dense one to `total`. scipy would make a temporary as large as `total`."""
    for row in range(len(total)):
        sums = total[row]
        for entry in range(starts[row], starts[row + 1]):
            weight, values = weights[entry], dense[columns[entry]]
            for column in range(len(sums)):
                sums[column] += weight * values[column]
