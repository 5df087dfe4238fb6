"""The time split, or random folds of the papers, on the graph's own associations."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from lncgraph.analytics.comparison import Comparison
from lncgraph.analytics.evaluation import timesplit
from lncgraph.analytics.evaluation.timesplit import Placements, Split
from lncgraph.api.protocols.trial import Trial
from lncgraph.api.results import with_notes
from lncgraph.api.view import View
from lncgraph.errors import InputError, MissingDataError
from lncgraph.progress import track
from lncgraph.report.text_tables import write_tsv


def splits_of(trial: Trial, cutoff: int, folds: int | None) -> tuple[list[Split], str]:
    """Return the splits, and a note that describes them."""
    view = trial.view
    view.require("lncrna-diseases")
    associations = view.associations
    if folds:
        splits = timesplit.paper_splits(associations, folds, view.ontology, trial.seed)
        usable = [split for split in splits if len(split.test) and len(split.training)]
        if not usable:
            raise MissingDataError("The graph's associations come from too few papers to hide some.")
        return usable, f"{folds} folds of the papers: {sum(len(s.test) for s in usable):,} test pairs."
    split, dates = timesplit.time_split(associations, cutoff, view.ontology), associations["pmid"].dropna()
    if dates.empty:
        raise MissingDataError("No association has a PubMed id to date it by. Use --folds 5 instead.")
    if split.test.empty or split.training.empty:
        raise InputError(
            f"The cut-off {cutoff:,} leaves no pair {'to test' if split.test.empty else 'to learn from'}. "
            f"The graph's PubMed ids run from {dates.min():,} to {dates.max():,}, with the median "
            f"{int(dates.median()):,}. Choose one with --cutoff, or use --folds 5."
        )
    known = len(split.training.drop_duplicates(["lncrna", "disease"]))
    return [split], (
        f"PubMed ids below {cutoff:,} give {known:,} known pairs, and later ones {len(split.test):,} "
        f"test pairs in {len(split.diseases):,} diseases."
    )


def write_split(view: View, split: Split, training: Path | None, diseases: Path | None) -> list[str]:
    """Write what another method may learn from, and the diseases that it must score."""
    pairs = split.training[["disease", "lncrna", "pmid"]].assign(
        disease_name=split.training["disease"].map(view.disease_titles),
        symbol=split.training["lncrna"].map(view.lncrnas["symbol"]),
    )
    asked = view.disease_titles[split.diseases].rename_axis("disease").reset_index()
    notes = []
    for path, table in ((training, pairs), (diseases, asked)):
        if path:
            try:
                with path.open("w", encoding="utf-8", newline="") as stream:
                    write_tsv(table, stream)
            except OSError as error:
                raise InputError(f"{path} cannot be written: {error.strerror}.") from None
            notes.append(f"Wrote {len(table):,} rows to {path}.")
    return notes


def rank_hidden_pairs(
    trial: Trial,
    splits: list[Split],
    methods: Mapping[str, Comparison],
    outside: Mapping[str, pd.DataFrame],
    atlas: str | None,
    notes: list[str],
) -> pd.DataFrame:
    """`outside` holds other people's scores for the one split, by the name of their row."""
    view, features = trial.view, trial.features(atlas)
    placements = {name: [timesplit.place(splits[0], own, view.ontology)] for name, own in outside.items()}
    for name, method in track(methods.items(), "Ranking the hidden pairs", len(methods)):
        placements[name] = [
            timesplit.place(
                split, method(features, split.training, split.diseases, None).values, view.ontology
            )
            for split in splits
        ]

    def summary(by: str | None) -> pd.DataFrame:
        return timesplit.summarise(placements, by, view.ontology, view.disease_titles, trial.seed)

    table = summary(trial.by)
    if trial.plots:
        from lncgraph.report import evaluation_plots as plots

        overall, groups, diseases = (
            table if by == trial.by else summary(by) for by in (None, "group", "disease")
        )
        curves = {
            "All lncRNAs": _recall(placements, ""),
            "Unstudied lncRNAs": _recall(placements, "unstudied_"),
        }
        figures = {
            "timesplit": plots.measures_figure(overall, "timesplit"),
            "timesplit_groups": plots.measures_figure(groups, "timesplit", split="group"),
            "timesplit_diseases": plots.diseases_figure(diseases, "timesplit"),
            "timesplit_recall": plots.curves_figure(
                curves, "timesplit", "Length of the list", "Share of test pairs", diagonal=False, log_x=True
            ),
        }
        notes = [*notes, plots.save_figures(trial.plots, figures)]
    return with_notes(table, notes)


def _recall(placements: Mapping[str, list[Placements]], prefix: str) -> dict[str, tuple]:
    pooled = {name: pd.concat(each.pairs for each in splits) for name, splits in placements.items()}
    return {
        name: timesplit.recall_curve(pairs[f"{prefix}rank"], pairs[f"{prefix}candidates"].max())
        for name, pairs in pooled.items()
    }
