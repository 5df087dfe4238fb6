"""The general part: how often a lncRNA will be reported next, whatever the disease."""

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression, PoissonRegressor

from lncgraph.analytics.hierarchy import Hierarchy
from lncgraph.analytics.integrated.literature import Literature, earlier_splits, papers
from lncgraph.analytics.integrated.traits import EXPRESSION, MIRNAS, STRUCTURE

RECORD = "papers on it in any disease"
MIN_STUDIED = 20  # with fewer studied lncRNAs, or fewer others, traits get the fixed weights
_FIXED_WEIGHTS = {(EXPRESSION, "highest"): 0.6, (STRUCTURE, "transcripts"): 0.3, (MIRNAS, "mirnas"): 0.3}
_TRAIT_PENALTY = 20
_RECORD_PENALTY = 1


def general_part(
    traits: pd.DataFrame, associations: pd.DataFrame, ontology: Hierarchy, seed: int
) -> pd.DataFrame:
    """Return each lncRNA's log rate, as a sum over the kinds of evidence."""
    spread = traits.std()
    traits = ((traits - traits.mean()) / spread).loc[:, spread > 1e-9].clip(-5, 5).fillna(0)
    literature = Literature(associations, traits.index, ontology)
    promise, record = _promise(traits, literature), _record(literature)
    if len(literature.studied) < MIN_STUDIED:
        return promise.assign(**{RECORD: record[:, 0] + record[:, 1]})

    designs, counts, exposures = [], [], []
    for visible, hidden in earlier_splits(associations, seed):
        past = Literature(visible, traits.index, ontology)
        new, exposure = _new_pairs(past, hidden, traits.index)
        designs.append(_design(_promise(traits, past).sum(axis=1).to_numpy(), _record(past)))
        counts.append(new)
        exposures.append(exposure)
    weights = _poisson_weights(np.vstack(designs), np.concatenate(counts), np.concatenate(exposures))
    slope = np.where(record[:, 0] > 0, weights[1], weights[0])
    return promise.mul(slope, axis=0).assign(**{RECORD: record @ weights[2:]})


def _promise(traits: pd.DataFrame, literature: Literature) -> pd.DataFrame:
    """Return how much a lncRNA resembles the studied ones, as log-odds by kind of evidence."""
    diseases = literature.spread(literature.listed.sum(axis=0))
    studied = diseases > 0
    if min(studied.sum(), (~studied).sum()) < MIN_STUDIED or traits.empty:
        weights = np.array([_FIXED_WEIGHTS.get(trait, 0.0) for trait in traits.columns])
    else:
        model = LogisticRegression(C=1 / _TRAIT_PENALTY, solver="newton-cholesky")
        weights = model.fit(traits.to_numpy(), studied, np.sqrt(np.maximum(diseases, 1))).coef_[0]
    return (traits * weights).T.groupby(level=0, sort=False).sum().T


def _record(literature: Literature) -> np.ndarray:
    """Return, for each lncRNA: whether it is studied, and its diseases, papers and recent papers in logs."""
    rows = pd.DataFrame(
        {"lncrna": literature.rows, "paper": papers(literature.associations)}
    ).drop_duplicates()
    share = 1 / rows.groupby("paper")["lncrna"].transform("size")
    lateness = rows["paper"].where(rows["paper"] >= 0).rank(pct=True).fillna(0.5)
    diseases = literature.listed.sum(axis=0)
    columns = [
        np.ones(len(diseases)),
        np.log(diseases),
        np.log1p(np.bincount(rows["lncrna"], share)),
        np.log1p(np.bincount(rows["lncrna"], share * lateness**2)),
    ]
    return literature.spread(np.array(columns)).T


def _design(promise: np.ndarray, record: np.ndarray) -> np.ndarray:
    """Traits get one weight among the unstudied lncRNAs, and another where papers speak too."""
    return np.column_stack([promise * (1 - record[:, 0]), promise * record[:, 0], record])


def _new_pairs(past: Literature, hidden: pd.DataFrame, lncrnas: pd.Index) -> tuple[np.ndarray, np.ndarray]:
    """Return each lncRNA's new pairs, and how many it would have if each disease's were dealt out evenly."""
    rows, diseases = pd.factorize(hidden["disease"], sort=True)
    columns = lncrnas.get_indexer(hidden["lncrna"])
    unknown = ~past.spread(past.known(diseases))
    new = unknown[rows, columns]
    chance = np.bincount(rows, new) / np.maximum(unknown.sum(axis=1), 1)
    return np.bincount(columns, new, len(lncrnas)), np.einsum("d,dl->l", chance, unknown)


def _poisson_weights(design: np.ndarray, counts: np.ndarray, exposure: np.ndarray) -> np.ndarray:
    exposed = exposure > 0
    model = PoissonRegressor(alpha=_RECORD_PENALTY / exposure.sum(), solver="newton-cholesky")
    return model.fit(design[exposed], counts[exposed] / exposure[exposed], exposure[exposed]).coef_
