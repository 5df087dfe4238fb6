"""The sections of an explanation that are about the ranks."""

import math
import re

from lncgraph.api.evidence.pair import PairEvidence
from lncgraph.api.evidence.ranks import MethodRank, Place
from lncgraph.report.findings import Finding, Section
from lncgraph.report.verdict import (
    METHOD_TITLES,
    TELLING_TISSUES,
    cautions,
    disease_cautions,
    telling_tissues,
    verdict,
)
from lncgraph.report.wording import counted, listed, ordinal, percent

_LOOKS_AT = {
    "integrated": "Papers, expression, gene structure, neighbours, miRNAs and related diseases",
    "dislncrf": "Tissue pattern, against that of the disease's coding genes",
    "dislncpri": "ceRNA partners, against those of the disease's known lncRNAs",
    "fusion": "The ranks by DislncRF and DisLncPri",
}
_LACKS = {
    "dislncrf": "the atlas did not measure it",
    "dislncpri": "it has no ceRNA partner with GO terms or in a network",
    "fusion": "neither DislncRF nor DisLncPri has data on it",
}
_PARTS = {"general": "For any disease", "specific": "For this disease beyond that"}
_LEAST_CONTRIBUTION = 0.05
_ALIKE_RANKS, _ALIKE_PLACES = 1.5, 5  # two ranks are alike within this ratio, plus this many places
_GO = {"BP": "GO biological process", "MF": "GO molecular function", "CC": "GO cellular component"}


def summary(pair: PairEvidence) -> Section:
    sentences = [verdict(pair), *disease_cautions(pair.disease), *cautions(pair)]
    if lead := next((rank for rank in pair.ranks.values() if is_scored(rank)), None):
        assert lead.place
        among = "lncRNAs" if pair.known else "new candidates"
        among_its_like = ""
        if lead.unstudied and lead.unstudied.among < lead.place.among:
            among_its_like = (
                f", and {ordinal(lead.unstudied.rank)} of the {lead.unstudied.among:,} unstudied ones"
            )
        sentences.insert(
            0,
            f"{pair.symbol} ranks {ordinal(lead.place.rank)} of {lead.place.among:,} {among} for "
            f"{pair.disease.name} by {_in_a_sentence(lead.method)}{_tie(lead.place)}{among_its_like}.",
        )
    else:
        sentences.insert(0, f"No method can score {pair.symbol} for {pair.disease.name}.")
    return Section("summary", sentences)


def ranks(pair: PairEvidence) -> Section:
    findings = []
    for method, rank in pair.ranks.items():
        title, place = METHOD_TITLES[method], rank.place
        if place is None:
            detail = "cannot rank this disease. " + " ".join(_notes(pair, rank))
            if method == "fusion" and not (pair.ranks["dislncrf"].place or pair.ranks["dislncpri"].place):
                detail = "cannot rank this disease, as neither DislncRF nor DisLncPri can"
        elif is_scored(rank):
            detail = f"{place.rank:,} of {place.among:,}{_tie(place)}"
        else:
            detail = f"no score, so last: {_LACKS.get(method, 'it has no data')}"
        number, score = (place.rank, place.score) if place else (None, math.nan)
        cells = {"Method": title, "Rank": detail, "Score": score, "Looks at": _LOOKS_AT[method]}
        findings.append(Finding(title, detail, method, number, score, cells=cells))
    circular = (
        "The pair is known and the methods learn from known pairs, so only DislncRF's rank is a prediction."
    )
    return Section("rank", [circular] * pair.known, findings)


def moved(pair: PairEvidence, top: int | None) -> Section:
    reasons = {
        "integrated": _by_evidence,
        "dislncrf": _by_tissue,
        "dislncpri": _by_context,
        "fusion": _by_method,
    }
    findings = []
    for method, rank in pair.ranks.items():
        if is_scored(rank):
            title, detail = METHOD_TITLES[method], " ".join(reasons[method](pair, top))
            findings.append(Finding(title, detail, method, cells={"Method": title, "Why": detail}))
    return Section("moved", [], findings)


def is_scored(rank: MethodRank) -> bool:
    return rank.place is not None and not math.isnan(rank.place.score)


def context_title(name: str) -> str:
    return _GO.get(name) or (name if "network" in name.lower() else f"the {name} network")


def _by_evidence(pair: PairEvidence, top: int | None) -> list[str]:
    sentences, table = [], pair.contributions
    for part, scope in _PARTS.items():
        place = pair.ranks["integrated"].parts[part]
        rows = table[(table["part"] == part) & (table["contribution"].abs() >= _LEAST_CONTRIBUTION)].iloc[
            :top
        ]
        causes = "; ".join(f"{row['evidence']} {row['contribution']:+.1f}" for row in rows.to_dict("records"))
        sentences.append(
            f"{scope}, {round(place.score, 1) + 0:+.1f}"
            + f" ({causes})" * bool(causes)
            + f", which alone would rank it {ordinal(place.rank)}{_tie(place)}."
        )
    return [
        *sentences,
        "These are log-odds: +0.7 doubles the odds of a report, and a minus means less than usual.",
    ]


def _by_tissue(pair: PairEvidence, top: int | None) -> list[str]:
    assert pair.expression
    table = telling_tissues(pair.expression.table, min(top or TELLING_TISSUES, TELLING_TISSUES))
    if not pair.expression.table["level"].any():
        return ["It is detected in no tissue, so it has the score of every silent gene."]
    high = table["own_fold"] > 1
    alike, sentences = high == (table["genes_fold"] > 1), []
    for opening, rows in ("Like the disease's genes", alike), ("Unlike the disease's genes", ~alike):
        levels = {"high": table.index[rows & high], "low": table.index[rows & ~high]}
        if found := [f"{level} in {listed(tissues)}" for level, tissues in levels.items() if len(tissues)]:
            sentences.append(f"{opening}, it is relatively {', and '.join(found)}.")
    return [
        *sentences,
        f"Its total expression is above that of {percent(pair.expression.total_percentile)} of lncRNAs.",
        *(note for note in _notes(pair, pair.ranks["dislncrf"]) if "borrows" in note),
    ]


def _by_context(pair: PairEvidence, top: int | None) -> list[str]:
    places = [
        f"{context_title(name)} ({ordinal(p.rank)} of {p.among:,})" for name, p in pair.contexts.items()
    ]
    least = f", and least in {places.pop()}" if len(places) > 1 else ""
    return [
        f"By its {counted(pair.partners, 'ceRNA partner')}, it resembles the known lncRNAs most in "
        f"{listed(places[: top and min(top, 2)])}{least}.",
        "Having partners at all puts it ahead of every lncRNA that has none.",
    ]


def _by_method(pair: PairEvidence, top: int | None) -> list[str]:
    scored = [pair.ranks[method] for method in ("dislncrf", "dislncpri") if is_scored(pair.ranks[method])]
    best, *rest = sorted(scored, key=lambda rank: rank.place.rank if rank.place else 0)
    if not rest:
        return [f"Only {METHOD_TITLES[best.method]} scores it."]
    assert best.place and rest[0].place
    if rest[0].place.rank <= _ALIKE_RANKS * best.place.rank + _ALIKE_PLACES:
        return ["DislncRF and DisLncPri rank it about alike."]
    return [f"{METHOD_TITLES[best.method]} does more for it than {METHOD_TITLES[rest[0].method]}."]


def _notes(pair: PairEvidence, rank: MethodRank) -> list[str]:
    """Return a method's notes with diseases by name, less the advice on an option that only `rank` has."""
    titles = pair.disease.view.disease_titles
    notes = (re.sub(r" Name \w+ with --seeds\.", "", note) for note in rank.notes)
    return [re.sub(r"DOID:\d+", lambda doid: titles.get(doid[0], doid[0]), note) for note in notes]


def _in_a_sentence(method: str) -> str:
    return {"integrated": "the integrated method", "fusion": "fusion"}.get(method, METHOD_TITLES[method])


def _tie(place: Place) -> str:
    return f", tied with {place.tied:,} more" if place.tied else ""
