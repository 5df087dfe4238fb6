"""Hide part of the associations, and learn which signals would have found them again."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from lncgraph.analytics.integrated import affinity
from lncgraph.analytics.integrated.general import promise, record
from lncgraph.analytics.integrated.kinship import Kinship
from lncgraph.analytics.integrated.literature import Literature, rehearsals
from lncgraph.analytics.integrated.traits import Traits
from lncgraph.analytics.integrated.weights import PRIORS, fit_weights

_UNREPORTED_PAIRS = 15_000  # drawn in each rehearsal


class _Pairs(NamedTuple):
    signals: dict[str, np.ndarray]
    reported: np.ndarray
    counts: np.ndarray  # how many pairs each stands for


def learn_weights(
    traits: Traits, table: pd.DataFrame, literature: Literature, label_free: dict[str, np.ndarray]
) -> dict[str, float]:
    """`table` is the standardised traits, and `label_free` has a row for each listed disease."""
    drawn = list(_rehearse(traits, table, literature, label_free))
    if not drawn:
        return {name: prior.default for name, prior in PRIORS.items()}
    signals = {name: np.concatenate([pairs.signals[name] for pairs in drawn]) for name in PRIORS}
    reported = np.concatenate([pairs.reported for pairs in drawn])
    # A pair that is hidden more than once must not make the evidence seem stronger.
    repeats = reported.sum() / literature.listed.sum()
    return fit_weights(signals, reported, np.concatenate([pairs.counts for pairs in drawn]) / repeats)


def _rehearse(
    traits: Traits, table: pd.DataFrame, whole: Literature, label_free: dict[str, np.ndarray]
) -> Iterator[_Pairs]:
    random, unlisted = np.random.default_rng(0), ~whole.spread(whole.listed)
    for visible, hidden in rehearsals(whole.associations):
        past = Literature(visible, table.index, whole.ontology)
        kinship, papers = Kinship(past, list(whole.diseases)), record(past)
        levels, resemblance = kinship.levels(), promise(table, past).to_numpy().sum(axis=1)
        likely = resemblance / 2 + 2 * papers["studied"] + papers["diseases"]
        rows, columns, counts = _draw(unlisted, np.exp(levels["listed"] / 2), np.exp(likely), random)
        rows = np.append(whole.diseases.get_indexer(hidden["disease"]), rows)
        columns = np.append(table.index.get_indexer(hidden["lncrna"]), columns)
        affinities, studied = label_free | affinity.from_labels(traits, kinship), papers["studied"][columns]
        usual = affinity.usual(affinities, whole.shares)
        signals = {
            "intercept": np.ones(len(rows)),
            "promise_unstudied": resemblance[columns] * (1 - studied),
            "promise_studied": resemblance[columns] * studied,
            **{name: values[rows] for name, values in levels.items()},
            **{name: values[columns] for name, values in papers.items()},
            **{name: values[rows, columns] - usual[name][columns] for name, values in affinities.items()},
            **{name: past.spread(values)[rows, columns] for name, values in kinship.signals().items()},
        }
        yield _Pairs(signals, np.arange(len(rows)) < len(hidden), np.append(np.ones(len(hidden)), counts))


def _draw(
    allowed: np.ndarray, row_chances: np.ndarray, column_chances: np.ndarray, random: np.random.Generator
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Sample cells, the likely ones more often. Return their rows, columns, and how many each stands for."""
    by_row, by_column = row_chances / row_chances.sum(), column_chances / column_chances.sum()
    rows, columns = (random.choice(len(p), _UNREPORTED_PAIRS, p=p) for p in (by_row, by_column))
    kept = allowed[rows, columns]
    rows, columns = rows[kept], columns[kept]
    return rows, columns, 1 / (_UNREPORTED_PAIRS * by_row[rows] * by_column[columns])
