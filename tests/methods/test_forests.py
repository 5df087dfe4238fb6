"""Which genes DislncRF learns from, and its grid search."""

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import GridSearchCV

from lncgraph.analytics.forests import FIXED, GRID, best_settings, grow_forest
from lncgraph.analytics.hierarchy import Hierarchy
from lncgraph.analytics.training_genes import training_genes

ONTOLOGY = Hierarchy({"child": ["parent"], "parent": ["root"], "other": ["root"]})


def genes_for(*groups, measured=range(1000)):
    rows = [(gene, disease, confidence) for genes, disease, confidence in groups for gene in genes]
    evidence = pd.DataFrame(rows, columns=["gene", "disease", "confidence"])
    return training_genes(evidence, ONTOLOGY, pd.Index(measured))


def test_weak_evidence_makes_a_gene_neither_positive_nor_negative():
    found = genes_for(
        (range(30), "parent", 2.0),
        (range(30, 50), "child", np.nan),
        (range(50, 60), "child", 1.9),
        (range(310), "other", 1.0),
    )
    assert list(found) == ["parent"]
    assert np.flatnonzero(found["parent"].positive).tolist() == list(range(50))
    assert np.flatnonzero(found["parent"].negative).tolist() == list(range(60, 310))


def test_a_model_needs_fifty_measured_positives_and_five_times_as_many_negatives():
    positives = (range(50), "child", 4.0)
    assert "child" in genes_for(positives, (range(50, 300), "other", 1.0))
    assert not genes_for(positives, (range(50, 299), "other", 1.0))
    assert not genes_for(positives, (range(50, 400), "other", 1.0), measured=range(1, 1000))


def test_the_grid_search_chooses_what_scikit_learns_does():
    random = np.random.default_rng(1)
    labels = np.repeat([1, 0], 60)
    examples = (random.random((120, 30)) + 0.15 * labels[:, None]).astype(np.float32)
    search = GridSearchCV(RandomForestClassifier(random_state=7), GRID, cv=3, refit=False).fit(
        examples, labels
    )
    assert best_settings(examples, labels, 7) == search.best_params_


@pytest.mark.parametrize("share_missing", [0, 0.1])
def test_the_forest_is_scikit_learns(share_missing):
    random = np.random.default_rng(2)
    labels = np.repeat([1, 0], 40)
    examples = (random.random((80, 12)) + 0.3 * labels[:, None]).astype(np.float32)
    examples[random.random(examples.shape) < share_missing] = np.nan
    forest = RandomForestClassifier(**FIXED, random_state=3).fit(examples, labels)
    for ours, theirs in zip(grow_forest(examples, labels, 3, **FIXED), forest.estimators_, strict=True):
        np.testing.assert_array_equal(ours.predict(examples), theirs.tree_.predict(examples))
