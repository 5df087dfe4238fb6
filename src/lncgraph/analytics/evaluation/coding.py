"""The DislncRF paper's test on protein-coding genes: train on four fifths, and classify the rest."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from lncgraph.analytics import coexpression
from lncgraph.analytics.disease_similarity import disease_similarity
from lncgraph.analytics.dislncrf import FORESTS
from lncgraph.analytics.evaluation.classification import Tally, threshold_of
from lncgraph.analytics.evaluation.hiding import telling_diseases
from lncgraph.analytics.evaluation.metrics import Row, mean_measures
from lncgraph.analytics.forests import fit_and_score, random_state
from lncgraph.analytics.hierarchy import Hierarchy
from lncgraph.analytics.training_genes import TrainingGenes

TEST_SHARE = 0.2
GENE_METHODS = ("dislncrf", "cnc", "knn")  # the others start from lncRNAs
LEAKY_METHODS = ("dislncrf:leaky", "noise:leaky")


class Split(NamedTuple):
    """Rows of the atlas. Each side has five negatives for a positive."""

    train_positive: np.ndarray
    train_negative: np.ndarray
    test_positive: np.ndarray
    test_negative: np.ndarray

    @property
    def train(self) -> np.ndarray:
        return np.append(self.train_positive, self.train_negative)

    @property
    def test(self) -> np.ndarray:
        return np.append(self.test_positive, self.test_negative)

    @property
    def train_labels(self) -> np.ndarray:
        return np.arange(len(self.train)) < len(self.train_positive)

    @property
    def test_labels(self) -> np.ndarray:
        return np.arange(len(self.test)) < len(self.test_positive)


def sample_diseases(diseases: Sequence[str], size: int, seed: int) -> list[str]:
    """Return `size` diseases, or all for 0. A disease has the same place in the draw in every atlas."""
    drawn = sorted(diseases, key=lambda disease: random_state(seed, f"sample {disease}").random())
    return sorted(drawn[: size or None])


def split_genes(genes: TrainingGenes, disease: str, seed: int, *, leaky: bool = False) -> Split:
    random = random_state(seed, f"split of {disease}")
    positives = random.permutation(np.flatnonzero(genes.positive))
    negatives = random.choice(np.flatnonzero(genes.negative), FORESTS * len(positives), replace=False)
    if leaky:
        positives, negatives = _copying_shuffle(positives, random), _copying_shuffle(negatives, random)
    cut = round(TEST_SHARE * len(positives))
    return Split(positives[cut:], negatives[FORESTS * cut :], positives[:cut], negatives[: FORESTS * cut])


def _copying_shuffle(rows: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Do what Python's `random.shuffle` does to a two-dimensional array: each swap only copies one way."""
    return rows[random.integers(np.arange(len(rows)) + 1)]


def forest_scores(
    features: np.ndarray, split: Split, method: str, disease: str, seed: int, tune: bool
) -> np.ndarray:
    """Return the forests' vote on the test genes. For "noise", each gene's features are random numbers."""
    random = random_state(seed, disease)
    if method.startswith("noise"):
        features = random.random(features.shape, np.float32)
    genes = TrainingGenes(split.train_labels, ~split.train_labels)
    return fit_and_score(features[split.train], genes, features[split.test], random, tune)[0]


class GeneScorer:
    """Scores a split's test genes without a forest."""

    def __init__(
        self, levels: pd.DataFrame, total_expression: np.ndarray, evidence: pd.DataFrame, ontology: Hierarchy
    ) -> None:
        self._total_expression, self._ontology = total_expression, ontology
        self._profiles = coexpression.unit_profiles(levels)
        evidence = evidence[evidence["gene"].isin(levels.index)].drop_duplicates(["gene", "disease"])
        codes, diseases = pd.factorize(evidence["disease"])
        self._diseases = diseases.tolist()
        cells = (np.ones(len(codes)), (levels.index.get_indexer(evidence["gene"]), codes))
        self._links = sparse.csr_array(cells, shape=(len(levels), len(diseases)))

    def scores(self, method: str, split: Split, disease: str) -> np.ndarray:
        targets = self._profiles[split.test]
        if method == "cnc":
            return coexpression.cnc_scores(targets, self._profiles[split.train_positive])
        if method == "knn":
            every = np.ones(len(split.train), bool)
            nearest = coexpression.nearest_genes(targets, self._profiles[split.train], every)
            return coexpression.knn_scores(targets, nearest, split.train_labels)
        expression = self._total_expression[split.test].astype(np.float64)
        if method == "expression":
            return expression
        telling = telling_diseases(disease, self._diseases, self._ontology)
        weights = np.array([other not in telling for other in self._diseases], float)
        if method == "popularity":
            return self._links[split.test] @ weights + expression / (1 + expression.max())
        closeness = disease_similarity(self._ontology, [disease], self._diseases)[0]
        return self._links[split.test] @ (weights * closeness)


def tally(scores: np.ndarray, split: Split, method: str) -> Tally:
    return Tally(scores, split.test_labels, np.arange(len(scores)), threshold_of(method))


def mean_over_diseases(results: pd.DataFrame, seed: int) -> Row:
    """Average the measures of each disease's `tally`, as the paper does."""
    values = pd.DataFrame([each.values() for each in results["tally"]])
    return {"diseases": len(results)} | mean_measures(values, results["disease"], seed)


def within_disease(results: pd.DataFrame, seed: int) -> Row:
    """Return one disease's measures, with intervals over its test genes."""
    [each] = results["tally"]
    return {"genes": each.clusters} | each.with_intervals(seed)


def mean_roc(results: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    grid = np.linspace(0, 1, 101)
    mean = np.mean([np.interp(grid, *each.roc()) for each in results["tally"]], axis=0)
    return np.append(0, grid), np.append(0, mean)
