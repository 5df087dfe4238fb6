"""Tidying what curators type about a paper: its PubMed ids, assays and direction of change."""

import re
from collections.abc import Callable

import pandas as pd

from lncgraph.loaders.names.lookup import is_blank, plain

# Not the digits within a DOI, a PMC id or a decimal.
_PUBMED_ID = re.compile(r"(?<![\w.-])(?:PMID)?([1-9]\d{0,8})(?:\.0+)?(?![\w-]|\.\w)", re.IGNORECASE)
_DOI = re.compile(r"10\.\d{4,}/[^\s,;|]+")
_ASSAY_SEPARATOR = re.compile(r"//|[,;|]|\band\b|\betc\b\.?", re.IGNORECASE)
_ASSAYS = {
    "qPCR": r"(q-?|quantitative |real[- ]?time )+(rt)?[- ]*q?pcr|rt[- ]*qpcr",
    "RT-PCR": r"rt[- ]*pcr",
    "PCR": r"pcr",
    "Western blot": r"wes?tern[- ]?blot(s|ting)?|wb",
    "Northern blot": r"northern[- ]?blot(s|ting)?",
    "RNA-seq": r"rna[- ]?seq(uencing)?",
    "microarray": r"(micro-?)?arrays?",
    "luciferase reporter": r"(dual[- ])?luciferase( reporter| report)?( gene)?",
    "knockdown": r"(in vitro )?knock-?down",
    "RNA pull-down": r"(rna )?pull[- ]?down",
    "RIP": r"rip|rna immunoprecipitation",
    "IHC": r"ihc|immunohistochemistry",
    "ISH": r"ish|in situ hybridi[sz]ation",
    "RNAi": r"rnai|rna interference",
    "ChIP": r"chip",
    "FISH": r"fish",
    "MTT": r"mtt",
    "CCK-8": r"cck-?8",
}
_ASSAY_PATTERNS = {
    name: re.compile(rf"(?:{pattern})( assays?| analysis)?") for name, pattern in _ASSAYS.items()
}
_DIRECTIONS = {
    "up": re.compile(r"\bup\b|\bupregulat|\bover-?express|\bhigh(ly|er)?[- ]express|\bincreased?\b"),
    "down": re.compile(r"\bdown\b|\bdownregulat|\bunder-?express|\blow(ly|er)?[- ]express|\bdecreased?\b"),
    "changed": re.compile(r"differential|dysregulat|deregulat|aberrant"),
}


def each_in_cells(cells: pd.Series, split: Callable[[str], list]) -> pd.Series:
    """Return the values that `split` finds in the cells, under their rows' labels."""
    cells = cells.dropna()
    codes, distinct = pd.factorize(cells)
    found = pd.Series([split(cell) for cell in distinct.tolist()], dtype=object)
    return found.take(codes).set_axis(cells.index).explode().dropna()


def pubmed_ids(cell: str) -> list[int]:
    return [int(number) for number in _PUBMED_ID.findall(_DOI.sub(" ", plain(cell)))]


def assays(cell: str) -> list[str]:
    """Return the assays in a cell: the common ones under one name each, the rest in lower case."""
    parts = (part.strip(" .").lower() for part in _ASSAY_SEPARATOR.split(plain(cell)))
    return [
        next((name for name, pattern in _ASSAY_PATTERNS.items() if pattern.fullmatch(part)), part)
        for part in parts
        if not is_blank(part) and part not in ("other", "others")
    ]


def direction(cell: str) -> list[str]:
    """Return up, down, or changed where the cell does not say which way."""
    found = [name for name, pattern in _DIRECTIONS.items() if pattern.search(plain(cell).lower())]
    return [name for name in found if name != "changed"] or found
