"""What the papers' protocols share: their settings, and the way from results to a table and plots."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from lncgraph.analytics.evaluation.metrics import summary_table
from lncgraph.api.evaluation_inputs import EvaluationFeatures, Names, split_names
from lncgraph.api.results import with_notes
from lncgraph.api.runs import find_atlas, forest_settings
from lncgraph.api.view import View
from lncgraph.errors import InputError, MissingDataError
from lncgraph.loaders.pair_tables import PairTable

Measure = Callable[[pd.DataFrame, int], Mapping[str, float]]  # of some results and the seed
Curve = Callable[[pd.DataFrame], tuple[np.ndarray, np.ndarray]]
_DISEASES_DRAWN = 30


@dataclass(frozen=True)
class Trial:
    view: View
    by: str | None
    plots: Path | None
    seed: int
    tune: bool = False

    def features(self, atlas: str | None) -> EvaluationFeatures:
        settings = forest_settings(self.view.state, {}, atlas=atlas, tune=self.tune, random_seed=self.seed)
        return EvaluationFeatures(self.view, settings)

    def by_atlas(self, atlases: Names) -> dict[str, EvaluationFeatures]:
        """Return the features for each named atlas, or for all."""
        state = self.view.state
        find_atlas(state, None)
        loaded = [source.name for source in state.atlases]
        given = [atlases] if isinstance(atlases, str) else atlases or ()
        wanted = [name for text in given for name in ([text] if text in loaded else split_names(text))]
        names = [find_atlas(state, name).name for name in wanted] or loaded
        return {name: self.features(name) for name in names}

    def table(
        self, results: pd.DataFrame, measure: Measure, keys: Sequence[str], by: str | None
    ) -> pd.DataFrame:
        view = self.view
        return summary_table(
            results, lambda part: measure(part, self.seed), by, view.ontology, view.disease_titles, keys
        )

    def report(
        self,
        protocol: str,
        results: pd.DataFrame,
        panel: str,
        measure: Measure,
        notes: list[str],
        *,
        size: str = "pairs",
        roc: Curve | None = None,
        within_disease: Measure | None = None,
    ) -> pd.DataFrame:
        """Summarise results by `panel`, such as the atlas, and method. `measure` gives the count `size`."""
        of_disease = within_disease or measure
        table = self.table(
            results, of_disease if self.by == "disease" else measure, [panel, "method"], self.by
        )
        if self.plots is None:
            return with_notes(table, notes)
        from lncgraph.report import evaluation_plots as plots

        overall = self.table(results, measure, [panel, "method"], None) if self.by else table
        figures = {protocol: plots.measures_figure(overall, f"{protocol}, by {panel}", split=panel)}
        # A method's parts, named after a colon, would crowd the other pictures.
        parts = results[~results["method"].str.contains(":")].groupby(panel, sort=False)
        if roc:
            curves = {
                f"{panel}: {name}": {
                    str(method): roc(own) for method, own in part.groupby("method", sort=False)
                }
                for name, part in parts
            }
            figures[f"{protocol}_roc"] = plots.curves_figure(curves, protocol)
        for name, part in parts:
            title, ending = f"{protocol}, {panel}: {name}", re.sub(r"\W+", "-", str(name))
            groups = self.table(part, measure, ["method"], "group")
            figures[f"{protocol}_groups_{ending}"] = plots.measures_figure(groups, title, split="group")
            sizes = part.groupby("disease")[size].max() if size in part else part.groupby("disease").size()
            largest = part[part["disease"].isin(sizes.nlargest(_DISEASES_DRAWN).index)]
            diseases = self.table(largest, of_disease, ["method"], "disease")
            figures[f"{protocol}_diseases_{ending}"] = plots.diseases_figure(
                diseases, title, "auc" if "auc" in diseases else "pearson", size
            )
        return with_notes(table, [*notes, plots.save_figures(self.plots, figures)])


def matched_pairs(table: PairTable) -> pd.DataFrame:
    pairs = table.matched
    if pairs.empty:
        raise InputError(f"No pair can be tested. {' '.join(table.notes)}")
    return pairs


def with_forests(
    by_atlas: Mapping[str, EvaluationFeatures], notes: list[str]
) -> dict[str, EvaluationFeatures]:
    """Return the atlases on which any disease has forests, and note the others."""
    usable = {name: features for name, features in by_atlas.items() if features.modelled_diseases}
    if not usable:
        raise MissingDataError(
            "No disease has enough protein-coding genes in the atlas for forests of its own. "
            'Load more with "lncgraph load disease-genes FILE".'
        )
    notes += [f"{name} is left out: no disease has forests on it." for name in by_atlas if name not in usable]
    return usable
