"""The direct associations as arrays, and ways to hide some of them so that a model can learn to find them."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from lncgraph.analytics.hierarchy import Hierarchy

_EARLIER_SPLITS = (0.5, 0.65, 0.8)  # the share of the dated pairs that each split knows
_FOLDS = 5
_MIN_DATED_PAIRS = 200


class Literature:
    def __init__(self, associations: pd.DataFrame, lncrnas: pd.Index, ontology: Hierarchy) -> None:
        self.associations, self.ontology, self.size = associations, ontology, len(lncrnas)
        self.studied, self.rows = np.unique(lncrnas.get_indexer(associations["lncrna"]), return_inverse=True)
        columns, self.diseases = pd.factorize(associations["disease"], sort=True)
        self.listed = np.zeros((len(self.diseases), len(self.studied)), bool)  # disease by studied lncRNA
        self.listed[columns, self.rows] = True
        self.shares = self.listed.sum(axis=1) / max(self.listed.sum(), 1)  # each disease's, of the pairs
        self.below: dict[str, list[int]] = {}  # a term's listed descendants, itself included
        for column, disease in enumerate(self.diseases):
            for ancestor in ontology.ancestors(disease):
                self.below.setdefault(ancestor, []).append(column)

    def known(self, diseases: Sequence[str]) -> np.ndarray:
        """Return, disease by studied lncRNA, whether it is listed for the disease or a descendant."""
        rows = [self.listed[self.below.get(disease, [])].any(axis=0) for disease in diseases]
        return np.array(rows, bool).reshape(len(diseases), len(self.studied))

    @cached_property
    def reports_below(self) -> np.ndarray:
        """Shaped like `listed`: for how many of a disease and its descendants each lncRNA is listed."""
        rows = [self.listed[self.below[disease]].sum(axis=0) for disease in self.diseases]
        return np.array(rows, np.int16).reshape(self.listed.shape)

    def spread(self, values: np.ndarray) -> np.ndarray:
        """Widen the last axis from the studied lncRNAs to all, with zeros."""
        widened = np.zeros((*values.shape[:-1], self.size), values.dtype)
        widened[..., self.studied] = values
        return widened


class Rehearsal(NamedTuple):
    visible: pd.DataFrame  # associations
    hidden: pd.DataFrame  # the pairs that none of the visible rows lists


def papers(associations: pd.DataFrame) -> np.ndarray:
    """Return each row's PubMed id. An undated row is a paper of its own, with a negative number."""
    pmids = associations["pmid"].to_numpy(np.int64, na_value=-1)
    return np.where(pmids < 0, -1 - np.arange(len(pmids)), pmids)


def deal_papers(associations: pd.DataFrame, folds: int, seed: int) -> np.ndarray:
    """Deal the papers to the folds at random, and return each row's fold."""
    distinct, paper_of_row = np.unique(papers(associations), return_inverse=True)
    return (np.random.default_rng(seed).permutation(len(distinct)) % folds)[paper_of_row]


def rehearsals(associations: pd.DataFrame) -> Iterator[Rehearsal]:
    """Hiding the latest papers teaches what comes next; hiding any teaches what a database has missed."""
    yield from _latest_papers(associations)
    yield from _paper_folds(associations)


def _latest_papers(associations: pd.DataFrame) -> Iterator[Rehearsal]:
    """Yield nothing where too few pairs have a date."""
    paper, first = papers(associations), _first_papers(associations)
    dates = first.to_numpy()[first.to_numpy() >= 0]
    if len(dates) >= max(_MIN_DATED_PAIRS, len(first) / 2):
        for cutoff in np.unique(np.quantile(dates, _EARLIER_SPLITS)):
            if cutoff > dates.min():
                yield Rehearsal(
                    associations[paper < cutoff], first.index[first >= cutoff].to_frame(index=False)
                )


def _paper_folds(associations: pd.DataFrame) -> Iterator[Rehearsal]:
    """Hide each fold of the papers in turn, and with them the pairs that they were the first to report."""
    fold_of_row, first = deal_papers(associations, _FOLDS, seed=0), _first_papers(associations)
    fold_of_pair = first.map(dict(zip(papers(associations), fold_of_row, strict=True))).to_numpy()
    pair_of_row = associations.groupby(["lncrna", "disease"]).ngroup().to_numpy()
    for fold in np.unique(fold_of_pair):
        visible = (fold_of_row != fold) & (fold_of_pair[pair_of_row] != fold)
        yield Rehearsal(associations[visible], first.index[fold_of_pair == fold].to_frame(index=False))


def _first_papers(associations: pd.DataFrame) -> pd.Series:
    return associations.assign(paper=papers(associations)).groupby(["lncrna", "disease"])["paper"].min()
