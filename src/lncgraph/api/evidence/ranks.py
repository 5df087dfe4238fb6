"""Where each method puts a lncRNA. The ranks are those of `rank`, with --include-known for a known pair."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from lncgraph.analytics.dislncpri import SeedSimilarity
from lncgraph.analytics.scores import count_better
from lncgraph.api.runs import Settings
from lncgraph.api.scored import scores_for
from lncgraph.api.view import View
from lncgraph.errors import MissingDataError


@dataclass(frozen=True)
class Place:
    rank: int
    among: int
    tied: int  # the others that share the rank
    score: float  # missing for a lncRNA without data, which comes last


@dataclass(frozen=True)
class MethodRank:
    method: str
    place: Place | None  # None if the method cannot score the disease
    notes: list[str]
    parts: dict[str, Place] = field(default_factory=dict)  # by each part of the score alone
    unstudied: Place | None = None  # among the lncRNAs known for no disease, if it is one


def method_rank(view: View, method: str, settings: Settings, lncrna: str, disease: str) -> MethodRank:
    try:
        scores = scores_for(view, method, settings, [disease])
    except MissingDataError as error:
        return MethodRank(method, None, [str(error)])
    if scores.values.empty:
        return MethodRank(method, None, scores.notes[disease])
    position, among = view.lncrnas.index.get_loc(lncrna), _rivals(view, lncrna, view.known.get(disease, ()))
    parts = {name: _place(part.to_numpy()[0], among, position) for name, part in scores.parts.items()}
    values, unstudied = scores.values.to_numpy()[0], view.lncrnas["known_diseases"].to_numpy() == 0
    among_its_like = _place(values, unstudied, position) if unstudied[position] else None
    return MethodRank(method, _place(values, among, position), scores.notes[disease], parts, among_its_like)


def context_places(
    view: View, similarities: Mapping[str, pd.DataFrame], lncrna: str, known: Collection[str]
) -> dict[str, Place]:
    """Return the lncRNA's place, best first, in each of DisLncPri's contexts, among those with data there."""
    present = {name: table for name, table in similarities.items() if lncrna in table.columns}
    position, among = view.lncrnas.index.get_loc(lncrna), _rivals(view, lncrna, known)
    places = {
        name: _place(values, among & ~np.isnan(values), position)
        for name, values in SeedSimilarity(present, view.lncrnas.index).scores(known).items()
    }
    return dict(sorted(places.items(), key=lambda item: item[1].rank))


def _rivals(view: View, lncrna: str, known: Collection[str]) -> np.ndarray:
    return ~view.lncrnas.index.isin([] if lncrna in known else list(known))


def _place(scores: np.ndarray, among: np.ndarray, position: int) -> Place:
    better, equal = count_better(scores, among)
    return Place(
        int(better[position]) + 1, int(among.sum()), int(equal[position]) - 1, float(scores[position])
    )
