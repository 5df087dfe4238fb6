"""The ranking methods, and what each depends on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import pandas as pd

from lncgraph.analytics.dislncpri import dislncpri
from lncgraph.analytics.dislncrf import dislncrf
from lncgraph.analytics.features import Features
from lncgraph.analytics.fusion import fusion
from lncgraph.analytics.integrated import integrated
from lncgraph.analytics.scores import Scores
from lncgraph.errors import InputError


@dataclass(frozen=True)
class Method:
    # A pure function of (features, associations, diseases, the user's candidates or None).
    score: Callable[[Features, pd.DataFrame, Sequence[str], pd.Index | None], Scores]
    version: int  # raise it when the scores change, which makes stored ones stale
    forests: bool = False  # depends on the disease genes, an atlas, `tune` and the random seed
    cerna: bool = False  # depends on the ceRNA edges
    similarities: bool = False  # depends on GO and the networks too
    further_kinds: tuple[str, ...] = ()
    relative: bool = False  # a score depends on who the other candidates are


TRAIT_KINDS = ("expression", "disease-genes", "mirna-targets", "go-annotations")
METHODS = {
    "integrated": Method(integrated, 1, cerna=True, further_kinds=TRAIT_KINDS),
    "dislncrf": Method(dislncrf, 1, forests=True),
    "dislncpri": Method(dislncpri, 1, cerna=True, similarities=True, relative=True),
    "fusion": Method(fusion, 1, forests=True, cerna=True, similarities=True, relative=True),
}
DEFAULT_METHOD = "integrated"


def method_name(given: str | None) -> str:
    name = DEFAULT_METHOD if given is None else given.strip().lower()
    if name not in METHODS:
        raise InputError(f'No method is called "{given}". Choose from {", ".join(METHODS)}.')
    return name
