"""A miRNA's accession, or its name in any release of miRBase, to the mature miRNA."""

import re
from collections import defaultdict

import pandas as pd

from lncgraph.loaders.names.lookup import BLANK, UNKNOWN, ambiguous, match_distinct, plain, values_of

NOT_HUMAN = "not a human miRNA"

_NAME = re.compile(r"(?:(?!micro|mir|let)([a-z][a-z\d]{2,4})[-_. ])?(micro-?rna|mirna|mir|let)[-_. ]?(\w.*)")
_ACCESSION = re.compile(r"mimat\d+")
_ARM = re.compile(r"-[35]p$")
_FIRST_OF_RELEASE_22 = "MIMAT0037000"  # accessions count up
_LOCUS = re.compile(r"(?<=-)(\d+[a-z]*)-\d+(?=$|-[35]p$)")


def _key(name: str) -> str:
    """Return hsa-mir-21-5p for miR21_5p: lower case, with the species and miRBase's dashes."""
    name = plain(name).lower()
    if accession := _ACCESSION.search(name):
        return accession[0]
    if found := _NAME.fullmatch(name):
        family = "let" if found[2] == "let" else "mir"
        return f"{found[1] or 'hsa'}-{family}-{re.sub('[_. ]', '-', found[3])}"
    return name


class MirnaNames:
    """Matches by accession, else current name, old name, and the name without its arm."""

    def __init__(self, mirnas: pd.DataFrame) -> None:
        ids = mirnas["id"].to_dict()
        self._names = dict(zip(mirnas["id"], mirnas["name"].fillna(mirnas["id"]), strict=True))
        names = values_of(mirnas, "name")
        armless = names.str.replace(_ARM, "", regex=True)
        # miR-375 became miR-375-3p when release 22 added a 5p arm, and miRTarBase still has the old names.
        older = armless[mirnas["id"][armless.index] < _FIRST_OF_RELEASE_22]
        levels = [mirnas["id"], names, values_of(mirnas, "aliases"), older, armless]
        self._ids: dict[str, set[str]] = {}
        for values in reversed(levels):
            level = defaultdict(set)
            for at, name in values.items():
                level[_key(name)].add(ids[at])
            self._ids |= level

    def match(self, names: pd.Series, ids: pd.Series | None = None) -> pd.DataFrame:
        """Return `id` for each name, or the `reason` that it has none. `ids` are tried first."""
        return match_distinct(
            names, ids, lambda pairs: [self._pair(*pair) for pair in pairs], ["id", "reason"]
        )

    def _pair(self, given_id: str, name: str) -> tuple[str | None, str | None]:
        by_id = self._one(given_id)
        return by_id if by_id[0] or not name else self._one(name)

    def _one(self, name: str) -> tuple[str | None, str | None]:
        if not name:
            return None, BLANK
        key = _key(name)
        # A precursor's locus number, as in mir-124-1, is no part of the mature name.
        found = self._ids.get(key) or self._ids.get(_LOCUS.sub(r"\1", key))
        if not found and _ARM.sub("", key) in self._ids:  # it could be the other strand
            return None, "miRBase names no such arm of this miRNA"
        if found:
            return (min(found), None) if len(found) == 1 else (None, ambiguous(self._names[i] for i in found))
        if re.fullmatch(r"mi\d{7}", key):
            return None, "a precursor's accession: give the mature miRNA"
        if re.match(r"mimat\d|hsa-(mir|let)-\d", key):
            return None, "not in this miRBase release"
        if re.match(r"(?!hsa-)[a-z][a-z\d]{2,4}-(mir|let|lin|bantam)", key):
            return None, NOT_HUMAN
        return None, UNKNOWN
