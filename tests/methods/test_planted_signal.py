"""The methods find what the example hides, and nothing once the labels are shuffled."""

import numpy as np
import pandas as pd
import pytest

from lncgraph.analytics.methods import METHODS
from lncgraph.analytics.scores import rank_ratios
from lncgraph.analytics.training_genes import TrainingGenes
from lncgraph.api.features import GraphFeatures
from lncgraph.graph.cache import Cache


def hidden_percentiles(method, features, associations, example, *, genome_wide):
    """Place each disease's hidden lncRNAs among all others, or among those hidden for other scored ones.

    Every hidden lncRNA has ceRNA partners, which no shuffle undoes. Only the second way has a chance of 0.5.
    """
    hidden = example.planted[~example.planted["known"]]
    scores = METHODS[method].score(features, associations, sorted(set(hidden["disease"])), None).values
    rivals = hidden.loc[hidden["disease"].isin(scores.index), "lncrna"]
    scores = scores if genome_wide else scores[sorted(rivals)]
    percentiles = []
    for disease, row in scores.iterrows():
        planted = scores.columns.isin(example.planted.loc[example.planted["disease"] == disease, "lncrna"])
        own = scores.columns.isin(hidden.loc[hidden["disease"] == disease, "lncrna"])
        percentiles.extend(1 - rank_ratios(row.to_numpy(), ~planted)[own])
    assert len(percentiles) > 20
    return percentiles


@pytest.mark.parametrize("genome_wide", [True, False])
@pytest.mark.parametrize("method", METHODS)
def test_the_planted_signal_is_recovered(method, genome_wide, demo_graph, example):
    with demo_graph.reading() as view:
        found = hidden_percentiles(
            method, GraphFeatures(view), view.associations, example, genome_wide=genome_wide
        )
    assert np.mean(found) > 0.8


def test_shuffled_labels_score_near_chance(demo_graph, example, monkeypatch, tmp_path):
    random = np.random.default_rng(0)
    percentiles = {method: [] for method in METHODS}

    def shuffled_ids(ids):
        return pd.Series(random.permutation(ids), ids)

    with demo_graph.reading() as view:
        real = GraphFeatures(view)
        traits = real.traits
        for shuffle in range(6):
            monkeypatch.setattr(view, "cache", Cache(tmp_path / str(shuffle)))
            features = GraphFeatures(view)
            order = random.permutation(len(real.atlas))
            features.training_genes = {
                disease: TrainingGenes(genes.positive[order], genes.negative[order])
                for disease, genes in real.training_genes.items()
            }
            monkeypatch.setattr(GraphFeatures, "traits", traits.of(shuffled_ids(traits.table.index)))
            for method in [*METHODS] * 4:
                shuffled = view.associations.assign(lncrna=random.permutation(view.associations["lncrna"]))
                percentiles[method] += hidden_percentiles(
                    method, features, shuffled, example, genome_wide=False
                )
    means = {method: np.mean(found) for method, found in percentiles.items()}
    assert means == pytest.approx(dict.fromkeys(METHODS, 0.5), abs=0.1)
