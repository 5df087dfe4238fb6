"""What a method may know besides the associations: nothing here depends on a lncRNA's label or name."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol, TypeVar

import numpy as np
import pandas as pd

from lncgraph.analytics.hierarchy import Hierarchy

if TYPE_CHECKING:
    from lncgraph.analytics.integrated.disease_traits import DiseaseTraits
    from lncgraph.analytics.integrated.traits import Traits

T = TypeVar("T")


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

    @property
    def traits(self) -> "Traits": ...

    @property
    def disease_traits(self) -> "DiseaseTraits": ...

    def kept(self, method: str, associations: pd.DataFrame, fit: Callable[[], T]) -> T:
        """Return `fit()`, a method's model of these associations, perhaps from an earlier call."""
