"""Cross-validation on a file's own pairs, with all of its lncRNAs and diseases, in the graph or not."""

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from lncgraph.analytics.comparison import Comparison
from lncgraph.analytics.evaluation.cross_validation import CrossValidation, deal, degree_product, pooled
from lncgraph.analytics.methods import DEFAULT_METHOD
from lncgraph.api.evaluation_inputs import EvaluationFeatures, Names, chosen_methods
from lncgraph.api.protocols.trial import Trial
from lncgraph.api.results import with_notes
from lncgraph.errors import InputError
from lncgraph.loaders.pair_tables import PairTable
from lncgraph.progress import track

T = TypeVar("T")
MAX_CELLS = 20_000_000
_SCORE_ANY_NAME = {"integrated", "popularity", "expression", "ontology", "gausssim", "funsim"}


class _Matrix:
    """The file as a matrix. It also stands in for the graph's features, with the file's lncRNAs alone."""

    def __init__(self, table: PairTable, graph: EvaluationFeatures) -> None:
        self._graph, self._ids = graph, table.lncrnas.sort_index()
        self.lncrnas, self.ontology = self._ids.index, graph.ontology
        # An unmatched name, or a second name for one disease, is a term with no place in the ontology.
        named = table.diseases.sort_index()
        self.diseases = pd.Index(named.mask(named.duplicated()).fillna("?" + named.index.to_series()))
        self.titles = pd.Series(named.index, self.diseases)
        self.linked = np.zeros((len(named), len(self.lncrnas)), bool)
        rows = named.index.get_indexer(table.pairs["disease_name"])
        self.linked[rows, self.lncrnas.get_indexer(table.pairs["lncrna_name"])] = True
        self.traits, self.disease_traits = graph.traits.of(self._ids), graph.disease_traits
        self.total_expression = pd.Series(graph.total_expression, graph.lncrnas).reindex(self._ids).to_numpy()

    def kept(self, method: str, associations: pd.DataFrame, fit: Callable[[], T]) -> T:
        return fit()

    def scores(self, name: str, method: Comparison, visible: np.ndarray) -> np.ndarray:
        features: Any = self if name in _SCORE_ANY_NAME else self._graph
        lncrnas = self.lncrnas if features is self else pd.Index(self._ids)
        rows, columns = np.nonzero(visible)
        pairs = pd.DataFrame({"lncrna": lncrnas[columns], "disease": self.diseases[rows]})
        pairs = pairs.dropna().drop_duplicates().assign(pmid=pd.NA).astype({"pmid": "Int64"})
        scores = pooled(method(features, pairs, list(self.diseases), None))
        return scores.reindex(index=self.diseases, columns=lncrnas).to_numpy(float)


def cross_validate(
    trial: Trial, table: PairTable, methods: Names, folds: int, atlas: str | None
) -> pd.DataFrame:
    chosen = chosen_methods(methods, [DEFAULT_METHOD])
    if (cells := len(table.lncrnas) * len(table.diseases)) > MAX_CELLS:
        raise InputError(f"The file spans {cells:,} lncRNA-disease cells, and cv takes up to {MAX_CELLS:,}.")
    if len(table.pairs) < folds or len(table.pairs) == cells:
        raise InputError(
            f"The file links {len(table.pairs):,} of {cells:,} pairs. {folds} folds need at least as many "
            "links, and a pair that is not linked."
        )
    matrix = _Matrix(table, trial.features(atlas))
    fold_of = deal(matrix.linked, folds, trial.seed)
    visible = [matrix.linked & (fold_of != fold) for fold in range(folds)]
    results = {
        name: CrossValidation(fold_of, [matrix.scores(name, method, shown) for shown in visible])
        for name, method in track(chosen.items(), "Scoring the folds", len(chosen))
    }
    results["degree"] = CrossValidation(fold_of, list(map(degree_product, visible)))

    def summary(by: str | None, rows: np.ndarray) -> pd.DataFrame:
        def measure(part: pd.DataFrame, seed: int) -> dict[str, float]:
            return results[part["method"].iloc[0]].measure(part["row"].to_numpy(), seed)

        items = pd.DataFrame({"disease": matrix.diseases[rows], "row": rows})
        found = trial.table(pd.concat(items.assign(method=name) for name in results), measure, ["method"], by)
        if by == "disease":
            found["name"] = found["disease"].map(matrix.titles)
            found["disease"] = found["disease"].mask(found["disease"].str.startswith("?"))
        return found

    every, sizes = np.arange(len(fold_of)), matrix.linked.sum(axis=1)
    notes = [
        *table.notes,
        f"{folds} folds over all {len(matrix.lncrnas):,} lncRNAs and {len(matrix.diseases):,} diseases of "
        "the file. An unmatched one is scored from the file alone. The graph's associations are not used.",
    ]
    if trial.plots:
        from lncgraph.report import evaluation_plots as plots

        curves = {name: result.curves() for name, result in results.items()}
        roc, precision = ({name: own[kind] for name, own in curves.items()} for kind in ("ROC", "precision"))
        largest = summary("disease", np.argsort(-sizes, kind="stable")[: min(30, np.count_nonzero(sizes))])
        figures = {
            "cv": plots.measures_figure(summary(None, every), "cv"),
            "cv_groups": plots.measures_figure(summary("group", every), "cv", split="group"),
            "cv_diseases": plots.diseases_figure(largest.assign(disease=largest["name"]), "cv"),
            "cv_roc": plots.curves_figure({"first fold": roc}, "cv"),
            "cv_precision": plots.curves_figure(
                {"first fold": precision}, "cv", "Recall", "Precision", diagonal=False
            ),
        }
        notes.append(plots.save_figures(trial.plots, figures))
    return with_notes(summary(trial.by, np.flatnonzero(sizes) if trial.by == "disease" else every), notes)
