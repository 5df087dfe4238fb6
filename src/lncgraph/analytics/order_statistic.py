"""The Q statistic, which fuses several rankings of the same candidates."""

from collections.abc import Sequence
from math import factorial

import numpy as np

from lncgraph.analytics.scores import rank_ratios


def q_statistic(ratios: np.ndarray) -> np.ndarray:
    """Return Q for each column of a list-by-candidate array of rank ratios. Smaller is better.

    With r₁ ≤ … ≤ rₙ and V₀ = 1, Vₖ = Σᵢ (−1)ⁱ⁻¹ Vₖ₋ᵢ rₙ₋ₖ₊₁ⁱ / i!, and Q = n! Vₙ.
    """
    descending = np.sort(ratios, axis=0)[::-1]
    volumes = [np.ones(ratios.shape[1:])]
    for k, ratio in enumerate(descending, start=1):
        total = np.zeros_like(ratio)
        for i in range(k, 0, -1):  # Horner's scheme
            total = (volumes[k - i] - total) * ratio / i
        volumes.append(total)
    return factorial(len(ratios)) * volumes[-1]


def fuse(rankings: Sequence[np.ndarray], candidates: np.ndarray) -> np.ndarray:
    """Return −log₁₀ Q over several score vectors. A lncRNA that none of them scores stays missing."""
    scored = ~np.isnan(rankings).all(axis=0)
    ratios = np.array([rank_ratios(scores, candidates)[scored] for scores in rankings])
    fused = np.full(len(candidates), np.nan)
    fused[scored] = 0.0 - np.log10(q_statistic(ratios))
    return fused
