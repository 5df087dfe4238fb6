"""What the methods are compared with: three trivial baselines, and the two papers' six rivals."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Protocol

import numpy as np
import pandas as pd

from lncgraph.analytics.coexpression import cnc_scores, knn_scores, varies
from lncgraph.analytics.disease_similarity import disease_similarity
from lncgraph.analytics.dislncrf import model_for, model_note
from lncgraph.analytics.features import Features
from lncgraph.analytics.hierarchy import Hierarchy
from lncgraph.analytics.labels import known_disease_counts
from lncgraph.analytics.mirna_overlap import MirnaOverlap
from lncgraph.analytics.scores import Scores, score_table
from lncgraph.analytics.training_genes import TrainingGenes


class ComparisonFeatures(Features, Protocol):
    @property
    def total_expression(self) -> np.ndarray:
        """Each lncRNA's log expression, summed over the tissues; missing where it was not measured."""

    @property
    def lncrna_profiles(self) -> np.ndarray:
        """Each lncRNA's `unit_profiles` row."""

    @property
    def gene_profiles(self) -> np.ndarray:
        """The same for the rows of the atlas, which `training_genes` are masks over."""

    @property
    def training_genes(self) -> dict[str, TrainingGenes]: ...

    @property
    def nearest_genes(self) -> np.ndarray:
        """For each lncRNA, the atlas rows of the protein-coding genes that it correlates with most."""

    @property
    def mirna_overlap(self) -> MirnaOverlap: ...


Comparison = Callable[[ComparisonFeatures, pd.DataFrame, Sequence[str], pd.Index | None], Scores]


class _Labels:
    """The direct associations as a 0/1 matrix of the studied lncRNAs by their diseases."""

    def __init__(self, features: Features, associations: pd.DataFrame) -> None:
        from scipy import sparse

        self._ontology, self._lncrnas = features.ontology, features.lncrnas
        rows, lncrnas = pd.factorize(associations["lncrna"], sort=True)
        columns, diseases = pd.factorize(associations["disease"], sort=True)
        self.studied = self._lncrnas.get_indexer(lncrnas)
        self.diseases: list[str] = diseases.tolist()
        cells = (np.ones(len(rows), np.float32), (rows, columns))
        self.matrix = sparse.csr_array(cells, shape=(len(lncrnas), len(diseases))).sign()
        self.counts = np.diff(self.matrix.indptr).astype(np.float32)

    def seeds(self, disease: str) -> np.ndarray:
        """Return the rows of the lncRNAs known for the disease or a descendant."""
        below = [disease in self._ontology.ancestors(other) for other in self.diseases]
        return np.flatnonzero(self.matrix @ np.array(below, np.float32))

    def spread(self, values: np.ndarray, others: float) -> np.ndarray:
        """Return a value for every lncRNA, given those of the studied ones."""
        scores = np.full(len(self._lncrnas), others, np.float64)
        scores[self.studied] = values
        return scores


def popularity(
    features: ComparisonFeatures,
    associations: pd.DataFrame,
    diseases: Sequence[str],
    candidates: pd.Index | None = None,
) -> Scores:
    """The number of known diseases, ties by expression. The score is a rank, which float32 holds exactly."""
    counts = known_disease_counts(associations, features.lncrnas).to_numpy()
    levels, tie_break = np.unique(np.nan_to_num(features.total_expression, nan=-1), return_inverse=True)
    order = np.unique(counts * len(levels) + tie_break, return_inverse=True)[1]
    return _scores(features, diseases, dict.fromkeys(diseases, order))


def disease_count(
    features: Features,
    associations: pd.DataFrame,
    diseases: Sequence[str],
    candidates: pd.Index | None = None,
) -> Scores:
    """Popularity with its ties left unbroken."""
    counts = known_disease_counts(associations, features.lncrnas).to_numpy()
    return _scores(features, diseases, dict.fromkeys(diseases, counts))


def expression(
    features: ComparisonFeatures,
    associations: pd.DataFrame,
    diseases: Sequence[str],
    candidates: pd.Index | None = None,
) -> Scores:
    """Total expression, whatever the disease."""
    return _scores(features, diseases, dict.fromkeys(diseases, features.total_expression))


def ontology(
    features: Features,
    associations: pd.DataFrame,
    diseases: Sequence[str],
    candidates: pd.Index | None = None,
) -> Scores:
    """The known diseases, each weighted by its closeness in the ontology to the one asked about."""
    labels = _Labels(features, associations)
    weighted = disease_similarity(features.ontology, diseases, labels.diseases) @ labels.matrix.T
    rows = {disease: labels.spread(row, 0) for disease, row in zip(diseases, weighted, strict=True)}
    return _scores(features, diseases, rows)


def cnc(
    features: ComparisonFeatures,
    associations: pd.DataFrame,
    diseases: Sequence[str],
    candidates: pd.Index | None = None,
) -> Scores:
    """Coding-non-coding co-expression with the genes that DislncRF learns from."""
    return _from_disease_genes(
        features, diseases, lambda genes: cnc_scores(features.lncrna_profiles, features.gene_profiles[genes])
    )


def knn(
    features: ComparisonFeatures,
    associations: pd.DataFrame,
    diseases: Sequence[str],
    candidates: pd.Index | None = None,
) -> Scores:
    """How many of a lncRNA's most correlated protein-coding genes are among those DislncRF learns from."""
    return _from_disease_genes(
        features, diseases, lambda genes: knn_scores(features.lncrna_profiles, features.nearest_genes, genes)
    )


def expsim(
    features: ComparisonFeatures,
    associations: pd.DataFrame,
    diseases: Sequence[str],
    candidates: pd.Index | None = None,
) -> Scores:
    """The mean correlation of expression with the seeds."""
    labels, profiles = _Labels(features, associations), features.lncrna_profiles

    def score(seeds: np.ndarray) -> np.ndarray:
        return np.einsum("ij,j", profiles, profiles[labels.studied[seeds]].mean(axis=0))

    return _from_seeds(features, labels, diseases, score, varies(profiles))


def gausssim(
    features: Features,
    associations: pd.DataFrame,
    diseases: Sequence[str],
    candidates: pd.Index | None = None,
) -> Scores:
    """The mean Gaussian kernel between a lncRNA's vector of known diseases and the seeds'."""
    labels = _Labels(features, associations)
    matrix, counts = labels.matrix, labels.counts

    def score(seeds: np.ndarray) -> np.ndarray:
        distances = np.add.outer(counts, counts[seeds]) - 2 * matrix @ matrix[seeds].T.toarray()
        return labels.spread(np.exp(-distances / counts.mean()).mean(axis=1), np.nan)

    return _from_seeds(features, labels, diseases, score)


def funsim(
    features: Features,
    associations: pd.DataFrame,
    diseases: Sequence[str],
    candidates: pd.Index | None = None,
) -> Scores:
    """The mean best-match similarity, in the ontology, of a lncRNA's known diseases and the seeds'."""
    labels = _Labels(features, associations)
    similarity = _among(features.ontology, tuple(labels.diseases))
    matrix, counts = labels.matrix, labels.counts
    best = np.zeros(matrix.shape, np.float32)  # each lncRNA's best match with each disease
    for size in np.unique(counts):
        rows = np.flatnonzero(counts == size)
        best[rows] = similarity[matrix.indices[matrix.indptr[rows] + np.arange(int(size))[:, None]]].max(
            axis=0
        )

    def score(seeds: np.ndarray) -> np.ndarray:
        matched = matrix @ best[seeds].T + (matrix[seeds] @ best.T).T
        return labels.spread((matched / np.add.outer(counts, counts[seeds])).mean(axis=1), np.nan)

    return _from_seeds(features, labels, diseases, score)


def hypertest(
    features: ComparisonFeatures,
    associations: pd.DataFrame,
    diseases: Sequence[str],
    candidates: pd.Index | None = None,
) -> Scores:
    """The mean −log₁₀ p of the miRNAs shared with the seeds."""
    labels, overlap = _Labels(features, associations), features.mirna_overlap
    return _from_seeds(
        features,
        labels,
        diseases,
        lambda seeds: overlap.mean_surprise(labels.studied[seeds]),
        overlap.present,
    )


@lru_cache(maxsize=2)
def _among(ontology: Hierarchy, diseases: tuple[str, ...]) -> np.ndarray:
    """Kept, because leaving one pair out seldom changes the diseases."""
    return disease_similarity(ontology, diseases, diseases).astype(np.float32)


def _scores(features: Features, diseases: Sequence[str], rows: dict[str, np.ndarray]) -> Scores:
    notes = {disease: [] if disease in rows else ["No known lncRNA has the data."] for disease in diseases}
    return Scores(score_table(rows, features.lncrnas), notes)


def _from_seeds(
    features: Features,
    labels: _Labels,
    diseases: Sequence[str],
    score: Callable[[np.ndarray], np.ndarray],
    has_data: np.ndarray | None = None,
) -> Scores:
    rows = {}
    for disease in diseases:
        seeds = labels.seeds(disease)
        seeds = seeds if has_data is None else seeds[has_data[labels.studied[seeds]]]
        if len(seeds):
            rows[disease] = score(seeds)
    return _scores(features, diseases, rows)


def _from_disease_genes(
    features: ComparisonFeatures, diseases: Sequence[str], score: Callable[[np.ndarray], np.ndarray]
) -> Scores:
    models = {disease: model for disease in diseases if (model := model_for(features, disease))}
    by_model = {model: score(features.training_genes[model].positive) for model in set(models.values())}
    rows = {disease: by_model[model] for disease, model in models.items()}
    notes = {disease: [model_note(features, disease)] for disease in diseases}
    return Scores(score_table(rows, features.lncrnas), notes)


BASELINES: dict[str, Comparison] = {"popularity": popularity, "expression": expression, "ontology": ontology}
COMPARISONS: dict[str, Comparison] = {
    "cnc": cnc,
    "knn": knn,
    "expsim": expsim,
    "gausssim": gausssim,
    "funsim": funsim,
    "hypertest": hypertest,
}
LABEL_FREE = frozenset({"dislncrf", "cnc", "knn", "expression"})  # their scores ignore the associations
