"""One disease's five balanced random forests."""

import zlib
from itertools import product
from typing import Any

import numpy as np
import sklearn
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import StratifiedKFold

from lncgraph.analytics.dislncrf import FORESTS
from lncgraph.analytics.training_genes import TrainingGenes

FIXED = {"n_estimators": 50, "min_samples_leaf": 3, "max_features": "sqrt"}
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
    with sklearn.config_context(skip_parameter_validation=True):
        for negatives in negative_sets:
            examples, seed = features[np.concatenate([positives, negatives])], int(random.integers(2**31))
            settings = best_settings(examples, labels, seed) if tune else FIXED
            forest = RandomForestClassifier(**settings, random_state=seed).fit(examples, labels)
            probabilities.append(_tree_probabilities(forest, targets).mean(axis=0))
            importances.append(forest.feature_importances_)
    return np.mean(probabilities, axis=0), np.mean(importances, axis=0)


def best_settings(examples: np.ndarray, labels: np.ndarray, seed: int) -> dict[str, Any]:
    """Search the grid by three-fold accuracy. The smaller forests are the first trees of the largest."""
    sizes = np.array(GRID["n_estimators"])
    folds = list(StratifiedKFold(3).split(examples, labels))
    accuracy = {}
    for max_features, leaf in product(GRID["max_features"], GRID["min_samples_leaf"]):
        forest = RandomForestClassifier(
            sizes.max(), max_features=max_features, min_samples_leaf=leaf, random_state=seed
        )
        by_fold = []
        for train, test in folds:
            votes = _tree_probabilities(forest.fit(examples[train], labels[train]), examples[test])
            predicted = votes.cumsum(axis=0)[sizes - 1] > sizes[:, None] / 2
            by_fold.append((predicted == labels[test]).mean(axis=1))
        for size, mean in zip(sizes.tolist(), np.mean(by_fold, axis=0), strict=True):
            accuracy[max_features, leaf, size] = mean
    return dict(zip(GRID, max(accuracy, key=accuracy.__getitem__), strict=True))


def _tree_probabilities(forest: RandomForestClassifier, rows: np.ndarray) -> np.ndarray:
    """Return, tree by row, the probability of the positive class."""
    return np.array([tree.tree_.value[:, 0, 1][tree.tree_.apply(rows)] for tree in forest.estimators_])
