"""An explanation's sections, in the order that a reader wants them."""

from lncgraph.api.evidence.pair import PairEvidence
from lncgraph.report import graph_findings, rank_findings
from lncgraph.report.findings import Section


def explanation_sections(pair: PairEvidence, top: int | None) -> list[Section]:
    """`top` limits the findings of a section."""
    sections = [
        rank_findings.summary(pair),
        rank_findings.ranks(pair),
        rank_findings.moved(pair, top),
        graph_findings.literature(pair, top),
        graph_findings.paths(pair, top),
        graph_findings.similar(pair, top),
        graph_findings.nearby(pair, top),
        graph_findings.tissues(pair, top),
    ]
    return [section for section in sections if section.sentences or section.findings]
