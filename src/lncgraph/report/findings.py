"""The shape of an explanation: sections of findings, which become a table, a text or a page."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

TITLES = {
    "summary": "Summary",
    "rank": "Rank by each method",
    "moved": "What moved the rank",
    "literature": "Already published",
    "path": "Paths through miRNAs to disease genes",
    "similar": "Most similar known lncRNAs",
    "nearby": "Coding genes at the locus",
    "tissue": "Expression",
}


@dataclass(frozen=True)
class Finding:
    name: str
    detail: str
    id: str | None = None
    rank: int | None = None
    value: float | None = None
    pmids: list[int] = field(default_factory=list)
    cells: dict[str, Any] = field(default_factory=dict)  # its row on the page, by heading


@dataclass(frozen=True)
class Section:
    key: str
    sentences: list[str]
    findings: list[Finding] = field(default_factory=list)
    closing: list[str] = field(default_factory=list)  # sentences that follow the findings

    @property
    def title(self) -> str:
        return TITLES[self.key]


def findings_table(sections: Iterable[Section]) -> pd.DataFrame:
    """Return one row a finding. A section's own sentences are rows with no name."""
    rows: list[tuple[Any, ...]] = []
    for section in sections:
        rows += [(section.key, None, None, None, None, sentence, []) for sentence in section.sentences]
        rows += [(section.key, f.id, f.name, f.rank, f.value, f.detail, f.pmids) for f in section.findings]
        rows += [(section.key, None, None, None, None, sentence, []) for sentence in section.closing]
    table = pd.DataFrame(rows, columns=["section", "id", "name", "rank", "value", "detail", "pmids"])
    return table.astype({"id": "str", "name": "str", "rank": "Int64", "value": float})
