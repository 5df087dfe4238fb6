"""Correlation of expression across tissues, and the two scores that the DislncRF paper builds on it."""

import numpy as np
import pandas as pd

CNC_GENES = 3
CNC_MIN_CORRELATION = 0.3
CNC_MAX_P = 0.01
NEIGHBOURS = 50
_ROWS_A_BLOCK = 512


def unit_profiles(levels: pd.DataFrame) -> np.ndarray:
    """Return rows whose dot product is Pearson's r of log₂(1 + x). A gene that never varies is missing."""
    logged = np.log2(1 + levels.astype(np.float64))
    centred = logged.sub(logged.mean(axis=1), axis=0).fillna(0).to_numpy()
    length = np.linalg.norm(centred, axis=1, keepdims=True)
    return (centred / np.where(length > 1e-9, length, np.nan)).astype(np.float32)


def varies(profiles: np.ndarray) -> np.ndarray:
    return ~np.isnan(profiles[:, 0])


def cnc_scores(targets: np.ndarray, disease_genes: np.ndarray) -> np.ndarray:
    """Return the mean of each target's three highest significant correlations with the genes, or 0."""
    from scipy import special

    freedom = max(targets.shape[1] - 2, 1)
    t = special.stdtrit(freedom, 1 - CNC_MAX_P / 2)
    threshold = max(CNC_MIN_CORRELATION, t / np.sqrt(freedom + t**2))
    genes = disease_genes[varies(disease_genes)]
    scores = np.zeros(len(targets))
    for first in range(0, len(targets) if len(genes) else 0, _ROWS_A_BLOCK):
        block = slice(first, first + _ROWS_A_BLOCK)
        correlations = targets[block] @ genes.T
        correlations = np.where(np.abs(correlations) > threshold, correlations, -np.inf)
        best = np.sort(correlations, axis=1)[:, -CNC_GENES:]
        kept = np.isfinite(best)
        scores[block] = np.where(kept, best, 0).sum(axis=1) / np.maximum(kept.sum(axis=1), 1)
    return np.where(varies(targets), scores, np.nan)


def nearest_genes(targets: np.ndarray, genes: np.ndarray, among: np.ndarray) -> np.ndarray:
    """Return the positions of the 50 genes, within the mask `among`, most correlated with each target."""
    positions = np.flatnonzero(among & varies(genes))
    count, profiles = min(NEIGHBOURS, len(positions)), genes[positions].T
    nearest = np.zeros((len(targets), count), np.int32)
    for first in range(0, len(targets) if count else 0, _ROWS_A_BLOCK):
        block = slice(first, first + _ROWS_A_BLOCK)
        correlations = np.nan_to_num(targets[block]) @ profiles
        nearest[block] = positions[np.argpartition(correlations, -count, axis=1)[:, -count:]]
    return nearest


def knn_scores(targets: np.ndarray, nearest: np.ndarray, is_disease_gene: np.ndarray) -> np.ndarray:
    """Return how many of each target's nearest genes are disease genes."""
    return np.where(varies(targets), is_disease_gene[nearest].sum(axis=1), np.nan)
