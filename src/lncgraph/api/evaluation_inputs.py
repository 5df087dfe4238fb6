"""What every protocol starts from: features, the methods by name, a file of pairs and checked options."""

import os
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from lncgraph.analytics import coexpression
from lncgraph.analytics.comparison import BASELINES, COMPARISONS, Comparison
from lncgraph.analytics.evaluation.metrics import BREAKDOWNS
from lncgraph.analytics.expression import tissue_features
from lncgraph.analytics.features import Forests
from lncgraph.analytics.methods import METHODS
from lncgraph.analytics.mirna_overlap import MirnaOverlap
from lncgraph.api.features import GraphFeatures
from lncgraph.api.runs import find_atlas, forest_key
from lncgraph.api.view import View
from lncgraph.errors import InputError
from lncgraph.fingerprint import fingerprint
from lncgraph.graph import schema, shared_mirnas
from lncgraph.graph.pull import pull_edges

if TYPE_CHECKING:
    from lncgraph.loaders.pair_tables import PairTable

Names = str | Sequence[str] | None
PathLike = str | os.PathLike[str]


class EvaluationFeatures(GraphFeatures):
    """Adds what the baselines and comparison methods read. With no atlas, no lncRNA has expression."""

    def forests(self, diseases: Iterable[str]) -> dict[str, Forests]:
        """New forests are cached apart, or trying atlases and seeds would push out those that `rank` uses."""
        cache, state = self.view.cache, self.view.state
        own_key = fingerprint(forest_key(state, self.settings))
        key = fingerprint(forest_key(state, {**self.settings, "atlas": None}), state.content("expression"))

        def item(disease: str) -> str:
            return f"{own_key}-{disease}"

        found = {
            disease: cache.get("forests", own_key, disease) or cache.get("trial-forests", key, item(disease))
            for disease in sorted(diseases)
        }
        if missing := [disease for disease, forests in found.items() if forests is None]:
            for disease, forests in self._train(missing):
                cache.put("trial-forests", key, forests, item(disease))
                found[disease] = forests
        return found

    @cached_property
    def _lncrna_levels(self) -> pd.DataFrame:
        if not self.view.state.atlases:
            return pd.DataFrame(np.nan, index=self.lncrnas, columns=["none"])
        return self.atlas.reindex(self.lncrnas)

    @cached_property
    def total_expression(self) -> np.ndarray:
        levels = self._lncrna_levels
        return np.where(levels.notna().any(axis=1), tissue_features(levels)[:, -1], np.nan)

    @cached_property
    def lncrna_profiles(self) -> np.ndarray:
        return coexpression.unit_profiles(self._lncrna_levels)

    @cached_property
    def gene_profiles(self) -> np.ndarray:
        return coexpression.unit_profiles(self.atlas)

    @cached_property
    def nearest_genes(self) -> np.ndarray:
        def compute() -> np.ndarray:
            coding = self.view.genes["gene_class"].reindex(self.atlas.index).eq("protein_coding").to_numpy()
            return coexpression.nearest_genes(self.lncrna_profiles, self.gene_profiles, coding)

        state = self.view.state
        atlas = find_atlas(state, self.settings["atlas"])
        return self.view.remember(
            "nearest-genes", state.content("genes", "expression"), compute, atlas.content
        )

    @cached_property
    def mirna_overlap(self) -> MirnaOverlap:
        def compute() -> tuple[pd.DataFrame, int]:
            edges = pull_edges(self.view.database, schema.TARGETS._replace(end="LncRNA"))
            mirnas = shared_mirnas.count_mirnas(self.view.database, covered=False)
            return edges.rename(columns={"start": "mirna", "end": "lncrna"}), mirnas

        key = self.view.state.content("genes", "mirnas", "mirna-targets")
        targets, mirnas = self.view.remember("lncrna-mirnas", key, compute)
        return MirnaOverlap(targets, self.lncrnas, mirnas)


def every_method() -> dict[str, Comparison]:
    return {**{name: method.score for name, method in METHODS.items()}, **COMPARISONS, **BASELINES}


def split_names(given: Names) -> list[str]:
    """Return the names in a text, or in several, each of which may list some with commas."""
    texts = [given] if isinstance(given, str) else given or ()
    return [name.strip() for text in texts for name in text.split(",") if name.strip()]


def chosen_methods(
    given: Names, default: Sequence[str], baselines: Sequence[str] = tuple(BASELINES)
) -> dict[str, Comparison]:
    """Return the scoring functions of the named methods, or "all", or the default; then the baselines."""
    known, names = every_method(), []
    for name in split_names(given) or default:
        if name.lower() not in (*known, "all"):
            raise InputError(f'No method is called "{name}". Choose from {", ".join(known)}, or all.')
        names += list(known) if name.lower() == "all" else [name.lower()]
    return {name: known[name] for name in (*(name for name in names if name not in baselines), *baselines)}


def breakdown(by: str | None) -> str | None:
    if by is not None and by.lower() not in BREAKDOWNS:
        raise InputError(f'--by takes {" or ".join(BREAKDOWNS)}, and was given "{by}".')
    return by and by.lower()


def pair_table(view: View, path: PathLike, columns: Mapping[str, str] | None = None) -> "PairTable":
    """Read a table of pairs or a 0/1 matrix, and match its names to the graph's."""
    from lncgraph.loaders.pair_tables import read_pairs

    return read_pairs(Path(path).expanduser(), view.gene_names, view.disease_names, columns)


def plot_folder(plots: PathLike | None) -> Path | None:
    """Make the folder for the plots, before any long work."""
    if plots is None:
        return None
    folder = Path(plots).expanduser()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"--plots needs a folder, and {folder} cannot be one: {error.strerror}.") from None
    return folder
