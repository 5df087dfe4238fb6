"""What a method may know besides the associations: nothing here depends on a lncRNA's label or name."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol

import numpy as np
import pandas as pd

from lncgraph.analytics.hierarchy import Hierarchy


@dataclass(frozen=True)
class Forests:
    """What one disease's five forests found."""

    scores: np.ndarray  # mean probability, for each lncRNA; missing where the atlas did not measure it
    importances: pd.Series  # by tissue
    positives: int


class Features(Protocol):
    @property
    def lncrnas(self) -> pd.Index:
        """All lncRNA ids, sorted: the columns of every score table."""

    @property
    def ontology(self) -> Hierarchy: ...

    @property
    def modelled_diseases(self) -> dict[str, int]:
        """The diseases with forests of their own, and their numbers of positive genes."""

    def forests(self, diseases: Iterable[str]) -> dict[str, Forests]:
        """Return the forests of some of the modelled diseases."""

    def similarities(self, seeds: Iterable[str]) -> dict[str, pd.DataFrame]:
        """Return, for each context, a seed-by-lncRNA table that has at least the seeds present in it."""
