"""The time split and cross-validation. They take `by` and `plots` as the papers' protocols do."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from lncgraph.analytics.methods import METHODS
from lncgraph.api.evaluating import Evaluating
from lncgraph.api.evaluation_inputs import Names, PathLike, chosen_methods, pair_table
from lncgraph.errors import InputError

CUTOFF = 29_300_000  # the PubMed id at about the end of 2017


class Benchmarking(Evaluating):
    def evaluate_timesplit(
        self,
        *,
        cutoff: int | None = None,
        folds: int | None = None,
        method: Names = None,
        scores: PathLike | None = None,
        columns: Mapping[str, str] | None = None,
        write_training: PathLike | None = None,
        write_diseases: PathLike | None = None,
        atlas: str | None = None,
        by: str | None = None,
        plots: PathLike | None = None,
        random_seed: int = 0,
    ) -> pd.DataFrame:
        """Learn from the papers before a PubMed id, and see where the pairs reported later rank.

        `folds` hides papers at random instead. To test another method, train it on the pairs that
        `write_training` saves, score the diseases of `write_diseases`, and pass its table of disease, lncRNA
        and score as `scores`.
        """
        from lncgraph.api.protocols.timesplit import rank_hidden_pairs, splits_of, write_split
        from lncgraph.loaders.score_tables import read_scores

        theirs, training, asked = (
            None if path is None else Path(path).expanduser()
            for path in (scores, write_training, write_diseases)
        )
        paths = [path.resolve() for path in (theirs, training, asked) if path]
        if folds is not None and (cutoff is not None or paths):
            raise InputError(
                "--folds makes several splits. --cutoff, --scores and --write-* need a single one."
            )
        if len(set(paths)) < len(paths):
            raise InputError("--scores, --write-training and --write-diseases each need a file of their own.")
        if columns and not theirs:
            raise InputError("--column applies to the file of --scores.")
        _check_folds(folds)
        methods = chosen_methods(method, list(METHODS))
        with self._trial(by, plots, random_seed) as trial:
            view, outside = trial.view, {}
            splits, note = splits_of(trial, CUTOFF if cutoff is None else cutoff, folds)
            notes = [note, *write_split(view, splits[0], training, asked)]
            if theirs:
                table, said = read_scores(theirs, view.gene_names, view.disease_names, columns)
                outside[theirs.name] = table.reindex(columns=view.lncrnas.index)
                scored = table.index.isin(splits[0].diseases).sum()
                notes += [
                    *said,
                    f"{theirs.name} scores {scored:,} test diseases. Unscored pairs tie for last.",
                ]
            return rank_hidden_pairs(trial, splits, methods, outside, atlas, notes)

    def evaluate_cv(
        self,
        file: PathLike,
        *,
        method: Names = None,
        folds: int = 5,
        columns: Mapping[str, str] | None = None,
        atlas: str | None = None,
        by: str | None = None,
        plots: PathLike | None = None,
        random_seed: int = 0,
    ) -> pd.DataFrame:
        """Hide each fold of a table's or matrix's pairs, and tell them from all of its unknown pairs."""
        from lncgraph.api.protocols.cv import cross_validate

        _check_folds(folds)
        with self._trial(by, plots, random_seed) as trial:
            return cross_validate(trial, pair_table(trial.view, file, columns), method, folds, atlas)


def _check_folds(folds: int | None) -> None:
    if folds is not None and not 2 <= folds <= 20:
        raise InputError(f"--folds is {folds}. Give 2 to 20.")
