"""Scoring, and writing the predictions back."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from lncgraph.analytics.methods import METHODS, method_name
from lncgraph.analytics.scores import Scores, shared_ranks
from lncgraph.api.cluster import spread_over
from lncgraph.api.features import GraphFeatures
from lncgraph.api.results import with_notes
from lncgraph.api.runs import Settings, find_atlas, forest_settings, is_current, new_run, run_steps
from lncgraph.api.session import Session
from lncgraph.api.status import coverage_table
from lncgraph.api.view import View
from lncgraph.errors import MissingDataError
from lncgraph.graph import schema
from lncgraph.graph.change import Change, Step
from lncgraph.graph.profiles import tissue_id
from lncgraph.graph.score_vectors import scores_table
from lncgraph.graph.state import Run
from lncgraph.progress import log

PREDICTIONS_A_DISEASE = 200


class Scoring(Session):
    def score(
        self,
        *,
        method: str | None = None,
        disease: str | None = None,
        atlas: str | None = None,
        tune: bool = False,
        random_seed: int = 0,
        scheduler: str | None = None,
    ) -> pd.DataFrame:
        """Score by one method or all, and write the top candidates back as PREDICTED_FOR edges.

        Without `disease`, every disease with a known lncRNA or forests of its own is scored.
        `tune` runs the DislncRF paper's grid search, and `scheduler` is the address of a Dask cluster to
        train the forests on. Returns what each method now covers.
        """
        methods = list(METHODS) if method is None else [method_name(method)]
        with spread_over(scheduler), self.writing() as view:
            settings = forest_settings(view.state, {}, atlas=atlas, tune=tune, random_seed=random_seed)
            target = None if disease is None else view.disease_names.find(disease)
            changed = self._score(view, dict.fromkeys(methods, settings), target)
        with self.reading() as view:
            table = coverage_table(view.state)
        table = table[table["method"].isin(methods)].reset_index(drop=True)
        return with_notes(table, [] if changed else ["The predictions were already up to date."])

    def _score(self, view: View, settings_of: Mapping[str, Settings], disease: str | None = None) -> bool:
        """Store the methods' results in one change, and return whether any was out of date."""
        view.require("genes")
        view.require("diseases")
        if any(METHODS[method].cerna for method in settings_of):
            view.require_cerna()
        change = self.store.begin(view.state)
        runs, steps, refusals = list(view.state.runs), [], []
        for method, settings in settings_of.items():
            run = new_run(view.state, method, settings)
            own = [other for other in runs if other.method == method]
            same = next(
                (other for other in own if other.id == run.id and is_current(view.state, other)), None
            )
            if same and (disease in same.diseases if disease else same.complete and own == [same]):
                continue
            features = GraphFeatures(view, settings)
            diseases = [disease] if disease else sorted({*view.known, *features.modelled_diseases})
            log.info("Scoring by %s", method)
            scores = METHODS[method].score(features, view.associations, diseases, None)
            if disease and scores.values.empty:
                refusals.append(scores.notes[disease])
                continue
            run = replace(
                run, diseases=scores.values.index.tolist(), lncrnas=int(scores.values.notna().any().sum())
            )
            runs = [other for other in runs if other.method != method]
            runs += _with_one_disease(own, same, run) if disease else [run]
            steps += _result_steps(change, features, run, scores, disease)
        if disease and len(refusals) == len(settings_of):
            raise cannot_score(view, disease, [note for notes in refusals for note in notes])
        if steps:
            steps += run_steps(change, replace(view.state, runs=tuple(runs)))
            self.store.commit(change, steps, "Writing the predictions")
        _ = (
            view.gene_names,
            view.disease_names,
            view.disease_titles,
            view.lncrnas,
        )  # cached for a quick `rank`
        return bool(steps)


def cannot_score(view: View, disease: str, notes: list[str]) -> MissingDataError:
    causes = " ".join(dict.fromkeys(notes))
    return MissingDataError(f'"{view.disease_titles[disease]}" ({disease}) cannot be ranked. {causes}')


def _with_one_disease(earlier: list[Run], same: Run | None, run: Run) -> list[Run]:
    """Return a method's runs once `run` has taken its one disease over from the others."""
    others = [
        replace(other, diseases=[disease for disease in other.diseases if disease not in run.diseases])
        for other in earlier
        if other.id != run.id
    ]
    if same:
        run = replace(
            same, diseases=sorted([*same.diseases, *run.diseases]), lncrnas=max(same.lncrnas, run.lncrnas)
        )
    return [*(other for other in others if other.diseases), run if same else replace(run, complete=False)]


def _result_steps(
    change: Change, features: GraphFeatures, run: Run, scores: Scores, only: str | None
) -> list[Step]:
    def among(name: str) -> dict[str, list[str]]:
        return {name: [only]} if only else {}

    vectors = scores_table(scores, run.method, run.id)
    predictions = _top_candidates(scores.values, features.view.known)
    steps = [
        change.nodes("Scores", {"n.method": [run.method]} | among("n.disease"), vectors),
        change.edges(
            schema.PREDICTED_FOR,
            {"r.method": [run.method]} | among("end.id"),
            predictions,
            {"method": run.method, "run": run.id},
        ),
    ]
    if run.method == "dislncrf":
        importances = _tissue_importances(features, run.diseases)
        steps.append(change.edges(schema.MANIFESTS_IN, among("start.id"), importances, {"run": run.id}))
    return steps


def _top_candidates(values: pd.DataFrame, known: Mapping[str, set[str]]) -> pd.DataFrame | None:
    tables = []
    for disease, scores in zip(values.index, values.to_numpy(), strict=True):
        new = ~values.columns.isin(list(known.get(disease, ())))
        ranks = shared_ranks(scores, new)
        scored = np.flatnonzero(new & ~np.isnan(scores))
        top = scored[np.argsort(ranks[scored], kind="stable")[:PREDICTIONS_A_DISEASE]]
        tables.append(
            pd.DataFrame(
                {"start": values.columns[top], "end": disease, "score": scores[top], "rank": ranks[top]}
            )
        )
    return pd.concat(tables).sort_values(["start", "end"]) if tables else None


def _tissue_importances(features: GraphFeatures, diseases: list[str]) -> pd.DataFrame | None:
    forests = features.forests(disease for disease in diseases if disease in features.modelled_diseases)
    if not forests:
        return None
    atlas = find_atlas(features.view.state, features.settings["atlas"]).name
    rows = [
        (disease, tissue_id(atlas, str(tissue)), importance)
        for disease, found in forests.items()
        for tissue, importance in found.importances.items()
    ]
    return pd.DataFrame(rows, columns=["start", "end", "importance"])
