"""Accounting for a source's rows: each ends as loaded, filtered or unmatched."""

from collections.abc import Callable

import pandas as pd

from lncgraph.loaders.names.lookup import fold
from lncgraph.loaders.records import Parsed, Resolved

Match = Callable[..., pd.DataFrame]  # (names, ids=ids) -> id, reason


class Ledger:
    def __init__(self, parsed: Parsed) -> None:
        self.rows = parsed.rows.reset_index(drop=True)
        self._mapping = {fold(name): target for name, target in parsed.mapping.items()}
        self._filtered: dict[str, int] = {}
        self._is_filtered = pd.Series(False, index=self.rows.index)
        self._is_unmatched = pd.Series(False, index=self.rows.index)
        self._failures: list[pd.DataFrame] = []

    @property
    def kept(self) -> pd.Series:
        """Which rows are so far neither filtered nor unmatched."""
        return ~(self._is_filtered | self._is_unmatched)

    def text(self, column: str) -> pd.Series:
        """Return a column as text; it is all missing if the rows lack it."""
        return self.rows.reindex(columns=[column])[column].astype("str")

    def written(self, column: str) -> pd.Series:
        """Return what each row calls one of its ends: the name, else the id."""
        return self.text(column).fillna(self.text(f"{column}_id"))

    def match(self, column: str, match: Match) -> pd.DataFrame:
        """Match a column and the id column beside it, after the user's mapping, and note the failures."""
        names, ids = self.text(column), self.text(f"{column}_id")
        mapped = self._mapped(ids).fillna(self._mapped(names))
        found = match(names.mask(mapped.notna(), mapped), ids=ids.mask(mapped.notna()))
        reasons = found["reason"].mask(mapped.notna(), "mapped to " + mapped + ": " + found["reason"])
        self.reject(column, self.written(column), reasons)
        return found

    def reject(self, role: str, names: pd.Series, reasons: pd.Series) -> None:
        """Mark as unmatched the rows that have a reason."""
        failed = reasons.notna()
        self._is_unmatched |= failed
        failures = {"row": self.rows["row"], "role": role, "name": names.fillna(""), "reason": reasons}
        self._failures.append(pd.DataFrame(failures)[failed])

    def filter(self, reason: str, rows: pd.Series) -> None:
        """Set rows aside, whether or not their names matched."""
        rows = rows.reindex(self.rows.index, fill_value=False) & ~self._is_filtered
        if rows.any():
            self._filtered[reason] = int(rows.sum())
            self._is_filtered |= rows

    def close(
        self, edges: dict[str, pd.DataFrame] | None = None, expression: pd.DataFrame | None = None
    ) -> Resolved:
        types = {"row": "int64", "role": "str", "name": "str", "reason": "str"}
        failures = pd.concat(self._failures) if self._failures else pd.DataFrame(columns=list(types))
        failures = failures[~failures.index.isin(self.rows.index[self._is_filtered])].astype(types)
        unmatched = failures.sort_values("row", kind="stable").reset_index(drop=True)
        return Resolved(int(self.kept.sum()), self._filtered, unmatched, edges or {}, expression)

    def _mapped(self, cells: pd.Series) -> pd.Series:
        distinct = cells.dropna().unique().tolist() if self._mapping else []
        targets = {cell: self._mapping[fold(cell)] for cell in distinct if fold(cell) in self._mapping}
        if not targets:
            return pd.Series(None, index=cells.index, dtype="str")
        return cells.map(targets).astype("str")
