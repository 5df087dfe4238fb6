"""Read known disease-tissue links, and match their tissue names to an atlas's."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from lncgraph.errors import InputError
from lncgraph.loaders.headers import first_named, is_number
from lncgraph.loaders.names.diseases import DiseaseNames
from lncgraph.loaders.pair_tables import DISEASE_COLUMNS, find_column, given_columns, ids_of, unmatched_note
from lncgraph.loaders.tables import numbers, read_table

_TISSUE_COLUMNS = ("tissue", "tissuename", "tissues", "anatomy", "anatomyname", "organ")
_SCORE_COLUMNS = ("score", "confidence", "confidencescore", "zscore", "weight", "label")
_FILLERS = frozenset({"body", "gland", "minor", "of", "organ", "the", "tissue", "urinary", "whole"})
# Anatomy ontologies' wording, and the atlases' word for it.
_WORDINGS = {
    "cardiac atrium": "atrial appendage",
    "cardiac ventricle": "left ventricle",
    "cerebral cortex": "brain cortex",
    "female gonad": "ovary",
    "mammary": "breast",
    "oesophagus": "esophagus",
    "oviduct": "fallopian tube",
    "saliva secreting": "salivary",
    "urinarybladder": "bladder",
    "uterine cervix": "cervix",
}
# What else an atlas's tissue answers to, where its name leaves the organ out.
_ORGANS = {
    "cortex": ("brain", "brain cortex"),
    "frontalcortex": ("brain", "brain cortex"),
    "prefrontalcortex": ("brain", "brain cortex"),
    "temporallobe": ("brain", "brain cortex"),
    "braincortex": ("brain",),
    "cerebellum": ("brain",),
    "hippocampus": ("brain",),
    "duodenum": ("small intestine",),
    "heartmuscle": ("heart",),
    "leukocyte": ("blood",),
    "skeletalmuscle": ("muscle",),
}


@dataclass(frozen=True)
class TissueLinks:
    links: pd.DataFrame  # `disease` (an id), `tissue` (as written) and `score`
    scored: bool  # else a link scores 1
    notes: list[str]

    def by_tissue(self, tissues: Sequence[str]) -> pd.DataFrame:
        """Return each disease's highest score for each of an atlas's tissues, or 0."""
        matches = match_tissues(self.links["tissue"].unique(), tissues)
        links = self.links.assign(tissue=self.links["tissue"].map(matches)).explode("tissue").dropna()
        highest = links.groupby(["disease", "tissue"])["score"].max().unstack()
        return highest.reindex(columns=list(tissues)).fillna(0.0)


def read_tissue_links(
    path: Path, diseases: DiseaseNames, tissues: Sequence[str], columns: Mapping[str, str] | None = None
) -> TissueLinks:
    """`columns` may name the `disease`, `tissue` and `score` columns; else the content decides."""

    def match_diseases(names: pd.Series) -> pd.Series:
        return diseases.match(names)["id"]

    def is_tissue(names: pd.Series) -> pd.Series:
        return names.map({name: name for name, found in match_tissues(names, tissues).items() if found})

    table = read_table(path)
    given = given_columns(table, path, columns, ("disease", "tissue", "score"))
    given["disease"] = find_column(table, path, "disease", given, DISEASE_COLUMNS, match_diseases)
    given["tissue"] = find_column(table, path, "tissue", given, _TISSUE_COLUMNS, is_tissue)
    table = table[table.iloc[:, [given["disease"], given["tissue"]]].notna().all(axis=1)]
    if table.empty:
        raise InputError(f"{path} links no disease to a tissue: no row has both.")
    names = table.iloc[:, given["disease"]]
    ids = ids_of(names, match_diseases)
    links = pd.DataFrame({"disease": names.map(ids), "tissue": table.iloc[:, given["tissue"]], "score": 1.0})
    notes = [f"{path.name}: {len(links):,} links.", *unmatched_note("diseases", ids)]
    if (score := _score_column(table, path, given)) is not None:
        links["score"] = numbers(table.iloc[:, [score]], path).iloc[:, 0]
        for line in links.index[~links["score"].abs().lt(float("inf"))][:1]:
            raise InputError(f"{path}, line {line}: the link has no usable score. Give it one, or remove it.")
    scored = links["score"].nunique() > 1 and not links["score"].isin([0, 1]).all()
    if not scored:
        links["score"] = links["score"].ne(0).astype(float)
    return TissueLinks(links.dropna(), scored, notes)


def _score_column(table: pd.DataFrame, path: Path, given: Mapping[str, int]) -> int | None:
    headed = given.get("score", first_named(list(table.columns), _SCORE_COLUMNS))
    if headed is not None:
        return headed
    numeric = [
        position
        for position, (_, cells) in enumerate(table.items())
        if position not in given.values()
        and cells.nunique() > 1
        and all(map(is_number, cells.dropna()[:200]))
    ]
    if len(numeric) > 1:
        found = ", ".join(table.columns[numeric])
        raise InputError(f"{path} has several columns of numbers: {found}. Choose with --column score=NAME.")
    return numeric[0] if numeric else None


def match_tissues(names: Iterable[str], tissues: Sequence[str]) -> dict[str, list[str]]:
    """Return the atlas's tissues that each name means. "Brain" means every "Brain - ..." too.

    >>> match_tissues(["cortex of kidney", "brain"], ["Brain - Cortex", "Kidney - Cortex", "Liver"])
    {'cortex of kidney': ['Kidney - Cortex'], 'brain': ['Brain - Cortex']}
    """
    called: dict[str, list[str]] = {}
    for tissue in dict.fromkeys(tissues):
        short = re.sub(r"\(.*?\)", "", tissue)
        organs = [organ for key in _keys(short) for organ in _ORGANS.get(key, ())]
        for key in set().union(*map(_keys, [tissue, short, *short.split(" - "), *organs])):
            called.setdefault(key, []).append(tissue)
    return {
        name: list(dict.fromkeys(tissue for key in _keys(name) for tissue in called.get(key, ())))
        for name in set(names)
    }


def _keys(name: str) -> list[str]:
    """Return the words that matter, run together: as written, and in alphabetical order."""
    text = " ".join(re.findall(r"[^\W_]+", name.casefold()))
    for wording, plain in _WORDINGS.items():
        text = text.replace(wording, plain)
    words = [word for word in text.split() if word not in _FILLERS]
    return ["".join(words), "".join(sorted(words))] if words else []
