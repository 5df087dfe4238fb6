"""One disease's five balanced random forests."""

import zlib
from collections.abc import Iterable, Iterator
from itertools import product
from typing import Any

import numpy as np
import sklearn
from sklearn.model_selection import StratifiedKFold
from sklearn.tree import DecisionTreeClassifier

from lncgraph.analytics.dislncrf import FORESTS
from lncgraph.analytics.training_genes import TrainingGenes

FIXED: dict[str, Any] = {"n_estimators": 50, "min_samples_leaf": 3, "max_features": "sqrt"}
# The paper's grid. Its third `max_features`, "auto", meant "sqrt".
GRID: dict[str, list[Any]] = {
    "max_features": ["sqrt", "log2"],
    "min_samples_leaf": [1, 2, 3],
    "n_estimators": [5, 10, 20, 50],
}


def random_state(seed: int, disease: str) -> np.random.Generator:
    """Return a generator that depends on neither the other diseases nor the number of cores."""
    return np.random.default_rng([seed, zlib.crc32(disease.encode())])


def fit_and_score(
    features: np.ndarray, genes: TrainingGenes, targets: np.ndarray, random: np.random.Generator, tune: bool
) -> tuple[np.ndarray, np.ndarray]:
    """Return the mean probability of each row of `targets`, and the mean importance of each feature."""
    positives = np.flatnonzero(genes.positive)
    negative_sets = random.choice(np.flatnonzero(genes.negative), (FORESTS, len(positives)), replace=False)
    labels = np.repeat([1, 0], len(positives))
    probabilities, importances = [], []
    for negatives in negative_sets:
        examples, seed = features[np.concatenate([positives, negatives])], int(random.integers(2**31))
        settings = best_settings(examples, labels, seed) if tune else FIXED
        trees = list(grow_forest(examples, labels, seed, **settings))
        probabilities.append(_probabilities(trees, targets).mean(axis=0))
        importance = np.sum([tree.compute_feature_importances() for tree in trees], axis=0)
        importances.append(importance / (importance.sum() or 1))
    return np.mean(probabilities, axis=0), np.mean(importances, axis=0)


def grow_forest(
    examples: np.ndarray, labels: np.ndarray, seed: int, n_estimators: int, **settings: Any
) -> Iterator[Any]:
    """Yield the very trees of `RandomForestClassifier(n_estimators, random_state=seed, **settings)`.

    On a few hundred genes, that class spends as long cloning and checking each tree as growing it.
    """
    random = np.random.RandomState(seed)
    classifier = DecisionTreeClassifier(**settings, random_state=random)
    has_gaps = bool(np.isnan(examples).any())  # the input check is what finds them
    for tree_seed in random.randint(np.iinfo(np.int32).max, size=n_estimators):
        random.seed(tree_seed)
        drawn = np.bincount(random.randint(len(labels), size=len(labels)), minlength=len(labels))
        random.seed(tree_seed)
        with sklearn.config_context(skip_parameter_validation=True, assume_finite=not has_gaps):
            classifier.fit(examples, labels, sample_weight=drawn, check_input=has_gaps)
        yield classifier.tree_


def best_settings(examples: np.ndarray, labels: np.ndarray, seed: int) -> dict[str, Any]:
    """Search the grid by three-fold accuracy. The smaller forests are the first trees of the largest."""
    sizes = np.array(GRID["n_estimators"])
    folds = list(StratifiedKFold(3).split(examples, labels))
    accuracy = {}
    for max_features, leaf in product(GRID["max_features"], GRID["min_samples_leaf"]):
        settings = {"max_features": max_features, "min_samples_leaf": leaf}
        by_fold = []
        for train, test in folds:
            trees = grow_forest(examples[train], labels[train], seed, sizes.max(), **settings)
            predicted = _probabilities(trees, examples[test]).cumsum(axis=0)[sizes - 1] > sizes[:, None] / 2
            by_fold.append((predicted == labels[test]).mean(axis=1))
        for size, mean in zip(sizes.tolist(), np.mean(by_fold, axis=0), strict=True):
            accuracy[max_features, leaf, size] = mean
    return dict(zip(GRID, max(accuracy, key=accuracy.__getitem__), strict=True))


def _probabilities(trees: Iterable[Any], rows: np.ndarray) -> np.ndarray:
    """Return, tree by row, the probability of the positive class."""
    return np.array([tree.value[:, 0, 1][tree.apply(rows)] for tree in trees])
