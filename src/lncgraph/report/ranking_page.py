"""The page of a ranking."""

import re
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
from markupsafe import Markup

from lncgraph.api.evidence.indexes import atlas_parts
from lncgraph.api.evidence.literature import Relation, reports
from lncgraph.api.evidence.neighbours import overlapped_genes
from lncgraph.api.evidence.pair import DiseaseEvidence, PairEvidence
from lncgraph.api.view import View
from lncgraph.loaders.headers import key
from lncgraph.loaders.lab.candidates import STATISTICS
from lncgraph.report.evidence_plots import draw_heat_map
from lncgraph.report.figures import inline_svg
from lncgraph.report.html_tables import HtmlTable, html_table
from lncgraph.report.links import link
from lncgraph.report.network_plot import draw_network, evidence_chains
from lncgraph.report.page import render
from lncgraph.report.ranking_methods import ranking_methods
from lncgraph.report.verdict import cautions, disease_cautions, verdict
from lncgraph.report.wording import counted, listed

_IN_BRIEF, _IN_NETWORK, _IN_HEAT_MAP = 10, 8, 25
_COLUMNS = {  # heading and hint
    "rank": ("Rank", "Ties share a rank"),
    "genome_rank": ("Genome rank", "Among all lncRNAs, known ones too, not only those listed"),
    "symbol": ("lncRNA", ""),
    "id": ("Ensembl", ""),
    "score": ("Score", "Higher is better; empty without data"),
    "general": ("General", "The part of the score that holds for any disease"),
    "specific": ("Specific", "The part of the score that is particular to this disease"),
    "known": ("Known", "Already reported for this disease or a subtype"),
    "known_diseases": ("Known diseases", "How many diseases it is reported for"),
}
_DATA = ("expression", "miRNAs", "ceRNA")
# Of a user's columns, a page shows only these: any other could hold one patient's values or name.
_SHAREABLE = re.compile(
    "|".join([*(headers for _, headers in STATISTICS.values()), "hazardratio|cilow|cihigh|logrankp"])
)


def ranking_page(
    view: View, ranking: pd.DataFrame, options: Mapping[str, Any], seeds: list[str] | None, candidates: object
) -> str:
    """`ranking` is what `rank` returns, and `options` its other arguments, under the names to show."""
    about = ranking.attrs
    disease = DiseaseEvidence(view, about["disease"], **about["settings"])
    scored = ranking[ranking["score"].notna()]
    pairs = [PairEvidence(disease, lncrna, 2) for lncrna in scored["id"][:_IN_BRIEF]]
    chains = [c for pair in pairs[:_IN_NETWORK] for c in evidence_chains(pair, genes=2, mirnas=1, others=1)]
    notes, settings = about["notes"], {"Method": about["method"], **options}
    if seeds:
        settings["Seeds"] = ", ".join(view.lncrnas["symbol"][seeds])
    if isinstance(candidates, Path | str):
        path = Path(candidates).expanduser()
        notes, settings["Candidates"] = [note.replace(str(path), path.name) for note in notes], path.name
    private = [name for name in _users_columns(ranking) if not _SHAREABLE.fullmatch(key(str(name)))]
    if private:
        left_out = counted(len(private), "other column")
        notes = [
            *notes,
            f"Of the candidate table, this page shows only effect sizes and p-values. Left out: {left_out}.",
        ]
    return render(
        "rank.html",
        title=f"lncRNAs to study in {disease.name}",
        disease=disease.id,
        disease_address=link(disease.id),
        remarks=notes,
        table=_table(disease, ranking.drop(columns=private)),
        cautions=disease_cautions(disease),
        briefs=[
            (rank, pair.symbol, verdict(pair), cautions(pair))
            for rank, pair in zip(scored["rank"], pairs, strict=False)
        ],
        network=inline_svg(partial(draw_network, chains), "The evidence network") if chains else None,
        heat_map=_heat_map(disease, scored[:_IN_HEAT_MAP]),
        atlas=disease.tissues and disease.tissues.atlas.name,
        has_forests=disease.tissues is not None and disease.tissues.table["importance"].notna().any(),
        methods=ranking_methods(view.state, [about["method"]], about["settings"], settings),
    )


def _users_columns(ranking: pd.DataFrame) -> list[str]:
    return list(ranking.columns[list(ranking.columns).index("evidence") + 1 :])


def _table(disease: DiseaseEvidence, ranking: pd.DataFrame) -> HtmlTable:
    """Return the ranking's columns, then the user's, then what the graph adds."""
    theirs = _users_columns(ranking)
    ours = ranking.columns.drop(theirs)
    order = [name for name in _COLUMNS if name in ours and (name != "known" or ranking["known"].any())]
    table = ranking[order + theirs].copy()
    ids = ranking["id"].tolist()

    studied = ranking.loc[ranking["known_diseases"] > 0, "id"]
    nearest = {
        lncrna: report
        for lncrna, found in reports(disease.view, studied.tolist(), disease.id).items()
        if (report := next((r for r in found if r.relation <= Relation.RELATED and not r.screen), None))
    }
    overlapped = overlapped_genes(disease.view, pd.Index(ids, dtype="str"))
    added: dict[str, tuple[str, list[Any]]] = {
        "No data on": (
            "The kinds of data that it lacks",
            [", ".join(kind for kind in _DATA if kind not in has) for has in ranking["evidence"]],
        ),
        "Overlaps": ("Protein-coding genes at its locus", [listed(overlapped.get(i, ()), 2) for i in ids]),
        "Nearest report": (
            "This disease, a subtype or a related one that it is reported for",
            [nearest[i].name if i in nearest else "" for i in ids],
        ),
        "PubMed": ("The newest papers", [nearest[i].pmids[:2] if i in nearest else [] for i in ids]),
    }
    columns = {name: _COLUMNS[name] for name in order}
    for heading, (hint, cells) in added.items():
        if any(cells):
            name = f"\0{heading}"  # no column of the user's has this name
            table[name], columns[name] = pd.Series(cells, table.index, object), (heading, hint)
    return html_table(
        table,
        {name: heading for name, (heading, _) in columns.items()},
        hints={name: hint for name, (_, hint) in columns.items()},
        links=("id", "\0PubMed"),
    )


def _heat_map(disease: DiseaseEvidence, best: pd.DataFrame) -> Markup | None:
    if disease.tissues is None:
        return None
    levels = atlas_parts(disease.view, disease.tissues.atlas).levels
    measured = best[best["id"].isin(levels.index)]
    if measured.empty:
        return None
    levels = levels.loc[measured["id"]].set_axis(measured["symbol"])
    return inline_svg(partial(draw_heat_map, levels, disease.tissues.table), "Expression by tissue")
