"""The baselines and the papers' six rivals, against their formulas written out the slow way."""

from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from lncgraph.analytics import coexpression
from lncgraph.analytics.comparison import BASELINES, COMPARISONS
from lncgraph.analytics.disease_similarity import disease_similarity
from lncgraph.analytics.evaluation.hiding import Hider, baseline_scores_without_each, scores_without
from lncgraph.analytics.hierarchy import Hierarchy
from lncgraph.analytics.mirna_overlap import MirnaOverlap

ONTOLOGY = Hierarchy(
    {"cancer": ["any"], "gout": ["any"], "lung": ["cancer"], "skin": ["cancer"], "nsclc": ["lung"]}
)
DISEASES = ["cancer", "gout", "lung", "nsclc", "skin"]
LNCRNAS = pd.Index([f"L{number:02}" for number in range(12)])
MIRNAS = 30
seeds = st.integers(0, 10_000)


def world(seed):
    """Return features, associations with repeats, log levels and each lncRNA's miRNAs."""
    random = np.random.default_rng(seed)
    levels = pd.DataFrame(random.lognormal(size=(len(LNCRNAS), 8)), LNCRNAS)
    sites = random.random((len(LNCRNAS), MIRNAS)) < 0.3
    sites[:, 0] = True
    rows, columns = np.nonzero(sites)
    features = SimpleNamespace(
        lncrnas=LNCRNAS,
        ontology=ONTOLOGY,
        total_expression=np.log2(1 + levels).sum(axis=1).to_numpy(),
        lncrna_profiles=coexpression.unit_profiles(levels),
        mirna_overlap=MirnaOverlap(
            pd.DataFrame({"mirna": columns, "lncrna": LNCRNAS[rows]}), LNCRNAS, MIRNAS
        ),
    )
    associations = pd.DataFrame(
        {"lncrna": random.choice(LNCRNAS[:9], 25), "disease": ["nsclc", *random.choice(DISEASES, 24)]}
    )
    return features, associations, np.log2(1 + levels), dict(zip(LNCRNAS, sites, strict=True))


@settings(max_examples=10)
@given(seeds)
def test_a_seed_method_is_the_mean_of_its_formula_over_the_seeds(seed):
    features, associations, logged, sites = world(seed)
    own = associations.groupby("lncrna")["disease"].agg(set).to_dict()
    lung = [lncrna for lncrna in own if own[lncrna] & {"lung", "nsclc"}]

    def gausssim(a, b):
        return np.exp(-len(own[a] ^ own[b]) / np.mean([len(each) for each in own.values()]))

    def funsim(a, b):
        table = disease_similarity(ONTOLOGY, list(own[a]), list(own[b]))
        return (table.max(axis=0).sum() + table.max(axis=1).sum()) / sum(table.shape)

    def hypertest(a, b):
        shared = (sites[a] & sites[b]).sum()
        return -np.log10(stats.hypergeom.sf(shared - 1, MIRNAS, sites[a].sum(), sites[b].sum()))

    formulas = {
        "expsim": lambda a, b: np.corrcoef(logged.loc[a], logged.loc[b])[0, 1],
        "gausssim": lambda a, b: gausssim(a, b) if a in own else np.nan,
        "funsim": lambda a, b: funsim(a, b) if a in own else np.nan,
        "hypertest": hypertest,
    }
    for name, formula in formulas.items():
        found = COMPARISONS[name](features, associations, ["lung"], None).values.loc["lung"]
        expected = [np.mean([formula(a, b) for b in lung]) for a in LNCRNAS]
        assert found.tolist() == pytest.approx(expected, abs=1e-5, nan_ok=True), name


@pytest.mark.parametrize("name", ["expsim", "gausssim", "funsim", "hypertest"])
def test_a_disease_without_seeds_gets_no_scores(name):
    features, associations, *_ = world(0)
    for known in (associations[associations["disease"] != "gout"], associations[:0]):
        assert COMPARISONS[name](features, known, ["gout"], None).values.empty


@given(seeds)
def test_popularity_counts_diseases_not_papers_and_breaks_ties_by_expression(seed):
    features, associations, *_ = world(seed)
    counts = associations.groupby("lncrna")["disease"].nunique().reindex(LNCRNAS, fill_value=0)
    found = BASELINES["popularity"](features, associations, ["gout"], None).values.loc["gout"]
    assert np.argsort(found.to_numpy()).tolist() == np.lexsort([features.total_expression, counts]).tolist()


def test_ontology_prefers_a_near_disease_to_a_far_one():
    associations = pd.DataFrame({"lncrna": LNCRNAS[:3], "disease": ["nsclc", "skin", "gout"]})
    found = BASELINES["ontology"](world(0)[0], associations, ["lung"], None).values.loc["lung"]
    assert found["L00"] > found["L01"] > found["L02"] > found["L03"] == 0


@settings(max_examples=10)
@given(seeds)
def test_cnc_and_knn_follow_the_paper(seed):
    random = np.random.default_rng(seed)
    levels = pd.DataFrame(random.lognormal(size=(86, 6)))
    levels.loc[0] = 0
    logged, profiles = np.log2(1 + levels.to_numpy()), coexpression.unit_profiles(levels)
    is_disease_gene = random.random(80) < 0.7
    cnc, knn = [np.nan], [np.nan]
    for target in logged[1:6]:
        r, p = stats.pearsonr(target, logged[6:], axis=1)
        best = np.sort(r[is_disease_gene & (np.abs(r) > 0.3) & (p < 0.01)])[-3:]
        cnc.append(best.mean() if len(best) else 0)
        knn.append(is_disease_gene[np.argsort(r)[-50:]].sum())
    targets, genes = profiles[:6], profiles[6:]
    assert coexpression.cnc_scores(targets, genes[is_disease_gene]) == pytest.approx(
        cnc, abs=1e-5, nan_ok=True
    )
    nearest = coexpression.nearest_genes(targets, genes, np.ones(80, bool))
    assert coexpression.knn_scores(targets, nearest, is_disease_gene) == pytest.approx(knn, nan_ok=True)


def test_an_overlap_too_surprising_for_a_float_stays_finite():
    targets = pd.DataFrame({"mirna": np.tile(np.arange(900), 2), "lncrna": LNCRNAS[:2].repeat(900)})
    found = MirnaOverlap(targets, LNCRNAS, 2600).mean_surprise(np.array([0]))
    assert found[1] == pytest.approx(-stats.hypergeom.logpmf(900, 2600, 900, 900) / np.log(10))
    assert np.isnan(found[2:]).all()


def test_hiding_a_pair_removes_every_row_that_implies_it_or_that_it_implies():
    associations = pd.DataFrame({"lncrna": ["L00"] * 6 + ["L01"], "disease": [*DISEASES, "lung", "lung"]})
    left = Hider(associations, ONTOLOGY).without(pd.DataFrame({"lncrna": ["L00"], "disease": ["lung"]}))
    assert left.to_numpy().tolist() == [["L00", "gout"], ["L00", "skin"], ["L01", "lung"]]


@settings(max_examples=5)
@given(seeds, st.sampled_from(list(BASELINES.values())))
def test_hiding_each_pair_in_one_call_ranks_as_hiding_them_in_turn(seed, baseline):
    features, associations, *_ = world(seed)
    pairs = associations.drop_duplicates(ignore_index=True)
    others = [np.delete(np.arange(len(LNCRNAS)), own) for own in LNCRNAS.get_indexer(pairs["lncrna"])]
    columns = np.column_stack([LNCRNAS.get_indexer(pairs["lncrna"]), others])
    at_once = baseline_scores_without_each(baseline, features, associations, pairs, columns)
    for row in pairs.index:
        [alone] = scores_without(baseline, features, associations, pairs.loc[[row]], columns[[row]])
        assert stats.rankdata(at_once[row].round(5)).tolist() == stats.rankdata(alone.round(5)).tolist()
