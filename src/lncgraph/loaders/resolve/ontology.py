"""An ontology's live terms, and where its merged and obsolete ids now point."""

import pandas as pd

from lncgraph.loaders.names.lookup import values_of
from lncgraph.loaders.resolve.grouping import Pairs, lists_by_position


class Ontology:
    """The terms of all the sources of one kind. The first source that has a term defines it."""

    def __init__(self, sources: list[pd.DataFrame], prefix: str = "") -> None:
        rows = pd.concat(sources, ignore_index=True) if sources else pd.DataFrame({"id": [], "obsolete": []})
        rows = rows.astype({"id": "str", "obsolete": bool}).drop_duplicates("id")
        rows = rows[rows["id"].str.startswith(prefix)]
        self.terms = rows[~rows["obsolete"]].sort_values("id").reset_index(drop=True)
        retired = rows[rows["obsolete"]]

        live = self.terms["id"].tolist()
        self.current = dict(zip(live, live, strict=True))  # any id -> the live term's
        for at, alt_id in values_of(self.terms, "alt_ids").items():
            self.current.setdefault(alt_id, live[at])
        replacements = values_of(retired, "replaced_by")
        replacements = replacements[~replacements.index.duplicated(keep=False)]
        old_ids = pd.concat([retired["id"], values_of(retired, "alt_ids")])
        pending = {old: replacements[at] for at, old in old_ids.items() if at in replacements.index}
        # A replacement may itself have been replaced.
        while ready := [old for old, new in pending.items() if new in self.current]:
            for old in ready:
                self.current.setdefault(old, self.current[pending.pop(old)])
        self.obsolete = set(old_ids) - self.current.keys()

    def text(self, column: str) -> pd.Series:
        return values_of(self.terms, column).reindex(self.terms.index)

    def lists(self, column: str) -> pd.Series:
        return lists_by_position(values_of(self.terms, column), len(self.terms))

    def alt_ids(self) -> pd.Series:
        """Return each live term's merged and replaced ids."""
        former = {old: new for old, new in self.current.items() if old != new}
        positions = pd.Index(self.terms["id"]).get_indexer(pd.Index(list(former.values()), dtype="str"))
        return lists_by_position(pd.Series(list(former), index=positions, dtype="str"), len(self.terms))

    def parents(self, rows: pd.DataFrame, relation: str) -> pd.Series:
        """Return the live terms that rows point to, under the rows' labels."""
        parents = values_of(rows, relation).map(self.current).dropna().astype("str")
        return parents[parents.array != rows["id"].loc[parents.index].astype("str").array]

    def edges(self, rows: pd.DataFrame, relation: str) -> pd.DataFrame:
        parents = self.parents(rows, relation)
        return Pairs(rows["id"].loc[parents.index], parents).table
