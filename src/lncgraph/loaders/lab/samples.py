"""An expression matrix's samples, joined to the rows of a sample sheet or a follow-up table."""

from collections.abc import Mapping, Sequence

import pandas as pd

from lncgraph.errors import InputError
from lncgraph.loaders.lab.barcodes import NORMAL, OTHER, PRIMARY, TUMOURS, describe, name_key, sample_type
from lncgraph.loaders.lab.sheets import Sheet, listed

_PATIENT = (
    r"(?:bcr|x)?(?:patient|subject|donor|individual|participant|pair)(?:id|barcode|no|number)?"
    r"|case(?:submitter)?id"
)
_SAMPLE = r"(?:sample|submitter|run|barcode|library|geo|accession|name|id)+"
_TYPE = r"(?:sample|tissue|specimen)(?:type|class)|tissue|definition|shortlettercode"
_PERHAPS_TYPE = r"type|class|group|condition|status|source.*|histology|disease(?:state|status)?|tumou?rnormal"
_LEVELS = ("key", "vial", "specimen", "patient")


def naming_columns(sheet: Sheet) -> list[str]:
    """Return the columns that might name samples or patients, the likeliest first."""
    words = [column for column in sheet.headers if column not in sheet.numeric]
    likely = [*sheet.named(_SAMPLE), *sheet.named(_PATIENT)] or list(sheet.headers)[:1]
    return list(dict.fromkeys([*likely, *words]))


class SampleIndex:
    """Finds the rows of a sheet that are about given samples, under any spelling of their names."""

    def __init__(self, sheet: Sheet, chosen: Mapping[str, str]) -> None:
        self.sheet = sheet
        self._chosen = chosen
        self._names: dict[str, pd.DataFrame] = {}
        for column in [sheet.column(chosen["sample"])] if "sample" in chosen else naming_columns(sheet):
            cells = sheet.filled(column).drop_duplicates()
            if len(cells) and (not self._names or len(cells) > 2):
                described = describe(cells.tolist()).assign(cell=cells.array)
                lines = sheet.filled(column).rename("cell").rename_axis("line").reset_index()
                self._names[column] = described.merge(lines, on="cell")

    def links(self, samples: pd.DataFrame) -> pd.DataFrame:
        """Return `sample`, `line` and `own`: whether the row is about the sample or just its patient."""
        options = [_links(samples, names) for names in self._names.values()]
        options = options or [pd.DataFrame({"sample": [], "line": [], "own": []})]
        return max(options, key=lambda links: (links["sample"].nunique(), links["own"].mean()))

    def count(self, names: Sequence[str]) -> int:
        return self.links(describe(names))["sample"].nunique()

    def examples(self) -> str:
        return listed(next((names["cell"].unique()[:3] for names in self._names.values()), []))

    def annotated(self, samples: pd.DataFrame, links: pd.DataFrame) -> pd.DataFrame:
        """Return the samples with the patients and types that the sheet gives them."""
        sheet, samples = self.sheet, samples.copy()
        if patients := self._columns("patient", _PATIENT):
            cells = sheet.filled(patients[0]).map(name_key)
            samples["patient"] = self.values(links[links["own"]], cells).combine_first(samples["patient"])
        if samples["type"].isna().any():
            samples["type"] = samples["type"].fillna(self._types(links[links["own"]], samples["patient"]))
        return samples

    def _types(self, links: pd.DataFrame, patients: pd.Series) -> pd.Series:
        """Return the samples' types, from the first column that shows them by its header or its content."""
        sheet = self.sheet
        certain, likely = self._columns("type", _TYPE), sheet.named(_PERHAPS_TYPE)
        others = [column for column in sheet.headers if column not in sheet.numeric]
        for column in certain if "type" in self._chosen else dict.fromkeys([*certain, *likely, *others]):
            cells = sheet.filled(column)
            types = cells.map({cell: sample_type(cell) for cell in cells.unique()}).astype("str")
            has_tumour, has_normal = types.isin(TUMOURS).any(), (types == NORMAL).any()
            if not (has_tumour or has_normal):
                continue
            # What differs between one patient's samples is about the sample, and not about the patient.
            rows = links.assign(type=types.fillna(OTHER).reindex(links["line"]).array).dropna()
            differs = rows["type"].groupby(rows["sample"].map(patients)).nunique().gt(1).any()
            differs = differs and rows["type"].groupby(rows["sample"]).nunique().max() == 1
            if column in certain or (has_tumour and (differs or (has_normal and column in likely))):
                # A word such as "liver" is the counterpart of whichever kind is spelt out.
                return self.values(links, types.fillna(OTHER if differs and not has_normal else PRIMARY))
        if "type" in self._chosen:
            raise InputError(
                f"{sheet}: {certain[0]} holds {listed(sheet.filled(certain[0]).unique())}, and it is unclear "
                'which are tumours. Write "tumour" or "normal" there.'
            )
        return pd.Series(dtype="str")

    def values(self, links: pd.DataFrame, cells: pd.Series) -> pd.Series:
        """Return each linked sample's cell. Two rows that disagree about a sample are an error."""
        found = (
            links.assign(value=cells.reindex(links["line"]).array)
            .dropna()
            .drop_duplicates(["sample", "value"])
        )
        clash = found[found["sample"].duplicated(keep=False)].sort_values("sample", kind="stable")
        if len(clash):
            raise InputError(
                f"{self.sheet}, lines {clash['line'].iloc[0]} and {clash['line'].iloc[1]} are about the same "
                f"sample but differ in {cells.name}. Keep one of them."
            )
        return found.set_index("sample")["value"].astype("str")

    def _columns(self, role: str, pattern: str) -> list[str]:
        return [self.sheet.column(self._chosen[role])] if role in self._chosen else self.sheet.named(pattern)


def _links(samples: pd.DataFrame, names: pd.DataFrame) -> pd.DataFrame:
    """Link each sample at the finest level at which it has a row."""
    parts = []
    for level in _LEVELS:
        found = samples[[level]].reset_index(names="sample").merge(names[[level, "line"]], on=level)
        parts.append(found[["sample", "line"]].assign(own=level != "patient"))
        samples = samples.drop(found["sample"].unique())
    return pd.concat(parts, ignore_index=True)


class Roster:
    """The samples still in an analysis, and why each of the others was dropped."""

    def __init__(self, names: Mapping[str, str]) -> None:
        """Take each sample's unique label and its name as written."""
        self.samples = describe(list(names.values())).set_axis(list(names))
        self.dropped: dict[str, list[str]] = {}

    def drop(self, which: pd.Series, reason: str) -> None:
        if which.any():
            self.dropped.setdefault(reason, []).extend(which.index[which])
            self.samples = self.samples.drop(which.index[which])

    def keep_tumours(self) -> None:
        """Where there are sample types, keep the tumours, and of a patient's tumours the primary one."""
        kind = self.samples["type"]
        self.drop(kind.notna() & ~kind.isin(TUMOURS), "not a tumour sample")
        self.prefer_primary()

    def prefer_primary(self) -> None:
        preference = self.samples["type"].map({kind: place for place, kind in enumerate(TUMOURS)})
        best = preference.groupby(self.samples["patient"]).transform("min")
        self.drop(preference > best, "a later tumour of the same patient")
