"""DislncRF for one disease: the default and `--tune`, against the paper's GridSearchCV. All on one core."""

from collections.abc import Iterator

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GridSearchCV

from benchmarks.timing import Comparison, timed
from lncgraph.analytics.dislncrf import FORESTS
from lncgraph.analytics.expression import tissue_features
from lncgraph.analytics.forests import GRID, fit_and_score, random_state
from lncgraph.analytics.training_genes import TrainingGenes
from lncgraph.api.features import GraphFeatures
from lncgraph.api.view import View

DISEASES = 6
PAPERS_GRID = GRID | {"max_features": ["sqrt", *GRID["max_features"]]}  # its "auto" meant "sqrt"
AUC_NOISE = 0.01


def forests(view: View) -> Iterator[Comparison]:
    """Each run learns from four fifths of a disease's genes, and scores the rest and every lncRNA."""
    graph = GraphFeatures(view)
    features = tissue_features(graph.atlas)
    lncrnas = features[graph.atlas.index.isin(graph.lncrnas)]
    by_size = sorted(graph.modelled_diseases, key=graph.modelled_diseases.__getitem__)
    quantiles = ((np.arange(DISEASES) + 0.5) / DISEASES * len(by_size)).astype(int)
    held_out = np.random.default_rng(0).random(len(features)) < 0.2
    seconds, aucs, differences = np.zeros(3), [], []
    for disease in (by_size[position] for position in quantiles):
        genes = graph.training_genes[disease]
        training = TrainingGenes(genes.positive & ~held_out, genes.negative & ~held_out)
        tested = held_out & (genes.positive | genes.negative)
        targets = np.vstack([features[tested], lncrnas])
        runs = _three_ways(disease, features, training, targets)
        seconds += [time for time, _ in runs]
        aucs.append([roc_auc_score(genes.positive[tested], scores[: tested.sum()]) for _, scores in runs])
        differences.append(np.abs(runs[1][1] - runs[2][1]).max())
    (fixed, tuned, papers), (fixed_auc, _, papers_auc) = seconds / DISEASES, np.mean(aucs, axis=0)
    check = f"held-out AUC {fixed_auc:.3f} against {papers_auc:.3f}"
    yield Comparison(
        "DislncRF, a disease", "GridSearchCV", fixed, papers, fixed_auc > papers_auc - AUC_NOISE, check
    )
    check = f"largest difference {max(differences):.0e}"
    yield Comparison(
        "DislncRF --tune, a disease", "GridSearchCV", tuned, papers, max(differences) < 1e-9, check
    )


def _three_ways(
    disease: str, features: np.ndarray, genes: TrainingGenes, targets: np.ndarray
) -> list[tuple[float, np.ndarray]]:
    return [
        timed(lambda: fit_and_score(features, genes, targets, random_state(0, disease), tune=False)[0], 2),
        timed(lambda: fit_and_score(features, genes, targets, random_state(0, disease), tune=True)[0]),
        timed(lambda: _grid_search(features, genes, targets, random_state(0, disease))),
    ]


def _grid_search(
    features: np.ndarray, genes: TrainingGenes, targets: np.ndarray, random: np.random.Generator
) -> np.ndarray:
    positives = np.flatnonzero(genes.positive)
    probabilities = []
    for negatives in random.choice(np.flatnonzero(genes.negative), (FORESTS, len(positives)), replace=False):
        search = GridSearchCV(
            RandomForestClassifier(random_state=int(random.integers(2**31))), PAPERS_GRID, cv=3
        )
        search.fit(features[np.concatenate([positives, negatives])], np.repeat([1, 0], len(positives)))
        probabilities.append(search.predict_proba(targets)[:, 1])
    return np.mean(probabilities, axis=0)
