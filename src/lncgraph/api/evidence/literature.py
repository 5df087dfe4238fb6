"""What has been published on a lncRNA, and how near each report is to a disease."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from math import comb
from typing import Any

from lncgraph.analytics.hierarchy import Hierarchy
from lncgraph.api.evidence.indexes import branch_sizes
from lncgraph.api.view import View
from lncgraph.cypher import query

# Two diseases are related within a branch that holds at most this share of all diseases, or this number.
NARROW_SHARE, NARROW_COUNT = 0.05, 10


class Relation(IntEnum):
    SAME = 0
    SUBTYPE = 1
    RELATED = 2  # in the same narrow branch, above the disease or beside it
    BROADER = 3  # an ancestor as wide as "cancer"
    OTHER = 4


@dataclass(frozen=True)
class Report:
    """Everything that the sources say of one lncRNA in one disease."""

    disease: str
    name: str
    relation: Relation
    branch: str  # for a related disease, the name of the narrowest one that covers both
    pmids: list[int]  # newest first, screens last
    screen_pmids: set[int]
    screen: bool  # only screens report it, which does not make it known
    assays: list[str]
    directions: list[str]
    sources: list[str]


def reports(view: View, lncrnas: Sequence[str], disease: str) -> dict[str, list[Report]]:
    """Return each lncRNA's reports, the nearest to the disease first, and screens last."""
    rows = defaultdict(list)
    for row in view.database.read(query("explain/reports"), lncrnas=list(lncrnas)):
        rows[row["lncrna"], row["disease"]].append(row.data())
    sizes, ontology, titles = branch_sizes(view), view.ontology, view.disease_titles
    narrow, found = _narrow_branches(view, sizes, disease), []
    for (lncrna, other), by_source in rows.items():
        relation, branch = _relation(ontology, narrow, disease, other)
        report = _merged(by_source, relation, titles[branch] if branch else "")
        nearness = (relation is Relation.OTHER, report.screen, relation, sizes.get(branch, 0))
        found.append(((*nearness, -len(report.pmids), other), lncrna, report))
    by_lncrna: dict[str, list[Report]] = {lncrna: [] for lncrna in lncrnas}
    for _, lncrna, report in sorted(found, key=lambda entry: entry[0]):
        by_lncrna[lncrna].append(report)
    return by_lncrna


def related_chance(view: View, own: list[Report], disease: str) -> float:
    """Return the chance that as many of a lncRNA's diseases are as near to this one, if drawn like anyone's.

    It is the least binomial tail over the narrow branches that hold the disease.
    """
    known = [report.disease for report in own if not report.screen]
    everyones = view.associations.drop_duplicates(["lncrna", "disease"])["disease"].value_counts().to_dict()
    chances, ontology = [1.0], view.ontology
    for branch in _narrow_branches(view, branch_sizes(view), disease):
        inside = {other for other in everyones if branch in ontology.ancestors(other)}
        share = sum(everyones[other] for other in inside) / max(sum(everyones.values()), 1)
        n, hits = len(known), len(inside.intersection(known))
        chances.append(1 - sum(comb(n, k) * share**k * (1 - share) ** (n - k) for k in range(hits)))
    return min(chances)


def _narrow_branches(view: View, sizes: dict[str, int], disease: str) -> list[str]:
    """Return the disease's narrow ancestors, narrowest first. A root is none."""
    widest = max(NARROW_SHARE * len(view.disease_titles), NARROW_COUNT)
    above = [term for term in view.ontology.ancestors(disease) if term != disease]
    return sorted(
        (t for t in above if t in view.ontology.parents and sizes[t] <= widest), key=sizes.__getitem__
    )


def _relation(ontology: Hierarchy, narrow: list[str], disease: str, other: str) -> tuple[Relation, str]:
    ours, theirs = ontology.ancestors(disease), ontology.ancestors(other)
    if disease in theirs:
        return Relation.SAME if other == disease else Relation.SUBTYPE, ""
    if branch := next((term for term in narrow if term in theirs), None):
        return Relation.RELATED, branch
    return Relation.BROADER if other in ours else Relation.OTHER, ""


def _merged(by_source: list[dict[str, Any]], relation: Relation, branch: str) -> Report:
    def union(name: str) -> list[Any]:
        return list(dict.fromkeys(value for row in by_source for value in row[name]))

    screens = set(union("screen_pmids"))
    return Report(
        by_source[0]["disease"],
        by_source[0]["name"] or by_source[0]["disease"],
        relation,
        branch,
        sorted(union("pmids"), key=lambda pmid: (pmid in screens, -pmid)),
        screens,
        all(row["screen"] for row in by_source),
        union("assays"),
        sorted(union("directions"), reverse=True),
        [row["source"] for row in by_source],
    )
