"""The short answer: what, if anything, ties a lncRNA to this disease in particular."""

import pandas as pd

from lncgraph.api.evidence.literature import Relation
from lncgraph.api.evidence.neighbours import Neighbour
from lncgraph.api.evidence.pair import DiseaseEvidence, PairEvidence
from lncgraph.report.wording import counted, listed

WELL_STUDIED = 3  # diseases
CHANCE = 0.05  # evidence ties a lncRNA to a disease when it is no more likely than this by chance
TELLING_TISSUES = 5

METHOD_TITLES = {
    "integrated": "Integrated",
    "dislncrf": "DislncRF",
    "dislncpri": "DisLncPri",
    "fusion": "Fusion",
}


def verdict(pair: PairEvidence) -> str:
    if pair.known:
        return _already_reported(pair)
    found, studied = ties(pair), pair.known_diseases >= WELL_STUDIED
    others = f"it is reported for {counted(pair.known_diseases, 'other disease')}"
    if found:
        sentence = f"Not established for this disease. What ties it here: {'; '.join(found)}."
        return sentence + (f" It is also well studied: {others}." * studied)
    nothing = "no link to this disease in particular stands out"
    if studied and (related := _related(pair)):
        return (
            f"The evidence is only that {pair.symbol} is well studied: {others}. They include "
            f"{listed(related, 2)}, but no more related diseases than is usual among so many."
        )
    if studied:
        return f"The evidence is only that {pair.symbol} is well studied: {others}, and {nothing}."
    if pair.known_diseases:
        return f"The evidence is only general: {others}, and {nothing}."
    if pair.expression is None and not pair.paths.mirnas:
        return "Only its annotation is known: it has no expression data, no miRNA sites and no known disease."
    return f"Not known for any disease, and {nothing}."


def _already_reported(pair: PairEvidence) -> str:
    reports = [report for report in pair.reports if report.relation <= Relation.SUBTYPE and not report.screen]
    if reports[0].relation is Relation.SAME:
        where = "this disease" + f" and {counted(len(reports) - 1, 'subtype')}" * (len(reports) > 1)
    else:
        where = listed((report.name for report in reports), 2)
    papers = len({pmid for report in reports for pmid in set(report.pmids) - report.screen_pmids})
    return f"Already reported for {where}" + (f", in {counted(papers, 'paper')}." if papers else ".")


def _related(pair: PairEvidence) -> list[str]:
    return [r.name for r in pair.reports if r.relation is Relation.RELATED and not r.screen]


def ties(pair: PairEvidence) -> list[str]:
    """Return the evidence that is particular to the disease, and more than being a hub would bring."""
    found = []
    if any(report.relation <= Relation.SUBTYPE for report in pair.reports):
        found.append("a large screen lists it")
    if (related := _related(pair)) and (pair.known_diseases < WELL_STUDIED or pair.related_chance <= CHANCE):
        kind = "a related disease" if len(related) == 1 else "related diseases"
        found.append(f"it is reported for {kind} ({listed(related, 2)})")
    if near := next((gene for gene in pair.neighbours if gene.disease and gene.chance <= CHANCE), None):
        lies = f"lies {distance(near)} from" if near.distance else "overlaps"
        found.append(f"it {lies} the disease gene {near.symbol}")
    if pair.paths.percentile >= 1 - CHANCE and pair.paths.genes > 1:
        genes = listed(path.symbol for path in pair.paths.best[:2])
        found.append(f"its miRNAs favour the disease's genes, such as {genes}")
    if pair.expression:
        organs, table = organ_tissues(pair.expression.table), telling_tissues(pair.expression.table)
        if enriched := organs.index[organs["enriched"]].tolist():
            found.append(f"it is enriched in the affected organ ({listed(enriched, 2)})")
        elif enriched := table.index[table["enriched"] & (table["genes_fold"] > 1)].tolist():
            found.append(f"it is enriched in {listed(enriched, 2)}, where the disease's genes are expressed")
    return found


def cautions(pair: PairEvidence) -> list[str]:
    """Return what could mislead someone who takes the lncRNA to the bench."""
    proteins = listed(pair.locus["uniprot"].split(), 2)
    coding = f"UniProt lists a protein for it ({proteins}), so an effect may be the protein's, not the RNA's."
    return [coding] * bool(proteins) + _overlap_cautions(pair)


def disease_cautions(disease: DiseaseEvidence) -> list[str]:
    if disease.known or len(disease.genes):
        return []
    return [
        f"The graph has no known lncRNA and no confident gene for {disease.name}, so a rank rests on broader "
        "diseases and on what holds for any disease."
    ]


def _overlap_cautions(pair: PairEvidence) -> list[str]:
    overlapped = [gene for gene in pair.neighbours if gene.distance == 0]
    if sense := [gene.symbol for gene in overlapped if gene.same_strand is not False]:
        strand = " on the same strand" * all(gene.same_strand is not None for gene in overlapped)
        return [
            f"It overlaps {listed(sense, 3)}{strand}, so its expression and miRNA sites may be that coding "
            "gene's, and probes or a knockdown may hit both."
        ]
    if overlapped:
        return [
            f"It overlaps {listed((gene.symbol for gene in overlapped), 3)} on the opposite strand, so "
            "unstranded RNA-seq may mix them up, and editing the locus would hit both."
        ]
    return []


def telling_tissues(table: pd.DataFrame, most: int | None = TELLING_TISSUES) -> pd.DataFrame:
    """Return the rows of the tissues that matter most to the disease."""
    return table[table["importance"].notna()].iloc[:most]


def organ_tissues(table: pd.DataFrame) -> pd.DataFrame:
    """Return the rows of the tissues that the disease's name points to, the lncRNA's highest first."""
    return table[table["organ"]].sort_values("level", ascending=False, kind="stable")


def distance(gene: Neighbour) -> str:
    return f"{gene.distance:,} bp" if gene.distance < 1000 else f"{gene.distance / 1000:,.0f} kb"
