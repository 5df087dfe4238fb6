"""Ranks, the Q statistic and the ceRNA test, against slow and plain versions of their definitions."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from lncgraph.analytics.cerna import significant_pairs
from lncgraph.analytics.expression import enriched_genes, tissue_features
from lncgraph.analytics.order_statistic import fuse, q_statistic
from lncgraph.analytics.scores import rank_ratios, shared_ranks

SCORES = st.lists(st.sampled_from([0.0, 0.5, 1.0, 2.0, np.nan]), min_size=1, max_size=20).map(np.array)
RATIOS = st.lists(st.floats(1e-5, 1), min_size=1, max_size=12).map(np.array)


@given(SCORES)
def test_ranks_share_ties_and_put_missing_scores_last(scores):
    everyone, worse = np.ones(len(scores), bool), -np.nan_to_num(scores, nan=-1)
    assert shared_ranks(scores, everyone).tolist() == stats.rankdata(worse, "min").tolist()
    assert rank_ratios(scores, everyone) == pytest.approx(stats.rankdata(worse) / len(scores))


@given(SCORES)
def test_an_outsider_is_ranked_as_if_it_alone_joined(scores):
    everyone = np.ones(len(scores), bool)
    without_first = np.arange(len(scores)) > 0
    assert rank_ratios(scores, without_first)[0] == pytest.approx(rank_ratios(scores, everyone)[0])


def test_q_of_two_ratios_is_the_area_below_them():
    assert q_statistic(np.array([[0.3], [0.2]])) == pytest.approx(2 * 0.2 * 0.3 - 0.2**2)


@given(RATIOS)
def test_q_lies_between_its_bounds_whatever_the_order(ratios):
    q = q_statistic(ratios[:, None])[0]
    assert ratios.prod() * (1 - 1e-6) <= q <= ratios.max() ** len(ratios) * (1 + 1e-6)
    assert q == q_statistic(ratios[::-1, None])[0]


def test_q_is_the_chance_of_order_statistics_that_small():
    ratios = np.array([0.2, 0.35, 0.7, 0.8])
    draws = np.sort(np.random.default_rng(0).random((200_000, 4)), axis=1)
    assert q_statistic(ratios[:, None])[0] == pytest.approx((draws <= ratios).all(axis=1).mean(), abs=0.003)


def test_fusion_leaves_a_lncrna_without_any_data_unscored():
    fused = fuse([np.array([3, 2, np.nan, np.nan]), np.array([3, np.nan, 1, np.nan])], np.ones(4, bool))
    assert fused[0] > fused[1] == fused[2]
    assert np.isnan(fused[3])


@given(st.integers(0, 1000), st.sampled_from([0.01, 0.3, 1.0]), st.integers(1, 6))
def test_cerna_pairs_equal_a_correction_over_every_pair(seed, max_q, min_shared):
    random = np.random.default_rng(seed)
    lncrnas, genes = random.random((8, 40)) < 0.2, random.random((15, 40)) < 0.2
    genes[:4] = lncrnas[:4] | (random.random((4, 40)) < 0.1)
    lncrnas[:, 0] = genes[:, 1] = True
    shared = lncrnas.astype(int) @ genes.T
    p = stats.hypergeom.sf(shared - 1, 40, lncrnas.sum(axis=1)[:, None], genes.sum(axis=1))
    q = stats.false_discovery_control(p.ravel()).reshape(p.shape)
    rows, columns = np.nonzero(shared)
    counted = pd.DataFrame({"lncrna": rows, "gene": columns, "shared": shared[rows, columns]})

    pairs = significant_pairs(
        [counted[:30], counted[30:]],
        pd.Series(lncrnas.sum(axis=1)),
        pd.Series(genes.sum(axis=1)),
        40,
        max_q,
        min_shared,
    )

    wanted = (q < max_q) & (shared >= min_shared)
    assert list(zip(pairs["lncrna"], pairs["gene"], strict=True)) == list(
        zip(*np.nonzero(wanted), strict=True)
    )
    assert pairs["q"].to_numpy() == pytest.approx(q[wanted])


def test_tissue_features_are_shares_and_their_sum():
    features = tissue_features(pd.DataFrame([[1.0, 7.0], [0.0, 0.0], [3.0, np.nan]]))
    np.testing.assert_allclose(features, [[0.25, 0.75, 4], [0, 0, 0], [1, np.nan, 2]])


def test_a_gene_is_enriched_at_four_times_its_mean_elsewhere():
    levels = pd.DataFrame(
        [[8, 1, 3], [7, 1, 3], [0.9, 0, 0], [5, np.nan, np.nan]],
        index=list("abcd"),
        columns=["liver", "gut", "skin"],
    )
    assert enriched_genes(levels)[["gene", "tissue", "level"]].to_numpy().tolist() == [["a", "liver", 8]]
