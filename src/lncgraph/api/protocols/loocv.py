"""`evaluate loocv`."""

import numpy as np
import pandas as pd

from lncgraph.analytics.evaluation import alikeness, loocv
from lncgraph.analytics.evaluation.decoys import with_decoys
from lncgraph.analytics.labels import known_lncrnas
from lncgraph.api.evaluation_inputs import EvaluationFeatures, Names, chosen_methods
from lncgraph.api.protocols.trial import Trial, matched_pairs
from lncgraph.api.results import with_notes
from lncgraph.errors import MissingDataError
from lncgraph.loaders.pair_tables import PairTable


def leave_one_out(trial: Trial, file: PairTable | None, method: Names, atlas: str | None) -> pd.DataFrame:
    methods, features = chosen_methods(method, ["dislncpri"]), trial.features(atlas)
    associations, similarities, pairs, notes = _inputs(features, file)
    # A decoy has no reported link with the disease, in the file or in the graph.
    known = known_lncrnas(pd.concat([associations, trial.view.associations]), features.ontology)
    masks = {
        "all": np.ones(len(features.lncrnas), bool),
        "partners": trial.view.lncrnas["partners"].to_numpy() > 0,
    }
    pools = {
        name: with_decoys(pairs, features.lncrnas, mask, known, loocv.DECOYS, trial.seed)
        for name, mask in masks.items()
    }
    ranks = loocv.held_out_ranks(methods, features, associations, similarities, pairs, pools, trial.seed)
    notes.append(
        f'Each is ranked among {loocv.DECOYS} decoys: from "all" {len(features.lncrnas):,} lncRNAs, as in '
        f'the paper, or from the {masks["partners"].sum():,} that have ceRNA "partners" too: the fair test.'
    )
    notes += [
        f"{name} trains a model, so its pairs are hidden in {loocv.FOLDS} folds, not one at a time."
        for name in methods
        if loocv.is_trained(name)
    ]
    return trial.report("loocv", ranks, "decoys", loocv.rank_measures, notes, roc=loocv.rank_curve)


def alike_within_diseases(trial: Trial, file: PairTable | None) -> pd.DataFrame:
    features = trial.features(None)
    _, similarities, pairs, notes = _inputs(features, file)
    with_partners = features.lncrnas[trial.view.lncrnas["partners"] > 0]
    # Much-studied lncRNAs fill most diseases' groups, so they must be as frequent in the baseline's.
    studied, anyone = pairs["lncrna"].value_counts(), alikeness.random_pool(with_partners, trial.seed)
    pools = {"partners": pd.Series(1, anyone), "studied": studied}
    similarities = features.similarities(anyone.union(studied.index))
    groups = alikeness.group_similarities(pairs, similarities, pools, trial.seed)
    if groups.empty:
        raise MissingDataError("No disease has two lncRNAs in the same context, so none can be compared.")
    keys = ["random_from", "context"]
    table = trial.table(groups, alikeness.alikeness_measures, keys, trial.by)
    notes.append(
        'Random groups come from the lncRNAs with ceRNA "partners", or from those "studied" for any of these '
        "diseases, as often as they occur. Only a lead over the latter is specific to a disease."
    )
    if trial.plots:
        from lncgraph.report.evaluation_plots import measures_figure, save_figures

        overall = trial.table(groups, alikeness.alikeness_measures, keys, None)
        title = "A disease's lncRNAs against random ones"
        figure = measures_figure(overall.rename(columns={"context": "method"}), title, ["auc"], "random_from")
        notes.append(save_figures(trial.plots, {"loocv_similarity": figure}))
    return with_notes(table, notes)


def _inputs(
    features: EvaluationFeatures, file: PairTable | None
) -> tuple[pd.DataFrame, dict[str, pd.DataFrame], pd.DataFrame, list[str]]:
    """Return the known pairs, their lncRNAs' similarities, the pairs to test, and notes."""
    view = features.view
    view.require("mirna-targets")
    if file is None:
        view.require("lncrna-diseases")
    associations = view.associations if file is None else matched_pairs(file)
    similarities = features.similarities(set(associations["lncrna"].tolist()))
    pairs = loocv.testable_pairs(associations, similarities)
    total = len(associations.drop_duplicates(["lncrna", "disease"]))
    if pairs.empty:
        raise MissingDataError(
            f"None of the {total:,} pairs can be tested. That takes a disease with two lncRNAs whose ceRNA "
            'partners have GO terms or are in a network. "lncgraph status" shows what is loaded.'
        )
    note = (
        f"Tested: {len(pairs):,} of {total:,} pairs, for {pairs['disease'].nunique():,} diseases. The lncRNA "
        "and another of the disease's must have ceRNA partners."
    )
    return associations, similarities, pairs, [*(file.notes if file else ()), note]
