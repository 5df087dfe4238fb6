"""The lncRNAs to study for a disease."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from lncgraph.analytics.methods import METHODS, method_name
from lncgraph.analytics.scores import Scores, shared_ranks
from lncgraph.api.results import first_rows, with_notes
from lncgraph.api.runs import FOREST_DEFAULTS, Settings, find_atlas, forest_settings, last_settings
from lncgraph.api.scored import compute_scores, scores_for
from lncgraph.api.scoring import cannot_score
from lncgraph.api.session import Session
from lncgraph.api.view import View
from lncgraph.errors import InputError
from lncgraph.report.page import page_path, write_page
from lncgraph.report.wording import listed as listed_in_words

DEFAULT_TOP = 20


class Ranking(Session):
    def rank(
        self,
        disease: str,
        *,
        method: str | None = None,
        top: int | None = None,
        include_known: bool = False,
        unstudied: bool = False,
        specific: bool = False,
        seeds: str | Sequence[str] | None = None,
        candidates: str | Path | pd.DataFrame | Sequence[str] | None = None,
        columns: Mapping[str, str] | None = None,
        max_padj: float | None = None,
        min_logfc: float | None = None,
        atlas: str | None = None,
        tune: bool | None = None,
        random_seed: int | None = None,
        html: str | Path | None = None,
    ) -> pd.DataFrame:
        """Rank lncRNAs for a disease, given by DOID, name or synonym.

        `top` is 20, or all of the `candidates`; 0 gives all. `unstudied` keeps the lncRNAs that are known
        for no disease. `specific` orders by the part of the integrated score that is particular to the
        disease. `seeds` replace the known lncRNAs as what candidates are compared with.
        `candidates` is a file, table or list to rank instead of the genome, filtered first by `max_padj`
        and `min_logfc`; `attrs["skipped"]` lists its rows that gave no candidate, and why.
        `atlas`, `tune` and `random_seed` default to those of the stored ranking.
        `seeds`, `atlas` and `tune` belong to the papers' methods, so with no `method` they choose fusion.
        `html` also writes the ranking and its evidence as a self-contained page.
        """
        page = None if html is None else page_path(html)
        method = _chosen_method(method, specific, seeds is not None, atlas is not None or bool(tune))
        if candidates is None and (columns or max_padj is not None or min_logfc is not None):
            raise InputError(
                "--max-padj, --min-logfc and --column apply to a table. Name it with --candidates."
            )
        with self.reading() as view:
            doid = view.disease_names.find(disease)
            earlier = last_settings(view.state, method, doid)
            settings = forest_settings(view.state, earlier, atlas=atlas, tune=tune, random_seed=random_seed)
            seed_ids = None if seeds is None else _seed_ids(view, seeds)
            table = view.lncrnas.reset_index()
            table["known"] = table["id"].isin(view.known.get(doid, ()))
            eligible = (table["known_diseases"] == 0).to_numpy() | (not unstudied)
            shown = eligible & (
                include_known | ~(table["known"] | table["id"].isin(seed_ids or ())).to_numpy()
            )
            listed = None
            if candidates is not None:
                from lncgraph.loaders.lab.candidates import read_candidates

                source = Path(candidates).expanduser() if isinstance(candidates, str) else candidates
                listed = read_candidates(
                    source,
                    view.gene_names,
                    columns=dict(columns or {}),
                    max_padj=max_padj,
                    min_logfc=min_logfc,
                )

            if seed_ids is None:
                scores = scores_for(view, method, settings, [doid])
            else:
                scores = compute_scores(view, method, settings, [doid], seeds=seed_ids)
            if scores.values.empty:
                raise cannot_score(view, doid, scores.notes[doid])
            if listed is not None:
                table["genome_rank"] = shared_ranks(_order(scores, specific), eligible)
                shown = eligible & table["id"].isin(listed.table.index).to_numpy()
                if METHODS[method].relative and shown.any():
                    among = view.lncrnas.index[shown]
                    scores = compute_scores(view, method, settings, [doid], seeds=seed_ids, candidates=among)
            ranking = _ranked(table, scores, shown, specific)
            notes = [_heading(view, doid, method, settings, len(ranking)), *_named(view, scores.notes[doid])]
            notes += _reading_notes(ranking, left_out=int((table["known"] & eligible & ~shown).sum()))
            if scores.parts:
                notes += _on_the_parts(ranking, specific, unstudied)
            title, coding = view.disease_titles[doid], table.loc[table["listed_as_coding"], "id"]
        if listed is not None:
            ranking = _with_user_columns(ranking, listed.table)
            notes = [*listed.notes, *(note for note in notes if "--include-known" not in note)]
        ranking = first_rows(ranking, top if top is not None else DEFAULT_TOP if listed is None else 0)
        if doubtful := ranking.loc[ranking["id"].isin(coding), "symbol"].tolist():
            notes.append(
                "The annotation calls these lncRNAs, but the gene name list calls them protein-coding: "
                f"{listed_in_words(doubtful, 10)}."
            )
        if listed is not None:
            ranking.attrs["skipped"] = listed.skipped.to_dict("records")
        ranking.attrs.update(disease=doid, disease_name=title, method=method, settings=dict(settings))
        ranking = with_notes(ranking, notes)
        if page:
            from lncgraph.report.ranking_page import ranking_page

            options = {
                "Known lncRNAs included": include_known or listed is not None,
                "Only unstudied": unstudied,
                "Ordered by the specific part": specific or None,
                "Largest adjusted p": max_padj,
                "Least |log fold change|": min_logfc,
            }
            with self.reading() as view:
                write_page(page, ranking_page(view, ranking, options, seed_ids, candidates))
            with_notes(ranking, [f"Wrote {page}."])
        return ranking


def _chosen_method(given: str | None, specific: bool, seeds: bool, forest_options: bool) -> str:
    method = method_name("fusion" if given is None and (seeds or forest_options) else given)
    if specific and method != "integrated":
        raise InputError(
            "--specific needs the integrated method, which takes no --seeds, --atlas or --tune: "
            f"a {method} score has no specific part."
        )
    if seeds and not METHODS[method].relative:
        raise InputError(f"{method} takes no seeds. Use --method dislncpri or --method fusion.")
    if forest_options and not METHODS[method].forests:
        raise InputError(f"{method} has no forests for --atlas or --tune. Use --method dislncrf or fusion.")
    return method


def _seed_ids(view: View, seeds: str | Sequence[str]) -> list[str]:
    names = [name.strip() for name in (re.split("[,;]", seeds) if isinstance(seeds, str) else seeds)]
    if not any(names):
        raise InputError("--seeds names no lncRNA. Give symbols or ids, as in --seeds H19,HOTAIR.")
    return sorted({view.gene_names.find(name, "lncrna") for name in names if name})


def _order(scores: Scores, specific: bool) -> np.ndarray:
    return (scores.parts["specific"] if specific else scores.values).to_numpy()[0]


def _ranked(lncrnas: pd.DataFrame, scores: Scores, shown: np.ndarray, specific: bool) -> pd.DataFrame:
    values, ranks = scores.values.to_numpy()[0], shared_ranks(_order(scores, specific), shown)
    parts = {name: part.to_numpy()[0] for name, part in scores.parts.items()}
    table = lncrnas.assign(rank=ranks, score=values, **parts)[shown]
    places = [name for name in ("rank", "genome_rank") if name in table]
    columns = [*places, "id", "symbol", "score", *parts, "known", "known_diseases", "evidence"]
    return table.sort_values("rank", kind="stable")[columns]


def _with_user_columns(ranking: pd.DataFrame, listed: pd.DataFrame) -> pd.DataFrame:
    """Append the user's columns. One that has the name of ours is renamed, unless it says the same."""
    theirs = listed.loc[ranking["id"]].set_axis(ranking.index)
    columns = dict(ranking.items())
    for name, column in theirs.items():
        if name not in columns or not column.equals(columns[name]):
            while name in columns:
                name = f"{name}_input"
            columns[name] = column
    return pd.DataFrame(columns)


def _named(view: View, notes: list[str]) -> list[str]:
    """Put an ancestor's name before its id. The methods know only ids."""
    titles = view.disease_titles
    return [re.sub(r"(?<=ancestor )DOID:\d+", lambda id: f"{titles[id[0]]}, {id[0]}", note) for note in notes]


def _heading(view: View, disease: str, method: str, settings: Settings, ranked: int) -> str:
    heading = f"{view.disease_titles[disease]} ({disease}): {ranked:,} lncRNAs ranked by {method}"
    if not (METHODS[method].forests and view.state.atlases):
        return f"{heading}."
    heading += f", on the atlas {find_atlas(view.state, settings['atlas']).name}"
    heading += ", tuned" if settings["tune"] else ""
    seed = settings["random_seed"]
    return heading + ("." if seed == FOREST_DEFAULTS["random_seed"] else f", random seed {seed}.")


def _reading_notes(ranking: pd.DataFrame, left_out: int) -> list[str]:
    notes = []
    if left_out:
        notes.append(f"Known for this disease and left out: {left_out:,}. --include-known shows them.")
    if unscored := int(ranking["score"].isna().sum()):
        notes.append(f"Without data for this method, so unscored and last: {unscored:,}.")
    return notes


def _on_the_parts(ranking: pd.DataFrame, specific: bool, unstudied: bool) -> list[str]:
    if specific:
        return ["Ordered by the specific part alone, which is weak evidence: check a candidate with explain."]
    notes = [
        "score = general + specific, in log-odds against the average unstudied lncRNA. It is no probability."
    ]
    first = ranking["known_diseases"].iloc[:DEFAULT_TOP]
    if not unstudied and (studied := int((first > 0).sum())):
        notes.append(
            f"{studied} of the first {len(first)} are already studied, and rank high for most diseases. "
            "--unstudied is where discoveries are; --specific orders by what is particular to this disease."
        )
    return notes
