"""Do the forests' tissue importances point at the tissues that a disease is known to affect?"""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from lncgraph.analytics.disease_similarity import disease_similarity
from lncgraph.analytics.evaluation.classification import Tally
from lncgraph.analytics.evaluation.hiding import telling_diseases
from lncgraph.analytics.evaluation.metrics import Row, mean_measures
from lncgraph.analytics.features import Forests
from lncgraph.analytics.hierarchy import Hierarchy
from lncgraph.analytics.training_genes import TrainingGenes


def named_tissues(links: pd.DataFrame) -> pd.DataFrame:
    """Drop the tissues that a broad file never links: it has no word for them, so they are no negatives.

    A file that links at most half of the atlas's tissues is a short list, and keeps them all.
    """
    named = (links != 0).any()
    return links.loc[:, named] if named.mean() > 0.5 else links


def testable_diseases(links: pd.DataFrame, modelled: Mapping[str, int]) -> list[str]:
    """Return the diseases with forests of their own and a row of `links`, by tissue, that is not constant."""
    return [disease for disease in links.index[links.nunique(axis=1) > 1] if disease in modelled]


def agreement(
    links: pd.DataFrame,
    scored: bool,
    forests: Mapping[str, Forests],
    genes: Mapping[str, TrainingGenes],
    shares: pd.DataFrame,
    ontology: Hierarchy,
) -> pd.DataFrame:
    """Return `pearson` if the links are `scored`, else `auc`, for each `method` and `disease` of `forests`.

    `shares` holds each tissue's share of each gene's expression.
    """
    listed, known = links.index.tolist(), links.to_numpy()
    importances = {disease: found.importances[links.columns].to_numpy() for disease, found in forests.items()}
    total = np.sum(list(importances.values()), axis=0)
    share = np.nan_to_num(shares[links.columns].to_numpy())
    rows = []
    for disease, importance in importances.items():
        telling = telling_diseases(disease, listed, ontology)
        others = np.array([other not in telling for other in listed], float)
        positive, negative = genes[disease]
        guesses = {
            "dislncrf": importance,
            "dislncrf:other diseases": total - importance,
            "popularity": others @ known,
            "expression": share[positive].mean(axis=0) - share[negative].mean(axis=0),
            "ontology": (others * disease_similarity(ontology, [disease], listed)[0]) @ known,
        }
        truth = known[listed.index(disease)]
        rows += [
            (method, disease, int((truth != 0).sum()), (_pearson if scored else _auc)(guess, truth))
            for method, guess in guesses.items()
        ]
    return pd.DataFrame(rows, columns=["method", "disease", "links", "pearson" if scored else "auc"])


def tissue_measures(results: pd.DataFrame, seed: int) -> Row:
    values = results.filter(["pearson", "auc"])
    counts = {"diseases": len(results), "links": int(results["links"].sum())}
    return counts | mean_measures(values, results["disease"], seed)


def _pearson(guess: np.ndarray, truth: np.ndarray) -> float:
    """A guess that is the same for every tissue gets 0."""
    return float(np.corrcoef(guess, truth)[0, 1]) if np.ptp(guess) > 0 else 0.0


def _auc(guess: np.ndarray, truth: np.ndarray) -> float:
    return Tally(guess, truth > 0, np.zeros(len(guess), int)).values()["auc"]
